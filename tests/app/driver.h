/* Uses the designer as a person does. Its windows live in the test's process, so that a test can
 * see where things are, but each click and key is a real X event, and words are read over AT-SPI.
 * Every call returns once the window has reacted. For what takes longer, use AWAIT(). */
#pragma once

#include "app/desktop.h"
#include "app/window/window.h"
#include "model/edit/editor.h"
#include "support/server.h"

/* The accessible names of parts, for desktop_expect(). */
#define RUN_BAR "Run Result"
#define INSPECTOR "Inspector"

typedef struct
{
  CfWindow *window; /* NULL once it has closed */
  Server *files;    /* only its folder is used */
  char *path;       /* of a workflow in that folder */
} Driver;

/* A test begins with a blank window and an empty folder. */
void driver_add_test (const char *name, void (*test) (Driver *driver));
int driver_run_tests (void);

void driver_new_window (Driver *self);
void driver_shrink (Driver *self); /* to 1024 by 600, the smallest screen that it must fit */
/* The program itself, with a file or NULL. */
GSubprocess *driver_spawn_designer (const char *path);
void driver_restart (Driver *self); /* closes the window, and starts as with no file */
/* Writes a workflow as if the user had made it here, so that running it asks nothing. */
void driver_write_known (const char *path, const char *xml);
/* Writes a sketch (see support/sketch.h) at `path`, and opens it. */
void driver_open_sketch (Driver *self, const char *sketch);
void driver_reopen (Driver *self); /* `path`, in a new window in place of this one */
char *driver_read_file (Driver *self);

CfEditor *driver_get_editor (Driver *self);
const CfNode *driver_get_node (Driver *self, const char *id); /* or NULL */
const char *driver_get_target (Driver *self, const char *id, const char *exit);

void driver_press (const char *keys); /* such as "ctrl+a Delete" */
void driver_type (const char *text);
void driver_enter (const char *text); /* types it, and presses Enter */

/* Waits for a widget on show with this accessible label, and scrolls to it. */
GtkWidget *driver_find (gpointer within, GType type, const char *label);
CfPoint driver_locate (GtkWidget *widget); /* its middle, on the screen */
void driver_click (gpointer within, const char *label);
void driver_click_row (gpointer within, const char *label); /* of a GtkListBox */
/* Replaces the text of one of the inspector's fields, or picks from its list. */
void driver_fill (Driver *self, const char *label, const char *text);
void driver_pick (Driver *self, const char *label, const char *option);

/* Waits for the dialog with this heading or title, and gives it the focus. */
GtkWindow *driver_await_dialog (const char *title);
int driver_measure_dialog (const char *title); /* its width */
void driver_answer (Driver *self, const char *title, const char *button);
/* `keys` open the chooser. What this test program leaks from then on goes unnoticed. */
void driver_choose_file (Driver *self, const char *keys, const char *title, const char *path);

void driver_await_end (Driver *self); /* of a run */
void driver_run (Driver *self);       /* presses F5 first */

/* For just before a library leaks: what this test program leaks afterwards goes unnoticed. */
void driver_check_leaks_now (void);
