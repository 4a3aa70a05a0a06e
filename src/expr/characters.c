#include "expr/characters.h"

#define STRIDE 256

static guint
count_between (const char *start, const char *end)
{
  const guint64 ones = G_MAXUINT64 / G_MAXUINT8;
  const char *at = start;
  guint count = 0;

  /* Eight bytes at once, as counting cannot be stopped. The product adds up a bit from each. */
  for (guint64 word; end - at >= (gssize) sizeof word; at += sizeof word)
    {
      memcpy (&word, at, sizeof word);
      count += ((~word >> 7 | word >> 6) & ones) * ones >> 56;
    }
  for (; at < end; at++)
    count += (*at & 0xc0) != 0x80;
  return count;
}

void
cf_characters_clear (CfCharacters *self)
{
  cf_value_unref (self->text);
  *self = (CfCharacters){ 0 };
}

guint
cf_characters_count (CfCharacters *self, CfValue text)
{
  /* The reference that is held keeps the address from being used for other text. */
  if (!text.counted || self->text.chars != text.chars || self->text.length > text.length)
    cf_characters_clear (self);

  self->count += count_between (text.chars + self->text.length, text.chars + text.length);
  cf_value_replace (&self->text, cf_value_ref (text));
  return self->count;
}

/* To the character that holds the byte at `offset`. */
static void
move_to (CfCharacters *self, CfValue text, guint offset)
{
  while (offset < text.length && (text.chars[offset] & 0xc0) == 0x80)
    offset--;
  if (offset >= self->offset)
    self->index += count_between (text.chars + self->offset, text.chars + offset);
  else
    self->index -= count_between (text.chars + offset, text.chars + self->offset);
  self->offset = offset;
}

guint
cf_characters_to_offset (CfCharacters *self, CfValue text, guint index)
{
  if (cf_characters_count (self, text) == text.length)
    return index;
  if (index == self->count)
    return text.length;

  /* GLib walks a character at a time, so it gets only the last stretch. */
  while (index > self->index + STRIDE)
    move_to (self, text, self->offset + STRIDE);
  while (index + STRIDE < self->index)
    move_to (self, text, self->offset - STRIDE);
  self->offset = g_utf8_offset_to_pointer (text.chars + self->offset, (glong) index - self->index)
                 - text.chars;
  self->index = index;
  return self->offset;
}

guint
cf_characters_to_index (CfCharacters *self, CfValue text, guint offset)
{
  if (cf_characters_count (self, text) == text.length)
    return offset;

  move_to (self, text, offset);
  return self->index;
}

CfValue
cf_characters_get_slice (CfCharacters *self, CfValue text, guint from, guint to)
{
  if (from >= to)
    return CF_LITERAL ("");

  guint start = cf_characters_to_offset (self, text, from);
  return (CfValue){ .type = CF_VALUE_STRING,
                    .length = cf_characters_to_offset (self, text, to) - start,
                    .chars = text.chars + start };
}

static gboolean
is_space (gunichar character)
{
  return character == '\v' || character == 0xfeff || g_unichar_isspace (character);
}

const char *
cf_skip_spaces (const char *start, const char *end)
{
  while (start < end && is_space (g_utf8_get_char (start)))
    start = g_utf8_next_char (start);
  return start;
}

const char *
cf_skip_spaces_back (const char *start, const char *end)
{
  while (start < end && is_space (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  return end;
}
