#include "app/runs.h"

#include "app/window/private.h"

GPtrArray *
list_runs (const char *status)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *runs = cf_history_list ((CfHistoryFilter){ .status = status }, &error);

  g_assert_no_error (error);
  return runs;
}

guint
count_runs (const char *status)
{
  g_autoptr (GPtrArray) runs = list_runs (status);
  return runs->len;
}

void
forget_runs (void)
{
  g_autoptr (GPtrArray) runs = list_runs (NULL);

  for (guint i = 0; i < runs->len; i++)
    g_assert_true (cf_history_delete (((CfPastRun *) runs->pdata[i])->execution_id, NULL));
}

void
open_with_server (Driver *driver, WebServer *web, const char *sketch)
{
  g_autoptr (GString) text = g_string_new (sketch);

  forget_runs ();
  g_string_replace (text, "WEB", web->url, 0);
  driver_open_sketch (driver, text->str);
}

GtkWindow *
open_history (void)
{
  driver_press ("ctrl+h");
  return driver_await_dialog ("History");
}

void
open_run (Driver *driver, const char *status)
{
  GtkWindow *history = open_history ();

  driver_click (history, status);
  driver_answer (driver, "History", "Open");
  AWAIT (driver->window->run.origin != NULL);
}
