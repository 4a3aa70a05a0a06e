#include "expr/pattern.h"

#include <glib/gi18n-lib.h>

void
cf_search_clear (CfSearch *self)
{
  g_clear_pointer (&self->info, g_match_info_unref);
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

/* GRegex validates all the text ahead on each call, which would make a loop of them quadratic. So
 * it is shown a little, and more whenever the match might run past that. */
static gboolean
match_ahead (CfSearch *self, GError **error)
{
  CfValue text = self->text;

  for (gsize ahead = 2 * CF_PATTERN_WINDOW;; ahead *= 4)
    {
      gsize end = MIN (self->from + ahead, text.length);

      while (end < text.length && (text.chars[end] & 0xc0) == 0x80)
        end++;
      cf_search_clear (self);
      if (g_regex_match_full (self->pattern->regex, text.chars, (gssize) end, (int) self->from,
                              end < text.length ? G_REGEX_MATCH_PARTIAL_HARD : 0, &self->info,
                              error))
        return TRUE;
      if (!g_match_info_is_partial_match (self->info))
        return FALSE;
    }
}

static gboolean
find_in_window (CfSearch *self)
{
  g_autoptr (GError) error = NULL;
  int start;
  int end;

  if (!cf_allow_text (self->evaluation, self->text.length))
    return FALSE;

  gboolean found = match_ahead (self, &error);
  if (error)
    cf_fail (self->evaluation, _ ("the regular expression needs too much work on this text; avoid "
                                  "a repetition inside another, as in (a+)+"));
  if (!found || !g_match_info_fetch_pos (self->info, 0, &start, &end))
    return FALSE;

  self->start = start;
  self->end = end;
  return TRUE;
}

static void
skip_characters (CfSearch *self, guint count)
{
  for (; count > 0 && self->from <= self->text.length; count--)
    self->from +=
        self->from < self->text.length ? g_utf8_skip[(guchar) self->text.chars[self->from]] : 1;
}

static gboolean
find_pattern (CfSearch *self)
{
  while (!find_in_window (self))
    {
      skip_characters (self, CF_PATTERN_WINDOW);
      if (self->pattern->sticky || self->from > self->text.length
          || !cf_keep_going (self->evaluation, CF_STEPS_BETWEEN_POLLS / 4))
        return FALSE;
    }
  return TRUE;
}

gboolean
cf_search_next (CfSearch *self)
{
  if (self->from > self->text.length || !cf_keep_going (self->evaluation, self->pattern ? 32 : 1)
      || !(self->pattern ? find_pattern (self) : find_text (self)))
    return FALSE;

  self->from = self->end;
  if (self->start == self->end)
    skip_characters (self, 1);
  return TRUE;
}

guint
cf_search_count_groups (const CfSearch *self)
{
  return self->pattern ? g_regex_get_capture_count (self->pattern->regex) : 0;
}

int
cf_search_find_group (const CfSearch *self, CfValue name)
{
  g_autofree char *text = cf_value_dup_text (name);
  return g_regex_get_string_number (self->pattern->regex, text);
}

CfValue
cf_search_get_group (const CfSearch *self, guint number)
{
  int start = (int) self->start;
  int end = (int) self->end;

  if (number > 0
      && ((int) number >= g_match_info_get_match_count (self->info)
          || !g_match_info_fetch_pos (self->info, (int) number, &start, &end) || start < 0))
    return CF_UNDEFINED;
  return cf_string_new (self->text.chars + start, end - start);
}
