#include "app/history/browser.h"

#include "app/application.h"
#include "app/history/parts.h"
#include "app/history/row.h"
#include "app/widgets/lists.h"
#include "debug/history/run-file.h"
#include "nodes/registry.h"

#define MAX_RUNS 20000
#define CHOICE_CHARS 22

struct _CfHistoryBrowser
{
  AdwWindow parent_instance;

  AdwToastOverlay *toasts;
  GtkToggleButton *own;
  GtkToggleButton *all;
  GtkDropDown *status;
  GtkDropDown *task;
  GtkCheckButton *handled;
  GtkStack *pages;
  AdwStatusPage *notice;
  GtkListView *view;
  GtkSingleSelection *selection;
  GtkLabel *count;

  char *workflow;
  gboolean filling; /* a filter changes without a person's doing */
  GtkFileChooserNative *chooser;
};

G_DEFINE_FINAL_TYPE (CfHistoryBrowser, cf_history_browser, ADW_TYPE_WINDOW)

typedef struct
{
  CfHistoryFilter filter;
  char *workflow;
  char *task;
  GListStore *runs;
  GHashTable *tasks; /* the names of those that failed */
} Search;

static void
free_search (gpointer data)
{
  Search *search = data;

  g_free (search->workflow);
  g_free (search->task);
  g_object_unref (search->runs);
  g_hash_table_unref (search->tasks);
  g_free (search);
}

static gboolean
find_runs (gpointer data, GError **error)
{
  Search *search = data;
  g_autoptr (GPtrArray) runs = cf_history_list (search->filter, error);
  if (!runs)
    return FALSE;

  g_ptr_array_set_free_func (runs, NULL);
  for (guint i = 0; i < runs->len; i++)
    {
      CfPastRun *run = runs->pdata[i];
      g_autoptr (GObject) item = cf_history_item_new (run);

      g_list_store_append (search->runs, item);
      if (run->failed_task_name)
        g_hash_table_add (search->tasks, run->failed_task_name);
    }
  return TRUE;
}

static void
offer_tasks (CfHistoryBrowser *self, GHashTable *tasks)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (self->task));
  g_autoptr (GList) names =
      g_list_sort (g_hash_table_get_keys (tasks), (GCompareFunc) g_utf8_collate);

  self->filling = TRUE;
  gtk_string_list_splice (list, 1, g_list_model_get_n_items (G_LIST_MODEL (list)) - 1, NULL);
  for (GList *link = names; link; link = link->next)
    gtk_string_list_append (list, link->data);
  self->filling = FALSE;
}

static void
show_notice (CfHistoryBrowser *self, const CfHistoryFilter *filter, const GError *error)
{
  const char *title = _ ("No Runs Yet");
  const char *text = _ ("Each run is recorded here, to be stepped through later.");

  if (error)
    {
      title = _ ("Could Not Read the History");
      text = error->message;
    }
  else if (filter->status || filter->failed_task || filter->handled)
    {
      title = _ ("No Matching Runs");
      text = _ ("Try fewer filters.");
    }

  g_autofree char *markup = g_markup_escape_text (text, -1);
  adw_status_page_set_title (self->notice, title);
  adw_status_page_set_description (self->notice, markup);
}

static void
allow_commands (CfHistoryBrowser *self, gboolean allowed)
{
  for (const char *const *name = CF_NAMES ("run.open", "run.export", "run.delete"); *name; name++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), *name, allowed);
}

static void
show_count (CfHistoryBrowser *self, guint count)
{
  g_autofree char *text = g_strdup_printf (
      count < MAX_RUNS ? g_dngettext (GETTEXT_PACKAGE, "%'u run", "%'u runs", count)
                       : _ ("The newest %'u runs"),
      count);

  gtk_label_set_text (self->count, text);
  gtk_stack_set_visible_child_name (self->pages, count > 0 ? "runs" : "notice");
  allow_commands (self, count > 0);
}

static void
show_runs (gpointer browser, gpointer data, const GError *error)
{
  CfHistoryBrowser *self = browser;
  const Search *search = data;
  gboolean is_first = !gtk_single_selection_get_model (self->selection);

  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (search->runs));
  if (!search->task)
    offer_tasks (self, search->tasks);
  show_notice (self, &search->filter, error);
  show_count (self, g_list_model_get_n_items (G_LIST_MODEL (search->runs)));
  if (is_first)
    gtk_widget_child_focus (GTK_WIDGET (self->view), GTK_DIR_TAB_FORWARD);
}

static void
refresh (CfHistoryBrowser *self)
{
  static const CfErrandType searching = { find_runs, show_runs, free_search };
  if (self->filling)
    return;

  guint status = gtk_drop_down_get_selected (self->status);
  Search *search = g_new0 (Search, 1);

  if (gtk_toggle_button_get_active (self->own))
    search->workflow = g_strdup (self->workflow);
  if (gtk_drop_down_get_selected (self->task) > 0)
    search->task =
        g_strdup (gtk_string_object_get_string (gtk_drop_down_get_selected_item (self->task)));
  search->filter = (CfHistoryFilter){
    .workflow = search->workflow,
    .status = status > 0 ? cf_history_status_get_name (status - 1) : NULL,
    .failed_task = search->task,
    .handled = gtk_check_button_get_active (self->handled),
    .limit = MAX_RUNS,
  };
  search->runs = g_list_store_new (G_TYPE_OBJECT);
  search->tasks = g_hash_table_new (g_str_hash, g_str_equal);
  cf_errand_start (&searching, self, search);
}

static const CfPastRun *
get_selected (CfHistoryBrowser *self)
{
  return cf_history_item_get_run (gtk_single_selection_get_selected_item (self->selection));
}

static void
open_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_signal_emit_by_name (widget, "chosen",
                         get_selected (CF_HISTORY_BROWSER (widget))->execution_id);
  gtk_window_close (GTK_WINDOW (widget));
}

static void
on_activate (CfHistoryBrowser *self, guint position)
{
  gtk_single_selection_set_selected (self->selection, position);
  gtk_widget_activate_action (GTK_WIDGET (self), "run.open", NULL);
}

/* An export or a deletion: the run's id, and then any path. */
typedef char **Chore;

static void
start_chore (CfHistoryBrowser *self, const CfErrandType *type, const char *id, const char *path)
{
  cf_errand_start (type, self, g_strdupv ((GStrv) CF_NAMES (id, path)));
}

static void
report (CfHistoryBrowser *self, const GError *error, const char *success)
{
  AdwToast *toast = adw_toast_new ("");
  GtkWidget *label = cf_label_new (error ? error->message : success, NULL);

  gtk_label_set_natural_wrap_mode (GTK_LABEL (label), GTK_NATURAL_WRAP_NONE);
  adw_toast_set_custom_title (toast, label);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

static gboolean
export_run (gpointer data, GError **error)
{
  Chore chore = data;
  g_autoptr (CfRecording) recording = cf_history_load (chore[0], cf_nodes_get_registry (), error);

  return recording && cf_run_file_save (recording, chore[1], error);
}

static void
on_exported (gpointer self, gpointer data, const GError *error)
{
  report (self, error,
          _ ("Exported. Secrets are hidden, but the run’s other data is in the file."));
}

static void
on_file_chosen (CfHistoryBrowser *self, int response)
{
  static const CfErrandType exporting = { export_run, on_exported, (GDestroyNotify) g_strfreev,
                                          .independent = TRUE };
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);
  if (response != GTK_RESPONSE_ACCEPT)
    return;

  g_autoptr (GFile) file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser));
  g_autoptr (GError) error = NULL;
  const char *path = cf_file_require_path (file, &error);

  if (path)
    start_chore (self, &exporting, g_object_get_data (G_OBJECT (chooser), "id"), path);
  else
    report (self, error, NULL);
}

static void
export_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CfHistoryBrowser *self = CF_HISTORY_BROWSER (widget);
  if (self->chooser)
    return;

  const char *id = get_selected (self)->execution_id;
  g_autofree char *workflow = cf_past_run_dup_name (get_selected (self));
  g_autofree char *name = g_strdup_printf ("%s %.8s" CF_RUN_FILE_SUFFIX, workflow, id);

  self->chooser = gtk_file_chooser_native_new (_ ("Export Run"), GTK_WINDOW (self),
                                               GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Export"), NULL);
  g_object_set_data_full (G_OBJECT (self->chooser), "id", g_strdup (id), g_free);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (self->chooser),
                                     g_strdelimit (name, G_DIR_SEPARATOR_S, '-'));
  g_signal_connect_object (self->chooser, "response", G_CALLBACK (on_file_chosen), self,
                           G_CONNECT_SWAPPED);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->chooser));
}

static gboolean
delete_run (gpointer data, GError **error)
{
  return cf_history_delete (((Chore) data)[0], error);
}

static void
on_deleted (gpointer self, gpointer data, const GError *error)
{
  if (error)
    report (self, error, NULL);
  refresh (self);
}

static void
on_delete_answered (GtkWindow *dialog, const char *response, const char *id)
{
  static const CfErrandType deleting = { delete_run, on_deleted, (GDestroyNotify) g_strfreev,
                                         .independent = TRUE };

  if (g_str_equal (response, "delete"))
    start_chore (CF_HISTORY_BROWSER (gtk_window_get_transient_for (dialog)), &deleting, id, NULL);
}

static void
delete_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const CfPastRun *run = get_selected (CF_HISTORY_BROWSER (widget));
  g_autofree char *name = cf_past_run_describe (run);
  g_autofree char *body = g_strdup_printf (
      "%s\n\n%s", name,
      run->can_resume
          ? _ ("It can then never be resumed, so its pending Finally blocks will not run.")
          : _ ("This cannot be undone."));
  AdwMessageDialog *dialog =
      cf_question_new (widget, _ ("Delete the Run?"), body, G_CALLBACK (on_delete_answered),
                       g_strdup (run->execution_id), g_free);

  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "delete", _ ("_Delete"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "delete", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
cf_history_browser_dispose (GObject *object)
{
  CfHistoryBrowser *self = CF_HISTORY_BROWSER (object);

  self->filling = TRUE;
  g_clear_pointer (&self->workflow, g_free);
  g_clear_object (&self->chooser);
  G_OBJECT_CLASS (cf_history_browser_parent_class)->dispose (object);
}

static void
cf_history_browser_class_init (CfHistoryBrowserClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cf_history_browser_dispose;
  g_signal_new ("chosen", CF_TYPE_HISTORY_BROWSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_install_action (widget_class, "run.open", NULL, open_activated);
  gtk_widget_class_install_action (widget_class, "run.export", NULL, export_activated);
  gtk_widget_class_install_action (widget_class, "run.delete", NULL, delete_activated);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "run.delete", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("history.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfHistoryBrowser, toasts);
  gtk_widget_class_bind_template_child (widget_class, CfHistoryBrowser, own);
  gtk_widget_class_bind_template_child (widget_class, CfHistoryBrowser, all);
  gtk_widget_class_bind_template_child (widget_class, CfHistoryBrowser, status);
  gtk_widget_class_bind_template_child (widget_class, CfHistoryBrowser, task);
  gtk_widget_class_bind_template_child (widget_class, CfHistoryBrowser, handled);
  gtk_widget_class_bind_template_child (widget_class, CfHistoryBrowser, pages);
  gtk_widget_class_bind_template_child (widget_class, CfHistoryBrowser, notice);
  gtk_widget_class_bind_template_child (widget_class, CfHistoryBrowser, view);
  gtk_widget_class_bind_template_child (widget_class, CfHistoryBrowser, selection);
  gtk_widget_class_bind_template_child (widget_class, CfHistoryBrowser, count);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
cf_history_browser_init (CfHistoryBrowser *self)
{
  g_autoptr (GtkListItemFactory) factory = cf_history_row_factory_new ();

  self->filling = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  cf_drop_down_ellipsize (self->task, CHOICE_CHARS);
  gtk_list_view_set_factory (self->view, factory);
  for (guint i = 0; cf_history_status_get_name (i); i++)
    gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (self->status)),
                            cf_history_status_get_title (i));
  allow_commands (self, FALSE);
}

GtkWindow *
cf_history_browser_new (GtkWindow *parent, const char *workflow)
{
  CfHistoryBrowser *self = g_object_new (CF_TYPE_HISTORY_BROWSER, "transient-for", parent, NULL);

  self->workflow = g_strdup (workflow);
  gtk_widget_set_sensitive (GTK_WIDGET (self->own), workflow != NULL);
  gtk_toggle_button_set_active (workflow ? self->own : self->all, TRUE);
  self->filling = FALSE;
  refresh (self);
  return GTK_WINDOW (self);
}
