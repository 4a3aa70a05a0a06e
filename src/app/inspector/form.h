/* Fields that stay in step with one node, or with the workflow itself, and show its problems.
 *
 * Signal: "refreshed", once the fields have taken in a change. */
#pragma once

#include "app/inspector/field.h"
#include "app/inspector/slot.h"

#define CF_FORM_SPACING 16

#define CF_TYPE_FORM (cf_form_get_type ())
G_DECLARE_FINAL_TYPE (CfForm, cf_form, CF, FORM, GtkBox)

CfForm *cf_form_new (CfEditor *editor, const char *id); /* NULL for the workflow */

/* Adds a field to `box`, which is the form or a box within it. An advanced one that is not set
 * is folded away at the end of the box. */
void cf_form_add (CfForm *self, GtkBox *box, const CfSetting *setting, CfSlotKind kind, int field);
/* Puts any widget at the end of such a box, but before what is folded away. */
void cf_form_put (GtkBox *box, GtkWidget *widget);

/* Call it once all fields are added, and after each change that leaves the node in being. */
void cf_form_refresh (CfForm *self);

/* The id follows a name that has been typed. Enter and leaving the field do this too. */
void cf_form_commit_name (CfForm *self);
void cf_form_retire (CfForm *self); /* it is being replaced, and must edit nothing as it goes */

void cf_form_focus (CfForm *self, const char *setting);

const char *cf_form_get_id (CfForm *self);  /* follows an edit of the id */
gboolean cf_form_is_writing (CfForm *self); /* whether the change in progress is its own */

/* node-form.c and workflow-form.c */
CfForm *cf_node_form_new (CfEditor *editor, const CfNode *node);
CfForm *cf_workflow_form_new (CfEditor *editor);
