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
