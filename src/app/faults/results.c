#include "app/faults/results.h"

#include "app/application.h"

#include <glib/gi18n-lib.h>

#define TITLE_WIDTH 16

typedef struct
{
  CfTone tone;
  char *title;
  char *text;
  char *id;
  int number;
} Row;

typedef struct
{
  const CfJobType *type;
  gpointer data;
} Job;

struct _CfResults
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkSpinner *spinner;
  GtkLabel *summary;
  GtkBox *buttons;
  GtkWidget *cancel;
  GtkWidget *scroller;
  GtkWidget *view;
  GListStore *shown;
  GtkLabel *placeholder;

  const CfRowCommand *commands;
  GPtrArray *coming;         /* a GObject that holds a Row, as do those of `shown` */
  GCancellable *cancellable; /* while there is a job */
};

G_DEFINE_FINAL_TYPE (CfResults, cf_results, GTK_TYPE_BOX)

static void
free_row (gpointer data)
{
  Row *row = data;

  g_free (row->title);
  g_free (row->text);
  g_free (row->id);
  g_free (row);
}

void
cf_results_add (CfResults *self, CfTone tone, const char *title, const char *text, const char *id,
                int number)
{
  GObject *holder = g_object_new (G_TYPE_OBJECT, NULL);
  Row row = { tone, cf_text_clip (title, CF_LINE_LENGTH), cf_text_clip (text, CF_PARAGRAPH_LENGTH),
              g_strdup (id), number };

  g_object_set_data_full (holder, "row", g_memdup2 (&row, sizeof row), free_row);
  g_ptr_array_add (self->coming, holder);
}

static gboolean
is_shown_at (CfResults *self, guint position, GObject *holder)
{
  g_autoptr (GObject) shown = g_list_model_get_item (G_LIST_MODEL (self->shown), position);
  const Row *a = g_object_get_data (shown, "row");
  const Row *b = g_object_get_data (holder, "row");

  return a->tone == b->tone && a->number == b->number && g_str_equal (a->title, b->title)
         && g_str_equal (a->text, b->text) && g_strcmp0 (a->id, b->id) == 0;
}

/* Rows that stay the same are left alone, which keeps the place in the list and typing quick. */
void
cf_results_show (CfResults *self)
{
  GPtrArray *coming = self->coming;
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->shown));
  guint same = 0;

  while (same < MIN (count, coming->len) && is_shown_at (self, same, coming->pdata[same]))
    same++;
  g_list_store_splice (self->shown, same, count - same,
                       same < coming->len ? &coming->pdata[same] : NULL, coming->len - same);
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), coming->len == 0);
  gtk_widget_set_visible (self->scroller, coming->len > 0);
  g_ptr_array_set_size (coming, 0);
}

void
cf_results_set_summary (CfResults *self, CfTone tone, const char *text)
{
  g_autofree char *clipped = cf_text_clip (text, CF_PARAGRAPH_LENGTH);
  gboolean busy = self->cancellable != NULL;

  gtk_label_set_text (self->summary, clipped);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), clipped);
  cf_image_set_tone (self->icon, tone);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), !busy && tone != CF_TONE_PLAIN);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), busy);
  gtk_spinner_set_spinning (self->spinner, busy);
  gtk_widget_set_visible (GTK_WIDGET (self->buttons), !busy);
  gtk_widget_set_visible (self->cancel, busy);
}

void
cf_results_set_placeholder (CfResults *self, const char *text)
{
  gtk_label_set_text (self->placeholder, text);
}

void
cf_results_set_outdated (CfResults *self, gboolean outdated)
{
  cf_widget_set_style (self->view, "dim-label", outdated);
}

void
cf_results_add_button (CfResults *self, const char *title, const char *action)
{
  gtk_box_append (self->buttons,
                  g_object_new (GTK_TYPE_BUTTON, "label", title, "action-name", action, NULL));
}

gboolean
cf_results_cancel (CfResults *self)
{
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&self->cancellable);

  g_cancellable_cancel (cancellable);
  return cancellable != NULL;
}

static void
on_cancel_clicked (CfResults *self)
{
  cf_results_cancel (self);
  cf_results_set_summary (self, CF_TONE_PLAIN, _ ("Cancelled"));
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;

  if (job->type->work (job->data, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_worked (GObject *source, GAsyncResult *result, gpointer panel)
{
  const Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  CfResults *self = panel;

  /* If it was cancelled, the panel may be gone. */
  if (!g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    {
      g_clear_object (&self->cancellable);
      if (g_task_propagate_boolean (G_TASK (result), &error))
        job->type->done (job->data);
      else
        cf_results_set_summary (self, CF_TONE_ERROR, error->message);
    }
  job->type->free (job->data);
}

void
cf_results_start (CfResults *self, const char *activity, const CfJobType *type, gpointer job)
{
  cf_results_cancel (self);
  self->cancellable = g_cancellable_new ();
  cf_results_set_summary (self, CF_TONE_PLAIN, activity);

  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, on_worked, self);
  g_task_set_task_data (task, g_memdup2 (&(Job){ type, job }, sizeof (Job)), g_free);
  g_task_run_in_thread (task, work);
}

static void
on_setup (CfResults *self, GtkListItem *item)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkBox *commands = g_object_new (GTK_TYPE_BOX, "valign", GTK_ALIGN_START, NULL);
  GtkWidget *title = cf_label_new (NULL, "heading");
  GtkWidget *text = cf_label_new (NULL, NULL);

  g_object_set (title, "visible", TRUE, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_END,
                "width-chars", TITLE_WIDTH, "max-width-chars", TITLE_WIDTH, "yalign", 0.0, NULL);
  g_object_set (text, "hexpand", TRUE, "yalign", 0.0, NULL);
  for (const CfRowCommand *command = self->commands; command->action; command++)
    {
      GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", command->icon, "has-frame",
                                        FALSE, "tooltip-text", _ (command->title), NULL);

      cf_widget_set_label (button, _ (command->title));
      gtk_widget_add_css_class (button, "small");
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "i", -1);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), command->action);
      gtk_box_append (commands, button);
    }
  gtk_box_append (row, g_object_new (GTK_TYPE_IMAGE, "valign", GTK_ALIGN_START, NULL));
  gtk_box_append (row, title);
  gtk_box_append (row, text);
  gtk_box_append (row, GTK_WIDGET (commands));
  gtk_list_item_set_child (item, GTK_WIDGET (row));
}

static void
on_bind (CfResults *self, GtkListItem *item)
{
  const Row *row = g_object_get_data (gtk_list_item_get_item (item), "row");
  GtkWidget *icon = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  GtkWidget *title = gtk_widget_get_next_sibling (icon);
  GtkWidget *text = gtk_widget_get_next_sibling (title);
  GtkWidget *commands = gtk_widget_get_next_sibling (text);

  cf_image_set_tone (GTK_IMAGE (icon), row->tone);
  gtk_label_set_text (GTK_LABEL (title), row->title);
  gtk_widget_set_tooltip_text (title, row->title);
  cf_label_show (GTK_LABEL (text), row->text);
  gtk_list_item_set_activatable (item, row->id != NULL);
  gtk_widget_set_visible (commands, row->number >= 0);
  for (GtkWidget *button = gtk_widget_get_first_child (commands); button;
       button = gtk_widget_get_next_sibling (button))
    gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "i", row->number);
}

static void
on_activate (CfResults *self, guint position)
{
  g_autoptr (GObject) holder = g_list_model_get_item (G_LIST_MODEL (self->shown), position);
  const Row *row = g_object_get_data (holder, "row");

  if (row->id)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.reveal", "s", row->id);
}

CfResults *
cf_results_new (const char *label, const CfRowCommand *commands)
{
  CfResults *self = g_object_new (CF_TYPE_RESULTS, NULL);

  self->commands = commands;
  cf_widget_set_label (self, label);
  return self;
}

static void
cf_results_finalize (GObject *object)
{
  g_ptr_array_unref (CF_RESULTS (object)->coming);
  G_OBJECT_CLASS (cf_results_parent_class)->finalize (object);
}

static void
cf_results_class_init (CfResultsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cf_results_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("results.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfResults, icon);
  gtk_widget_class_bind_template_child (widget_class, CfResults, spinner);
  gtk_widget_class_bind_template_child (widget_class, CfResults, summary);
  gtk_widget_class_bind_template_child (widget_class, CfResults, buttons);
  gtk_widget_class_bind_template_child (widget_class, CfResults, cancel);
  gtk_widget_class_bind_template_child (widget_class, CfResults, scroller);
  gtk_widget_class_bind_template_child (widget_class, CfResults, view);
  gtk_widget_class_bind_template_child (widget_class, CfResults, shown);
  gtk_widget_class_bind_template_child (widget_class, CfResults, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, cf_results_cancel);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
}

static void
cf_results_init (CfResults *self)
{
  self->coming = g_ptr_array_new_with_free_func (g_object_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
}
