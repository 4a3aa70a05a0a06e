/* One setting in a form: its title, a control that suits its kind, its help and its problem.
 *
 * Its value is a list of cells: one text, or for a table key, text, key, text…
 * Signal: "edited", for the user's changes only. */
#pragma once

#include "app/text.h"
#include "model/node-type.h"

#define CF_TYPE_FIELD (cf_field_get_type ())
G_DECLARE_FINAL_TYPE (CfField, cf_field, CF, FIELD, GtkBox)

CfField *cf_field_new (const CfSetting *setting); /* it copies `setting`, but not its strings */

void cf_field_set_cells (CfField *self, const char *const *cells);
GStrv cf_field_dup_cells (CfField *self);

void cf_field_set_problem (CfField *self, CfTone tone, const char *text); /* NULL clears it */
