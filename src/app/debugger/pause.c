/* Saying where a parked run stands, and why. */
#include "app/window/private.h"

#include "app/widgets/text.h"

#define PAST_HEADROOM 56 /* for the pill that says so */

static char *
describe_place (CfRunner *runner, const CfPosition *position)
{
  gboolean past = cf_runner_is_in_past (runner);

  if (!position->op)
    return g_strdup (cf_runner_get_state (runner) == CF_RUNNER_OVER ? _ ("Interrupted")
                                                                    : _ ("Paused"));

  g_autofree char *whole = cf_value_dup_text (position->op->name);
  g_autofree char *name = cf_text_clip (whole, CF_LINE_LENGTH / 3);
  if (position->error.type != CF_VALUE_UNDEFINED)
    return g_strdup_printf (
        past ? _ ("Earlier: “%s” has just failed") : _ ("Paused: “%s” has failed"), name);
  if (past)
    return g_strdup_printf (_ ("Earlier: before “%s”"), name);
  if (cf_runner_get_state (runner) == CF_RUNNER_OVER)
    return g_strdup_printf (_ ("Interrupted before “%s”"), name);
  if (cf_stepper_get_reason (cf_runner_get_stepper (runner)) == CF_PAUSE_BREAKPOINT)
    return g_strdup_printf (_ ("Paused at the breakpoint on “%s”"), name);
  return g_strdup_printf (_ ("Paused before “%s”"), name);
}

static char *
describe_trouble (CfRunner *runner, const CfPosition *position)
{
  CfStepper *stepper = cf_runner_get_stepper (runner);

  if (position->error.type != CF_VALUE_UNDEFINED)
    {
      g_auto (CfValue) message =
          cf_redactor_hide (cf_run_get_redactor (cf_runner_get_view (runner)),
                            cf_object_get (position->error, "message"));
      return cf_value_dup_text (message);
    }
  if (!cf_runner_is_in_past (runner) && cf_stepper_get_reason (stepper) == CF_PAUSE_BAD_CONDITION)
    return g_strdup_printf (_ ("The breakpoint’s condition could not be evaluated: %s"),
                            cf_stepper_get_fault (stepper));
  return NULL;
}

void
cf_pause_show (CfWindow *window)
{
  CfRunner *runner = window->run.runner;
  CfPosition position = cf_controls_get_position (window);
  g_autofree char *place = describe_place (runner, &position);
  g_autofree char *trouble = describe_trouble (runner, &position);
  gboolean past = cf_runner_is_in_past (runner);
  gboolean failed = position.error.type != CF_VALUE_UNDEFINED;
  CfHalt halt = failed ? CF_HALT_FAILED : CF_HALT_PAUSED;

  cf_run_bar_show_halt (window->run_bar, past ? CF_HALT_PAST : halt, place, trouble,
                        !window->run.active);
  if (!position.op)
    return;

  g_autofree char *id = cf_value_dup_text (position.op->id);
  CfDecor *decor = cf_decor_new ();
  CfColor color = failed ? CF_COLOR_ERROR : CF_COLOR_WARNING;

  cf_decor_set_here (decor, id, past ? CF_COLOR_FLOW : color);
  cf_canvas_set_decor (window->canvas, CF_POSITION_LAYER, decor);
  /* Its settings are then at hand, to mend. */
  if (failed && !past)
    {
      cf_canvas_reveal (window->canvas, id);
      cf_inspector_show_settings (window->inspector);
    }
  cf_canvas_follow (window->canvas, id, past ? PAST_HEADROOM : 0);
}
