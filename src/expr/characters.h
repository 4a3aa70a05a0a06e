/* Counts text in Unicode characters. */
#pragma once

#include "value/value.h"

/* Remembers the length of one text and a place in it, so that a loop over it is linear. */
typedef struct
{
  CfValue text;
  guint count;
  guint index;
  guint offset;
} CfCharacters;

void cf_characters_clear (CfCharacters *self);
guint cf_characters_count (CfCharacters *self, CfValue text);

/* Between a character's index and its first byte. Both may be at the end, but not past it. */
guint cf_characters_to_offset (CfCharacters *self, CfValue text, guint index);
guint cf_characters_to_index (CfCharacters *self, CfValue text, guint offset);

/* It points into `text`, so it is to be copied or dropped. */
CfValue cf_characters_get_slice (CfCharacters *self, CfValue text, guint from, guint to);

/* White space, as JavaScript has it. */
const char *cf_skip_spaces (const char *start, const char *end);
const char *cf_skip_spaces_back (const char *start, const char *end);
