/* The Export dialog: a target and its options, a preview that follows them, then the next steps. */
#include "app/export/dialog.h"
#include "app/application.h"
#include "app/errand.h"
#include "app/export/parts.h"
#include "app/secrets/keeper.h"
#include "app/window/private.h"
#include "model/environments.h"

#define MAX_NOTES 100

#define CF_TYPE_EXPORT_DIALOG (cf_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (CfExportDialog, cf_export_dialog, CF, EXPORT_DIALOG, AdwWindow)

struct _CfExportDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *title;
  GtkStack *pages;
  GtkListBox *targets;
  GtkLabel *heading;
  GtkLabel *help;
  GtkDropDown *environment;
  GtkEditable *schedule;
  GtkCheckButton *highlight;
  GtkCheckButton *dark;
  GtkStack *previews;
  AdwBin *files;
  GtkPicture *likeness;
  GtkLabel *reason;
  GtkLabel *notes_title;
  GtkListBox *notes;
  GtkLabel *fault;
  GtkEntry *place;
  GtkWidget *write;
  GtkLabel *written;
  GtkBox *steps;
  GtkWidget *done;

  CfWindow *window;
  CfWorkflow *workflow; /* as it was when the dialog opened, like the picture */
  CfPicture *picture;
  const CfTarget *target;
  gboolean previewing;
  gboolean outdated; /* the preview that is being made */
  gboolean writing;
};

G_DEFINE_FINAL_TYPE (CfExportDialog, cf_export_dialog, ADW_TYPE_WINDOW)

static void refresh (CfExportDialog *self);

static CfExportJob *
describe_job (CfExportDialog *self)
{
  CfExportJob *job = g_new0 (CfExportJob, 1);
  guint environment = gtk_drop_down_get_selected (self->environment);
  g_autofree char *schedule = g_strstrip (g_strdup (gtk_editable_get_text (self->schedule)));

  job->target = self->target;
  job->workflow = cf_workflow_copy (self->workflow);
  job->dark = gtk_check_button_get_active (self->dark);
  if (!self->target->extension && environment > 0)
    job->environment = g_strdup (
        ((const CfNamedEnvironment *) self->workflow->environments->pdata[environment - 1])->name);
  if (self->target == &cf_systemd_target && *schedule)
    job->schedule = g_steal_pointer (&schedule);
  if (self->target->is_picture && self->picture && gtk_check_button_get_active (self->highlight))
    job->picture = cf_picture_ref (self->picture);
  return job;
}

static void
show_notes (CfExportDialog *self, const CfExportJob *job, const GError *error)
{
  const CfExportNote *refusal = error ? cf_export_error_get_note (error) : NULL;
  guint count = error ? 0 : job->export->notes->len;
  g_autofree char *title =
      count > MAX_NOTES
          ? g_strdup_printf (_ ("What Differs (the First %d of %u)"), MAX_NOTES, count)
          : g_strdup (refusal ? _ ("Where") : _ ("What Differs"));

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->notes, 0));)
    gtk_list_box_remove (self->notes, GTK_WIDGET (row));
  if (refusal)
    gtk_list_box_append (self->notes, cf_export_note_row_new (self->window, refusal, TRUE));
  for (guint i = 0; i < MIN (count, MAX_NOTES); i++)
    gtk_list_box_append (
        self->notes, cf_export_note_row_new (self->window, job->export->notes->pdata[i], FALSE));
  cf_label_show (self->notes_title, refusal || count > 0 ? title : NULL);
  if (error)
    cf_label_show (self->reason, refusal ? refusal->sentence : error->message);
}

static void
on_previewed (gpointer dialog, gpointer data, const GError *error)
{
  CfExportDialog *self = dialog;
  const CfExportJob *job = data;
  const char *page = "files";

  self->previewing = FALSE;
  if (self->outdated)
    {
      refresh (self);
      return;
    }

  if (error)
    page = "refused";
  else if (job->target->is_picture)
    page = job->likeness ? "picture" : "unseen";
  else
    {
      g_autofree char *name = g_strconcat (".", job->target->extension, NULL);
      cf_export_files_show (adw_bin_get_child (self->files), job->export, name);
    }
  cf_widget_set_style (self->likeness, "on-dark", job->dark);
  gtk_picture_set_pixbuf (self->likeness, job->likeness);
  gtk_stack_set_visible_child_name (self->previews, page);
  gtk_widget_set_sensitive (self->write, !error);
  show_notes (self, job, error);
}

/* One preview is made at a time, however fast the options change. */
static void
refresh (CfExportDialog *self)
{
  static const CfErrandType errand = { cf_export_job_work, on_previewed, cf_export_job_free };

  if (!self->target)
    return;
  gtk_widget_set_sensitive (self->write, TRUE);
  cf_label_show (self->fault, NULL);
  self->outdated = self->previewing;
  if (!self->previewing)
    cf_errand_start (&errand, self, describe_job (self));
  self->previewing = TRUE;
}

static void
show_option (gpointer option, gboolean shown)
{
  gtk_widget_set_visible (gtk_widget_get_parent (option), shown);
}

static void
on_target_selected (CfExportDialog *self)
{
  const CfTarget *target = cf_export_targets_get_selected (self->targets);

  if (!target || target == self->target)
    return;
  self->target = target;
  g_object_set_data (G_OBJECT (self->window), "export-target", (gpointer) target);
  gtk_label_set_text (self->heading, _ (target->title));
  gtk_label_set_text (self->help, _ (target->help));
  show_option (self->environment, !target->extension && self->workflow->environments->len > 0);
  show_option (self->schedule, target == &cf_systemd_target);
  show_option (self->dark, target->is_picture);
  cf_export_place_follow (self->place, target);
  cf_label_show (self->notes_title, NULL);
  gtk_stack_set_visible_child_name (self->previews, "waiting");
  refresh (self);
}

static void
set_writing (CfExportDialog *self, gboolean writing)
{
  self->writing = writing;
  gtk_widget_set_sensitive (GTK_WIDGET (self->pages), !writing);
}

static void
show_fault (CfExportDialog *self, const GError *error)
{
  cf_label_show (self->fault, error->message);
  gtk_widget_grab_focus (GTK_WIDGET (self->place));
}

static void
on_written (gpointer dialog, gpointer data, const GError *error)
{
  CfExportDialog *self = dialog;
  const CfExportJob *job = data;

  set_writing (self, FALSE);
  if (error)
    {
      show_fault (self, error);
      return;
    }

  g_autofree char *name = g_filename_display_basename (job->output);
  g_autofree char *text = g_strdup_printf (_ ("Exported “%s”"), name);
  gtk_label_set_text (self->written, text);
  cf_export_steps_fill (self->steps, job);
  cf_label_show (self->fault, NULL);
  gtk_stack_set_visible_child_name (self->pages, "written");
  gtk_widget_grab_focus (self->done);
}

static void
on_write (CfExportDialog *self)
{
  static const CfErrandType errand = { cf_export_job_work, on_written, cf_export_job_free };
  g_autoptr (GError) error = NULL;

  if (!gtk_widget_is_sensitive (self->write))
    return;

  char *output = cf_export_place_dup_path (self->place, &error);
  if (!output)
    {
      show_fault (self, error);
      return;
    }

  CfExportJob *job = describe_job (self);
  job->output = output;
  set_writing (self, TRUE);
  cf_errand_start (&errand, self, job);
}

static void
choose_target (CfExportDialog *self)
{
  gtk_stack_set_visible_child_name (self->pages, "choosing");
  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_selected_row (self->targets)));
}

/* Or else a failure to write would go unseen. */
static gboolean
on_close_request (CfExportDialog *self)
{
  return self->writing;
}

static void
cf_export_dialog_dispose (GObject *object)
{
  CfExportDialog *self = CF_EXPORT_DIALOG (object);

  if (self->workflow)
    g_signal_handlers_disconnect_by_data (self->targets, self);
  self->target = NULL;
  g_clear_pointer (&self->workflow, cf_workflow_free);
  g_clear_pointer (&self->picture, cf_picture_unref);
  G_OBJECT_CLASS (cf_export_dialog_parent_class)->dispose (object);
}

static void
cf_export_dialog_class_init (CfExportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cf_export_dialog_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("export.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, title);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, targets);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, help);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, environment);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, schedule);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, highlight);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, dark);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, previews);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, files);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, likeness);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, reason);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, notes_title);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, notes);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, fault);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, place);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, write);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, written);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, steps);
  gtk_widget_class_bind_template_child (widget_class, CfExportDialog, done);
  gtk_widget_class_bind_template_callback (widget_class, cf_export_place_browse);
  gtk_widget_class_bind_template_callback (widget_class, choose_target);
  gtk_widget_class_bind_template_callback (widget_class, on_close_request);
  gtk_widget_class_bind_template_callback (widget_class, on_target_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_write);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
cf_export_dialog_init (CfExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  adw_bin_set_child (self->files, cf_export_files_new ());
  gtk_check_button_set_active (self->dark,
                               adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

static void
list_environments (CfExportDialog *self, const char *current)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (CF_NAMES (_ ("Default")));
  guint selected = 0;

  for (guint i = 0; i < self->workflow->environments->len; i++)
    {
      const CfNamedEnvironment *environment = self->workflow->environments->pdata[i];
      gtk_string_list_take (names, cf_text_clip (environment->name, CF_LINE_LENGTH / 4));
      if (g_strcmp0 (environment->name, current) == 0)
        selected = i + 1;
    }
  gtk_drop_down_set_model (self->environment, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->environment, selected);
}

static void
export_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CfWindow *window = data;
  CfExportDialog *self = g_object_new (CF_TYPE_EXPORT_DIALOG, "transient-for", window, NULL);
  gboolean shows_run = window->run.runner && !window->controls.in_call;
  /* A recorded run's highlight fits only the diagram that it ran on. */
  gboolean recorded = shows_run && window->exhibit;

  self->window = window;
  self->workflow =
      cf_workflow_copy (cf_editor_get_workflow (recorded ? window->exhibit : window->editor));
  self->picture = shows_run ? cf_picture_ref (cf_runner_get_picture (window->run.runner)) : NULL;

  g_autofree char *name = cf_workflow_dup_title (self->workflow);
  adw_window_title_set_subtitle (self->title,
                                 recorded && window->run.origin ? window->run.origin : name);
  gtk_widget_set_visible (GTK_WIDGET (self->highlight), shows_run);
  list_environments (self,
                     cf_secret_keeper_get_environment (cf_secret_keeper_get (window->editor)));
  cf_export_place_init (self->place, self->workflow);
  cf_export_targets_fill (self->targets, g_object_get_data (data, "export-target"));
  choose_target (self);
  gtk_window_present (GTK_WINDOW (self));
}

void
cf_window_add_export (CfWindow *window)
{
  static const GActionEntry actions[] = { { "export", export_activated } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
