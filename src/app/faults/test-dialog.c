/* Shows all that a run would put into the workflow file as a test, to be trimmed first. */
#include "app/application.h"
#include "app/window/private.h"
#include "model/file/file.h"
#include "value/json.h"

#define MAX_BYTES (CF_MAX_FILE_BYTES / 4)
#define MARKUP_BYTES 40 /* around each item, roughly */
#define KEPT_ITEMS 3
#define INDENT 2

G_DECLARE_FINAL_TYPE (CfTestDialog, cf_test_dialog, CF, TEST_DIALOG, AdwWindow)

typedef struct
{
  gboolean dropped;
  char *fault;
} Choice;

struct _CfTestDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkEditable *name;
  GtkWidget *save;
  GtkSingleSelection *selection;
  GtkStringList *titles;
  GtkTextView *view;
  GtkTextBuffer *buffer;
  GtkLabel *detail;
  GtkWidget *shorten;
  GtkLabel *note;
  GtkLabel *fault;

  CfWindow *window;
  CfTest *test;
  Choice *choices; /* one for each item */
  gboolean filling;
};

G_DEFINE_FINAL_TYPE (CfTestDialog, cf_test_dialog, ADW_TYPE_WINDOW)

static CfTestItem *
get_item (CfTestDialog *self, guint position)
{
  return &g_array_index (self->test->items, CfTestItem, position);
}

static char *
entitle (CfTestDialog *self, const CfTestItem *item)
{
  g_autofree char *task =
      cf_test_item_is_answer (item) ? cf_faults_dup_name (self->window, item->name) : NULL;

  switch (item->kind)
    {
    case CF_TEST_INPUT:
      return g_strdup (_ ("Input"));
    case CF_TEST_VARIABLE:
      return g_strdup_printf (_ ("Given $var.%s"), item->name);
    case CF_TEST_TIMEOUT:
      return g_strdup (_ ("Timeout"));
    case CF_TEST_CLOCK:
      return g_strdup (_ ("Time at the start"));
    case CF_TEST_CANCEL:
      return g_strdup (_ ("Steps before the cancel"));
    case CF_TEST_OUTPUT:
      return g_strdup_printf (_ ("Output of “%s”"), task);
    case CF_TEST_FAILURE:
      return g_strdup_printf (_ ("Failure of “%s”"), task);
    case CF_TEST_HANG:
      return g_strdup_printf (_ ("No answer from “%s”"), task);
    case CF_TEST_STATUS:
      return g_strdup (_ ("Expected status"));
    case CF_TEST_PATH:
      return g_strdup (_ ("Expected path"));
    default:
      return g_strdup_printf (_ ("Expected $var.%s"), item->name);
    }
}

static gboolean
is_later_visit (CfTestDialog *self, guint position)
{
  const CfTestItem *item = get_item (self, position);
  const CfTestItem *before = position > 0 ? get_item (self, position - 1) : NULL;

  return before && cf_test_item_is_answer (before) && cf_test_item_is_answer (item)
         && g_str_equal (before->name, item->name);
}

static void
update (CfTestDialog *self)
{
  g_autofree char *fault = NULL;
  gsize bytes = 0;

  for (guint i = 0; i < self->test->items->len; i++)
    {
      if (self->choices[i].dropped)
        continue;
      bytes += strlen (get_item (self, i)->text) + MARKUP_BYTES;
      if (self->choices[i].fault && !fault)
        fault = g_strdup_printf (_ ("%s: %s"), gtk_string_list_get_string (self->titles, i),
                                 self->choices[i].fault);
    }
  if (!fault && bytes > MAX_BYTES)
    fault =
        g_strdup (_ ("This is too much for a workflow file. Shorten or leave out the longest."));

  g_autofree char *size = g_format_size (bytes);
  g_autofree char *subtitle = g_strdup_printf (_ ("Adds about %s to the workflow file"), size);
  adw_window_title_set_subtitle (self->heading, subtitle);
  cf_label_show (self->fault, fault);
  gtk_widget_set_sensitive (self->save,
                            !fault && !cf_text_is_blank (gtk_editable_get_text (self->name)));
}

static void
check (CfTestDialog *self, guint position)
{
  g_free (self->choices[position].fault);
  self->choices[position].fault =
      cf_test_item_check (get_item (self, position), cf_editor_get_workflow (self->window->editor));
}

static CfValue
read_value (const CfTestItem *item)
{
  CfValue value = CF_UNDEFINED;

  if (item->kind == CF_TEST_INPUT || item->kind == CF_TEST_EXPECT || cf_test_item_is_answer (item))
    cf_json_parse (item->text, -1, &value, NULL);
  return value;
}

static CfValue
shorten_lists (CfValue value)
{
  if (value.type != CF_VALUE_LIST && value.type != CF_VALUE_OBJECT)
    return cf_value_ref (value);

  CfValue copy = value.type == CF_VALUE_LIST ? cf_list_new (0) : cf_object_new (0);
  for (guint i = 0; value.type == CF_VALUE_LIST && i < MIN (value.length, KEPT_ITEMS); i++)
    cf_list_append (&copy, shorten_lists (value.items[i]));
  for (guint i = 0; value.type == CF_VALUE_OBJECT && i < value.length; i++)
    cf_object_put (&copy, cf_value_ref (value.members[i].key),
                   shorten_lists (value.members[i].value));
  return copy;
}

static void
show_item (CfTestDialog *self)
{
  guint position = gtk_single_selection_get_selected (self->selection);
  if (position == GTK_INVALID_LIST_POSITION)
    return;

  const CfTestItem *item = get_item (self, position);
  gboolean fits = strlen (item->text) <= CF_MAX_TYPED_BYTES;
  g_auto (CfValue) value = read_value (item);
  g_auto (CfValue) shorter = shorten_lists (value);
  g_autofree char *text = NULL;

  if (!fits)
    text = cf_text_clip (item->text, CF_PAGE_LENGTH);
  else if (value.type != CF_VALUE_UNDEFINED)
    text = cf_json_print (value, INDENT);
  self->filling = TRUE;
  gtk_text_buffer_begin_irreversible_action (self->buffer);
  gtk_text_buffer_set_text (self->buffer, text ? text : item->text, -1);
  gtk_text_buffer_end_irreversible_action (self->buffer);
  self->filling = FALSE;
  gtk_text_view_set_editable (self->view, fits);
  cf_label_show (self->detail,
                 fits ? item->type : _ ("Only the start is shown: it is too long to edit."));
  gtk_widget_set_visible (self->shorten, !cf_value_equal (value, shorter));
}

static void
replace_text (CfTestDialog *self, char *text)
{
  guint position = gtk_single_selection_get_selected (self->selection);

  g_free (get_item (self, position)->text);
  get_item (self, position)->text = text;
  check (self, position);
  update (self);
}

static void
on_typed (CfTestDialog *self)
{
  char *text = NULL;

  if (self->filling)
    return;
  g_object_get (self->buffer, "text", &text, NULL);
  replace_text (self, text);
}

static void
on_shorten_clicked (CfTestDialog *self)
{
  g_auto (CfValue) value =
      read_value (get_item (self, gtk_single_selection_get_selected (self->selection)));
  g_auto (CfValue) shorter = shorten_lists (value);

  if (value.type == CF_VALUE_UNDEFINED)
    return;
  replace_text (self, cf_json_print (shorter, 0));
  show_item (self);
}

static void
on_toggled (GtkCheckButton *box, GtkListItem *row)
{
  CfTestDialog *self = g_object_get_data (G_OBJECT (row), "dialog");

  self->choices[gtk_list_item_get_position (row)].dropped = !gtk_check_button_get_active (box);
  update (self);
}

static void
on_setup (CfTestDialog *self, GtkListItem *row)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *box = g_object_new (GTK_TYPE_CHECK_BUTTON, "active", TRUE, NULL);

  gtk_box_append (GTK_BOX (line), box);
  gtk_box_append (GTK_BOX (line),
                  g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_list_item_set_child (row, line);
  g_object_set_data (G_OBJECT (row), "dialog", self);
  g_signal_connect_object (box, "toggled", G_CALLBACK (on_toggled), row, 0);
}

static void
on_bind (CfTestDialog *self, GtkListItem *row)
{
  guint position = gtk_list_item_get_position (row);
  const char *title = gtk_string_list_get_string (self->titles, position);
  GtkWidget *box = gtk_widget_get_first_child (gtk_list_item_get_child (row));
  /* Translators: %s is a part of a test, such as "Expected path" */
  g_autofree char *label = g_strdup_printf (_ ("Keep: %s"), title);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (box)), title);
  cf_widget_set_label (box, label);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (box), !self->choices[position].dropped);
}

static void
on_save_clicked (CfTestDialog *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->name)));
  g_autoptr (CfTest) test = cf_test_new (name, self->test->environment);

  for (guint i = 0; i < self->test->items->len; i++)
    {
      const CfTestItem *item = get_item (self, i);

      if (!self->choices[i].dropped)
        cf_test_add (test, item->kind, item->name, item->text)->type = g_strdup (item->type);
    }
  cf_tests_panel_add (self->window, test);
  gtk_window_destroy (GTK_WINDOW (self));
}

void
cf_test_dialog_show (CfWindow *window, CfTest *test, const char *const *left_out)
{
  CfTestDialog *self = g_object_new (cf_test_dialog_get_type (), "transient-for", window, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *note = left_out ? g_strjoinv (" ", (GStrv) left_out) : NULL;

  self->window = window;
  self->test = test;
  self->choices = g_new0 (Choice, test->items->len);
  for (guint i = 0, visit = 1; i < test->items->len; i++)
    {
      visit = is_later_visit (self, i) ? visit + 1 : 1;

      g_autofree char *title = entitle (self, get_item (self, i));
      /* Translators: %s is a part of a test, such as "Output of “Charge”" */
      g_autofree char *numbered = g_strdup_printf (_ ("%s, visit %u"), title, visit);

      g_strv_builder_add (builder, visit > 1 ? numbered : title);
      check (self, i);
    }

  g_auto (GStrv) titles = g_strv_builder_end (builder);
  gtk_string_list_splice (self->titles, 0, 0, (const char *const *) titles);
  gtk_editable_set_text (self->name, test->name);
  cf_label_show (self->note, note);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->name));
}

static void
cf_test_dialog_finalize (GObject *object)
{
  CfTestDialog *self = CF_TEST_DIALOG (object);

  for (guint i = 0; i < self->test->items->len; i++)
    g_free (self->choices[i].fault);
  g_free (self->choices);
  cf_test_free (self->test);
  G_OBJECT_CLASS (cf_test_dialog_parent_class)->finalize (object);
}

static void
cf_test_dialog_class_init (CfTestDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cf_test_dialog_finalize;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("test-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfTestDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, CfTestDialog, name);
  gtk_widget_class_bind_template_child (widget_class, CfTestDialog, save);
  gtk_widget_class_bind_template_child (widget_class, CfTestDialog, selection);
  gtk_widget_class_bind_template_child (widget_class, CfTestDialog, titles);
  gtk_widget_class_bind_template_child (widget_class, CfTestDialog, view);
  gtk_widget_class_bind_template_child (widget_class, CfTestDialog, buffer);
  gtk_widget_class_bind_template_child (widget_class, CfTestDialog, detail);
  gtk_widget_class_bind_template_child (widget_class, CfTestDialog, shorten);
  gtk_widget_class_bind_template_child (widget_class, CfTestDialog, note);
  gtk_widget_class_bind_template_child (widget_class, CfTestDialog, fault);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_save_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_shorten_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, show_item);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
cf_test_dialog_init (CfTestDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
