/* Help with editing: comparing, fixes, renaming a variable, and pasting a curl command. */
#pragma once

#include "app/window/window.h"
#include "model/check/fix.h"

void cf_window_add_compare (CfWindow *window);
void cf_window_end_compare (CfWindow *window); /* if one is on show */
void cf_window_add_fixes (CfWindow *self);
void cf_window_add_curl (CfWindow *self); /* the action "win.paste-curl" */

/* The target with which the action "win.fix" carries it out. */
GVariant *cf_fix_to_variant (const CfFix *fix);

/* Asks for the new name. `origin` is a widget in a window, or in one of its dialogs. */
void cf_ask_to_rename_variable (GtkWidget *origin, const char *name);
