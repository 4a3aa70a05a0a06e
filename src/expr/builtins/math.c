#include "expr/builtins.h"
#include "expr/convert.h"
#include "expr/operators.h"

static CfValue
apply (CfCall *call)
{
  return CF_NUMBER (call->builtin->math (call->args[0].number));
}

static double
round_half_up (double number)
{
  double below = floor (number);
  return copysign (number - below >= 0.5 ? below + 1 : below, number);
}

static double
sign (double number)
{
  return number == 0 || isnan (number) ? number : copysign (1, number);
}

static CfValue
power (CfCall *call)
{
  return CF_NUMBER (cf_power (call->args[0].number, call->args[1].number));
}

static CfValue
angle (CfCall *call)
{
  return CF_NUMBER (atan2 (call->args[0].number, call->args[1].number));
}

static CfValue
distance (CfCall *call)
{
  double total = 0;

  for (guint i = 0; i < call->count; i++)
    total = hypot (total, cf_to_number (call->evaluation, call->given[i]));
  return CF_NUMBER (total);
}

/* It only compares, so an exact number stays exact. */
static CfValue
extreme (CfCall *call)
{
  int direction = call->builtin->variant;
  CfValue best = CF_NUMBER (direction > 0 ? -INFINITY : INFINITY);

  for (guint i = 0; i < call->count && cf_keep_going (call->evaluation, 1); i++)
    {
      CfValue next = call->given[i];

      if (!cf_value_is_numeric (next))
        next = CF_NUMBER (cf_to_number (call->evaluation, next));
      if (next.type == CF_VALUE_NUMBER && isnan (next.number))
        return next;

      int order = cf_number_compare (next, best);
      if (order == 0 && next.type == CF_VALUE_NUMBER && next.number == 0)
        order = signbit (next.number) ? -1 : 1;
      if (order == direction)
        best = next;
    }
  return cf_value_ref (best);
}

static CfValue
draw (CfCall *call)
{
  CfEnvironment *environment = call->evaluation->environment;
  return CF_NUMBER (ldexp ((double) (environment->draw_random (environment) >> 11), -53));
}

const CfBuiltin cf_math_globals[] = {
  { "Math.E", CF_CONSTANT_NUMBER (M_E) },
  { "Math.LN10", CF_CONSTANT_NUMBER (M_LN10) },
  { "Math.LN2", CF_CONSTANT_NUMBER (M_LN2) },
  { "Math.PI", CF_CONSTANT_NUMBER (M_PI) },
  { "Math.SQRT2", CF_CONSTANT_NUMBER (M_SQRT2) },
  { "Math.abs", "n", apply, .math = fabs },
  { "Math.acos", "n", apply, .math = acos },
  { "Math.asin", "n", apply, .math = asin },
  { "Math.atan", "n", apply, .math = atan },
  { "Math.atan2", "nn", angle },
  { "Math.cbrt", "n", apply, .math = cbrt },
  { "Math.ceil", "n", apply, .math = ceil },
  { "Math.cos", "n", apply, .math = cos },
  { "Math.exp", "n", apply, .math = exp },
  { "Math.floor", "n", apply, .math = floor },
  { "Math.hypot", "", distance },
  { "Math.log", "n", apply, .math = log },
  { "Math.log10", "n", apply, .math = log10 },
  { "Math.log2", "n", apply, .math = log2 },
  { "Math.max", "", extreme, .variant = 1 },
  { "Math.min", "", extreme, .variant = -1 },
  { "Math.pow", "nn", power },
  { "Math.random", "", draw },
  { "Math.round", "n", apply, .math = round_half_up },
  { "Math.sign", "n", apply, .math = sign },
  { "Math.sin", "n", apply, .math = sin },
  { "Math.sqrt", "n", apply, .math = sqrt },
  { "Math.tan", "n", apply, .math = tan },
  { "Math.trunc", "n", apply, .math = trunc },
  { NULL },
};
