/* The state of one evaluation: its first error, its parameters and its limits.
 *
 * A function that fails records the error here and returns some harmless value of the type that it
 * promises. Loops end through cf_keep_going(), so little else needs to check. */
#pragma once

#include "expr/syntax.h"
#include "value/weight.h"

#include <math.h>

#define CF_MAX_TEXT_BYTES (256u << 20)

/* A step is about the work of one operator. */
#define CF_STEPS_BETWEEN_POLLS 4096
#define CF_BYTES_PER_STEP 32
#define CF_PIECE_BYTES (12 << 12)

/* A value that the result of `source` will replace, as a variable's or a reduce's does. Letting go
 * of it first allows { ...old, key: value } to reuse its buffer, if nothing else holds that. */
typedef struct
{
  const CfSyntax *source;
  CfValue *place;     /* NULL if there is none */
  CfValue *parameter; /* which holds it too, or NULL */
} CfAccumulator;

typedef struct
{
  CfEnvironment *environment;
  GError *error;
  CfSyntax *site; /* the operator or call at work, which messages quote */
  CfValue *locals;
  CfSyntax *root;
  const CfAccumulator *accumulator; /* of the innermost reduce, or NULL */
  gsize steps;
  gboolean skipping;  /* a `?.` met null, and its chain has not ended */
  gboolean unsettled; /* a list or an object was given undefined, NaN or Infinity */
} CfEvaluation;

/* Both return undefined. The second is CF_EXPR_ERROR_FAILED, after the source of the site. */
CfValue cf_raise (CfEvaluation *self, CfExprError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
CfValue cf_fail (CfEvaluation *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* "$json.a is null, but a list is needed", as an ARGUMENT_NULL or a FAILED. */
CfValue cf_fail_type (CfEvaluation *self, CfSyntax *source, CfValue found, const char *wanted);

void cf_poll (CfEvaluation *self);

static inline gboolean
cf_keep_going (CfEvaluation *self, gsize steps)
{
  self->steps += steps;
  if (G_UNLIKELY (self->steps >= CF_STEPS_BETWEEN_POLLS))
    cf_poll (self);
  return self->error == NULL;
}

/* Goes through long text some kilobytes at a time, so that the work can stop between them. `piece`
 * begins undefined, is borrowed, and may be shortened. All but the last hold a multiple of 12
 * bytes, as base64 needs, and so may end inside a character. */
gboolean cf_next_piece (CfEvaluation *self, CfValue text, CfValue *piece);

gboolean cf_allow_text (CfEvaluation *self, double bytes);
gboolean cf_allow_list (CfEvaluation *self, double items);
void cf_fail_excess (CfEvaluation *self, CfValue value);

static inline void
cf_check_fit (CfEvaluation *self, CfValue value)
{
  if (G_UNLIKELY (!cf_value_fits (value)))
    cf_fail_excess (self, value);
}

CfValue cf_copy_text (CfEvaluation *self, const char *text, gsize length); /* it can stop */

/* Building within the limits. Items, keys and members are taken. */
void cf_add_text (CfEvaluation *self, CfValue *string, const char *text, gsize length);
void cf_add_item (CfEvaluation *self, CfValue *list, CfValue item);
void cf_add_items (CfEvaluation *self, CfValue *list, CfValue more, guint from, guint to);
void cf_add_member (CfEvaluation *self, CfValue *object, CfValue key, CfValue value);

/* Takes the value of a hole, refuses NaN and Infinity in it, and turns undefined in it to null. */
CfValue cf_settle (CfEvaluation *self, CfValue value);

static inline gboolean
cf_is_non_finite (CfValue value)
{
  return value.type == CF_VALUE_NUMBER && !isfinite (value.number);
}
