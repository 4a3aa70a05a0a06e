/* Notices what other programs do to the document's file. */
#include "app/application.h"
#include "app/assist/assist.h"
#include "app/desk/desk.h"
#include "app/secrets/keeper.h"
#include "app/widgets/question.h"
#include "app/window/private.h"
#include "model/review/review.h"

#define LOOK_PAUSE_MS 300 /* for a program that saves in several steps */

static gpointer
get (CfWindow *self, const char *id)
{
  return gtk_builder_get_object (self->safety.banner, id);
}

static void
hide_banner (CfWindow *self)
{
  gtk_widget_hide (get (self, "banner"));
}

static void
show_banner (CfWindow *self, gboolean removed)
{
  gtk_label_set_text (get (self, "text"), removed
                                              ? _ ("Another program has moved or deleted this file")
                                              : _ ("Another program has changed this file"));
  gtk_widget_set_visible (get (self, "reload"), !removed);
  gtk_widget_set_visible (get (self, "keep"), !removed);
  gtk_widget_set_visible (get (self, "save"), removed);
  gtk_widget_show (get (self, "banner"));
}

/* The window now holds the only copy. */
static void
mark_unsaved (CfWindow *self)
{
  cf_editor_mark_unsaved (self->editor);
  cf_window_update_title (self);
  cf_window_update_draft (self);
}

gboolean
cf_window_look_at_file (CfWindow *self)
{
  CfSafety *safety = &self->safety;
  if (!safety->banner || !cf_window_get_path (self))
    return FALSE;

  g_autofree char *digest = cf_digest_file (cf_window_get_path (self));
  gboolean changed = g_strcmp0 (digest, safety->source.digest) != 0;
  gboolean removed = g_str_equal (digest, CF_DIGEST_ABSENT);

  if (!changed)
    hide_banner (self);
  else if (g_strcmp0 (digest, safety->noticed) != 0)
    show_banner (self, removed);
  if (removed && !cf_editor_is_modified (self->editor))
    mark_unsaved (self);
  g_free (safety->noticed);
  safety->noticed = g_steal_pointer (&digest);
  return changed && !removed;
}

static void
on_look_due (gpointer self)
{
  CF_WINDOW (self)->safety.look_timer = 0;
  cf_window_look_at_file (self);
}

static void
look_soon (CfWindow *self)
{
  g_clear_handle_id (&self->safety.look_timer, g_source_remove);
  if (self->safety.monitor)
    self->safety.look_timer = g_timeout_add_once (LOOK_PAUSE_MS, on_look_due, self);
}

static void
unwatch (CfWindow *self)
{
  if (self->safety.monitor)
    g_file_monitor_cancel (self->safety.monitor);
  g_clear_object (&self->safety.monitor);
  g_clear_handle_id (&self->safety.look_timer, g_source_remove);
  g_clear_pointer (&self->safety.noticed, g_free);
}

static void
watch (CfWindow *self)
{
  unwatch (self);
  hide_banner (self);
  cf_window_announce_file (self, cf_window_get_path (self));
  if (!cf_window_get_path (self))
    return;

  g_autofree char *target = cf_path_resolve (cf_window_get_path (self));
  g_autoptr (GFile) file = g_file_new_for_path (target);
  self->safety.monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->safety.monitor)
    g_signal_connect_object (self->safety.monitor, "changed", G_CALLBACK (look_soon), self,
                             G_CONNECT_SWAPPED);
  cf_recent_add (cf_window_get_path (self));
}

void
cf_window_set_document (CfWindow *self, CfEditor *editor, CfSource *source)
{
  cf_window_end_compare (self);
  cf_source_clear (&self->safety.source);
  self->safety.source = *source;
  *source = (CfSource){ NULL };
  cf_window_set_editor (self, editor);
  watch (self);
}

void
cf_window_note_saved (CfWindow *self)
{
  cf_window_end_compare (self);
  cf_source_note_saved (&self->safety.source, cf_editor_get_workflow (self->editor));
  cf_window_update_draft (self);
  watch (self);
}

static void
reload (CfWindow *self)
{
  g_auto (CfSource) source = { NULL };
  g_autoptr (CfEditor) editor = cf_window_load (self, cf_window_get_path (self), &source);
  if (!editor)
    return;

  const char *environment = cf_secret_keeper_get_environment (cf_secret_keeper_get (self->editor));
  cf_secret_keeper_set_environment (cf_secret_keeper_get (editor), environment);
  cf_window_show_runner (self, NULL, NULL);
  cf_window_set_document (self, editor, &source);
}

static void
on_reload_answered (CfWindow *self, const char *response)
{
  if (g_str_equal (response, "reload") && !self->run.active)
    reload (self);
}

static void
ask_to_reload (CfWindow *self)
{
  AdwMessageDialog *dialog = cf_question_new_with_cancel (
      self, _ ("Discard Your Changes?"),
      _ ("Reloading replaces your unsaved changes with what is in the file."),
      G_CALLBACK (on_reload_answered));

  adw_message_dialog_add_response (dialog, "reload", _ ("_Discard and Reload"));
  adw_message_dialog_set_response_appearance (dialog, "reload", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_reload_clicked (CfWindow *self)
{
  if (self->run.active)
    cf_window_notify (self, _ ("Stop the run first, or wait for it to end"));
  else if (cf_editor_is_modified (self->editor))
    ask_to_reload (self);
  else
    reload (self);
}

static void
on_keep_clicked (CfWindow *self)
{
  hide_banner (self);
  mark_unsaved (self);
}

static void
on_closed (CfWindow *self)
{
  unwatch (self);
  cf_window_announce_file (self, NULL);
  cf_source_clear (&self->safety.source);
  g_clear_object (&self->safety.banner);
}

void
cf_window_add_outside_watch (CfWindow *self)
{
  self->safety.banner = gtk_builder_new_from_resource (CF_RESOURCE ("outside.ui"));
  gtk_box_prepend (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (self->run_bar))),
                   get (self, "banner"));
  g_signal_connect_swapped (get (self, "reload"), "clicked", G_CALLBACK (on_reload_clicked), self);
  g_signal_connect_swapped (get (self, "keep"), "clicked", G_CALLBACK (on_keep_clicked), self);
  /* A monitor hears nothing of what another computer does to a shared folder. */
  g_signal_connect (self, "notify::is-active", G_CALLBACK (look_soon), NULL);
  g_signal_connect (self, "unrealize", G_CALLBACK (on_closed), NULL);
}
