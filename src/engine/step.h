/* What a node's `run` function can do. Settings are numbered as in the type's table.
 * A step ends with exactly one call from "Ways on", or with an evaluation that returns FALSE. */
#pragma once

#include "engine/program.h"

/* An absent setting is undefined. After FALSE the step is over: return at once. */
gboolean cf_step_evaluate (CfStep *step, guint setting, CfValue *value);
gboolean cf_step_evaluate_text (CfStep *step, guint setting,
                                CfValue *text); /* as a hole shows it */
gboolean cf_step_evaluate_field (CfStep *step, const CfField *field, CfValue *value);
/* For a result that is sure to be put in `place`, which may be emptied if this succeeds. */
gboolean cf_step_evaluate_over (CfStep *step, const CfField *field, CfValue *place, CfValue *value);
/* Gives a list or, with `is_count`, just the length of the $range that the setting asks for. */
gboolean cf_step_evaluate_items (CfStep *step, guint setting, CfValue *value, gboolean *is_count);
gboolean cf_step_evaluate_condition (CfStep *step, const CfRow *row, CfValue *value);
const CfArgument *cf_step_get_argument (CfStep *step, guint setting);

CfValue cf_step_read_root (CfStep *step, CfRoot root);
CfValue cf_step_read_variable (CfStep *step, guint slot); /* borrowed */
/* Where a variable of the run, or of the innermost block, is kept. */
CfValue *cf_step_locate_variable (CfStep *step, guint slot, gboolean in_block);
const CfProgram *cf_step_get_program (CfStep *step);
void cf_step_keep_secret (CfStep *step, CfValue secret);
void cf_step_log (CfStep *step, const char *level, CfValue message);

/* For `resume`. Each is borrowed. */
CfValue cf_step_get_part (CfStep *step);     /* what `perform` handed back, which is also $page */
CfValue cf_step_get_settings (CfStep *step); /* the list that it was performed with */
CfValue *cf_step_get_memo (CfStep *step);    /* undefined at first, and kept for this visit */

/* Ways on. Values are taken. */
void cf_step_finish (CfStep *step, CfValue output); /* by `success`; undefined for no output */
void cf_step_take_exit (CfStep *step, const char *exit);
void cf_step_fail (CfStep *step, CfValue type, CfValue code, CfValue message);
void cf_step_reject (CfStep *step, CfExprError fault, CfValue message); /* as an expression would */
/* Whether a value that the node has built is within the limits. If not, the step has failed. */
gboolean cf_step_allow (CfStep *step, CfValue value);
void cf_step_sleep (CfStep *step, gint64 milliseconds);
void cf_step_run_task (CfStep *step); /* evaluates every setting, then performs it with retries */
void cf_step_repeat_task (CfStep *step, CfValue settings); /* with retries and a timeout anew */
/* Runs the workflow that `xml` spells, as the rest of this attempt. Borrows its arguments. */
void cf_step_run_workflow (CfStep *step, CfValue path, CfValue xml, CfValue input);

void cf_step_enter_try (CfStep *step);
void cf_step_enter_catch (CfStep *step);
void cf_step_enter_finally (CfStep *step);
void cf_step_retry (CfStep *step, guint attempts);
/* `items` is a list, or a number n that stands for $range(n). */
void cf_step_enter_loop (CfStep *step, CfValue items, guint concurrency, guint collect_setting);
void cf_step_enter_parallel (CfStep *step);
void cf_step_break (CfStep *step);
void cf_step_continue (CfStep *step);
void cf_step_stop (CfStep *step, CfValue result);
