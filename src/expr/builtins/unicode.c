/* The case, normal forms and order of text. */
#include "expr/builtins.h"
#include "expr/convert.h"

#include <glib/gi18n-lib.h>

#define CAPITAL_SIGMA 0x3a3 /* whose small letter depends on what follows */

typedef char *(*Transform) (const char *text, gssize length, int variant);

/* Whether case and normal form come out the same if the text is cut just before `at`. */
static gboolean
may_cut (const char *at)
{
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];

  if ((*at & 0xc0) == 0x80 || g_utf8_get_char (g_utf8_prev_char (at)) == CAPITAL_SIGMA)
    return FALSE;
  g_unichar_fully_decompose (g_utf8_get_char (at), TRUE, parts, G_N_ELEMENTS (parts));

  GUnicodeBreakType type = g_unichar_break_type (parts[0]);
  return !g_unichar_ismark (parts[0]) && type != G_UNICODE_BREAK_HANGUL_V_JAMO
         && type != G_UNICODE_BREAK_HANGUL_T_JAMO;
}

/* GLib's functions stop at a NUL and for nothing else, so the text goes through piece by piece. */
static CfValue
transform (CfCall *call, CfValue text, Transform change, int variant)
{
  GString *out = g_string_sized_new (text.length);
  const char *end = text.chars + text.length;

  for (const char *from = text.chars; from < end;)
    {
      const char *to = from + strnlen (from, MIN (end - from, CF_PIECE_BYTES));

      while (to < end && *to != '\0' && !may_cut (to))
        to++;
      if (!cf_keep_going (call->evaluation, 1 + to - from))
        break;

      g_autofree char *piece = g_strndup (from, to - from);
      g_autofree char *changed = change (piece, to - from, variant);
      gboolean at_nul = to < end && *to == '\0';
      g_string_append_len (out, changed, (gssize) strlen (changed) + at_nul);
      from = to + at_nul;
    }
  return cf_finish_string (call->evaluation, out);
}

static char *
change_piece (const char *text, gssize length, int upper)
{
  if (g_str_is_ascii (text))
    return (upper ? g_ascii_strup : g_ascii_strdown) (text, length);
  return (upper ? g_utf8_strup : g_utf8_strdown) (text, length);
}

static CfValue
change_case (CfCall *call)
{
  return transform (call, call->self, change_piece, call->builtin->variant);
}

static char *
normalize_piece (const char *text, gssize length, int mode)
{
  return g_utf8_normalize (text, length, mode);
}

static CfValue
normalize (CfCall *call)
{
  static const char *const forms[] = { [G_NORMALIZE_NFD] = "NFD",
                                       [G_NORMALIZE_NFC] = "NFC",
                                       [G_NORMALIZE_NFKD] = "NFKD",
                                       [G_NORMALIZE_NFKC] = "NFKC" };
  CfValue form = call->args[0].type == CF_VALUE_STRING ? call->args[0] : CF_LITERAL ("NFC");

  for (int mode = 0; mode < (int) G_N_ELEMENTS (forms); mode++)
    if (cf_string_is (form, forms[mode]))
      return transform (call, call->self, normalize_piece, mode);
  return cf_fail (call->evaluation, _ ("the form must be NFC, NFD, NFKC or NFKD"));
}

/* Each decides only between texts that those before it find equal. The system's collation is not
 * used, as a run must give the same order everywhere. */
typedef enum
{
  BY_LETTER,
  BY_ACCENT,
  BY_CASE,
} Level;

/* Of the next character that counts at that level, or 0 at the end. Signs come before letters. */
static int
take_rank (const char **at, const char *end, Level level)
{
  while (*at < end)
    {
      gunichar character = g_utf8_get_char (*at);
      int kind = g_unichar_isalnum (character) ? 2 : g_unichar_ismark (character) ? 3 : 1;

      *at = g_utf8_next_char (*at);
      if (level == BY_CASE)
        return 1 + g_unichar_isupper (character);
      if (level == BY_ACCENT || kind != 3)
        return kind << 24 | (int) g_unichar_tolower (character);
    }
  return 0;
}

/* The search cannot stop, so long text does not count. */
static gboolean
is_short_ascii (CfValue text)
{
  if (text.length > CF_PIECE_BYTES)
    return FALSE;
  for (guint i = 0; i < text.length; i++)
    if ((guchar) text.chars[i] >= 0x80)
      return FALSE;
  return TRUE;
}

static CfValue
decompose (CfCall *call, CfValue text)
{
  return is_short_ascii (text) ? cf_value_ref (text)
                               : transform (call, text, normalize_piece, G_NORMALIZE_NFD);
}

static CfValue
locale_compare (CfCall *call)
{
  if (call->count > 1)
    return cf_fail (call->evaluation, _ ("localeCompare takes no locale or options here"));

  g_auto (CfValue) a = decompose (call, call->self);
  g_auto (CfValue) b = decompose (call, call->args[0]);
  guint searched = MIN (MIN (a.length, b.length), CF_PIECE_BYTES);
  guint shared = 0;

  for (guint i = 0; i < searched && a.chars[i] == b.chars[i]; i++)
    if ((a.chars[i] & 0xc0) != 0x80)
      shared = i;
  for (Level level = BY_LETTER; level <= BY_CASE; level++)
    {
      const char *in_a = a.chars + shared;
      const char *in_b = b.chars + shared;

      for (int rank = 1; rank != 0 && cf_keep_going (call->evaluation, 1);)
        {
          rank = take_rank (&in_a, a.chars + a.length, level);
          int order = rank - take_rank (&in_b, b.chars + b.length, level);
          if (order != 0)
            return CF_NUMBER (order < 0 ? -1 : 1);
        }
    }
  return CF_NUMBER (0);
}

const CfBuiltin cf_unicode_methods[] = {
  { "localeCompare", "s", locale_compare },
  { "normalize", "S", normalize },
  { "toLowerCase", "", change_case, .variant = FALSE },
  { "toUpperCase", "", change_case, .variant = TRUE },
  { NULL },
};
