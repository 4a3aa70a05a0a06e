#include "expr/pattern.h"

#include <glib/gi18n-lib.h>

void
cf_search_clear (CfSearch *self)
{
  g_clear_pointer (&self->match, pcre2_match_data_free);
  g_clear_pointer (&self->context, pcre2_match_context_free);
}

static gboolean
find_text (CfSearch *self)
{
  const char *found = memmem (self->text.chars + self->from, self->text.length - self->from,
                              self->needle.chars, self->needle.length);

  if (!found)
    return FALSE;
  self->start = found - self->text.chars;
  self->end = self->start + self->needle.length;
  return TRUE;
}

/* Called before each item of the pattern. One item such as a+ may have crossed much text. */
static int
on_callout (pcre2_callout_block *block, void *data)
{
  CfSearch *self = data;
  gsize crossed = block->current_position - MIN (self->reached, block->current_position);

  self->reached = block->current_position;
  return cf_keep_going (self->evaluation, 1 + crossed / 8) ? 0 : PCRE2_ERROR_CALLOUT;
}

static void
prepare (CfSearch *self)
{
  self->match = pcre2_match_data_create_from_pattern (self->pattern->code, NULL);
  self->context = pcre2_match_context_create (NULL);
  pcre2_set_callout (self->context, on_callout, self);
  pcre2_set_match_limit (self->context, CF_MAX_PATTERN_STEPS);
  pcre2_set_heap_limit (self->context, CF_MAX_PATTERN_MIB << 10);
}

static gboolean
find_pattern (CfSearch *self)
{
  if (!self->match)
    prepare (self);

  int count = pcre2_match (self->pattern->code, (PCRE2_SPTR) self->text.chars, self->text.length,
                           self->from, PCRE2_NO_UTF_CHECK, self->match, self->context);
  if (count < 0 && count != PCRE2_ERROR_NOMATCH)
    cf_fail (self->evaluation, _ ("the regular expression needs too much work on this text; avoid "
                                  "a repetition inside another, as in (a+)+"));
  if (count < 0)
    return FALSE;

  self->start = pcre2_get_ovector_pointer (self->match)[0];
  self->end = pcre2_get_ovector_pointer (self->match)[1];
  return TRUE;
}

gboolean
cf_search_next (CfSearch *self)
{
  if (self->from > self->text.length || !cf_keep_going (self->evaluation, 4)
      || !(self->pattern ? find_pattern (self) : find_text (self)))
    return FALSE;

  self->from = self->end;
  if (self->start == self->end)
    self->from +=
        self->from < self->text.length ? g_utf8_skip[(guchar) self->text.chars[self->from]] : 1;
  return TRUE;
}

guint
cf_search_count_groups (const CfSearch *self)
{
  guint32 count = 0;

  if (self->pattern)
    pcre2_pattern_info (self->pattern->code, PCRE2_INFO_CAPTURECOUNT, &count);
  return count;
}

int
cf_search_find_group (const CfSearch *self, CfValue name)
{
  g_autofree char *text = cf_value_dup_text (name);
  int number = pcre2_substring_number_from_name (self->pattern->code, (PCRE2_SPTR) text);
  return MAX (number, -1);
}

CfValue
cf_search_get_group (const CfSearch *self, guint number)
{
  if (number == 0)
    return cf_copy_text (self->evaluation, self->text.chars + self->start, self->end - self->start);
  if (number > cf_search_count_groups (self))
    return CF_UNDEFINED;

  const gsize *span = pcre2_get_ovector_pointer (self->match) + 2 * (gsize) number;
  if (span[0] == PCRE2_UNSET)
    return CF_UNDEFINED;
  return cf_copy_text (self->evaluation, self->text.chars + span[0], span[1] - span[0]);
}
