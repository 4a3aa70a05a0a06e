/* What the files of this folder share: the buffers behind values, and their raw parts. */
#pragma once

#include "value/value.h"

#include <string.h>

static inline CfBuffer *
cf_buffer_of (CfValue value)
{
  return (CfBuffer *) value.data - 1;
}

/* An empty value over a new buffer of `size` bytes. */
static inline CfValue
cf_buffer_new (CfValueType type, gsize capacity, gsize size)
{
  if (G_UNLIKELY (capacity > G_MAXUINT32))
    g_error ("A value has outgrown its 32-bit length");

  CfBuffer *buffer = g_malloc (sizeof (CfBuffer) + size);
  *buffer = (CfBuffer){ .references = 1, .capacity = capacity, .depth = type >= CF_VALUE_LIST };
  return (CfValue){ .type = type, .counted = TRUE, .data = buffer + 1 };
}

/* Whether `value` ends where its buffer does, with room for `more`. */
static inline gboolean
cf_buffer_has_room (CfValue value, gsize more)
{
  return value.counted && cf_buffer_of (value)->used == value.length
         && more <= cf_buffer_of (value)->capacity - value.length;
}

static inline guint32
cf_buffer_get_depth (CfValue value)
{
  return value.counted && cf_value_is_container (value) ? cf_buffer_of (value)->depth : 0;
}

/* Whether `child` surely does not lead back to the buffer of `parent`. */
static inline gboolean
cf_buffer_may_hold (CfValue parent, CfValue child)
{
  return cf_buffer_of (parent)->references == 1
         || cf_buffer_get_depth (child) < cf_buffer_of (parent)->depth;
}

static inline void
cf_buffer_deepen (CfValue parent, CfValue child)
{
  guint32 depth = cf_buffer_get_depth (child) + 1;

  if (depth > cf_buffer_of (parent)->depth)
    cf_buffer_of (parent)->depth = depth;
}

static inline gboolean
cf_string_holds (CfValue string, const char *text, gsize length)
{
  return string.length == length
         && (string.chars == text || length == 0
             || (string.chars[0] == text[0] && memcmp (string.chars, text, length) == 0));
}

guint32 cf_text_hash (const char *text, gsize length);

/* As JavaScript prints it. */
void cf_number_append (double number, GString *out);
