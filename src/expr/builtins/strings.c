/* The methods of text that need no regular expression and no Unicode table. */
#include "expr/builtins.h"
#include "expr/convert.h"

#include <glib/gi18n-lib.h>

enum
{
  START = 1,
  END = 2,
};

static guint
count (CfCall *call)
{
  return cf_characters_count (&call->node->characters, call->self);
}

static CfValue
cut (CfCall *call, guint from, guint to)
{
  CfValue part = cf_characters_get_slice (&call->node->characters, call->self, from, to);
  return cf_copy_text (call->evaluation, part.chars, part.length);
}

/* The byte at which the character given by the second argument starts. */
static guint
get_offset (CfCall *call, gboolean from_end)
{
  if (call->args[1].type == CF_VALUE_UNDEFINED)
    return from_end ? call->self.length : 0;
  return cf_characters_to_offset (&call->node->characters, call->self,
                                  cf_call_get_position (call, 1, 0, count (call)));
}

static CfValue
to_index (CfCall *call, const char *found)
{
  if (!found)
    return CF_NUMBER (-1);
  return CF_NUMBER (
      cf_characters_to_index (&call->node->characters, call->self, found - call->self.chars));
}

static CfValue
character_at (CfCall *call, double index, CfValue fallback)
{
  return index >= 0 && index < count (call) ? cut (call, (guint) index, (guint) index + 1)
                                            : fallback;
}

static CfValue
at (CfCall *call)
{
  double index = call->args[0].number;
  return character_at (call, index < 0 ? index + count (call) : index, CF_UNDEFINED);
}

static CfValue
char_at (CfCall *call)
{
  return character_at (call, call->args[0].number, CF_LITERAL (""));
}

static CfValue
code_at (CfCall *call)
{
  g_auto (CfValue) character = char_at (call);

  if (character.length == 0)
    return call->builtin->constant;
  return CF_NUMBER (g_utf8_get_char (character.chars));
}

static CfValue
slice (CfCall *call)
{
  guint length = count (call);
  return cut (call, cf_call_get_relative (call, 0, 0, length),
              cf_call_get_relative (call, 1, length, length));
}

static CfValue
substring (CfCall *call)
{
  guint length = count (call);
  guint from = cf_call_get_position (call, 0, 0, length);
  guint to = cf_call_get_position (call, 1, length, length);

  return cut (call, MIN (from, to), MAX (from, to));
}

static CfValue
substr (CfCall *call)
{
  guint length = count (call);
  guint from = cf_call_get_relative (call, 0, 0, length);

  return cut (call, from, from + cf_call_get_position (call, 1, length, length - from));
}

static const char *
find (CfCall *call)
{
  guint from = get_offset (call, FALSE);
  return memmem (call->self.chars + from, call->self.length - from, call->args[0].chars,
                 call->args[0].length);
}

static CfValue
index_of (CfCall *call)
{
  return to_index (call, find (call));
}

static CfValue
includes (CfCall *call)
{
  return CF_BOOLEAN (find (call) != NULL);
}

static gboolean
is_at (CfCall *call, gint64 offset)
{
  CfValue part = call->args[0];

  return offset >= 0 && offset + part.length <= call->self.length
         && memcmp (call->self.chars + offset, part.chars, part.length) == 0;
}

static CfValue
last_index_of (CfCall *call)
{
  gint64 offset =
      isnan (cf_call_get_number (call, 1, NAN)) ? call->self.length : get_offset (call, TRUE);
  gsize cost = 1 + call->args[0].length / CF_BYTES_PER_STEP;

  for (; offset >= 0 && cf_keep_going (call->evaluation, cost); offset--)
    if (is_at (call, offset))
      return to_index (call, call->self.chars + offset);
  return CF_NUMBER (-1);
}

static CfValue
starts_with (CfCall *call)
{
  return CF_BOOLEAN (is_at (call, get_offset (call, FALSE)));
}

static CfValue
ends_with (CfCall *call)
{
  return CF_BOOLEAN (is_at (call, (gint64) get_offset (call, TRUE) - call->args[0].length));
}

static CfValue
trim (CfCall *call)
{
  const char *start = call->self.chars;
  const char *end = start + call->self.length;

  if (call->builtin->variant & START)
    start = cf_skip_spaces (start, end);
  if (call->builtin->variant & END)
    end = cf_skip_spaces_back (start, end);
  if (end - start == call->self.length)
    return cf_value_ref (call->self);
  return cf_copy_text (call->evaluation, start, end - start);
}

static CfValue
repeat_text (CfEvaluation *evaluation, CfValue text, double times)
{
  CfValue out = CF_LITERAL ("");

  if (text.length == 0 || times == 0 || !cf_allow_text (evaluation, times * text.length))
    return out;

  gsize total = (gsize) times * text.length;
  out = cf_value_ref (text);
  while (out.length < total && !evaluation->error)
    cf_add_text (evaluation, &out, out.chars, MIN (out.length, total - out.length));
  return out;
}

static CfValue
repeat (CfCall *call)
{
  double times = call->args[0].number;

  if (times < 0 || isinf (times))
    return cf_fail (call->evaluation, _ ("the count must be a finite number, 0 or more"));
  return repeat_text (call->evaluation, call->self, times);
}

static CfValue
pad (CfCall *call)
{
  CfValue filler = call->args[1].type == CF_VALUE_STRING ? call->args[1] : CF_LITERAL (" ");
  double missing = call->args[0].number - count (call);

  if (missing <= 0 || filler.length == 0 || !cf_allow_text (call->evaluation, missing))
    return cf_value_ref (call->self);

  CfCharacters characters = { 0 };
  guint width = cf_characters_count (&characters, filler);
  guint copies = (guint) missing / width;
  g_auto (CfValue) padding = repeat_text (call->evaluation, filler, copies);
  cf_add_text (call->evaluation, &padding, filler.chars,
               cf_characters_to_offset (&characters, filler, (guint) missing % width));
  cf_characters_clear (&characters);

  gboolean before = call->builtin->variant == START;
  CfValue out = cf_value_ref (before ? padding : call->self);
  cf_add_string (call->evaluation, &out, before ? call->self : padding);
  return out;
}

static CfValue
concat (CfCall *call)
{
  CfValue out = cf_value_ref (call->self);

  for (guint i = 0; i < call->count; i++)
    cf_add_string (call->evaluation, &out, call->given[i]);
  return out;
}

const CfBuiltin cf_string_methods[] = {
  { "at", "i", at },
  { "charAt", "i", char_at },
  { "charCodeAt", "i", code_at, CF_CONSTANT_NUMBER (NAN) },
  { "codePointAt", "i", code_at, .constant = { .type = CF_VALUE_UNDEFINED } },
  { "concat", "", concat },
  { "endsWith", "sI", ends_with },
  { "includes", "sI", includes },
  { "indexOf", "sI", index_of },
  { "lastIndexOf", "sN", last_index_of },
  { "padEnd", "iS", pad, .variant = END },
  { "padStart", "iS", pad, .variant = START },
  { "repeat", "i", repeat },
  { "slice", "II", slice },
  { "startsWith", "sI", starts_with },
  { "substr", "II", substr },
  { "substring", "II", substring },
  { "trim", "", trim, .variant = START | END },
  { "trimEnd", "", trim, .variant = END },
  { "trimStart", "", trim, .variant = START },
  { NULL },
};
