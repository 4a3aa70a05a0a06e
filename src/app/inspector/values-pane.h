/* The values that the inspector's node can read: a list below its settings, from which they are
 * dragged or inserted, and the source for previews and completion.
 *
 * Signal: "changed", when the values may have. */
#pragma once

#include "app/inspector/code-view.h"
#include "app/inspector/form.h"
#include "debug/runner.h"
#include "debug/views/glimpse.h"

#include <adwaita.h>

#define CF_TYPE_VALUES_PANE (cf_values_pane_get_type ())
G_DECLARE_FINAL_TYPE (CfValuesPane, cf_values_pane, CF, VALUES_PANE, GtkBox)

/* It serves the fields inside `settings`, and is hidden until one of them has the focus. */
CfValuesPane *cf_values_pane_new (GtkViewport *settings);
CfValuesPane *cf_values_pane_find (GtkWidget *field); /* or NULL */

void cf_values_pane_set_form (CfValuesPane *self, CfEditor *editor, CfForm *form); /* or NULL */
void cf_values_pane_set_runner (CfValuesPane *self, CfRunner *runner);             /* or NULL */

const CfWorkflow *cf_values_pane_get_workflow (CfValuesPane *self);
CfGlimpse *cf_values_pane_get_glimpse (CfValuesPane *self); /* borrowed until "changed" */

void cf_values_pane_serve (CfValuesPane *self, CfCodeView *view); /* where values are inserted */
void cf_values_pane_focus (CfValuesPane *self);
