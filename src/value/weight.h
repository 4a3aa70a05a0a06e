/* How large a list or object may be. Its weight is about the memory that it would take if none of
 * its parts were shared, and so bounds the work of whatever walks it. A run lets no value in
 * that does not fit, which is why printing, comparing, copying and recording need no limit.
 *
 * The weight grows with each append, so asking for it costs nothing. A value keeps it in 16 bits,
 * as a tiny floating-point number: three digits are plenty, and the order stays. */
#pragma once

#include "value/value.h"

#define CF_MAX_VALUE_GIB 2
#define CF_MAX_VALUE_WEIGHT ((guint64) CF_MAX_VALUE_GIB << 30)
#define CF_MAX_VALUE_DEPTH 2000
#define CF_MAX_LIST_ITEMS 20000000u /* that an expression or an append makes */

#define CF_WEIGHT_DIGITS 11 /* binary; the other five bits say how far they are shifted */

static inline guint64
cf_value_get_weight (CfValue value)
{
  if (!cf_value_is_container (value))
    return value.length;
  return (guint64) (value.weight % (1u << CF_WEIGHT_DIGITS)) << (value.weight >> CF_WEIGHT_DIGITS);
}

static inline guint32
cf_value_get_depth (CfValue value)
{
  return value.counted && cf_value_is_container (value) ? ((CfBuffer *) value.data - 1)->depth : 0;
}

static inline gboolean
cf_value_fits (CfValue value)
{
  return !cf_value_is_container (value)
         || (cf_value_get_weight (value) < CF_MAX_VALUE_WEIGHT
             && cf_value_get_depth (value) <= CF_MAX_VALUE_DEPTH);
}

/* For one that does not fit: "the value would be nested more than 2000 deep". */
char *cf_value_describe_excess (CfValue value);
