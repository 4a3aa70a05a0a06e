/* Puts the window's runs into the history. */
#include "app/history/parts.h"
#include "debug/history/keeper.h"

static void
warn_once (CfWindow *self, const char *reason)
{
  if (g_object_get_data (G_OBJECT (self), "knows-of-history-fault"))
    return;

  g_autofree char *text = g_strdup_printf (_ ("Runs are not being recorded. %s"), reason);
  g_object_set_data (G_OBJECT (self), "knows-of-history-fault", self);
  cf_window_notify (self, text);
}

static void
on_finished (CfRunner *runner, CfWindow *self)
{
  g_autoptr (CfKeeper) keeper = g_object_steal_data (G_OBJECT (runner), "keeper");

  if (keeper && cf_keeper_get_fault (keeper))
    warn_once (self, cf_keeper_get_fault (keeper));
}

gboolean
cf_window_record (CfWindow *self, CfRunner *runner, GError **error)
{
  CfKeeper *keeper = cf_keeper_new (cf_runner_get_session (runner), error);
  if (!keeper)
    return FALSE;

  g_object_set_data_full (G_OBJECT (runner), "keeper", keeper, (GDestroyNotify) cf_keeper_free);
  cf_runner_set_stored (runner);
  g_signal_connect_object (runner, "finished", G_CALLBACK (on_finished), self, 0);
  return TRUE;
}

void
cf_window_record_if_possible (CfWindow *self, CfRunner *runner)
{
  g_autoptr (GError) error = NULL;

  if (!cf_window_record (self, runner, &error))
    warn_once (self, error->message);
}

void
cf_runner_stop_recording (CfRunner *runner)
{
  g_object_set_data (G_OBJECT (runner), "keeper", NULL);
}

void
cf_runner_set_stored (CfRunner *runner)
{
  g_object_set_data (G_OBJECT (runner), "stored", runner);
}

gboolean
cf_runner_is_stored (CfRunner *runner)
{
  return g_object_get_data (G_OBJECT (runner), "stored") != NULL;
}
