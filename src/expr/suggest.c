#include "expr/suggest.h"

/* Whether `edits` insertions, deletions, changes or swaps turn one into the other, case aside. */
static gboolean
is_within (const char *a, const char *b, guint edits)
{
  while (*a && g_ascii_tolower (*a) == g_ascii_tolower (*b))
    {
      a++;
      b++;
    }
  if (!*a || !*b)
    return strnlen (*a ? a : b, edits + 1) <= edits;
  if (edits-- == 0)
    return FALSE;

  return is_within (a + 1, b, edits) || is_within (a, b + 1, edits)
         || is_within (a + 1, b + 1, edits)
         || (a[0] == b[1] && a[1] == b[0] && is_within (a + 2, b + 2, edits));
}

void
cf_suggestion_consider (CfSuggestion *self, const char *candidate)
{
  guint allowed = strlen (candidate) > 5 ? 2 : 1;

  for (guint edits = 0; edits <= allowed && (!self->best || edits < self->distance); edits++)
    if (is_within (self->typed, candidate, edits))
      {
        self->best = candidate;
        self->distance = edits;
      }
}
