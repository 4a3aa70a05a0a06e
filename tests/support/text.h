/* Variants of a text, for tests. */
#pragma once

#include <glib.h>

/* Replaces each `old`, and fails the test if there is none. */
static inline char *
text_replace (const char *text, const char *old, const char *new)
{
  GString *result = g_string_new (text);
  g_assert_cmpuint (g_string_replace (result, old, new, 0), >, 0);
  return g_string_free (result, FALSE);
}

/* Takes `text`. `pairs` has regular expressions, each followed by what replaces any match. */
static inline char *
text_rewrite (char *text, const char *const *pairs)
{
  for (; *pairs != NULL; pairs += 2)
    {
      g_autoptr (GRegex) regex = g_regex_new (pairs[0], 0, 0, NULL);
      g_autofree char *old = text;

      text = g_regex_replace_literal (regex, old, -1, 0, pairs[1], 0, NULL);
    }
  return text;
}
