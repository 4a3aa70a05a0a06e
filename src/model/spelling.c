#include "model/spelling.h"

#include <glib/gi18n-lib.h>

#define MAX_LENGTH 40
#define MAX_SLIPS 2
/* Shorter words are all near one another. */
#define MIN_LENGTH 3

static gboolean
same (char a, char b)
{
  return g_ascii_tolower (a) == g_ascii_tolower (b);
}

/* How many letters must be added, dropped, changed or swapped, letter case aside. */
static guint
count_slips (const char *a, gsize a_length, const char *b, gsize b_length)
{
  guint slips[MAX_LENGTH + 1][MAX_LENGTH + 1];

  for (gsize i = 0; i <= a_length; i++)
    for (gsize j = 0; j <= b_length; j++)
      {
        if (i == 0 || j == 0)
          {
            slips[i][j] = i + j;
            continue;
          }
        guint best = MIN (slips[i - 1][j], slips[i][j - 1]) + 1;
        best = MIN (best, slips[i - 1][j - 1] + !same (a[i - 1], b[j - 1]));
        if (i > 1 && j > 1 && same (a[i - 1], b[j - 2]) && same (a[i - 2], b[j - 1]))
          best = MIN (best, slips[i - 2][j - 2] + 1);
        slips[i][j] = best;
      }
  return slips[a_length][b_length];
}

void
cf_spelling_consider (CfSpelling *self, const char *candidate)
{
  gsize typed_length = strlen (self->typed);
  gsize length = strlen (candidate);
  if (typed_length > MAX_LENGTH || length > MAX_LENGTH)
    return;

  guint distance = count_slips (self->typed, typed_length, candidate, length);
  gboolean near = distance <= MIN (MAX_SLIPS, typed_length / MIN_LENGTH);
  gboolean begins =
      typed_length >= MIN_LENGTH && g_ascii_strncasecmp (self->typed, candidate, typed_length) == 0;
  if ((near || begins) && (!self->nearest || distance < self->distance))
    {
      self->nearest = candidate;
      self->distance = distance;
    }
}

void
cf_spelling_consider_all (CfSpelling *self, const char *const *candidates)
{
  for (; *candidates; candidates++)
    cf_spelling_consider (self, *candidates);
}

char *
cf_spelling_advise (const CfSpelling *self, const char *advice)
{
  return self->nearest ? g_strdup_printf (_("Did you mean “%s”?"), self->nearest)
                       : g_strdup (advice);
}
