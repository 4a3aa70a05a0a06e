/* One setting in a form: its title, a control that suits its kind, its help and its problem.
 *
 * Its value is a list of cells: one text, or for a table key, text, key, text…
 * Signals: "edited", for the user's changes only; "entered", for the Enter key. */
#pragma once

#include "app/widgets/common.h"
#include "app/widgets/text.h"
#include "model/node-type.h"

#define CF_TYPE_FORM_FIELD (cf_form_field_get_type ())
G_DECLARE_FINAL_TYPE (CfFormField, cf_form_field, CF, FORM_FIELD, GtkBox)

CfFormField *
cf_form_field_new (const CfSetting *setting); /* it copies `setting`, but not its strings */

void cf_form_field_set_cells (CfFormField *self, const char *const *cells);
GStrv cf_form_field_dup_cells (CfFormField *self);

void cf_form_field_set_problem (CfFormField *self, CfTone tone,
                                const char *text); /* NULL clears it */
