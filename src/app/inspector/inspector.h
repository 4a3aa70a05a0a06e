/* The side panel that edits the selected node, or the workflow, and shows its part in a run. */
#pragma once

#include "debug/runner.h"
#include "model/edit/editor.h"

#include <gtk/gtk.h>

#define CF_TYPE_INSPECTOR (cf_inspector_get_type ())
G_DECLARE_FINAL_TYPE (CfInspector, cf_inspector, CF, INSPECTOR, GtkBox)

void cf_inspector_set_editor (CfInspector *self, CfEditor *editor);
void cf_inspector_set_runner (CfInspector *self,
                              CfRunner *runner); /* one that is not driving, or NULL */
void cf_inspector_set_read_only (CfInspector *self, gboolean read_only);
void cf_inspector_select (CfInspector *self, const char *const *ids);
void cf_inspector_select_note (CfInspector *self, guint serial);

void cf_inspector_commit (CfInspector *self); /* a name that is being typed */

void cf_inspector_show_settings (CfInspector *self);
void cf_inspector_edit (CfInspector *self);  /* shows the settings and focuses the first */
void cf_inspector_begin (CfInspector *self); /* focuses what a new node needs first, if anything */
