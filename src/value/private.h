/* What the files of this folder share: the buffers behind values, and their raw parts. */
#pragma once

#include "value/weight.h"

#include <string.h>

static inline CfBuffer *
cf_buffer_of (CfValue value)
{
  return (CfBuffer *) value.data - 1;
}

/* What lies before the children of a list or object. */
typedef struct
{
  guint64 weight; /* of all that are used */
  CfBuffer buffer;
} CfContainer;

#define CF_CONTAINER_WEIGHT 48 /* this, and what malloc() adds */

static inline CfContainer *
cf_container_of (CfValue value)
{
  return (CfContainer *) value.data - 1;
}

/* An empty value over a new buffer of `size` bytes. */
static inline CfValue
cf_buffer_new (CfValueType type, gsize capacity, gsize size)
{
  /* Each source of values has a limit far below this. */
  g_assert (capacity <= G_MAXUINT32);

  gsize header = type >= CF_VALUE_LIST ? sizeof (CfContainer) : sizeof (CfBuffer);
  char *memory = g_malloc (header + size);
  CfValue value = { .type = type, .counted = TRUE, .data = memory + header };

  *cf_buffer_of (value) =
      (CfBuffer){ .references = 1, .capacity = capacity, .depth = type >= CF_VALUE_LIST };
  if (type >= CF_VALUE_LIST)
    cf_container_of (value)->weight = 0;
  return value;
}

/* Whether `value` ends where its buffer does, with room for `more`. */
static inline gboolean
cf_buffer_has_room (CfValue value, gsize more)
{
  return value.counted && cf_buffer_of (value)->used == value.length
         && more <= cf_buffer_of (value)->capacity - value.length;
}

/* Whether `child` surely does not lead back to the buffer of `parent`. */
static inline gboolean
cf_buffer_may_hold (CfValue parent, CfValue child)
{
  return cf_buffer_of (parent)->references == 1
         || cf_value_get_depth (child) < cf_buffer_of (parent)->depth;
}

static inline guint64
cf_child_weigh (CfValue child)
{
  return sizeof (CfValue) + cf_value_get_weight (child)
         + (cf_value_is_container (child) ? CF_CONTAINER_WEIGHT : 0);
}

/* Counts new children into `parent`, which ends where its buffer does. Shorter values over that
 * buffer keep the weight that they had. */
static inline void
cf_container_grow (CfValue *parent, guint64 weight, guint32 deepest_child)
{
  CfContainer *container = cf_container_of (*parent);

  container->buffer.depth = MAX (container->buffer.depth, deepest_child + 1);
  container->weight += weight;

  guint shift = g_bit_storage (container->weight | 1u << (CF_WEIGHT_DIGITS - 1)) - CF_WEIGHT_DIGITS;
  parent->weight = MIN ((shift << CF_WEIGHT_DIGITS) + (container->weight >> shift), G_MAXUINT16);
}

static inline void
cf_container_count_in (CfValue *parent, CfValue child, gsize key_length)
{
  cf_container_grow (parent, cf_child_weigh (child) + key_length, cf_value_get_depth (child));
}

static inline gboolean
cf_string_holds (CfValue string, const char *text, gsize length)
{
  return string.length == length
         && (string.chars == text || length == 0
             || (string.chars[0] == text[0] && memcmp (string.chars, text, length) == 0));
}

/* Freeing and comparing recurse this far, and put what lies deeper on a stack, which begins as
 * NULL. */
#define CF_MAX_RECURSION 32
void cf_values_push (GArray **stack, CfValue value);

guint32 cf_text_hash (const char *text, gsize length);

/* As JavaScript prints it. */
void cf_number_append (double number, GString *out);
