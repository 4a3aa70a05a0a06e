#include "nodes/text/csv-formula.h"

#include <string.h>

static gboolean
is_among (char character, const char *set)
{
  return character != '\0' && strchr (set, character) != NULL;
}

static const char *
skip (const char *at, const char *end, const char *set)
{
  while (at < end && is_among (*at, set))
    at++;
  return at;
}

/* As any country writes it: 5, 1,200.50, 0,5, 1e-7 or 12%. */
static gboolean
is_unsigned_number (const char *at, const char *end)
{
  at = skip (at, end, ".,");
  if (at == end || !g_ascii_isdigit (*at))
    return FALSE;
  at = skip (at, end, "0123456789.,");
  if (end - at > 1 && is_among (*at, "eE"))
    at = skip (at + 1 + is_among (at[1], "+-"), end, "0123456789");
  return skip (at, end, " %") == end;
}

gboolean
cf_csv_needs_guard (const char *cell, gsize length)
{
  const char *end = cell + length;
  const char *at = skip (skip (cell, end, "'"), end, " \t\r\n");

  if (at == end || !is_among (*at, "=+-@"))
    return FALSE;
  return is_among (*at, "=@") || !is_unsigned_number (at + 1, end);
}
