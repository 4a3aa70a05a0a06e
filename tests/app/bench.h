/* What the programs that time the window share. */
#pragma once

#include "app/window/private.h"

#include <time.h>

CfWindow *bench_open_window (GtkApplication *application); /* blank, and on the screen */
void bench_rest (guint milliseconds);                      /* while the main loop turns */
double bench_read_clock (clockid_t clock);                 /* in milliseconds */
gboolean bench_set_flag (gpointer flag);
