#include "expr/pattern.h"

#include <glib/gi18n-lib.h>

#define LINE_BREAKS "\\n\\r\\x{2028}\\x{2029}"
#define WORD "[0-9A-Z_a-z]"

/* PCRE gives these Unicode meanings, so they are spelt out. \W leaves out the two letters
 * that would match s and k when case is ignored. */
static const char *const classes[G_MAXUINT8 + 1] = {
  ['d'] = "0-9",
  ['D'] = "\\x{0}-/:-\\x{10ffff}",
  ['w'] = "0-9A-Z_a-z",
  ['W'] = "\\x{0}-/:-@\\[-\\^`{-\\x{17e}\\x{180}-\\x{2129}\\x{212b}-\\x{10ffff}",
  ['s'] = "\\t-\\r\\p{Z}\\x{feff}",
  ['S'] = "\\x{0}-\\x{8}\\x{e}-\\x{1f}\\x{85}\\x{180e}\\S",
};

typedef struct
{
  GString *out;
  const char *flags;
  CfValue *names;
  int open_groups; /* stays below 0 once it gets there */
  gboolean in_class;
  gboolean after_class_escape;
} Translation;

static gboolean
is_class_escape (const char *at)
{
  return at[0] == '\\' && classes[(guchar) at[1]];
}

/* `at` is just past the backslash. */
static const char *
translate_escape (Translation *self, const char *at)
{
  const char *next = g_utf8_next_char (at);
  char letter = *at;

  if (letter == 'S' && !self->in_class)
    g_string_append_printf (self->out, "[^%s]", classes['s']);
  else if (classes[(guchar) letter])
    g_string_append_printf (self->out, self->in_class ? "%s" : "[%s]", classes[(guchar) letter]);
  else if (letter == 'b' && !self->in_class)
    g_string_append (self->out, "(?:(?<=" WORD ")(?!" WORD ")|(?<!" WORD ")(?=" WORD "))");
  else if (letter == 'B' && !self->in_class)
    g_string_append (self->out, "(?:(?<=" WORD ")(?=" WORD ")|(?<!" WORD ")(?!" WORD "))");
  else if (letter == 'u')
    g_string_append_printf (self->out, "\\x{%x}", cf_read_unicode_escape (&next));
  else if (letter == 'v')
    g_string_append (self->out, "\\x{b}");
  else if ((letter == 'p' || letter == 'P') && g_str_has_prefix (next, "{Script="))
    {
      g_string_append_printf (self->out, "\\%c{", letter);
      next += strlen ("{Script=");
    }
  else
    {
      /* Any other letter stands for itself, though PCRE has a meaning for many. */
      if (!g_ascii_isalpha (letter) || strchr ("bcfknpPrtx", letter))
        g_string_append_c (self->out, '\\');
      g_string_append_len (self->out, at, next - at);
    }
  return next;
}

static const char *
translate_in_class (Translation *self, const char *at)
{
  if (*at == '[' || (*at == '-' && (self->after_class_escape || is_class_escape (at + 1))))
    g_string_append_c (self->out, '\\');
  g_string_append_c (self->out, *at);
  self->in_class = *at != ']';
  return at + 1;
}

static const char *
open_class (Translation *self, const char *at)
{
  gboolean negated = at[1] == '^';

  at += 1 + negated;
  if (*at == ']')
    {
      g_string_append (self->out, negated ? "(?s:.)" : "(?:(?!))");
      return at + 1;
    }

  /* PCRE takes [.a.], [:a:] and [=a=] for POSIX names. */
  g_string_append (self->out, negated ? "[^" : strchr (".:=", *at) ? "[\\" : "[");
  self->in_class = TRUE;
  return at;
}

static const char *
translate_plain (Translation *self, const char *at)
{
  gboolean multiline = strchr (self->flags, 'm') != NULL;

  if (*at == '[')
    return open_class (self, at);

  if (*at == '.')
    g_string_append (self->out, strchr (self->flags, 's') ? "(?s:.)" : "[^" LINE_BREAKS "]");
  else if (*at == '^' && multiline)
    g_string_append (self->out, "(?<![^" LINE_BREAKS "])");
  else if (*at == '$')
    g_string_append (self->out, multiline ? "(?![^" LINE_BREAKS "])" : "\\z");
  else
    g_string_append_c (self->out, *at);

  if (self->open_groups >= 0)
    self->open_groups += (*at == '(') - (*at == ')');
  if (strncmp (at, "(?<", 3) == 0 && at[3] != '=' && at[3] != '!')
    cf_list_append (self->names, cf_string_new (at + 3, (gssize) strcspn (at + 3, ">")));
  return at + 1;
}

static void
translate (Translation *self, const char *at, const char *end)
{
  while (at < end)
    {
      gboolean class_escape = is_class_escape (at);

      if (*at == '\\')
        at = translate_escape (self, at + 1);
      else
        at = (self->in_class ? translate_in_class : translate_plain) (self, at);
      self->after_class_escape = class_escape;
    }
}

const char *
cf_pattern_find_end (const char *at)
{
  gboolean in_class = FALSE;

  for (; *at && *at != '\n'; at++)
    if (*at == '\\' && at[1])
      at++;
    else if (*at == '[' || *at == ']')
      in_class = *at == '[';
    else if (*at == '/' && !in_class)
      return at;
  return NULL;
}

static CfPattern *
refuse (GError **error, const char *cause)
{
  g_set_error (error, CF_EXPR_ERROR, CF_EXPR_ERROR_SYNTAX, _ ("bad regular expression: %s"), cause);
  return NULL;
}

CfPattern *
cf_pattern_read (const char **position, GError **error)
{
  const char *start = *position + 1;
  const char *end = cf_pattern_find_end (start);

  if (!end)
    return refuse (error, _ ("it has no closing “/”"));

  g_autofree char *flags = g_strndup (end + 1, strspn (end + 1, "gimsuy"));
  *position = end + 1 + strlen (flags);
  if (g_ascii_isalnum (**position))
    return refuse (error, _ ("its flags may be g, i, m, s, u and y"));

  g_autoptr (GString) source = g_string_new ("(*LF)(?:");
  g_auto (CfValue) names = cf_list_new (0);
  Translation translation = { source, flags, &names };
  translate (&translation, start, end);
  g_string_append_c (source, ')');
  if (translation.open_groups < 0)
    return refuse (error, _ ("a “)” has no “(” before it"));

  int fault;
  gsize offset;
  guint32 options = PCRE2_UTF | PCRE2_UCP | PCRE2_AUTO_CALLOUT
                    | (strchr (flags, 'i') ? PCRE2_CASELESS : 0)
                    | (strchr (flags, 'y') ? PCRE2_ANCHORED : 0);
  pcre2_code *code =
      pcre2_compile ((PCRE2_SPTR) source->str, source->len, options, &fault, &offset, NULL);
  if (!code)
    {
      char cause[256];
      pcre2_get_error_message (fault, (PCRE2_UCHAR *) cause, sizeof cause);
      return refuse (error, cause);
    }

  CfPattern pattern = { code, strchr (flags, 'g') != NULL, cf_value_steal (&names) };
  return g_memdup2 (&pattern, sizeof pattern);
}

void
cf_pattern_free (CfPattern *self)
{
  pcre2_code_free (self->code);
  cf_value_unref (self->names);
  g_free (self);
}
