#include "bench.h"

#define WIDTH 1400
#define HEIGHT 900

CfWindow *
bench_open_window (GtkApplication *application)
{
  g_autoptr (GError) error = NULL;

  if (!g_application_register (G_APPLICATION (application), NULL, &error))
    g_error ("%s", error->message);

  CfWindow *window = cf_window_new (application);

  gtk_window_set_default_size (GTK_WINDOW (window), WIDTH, HEIGHT);
  gtk_window_present (GTK_WINDOW (window));
  bench_rest (1000);
  return window;
}

gboolean
bench_set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
  return G_SOURCE_REMOVE;
}

void
bench_rest (guint milliseconds)
{
  gboolean rested = FALSE;

  g_timeout_add (milliseconds, bench_set_flag, &rested);
  while (!rested)
    g_main_context_iteration (NULL, TRUE);
}

double
bench_read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}
