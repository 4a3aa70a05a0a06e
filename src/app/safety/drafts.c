/* Keeps a draft of unsaved work. */
#include "app/window/private.h"

#define DRAFT_PAUSE_MS 500

static gboolean
begin_write (CfWindow *self)
{
  self->safety.draft_is_stale = FALSE;
  if (!cf_editor_is_modified (self->editor))
    {
      cf_draft_remove (self->safety.draft);
      return FALSE;
    }
  cf_draft_begin_write (self->safety.draft, cf_editor_get_workflow (self->editor),
                        &self->safety.source);
  return TRUE;
}

static void
end_write (CfWindow *self)
{
  g_autoptr (GError) error = NULL;

  if (cf_draft_end_write (self->safety.draft, &error) || self->safety.draft_has_failed)
    return;

  g_autofree char *text = g_strdup_printf (
      _ ("Unsaved changes would not survive a crash, so save often. %s"), error->message);
  self->safety.draft_has_failed = TRUE;
  cf_window_notify (self, text);
}

static gboolean
on_timer (gpointer window)
{
  CfWindow *self = window;

  if (cf_draft_is_writing (self->safety.draft))
    return G_SOURCE_CONTINUE;
  end_write (self);
  if (self->safety.draft_is_stale && begin_write (self))
    return G_SOURCE_CONTINUE;
  self->safety.draft_timer = 0;
  return G_SOURCE_REMOVE;
}

void
cf_window_update_draft (CfWindow *self)
{
  if (!self->safety.draft)
    return;
  self->safety.draft_is_stale = TRUE;
  if (!cf_editor_is_modified (self->editor))
    begin_write (self);
  else if (!self->safety.draft_timer)
    self->safety.draft_timer = g_timeout_add (DRAFT_PAUSE_MS, on_timer, self);
}

static void
on_closed (CfWindow *self)
{
  g_clear_handle_id (&self->safety.draft_timer, g_source_remove);
  if (self->safety.keeps_draft)
    begin_write (self);
  else
    cf_draft_remove (self->safety.draft);
  g_clear_pointer (&self->safety.draft, cf_draft_free);
}

void
cf_window_close_keeping_draft (CfWindow *self)
{
  /* Now as well, since the wait for a run's Finally blocks may be cut short. */
  begin_write (self);
  end_write (self);
  self->safety.keeps_draft = self->may_discard = TRUE;
  cf_window_close (self);
}

void
cf_window_add_drafts (CfWindow *self)
{
  self->safety.draft = cf_draft_new ();
  g_signal_connect (self, "unrealize", G_CALLBACK (on_closed), NULL);
}
