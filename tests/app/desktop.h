/* A desktop for one test program: an X server, a bus and a home folder of its own. */
#pragma once

#include "scene/geometry.h"

#include <gtk/gtk.h>

#define DESKTOP_WIDTH 1400
#define DESKTOP_HEIGHT 800

/* Keeps the window running until `condition` holds. If it never does, the test fails. */
#define AWAIT(condition)                                                                           \
  do                                                                                               \
    {                                                                                              \
      gint64 awaited = g_get_monotonic_time ();                                                    \
      while (!(condition))                                                                         \
        desktop_turn (awaited, G_STRLOC ": " #condition);                                          \
    }                                                                                              \
  while (0)

/* One step of a wait for `what` that began at `since`. */
void desktop_turn (gint64 since, const char *what);

void desktop_start (void);
void desktop_stop (void);

/* A program that ends when the test does, with its output in a pipe. */
GSubprocess *desktop_spawn (const char *const *argv);
/* Waits for it to exit with `status`, and returns its output. */
char *desktop_finish (GSubprocess *process, int status);

/* Sends real events with xdotool, and returns once the window has handled them and is drawn. */
void desktop_send (const char *const *words);
void desktop_sendf (const char *format, ...) G_GNUC_PRINTF (1, 2); /* split at spaces */
void desktop_settle (void);

void desktop_focus (GtkWindow *window);
CfPoint desktop_locate (GtkWidget *widget, CfPoint point); /* on the screen */

/* What AT-SPI says of the part with this accessible name, one text a line. */
char *desktop_read (const char *part);
/* Waits until that matches a regular expression, in which ^ and $ stand at each line. */
void desktop_expect (const char *part, const char *pattern);

/* The pixels of an area of the screen, as guint32 0xRRGGBB. */
GArray *desktop_capture (CfRect area);
/* Writes NAME.png in the folder that CATCHFLOW_SCREENSHOTS names, if it is set. */
void desktop_photograph (const char *name);
void desktop_photograph_both (const char *name); /* and NAME-dark.png */
