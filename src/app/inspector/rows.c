#include "app/inspector/rows.h"

#include "app/application.h"
#include "app/assist/assist.h"
#include "app/inspector/text-input.h"
#include "app/widgets/common.h"

/* Widgets for many more would stall the window. The rest are kept, and shown on request. */
#define ROWS_AT_ONCE 30

struct _CfRows
{
  GtkBox parent_instance;

  GtkBox *list;
  GtkWidget *add_button;
  GtkWidget *more_button;

  const CfSetting *setting;
  GPtrArray *inputs; /* CfTextInput, one for each cell that is shown */
  GPtrArray *cells;  /* char *, all of them */
  guint limit;
};

G_DEFINE_FINAL_TYPE (CfRows, cf_rows, GTK_TYPE_BOX)

static guint
count_rows (CfRows *self)
{
  return self->cells->len / 2;
}

/* A list shows no keys, and an empty row of it counts. */
static gboolean
is_list (CfRows *self)
{
  return self->setting->rows == CF_ROWS_LIST;
}

static void
on_cell_edited (CfRows *self, CfTextInput *input)
{
  guint index = 0;

  if (!g_ptr_array_find (self->inputs, input, &index))
    return;
  g_free (self->cells->pdata[index]);
  self->cells->pdata[index] = g_strdup (cf_text_input_get_text (input));
  g_signal_emit_by_name (self, "edited");
}

/* Enter goes to the next cell, and from the last, unless its row is empty, to a new row. */
static void
on_cell_entered (CfRows *self, CfTextInput *input)
{
  char **cells = (char **) self->cells->pdata;
  guint index = 0;

  if (!g_ptr_array_find (self->inputs, input, &index))
    return;

  guint next = index + (is_list (self) ? 2 : 1);
  if (next < self->inputs->len)
    gtk_widget_grab_focus (self->inputs->pdata[next]);
  else if (index + 1 == self->cells->len && (*cells[index] || *cells[index - 1]))
    gtk_widget_activate_action (GTK_WIDGET (self), "rows.add", NULL);
}

static GtkWidget *
add_input (CfRows *self, const CfSetting *setting, const char *column)
{
  /* Translators: for screen readers, as in "Headers, row 2, Name" */
  g_autofree char *label = g_strdup_printf (_ ("%s, row %u, %s"), _ (self->setting->title),
                                            self->inputs->len / 2 + 1, column);
  CfTextInput *input = cf_text_input_new (setting, label, column);

  g_signal_connect_swapped (input, "edited", G_CALLBACK (on_cell_edited), self);
  g_signal_connect_swapped (input, "entered", G_CALLBACK (on_cell_entered), self);
  g_ptr_array_add (self->inputs, input);
  return GTK_WIDGET (input);
}

static void
add_menu_item (GMenu *menu, const char *label, const char *action, guint row)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "u", row);
  g_menu_append_item (menu, item);
}

static void
build_menu (GtkMenuButton *button, gpointer position)
{
  CfRows *self = CF_ROWS (gtk_widget_get_ancestor (GTK_WIDGET (button), CF_TYPE_ROWS));
  g_autoptr (GMenu) menu = g_menu_new ();
  guint row = GPOINTER_TO_UINT (position);

  if (self->setting->rows == CF_ROWS_VARIABLES)
    add_menu_item (menu, _ ("Re_name Everywhere…"), "rows.rename", row);
  if (row > 0)
    add_menu_item (menu, _ ("Move _Up"), "rows.move-up", row);
  if (row + 1 < count_rows (self))
    add_menu_item (menu, _ ("Move _Down"), "rows.move-down", row);
  add_menu_item (menu, _ ("_Remove"), "rows.remove", row);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
add_row_widgets (CfRows *self)
{
  const CfSetting *setting = self->setting;
  const CfSetting key = setting->rows == CF_ROWS_CASES ? (CfSetting){ .rows = CF_ROWS_CASES }
                                                       : (CfSetting){ .kind = CF_SETTING_NAME };
  guint position = self->inputs->len / 2;
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2));
  GtkBox *cells = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                                "hexpand", TRUE, NULL);
  /* Translators: as in "Headers, row 2" */
  g_autofree char *label = g_strdup_printf (_ ("%s, row %u"), _ (setting->title), position + 1);
  GtkMenuButton *menu =
      g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame", FALSE,
                    "valign", GTK_ALIGN_CENTER, "tooltip-text", _ ("Row Actions"), NULL);

  gtk_box_append (cells,
                  add_input (self, &key, setting->key_title ? _ (setting->key_title) : _ ("Name")));
  gtk_box_append (cells, add_input (self, setting,
                                    setting->value_title ? _ (setting->value_title) : _ ("Value")));
  gtk_widget_set_visible (gtk_widget_get_first_child (GTK_WIDGET (cells)), !is_list (self));
  if (!is_list (self))
    gtk_widget_add_css_class (GTK_WIDGET (cells), "cells");
  cf_widget_set_label (menu, label);
  gtk_menu_button_set_create_popup_func (menu, build_menu, GUINT_TO_POINTER (position), NULL);
  gtk_box_append (row, GTK_WIDGET (cells));
  gtk_box_append (row, GTK_WIDGET (menu));
  gtk_box_append (self->list, GTK_WIDGET (row));
}

/* Widgets stay where they are and only their text moves, so the focus is kept. */
static void
show_cells (CfRows *self)
{
  guint shown = MIN (count_rows (self), self->limit);

  while (self->inputs->len / 2 < shown)
    add_row_widgets (self);
  while (self->inputs->len / 2 > shown)
    {
      GtkWidget *last = gtk_widget_get_last_child (GTK_WIDGET (self->list));
      if (gtk_widget_get_focus_child (GTK_WIDGET (self->list)) == last)
        gtk_widget_grab_focus (self->add_button);
      gtk_box_remove (self->list, last);
      g_ptr_array_set_size (self->inputs, (int) self->inputs->len - 2);
    }
  for (guint i = 0; i < self->inputs->len; i++)
    cf_text_input_set_text (self->inputs->pdata[i], self->cells->pdata[i]);
  gtk_widget_set_visible (GTK_WIDGET (self->list), shown > 0);
  gtk_widget_set_visible (self->more_button, shown < count_rows (self));
  gtk_widget_set_visible (self->add_button, shown == count_rows (self));
}

GStrv
cf_rows_dup_cells (CfRows *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  char **cells = (char **) self->cells->pdata;

  for (guint i = 0; i < self->cells->len; i += 2)
    if (*cells[i] || *cells[i + 1] || is_list (self))
      g_strv_builder_add_many (builder, cells[i], cells[i + 1], NULL);
  return g_strv_builder_end (builder);
}

void
cf_rows_set_cells (CfRows *self, const char *const *cells)
{
  g_auto (GStrv) present = cf_rows_dup_cells (self);

  if (g_strv_equal ((const char *const *) present, cells))
    return;
  g_ptr_array_set_size (self->cells, 0);
  for (; *cells; cells++)
    g_ptr_array_add (self->cells, g_strdup (*cells));
  show_cells (self);
}

static void
add_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CfRows *self = CF_ROWS (widget);

  g_ptr_array_add (self->cells, g_strdup (""));
  g_ptr_array_add (self->cells, g_strdup (""));
  self->limit = MAX (self->limit, count_rows (self));
  show_cells (self);
  gtk_widget_grab_focus (self->inputs->pdata[self->inputs->len - (is_list (self) ? 1 : 2)]);
  cf_widget_keep_in_sight (gtk_widget_get_last_child (GTK_WIDGET (self->list)));
  if (is_list (self))
    g_signal_emit_by_name (self, "edited");
}

static void
show_more_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CF_ROWS (widget)->limit += ROWS_AT_ONCE;
  show_cells (CF_ROWS (widget));
}

static void
remove_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CfRows *self = CF_ROWS (widget);
  guint row = g_variant_get_uint32 (parameter);

  if (row >= count_rows (self))
    return;
  g_ptr_array_remove_range (self->cells, 2 * row, 2);
  show_cells (self);
  g_signal_emit_by_name (self, "edited");
}

static void
rename_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CfRows *self = CF_ROWS (widget);
  gsize row = g_variant_get_uint32 (parameter);

  if (row < count_rows (self) && cf_name_is_valid (self->cells->pdata[2 * row]))
    cf_ask_to_rename_variable (widget, self->cells->pdata[2 * row]);
}

static void
move_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CfRows *self = CF_ROWS (widget);
  guint from = g_variant_get_uint32 (parameter);
  guint to = g_str_equal (action, "rows.move-up") ? from - 1 : from + 1;

  if (MAX (from, to) >= count_rows (self))
    return;
  for (guint column = 0; column < 2; column++)
    {
      gpointer moved = self->cells->pdata[2 * from + column];
      self->cells->pdata[2 * from + column] = self->cells->pdata[2 * to + column];
      self->cells->pdata[2 * to + column] = moved;
    }
  show_cells (self);
  g_signal_emit_by_name (self, "edited");
}

CfRows *
cf_rows_new (const CfSetting *setting)
{
  CfRows *self = g_object_new (CF_TYPE_ROWS, NULL);
  /* Translators: for screen readers; %s is a table's title */
  g_autofree char *label = g_strdup_printf (_ ("Add Row to %s"), _ (setting->title));

  self->setting = setting;
  cf_widget_set_label (self->add_button, label);
  show_cells (self);
  return self;
}

/* An empty table gets a row to type in. */
static gboolean
cf_rows_grab_focus (GtkWidget *widget)
{
  CfRows *self = CF_ROWS (widget);

  if (is_list (self))
    return gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
  if (self->inputs->len == 0)
    add_activated (widget, NULL, NULL);
  return gtk_widget_grab_focus (self->inputs->pdata[0]);
}

static void
cf_rows_finalize (GObject *object)
{
  g_ptr_array_unref (CF_ROWS (object)->inputs);
  g_ptr_array_unref (CF_ROWS (object)->cells);
  G_OBJECT_CLASS (cf_rows_parent_class)->finalize (object);
}

static void
cf_rows_class_init (CfRowsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cf_rows_finalize;
  widget_class->grab_focus = cf_rows_grab_focus;
  g_signal_new ("edited", CF_TYPE_ROWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_install_action (widget_class, "rows.add", NULL, add_activated);
  gtk_widget_class_install_action (widget_class, "rows.show-more", NULL, show_more_activated);
  gtk_widget_class_install_action (widget_class, "rows.remove", "u", remove_activated);
  gtk_widget_class_install_action (widget_class, "rows.rename", "u", rename_activated);
  gtk_widget_class_install_action (widget_class, "rows.move-up", "u", move_activated);
  gtk_widget_class_install_action (widget_class, "rows.move-down", "u", move_activated);

  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("rows.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfRows, list);
  gtk_widget_class_bind_template_child (widget_class, CfRows, add_button);
  gtk_widget_class_bind_template_child (widget_class, CfRows, more_button);
}

static void
cf_rows_init (CfRows *self)
{
  self->inputs = g_ptr_array_new ();
  self->cells = g_ptr_array_new_with_free_func (g_free);
  self->limit = ROWS_AT_ONCE;
  gtk_widget_init_template (GTK_WIDGET (self));
}
