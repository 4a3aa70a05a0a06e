/* Does `work` on another thread, and then `done` on this one unless the window (or other widget)
 * has gone. `data` is the errand's meanwhile, and is freed last. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  gboolean (*work) (gpointer data, GError **error);
  void (*done) (gpointer window, gpointer data, const GError *error);
  GDestroyNotify free;
  gboolean independent; /* or else `done` is only for the window's latest errand of the type */
} CfErrandType;

void cf_errand_start (const CfErrandType *type, gpointer window, gpointer data);
