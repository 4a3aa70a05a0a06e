/* The redactor finds each secret, however it is spelt. A spelling is then named by the steps that
 * make it from the secret. Those names are stored, so what a step does must never change. */
#include "debug/history/seal.h"

#include "value/json.h"
#include "value/redact/redactor.h"

#define MAX_STEPS 3

struct CfSealer
{
  CfValue secrets; /* name to text */
  CfRedactor *redactor;
  CfValue notes; /* spelling to {secret, as}; made when first needed */
  gboolean has_lost;
};

static const char *const escapes[] = { "percent", "component", "form", "json", "ascii", "html" };

/* "base64-S-E": the secret begins S bytes into a group of three. With E 0 more data follows it,
 * with 1 none does, and with 2 the padding is included. */
static char *
spell_base64 (const char *step, const char *text)
{
  if (!g_regex_match_simple ("^base64(url)?-[012]-[012]$", step, G_REGEX_DOLLAR_ENDONLY, 0))
    return NULL;

  const char *digits = strchr (step, '-');
  int shift = digits[1] - '0';
  g_autofree char *data = g_strdup_printf ("%*s%s", shift, "", text);
  g_autofree char *all = g_base64_encode ((const guchar *) data, strlen (data));

  if (digits[3] != '2')
    all[digits[3] == '0' ? strlen (data) * 4 / 3 : strcspn (all, "=")] = '\0';
  if (g_str_has_prefix (step, "base64url"))
    g_strdelimit (g_strdelimit (all, "+", '-'), "/", '_');
  return g_strdup (all + MIN (strlen (all), (gsize) shift + (shift > 0)));
}

static char *
spell_json (const char *text, gboolean in_ascii)
{
  g_auto (CfValue) string = cf_string_new (text, -1);
  g_autofree char *quoted = cf_json_print (string, 0);
  g_autofree gunichar2 *units =
      g_utf8_to_utf16 (quoted + 1, (glong) strlen (quoted) - 2, NULL, NULL, NULL);
  if (!in_ascii)
    return g_strndup (quoted + 1, strlen (quoted) - 2);

  GString *out = g_string_new (NULL);
  for (const gunichar2 *unit = units; *unit != 0; unit++)
    g_string_append_printf (out, *unit < 0x80 ? "%c" : "\\u%04x", *unit);
  return g_string_free (out, FALSE);
}

static char *
spell_html (const char *text)
{
  static const char *const entities[][2] = {
    { "&", "&amp;" }, { "<", "&lt;" }, { ">", "&gt;" }, { "\"", "&quot;" }, { "'", "&#39;" },
  };
  GString *out = g_string_new (text);

  for (guint i = 0; i < G_N_ELEMENTS (entities); i++)
    g_string_replace (out, entities[i][0], entities[i][1], 0);
  return g_string_free (out, FALSE);
}

/* NULL if there is no such step. */
static char *
take_step (const char *step, const char *text)
{
  if (g_str_equal (step, "trim"))
    return g_strstrip (g_strdup (text));
  if (g_str_equal (step, "percent"))
    return g_uri_escape_string (text, NULL, FALSE);
  if (g_str_equal (step, "component"))
    return g_uri_escape_string (text, "!*'()", FALSE);
  if (g_str_equal (step, "form"))
    return g_strdelimit (g_uri_escape_string (text, " ", FALSE), " ", '+');
  if (g_str_equal (step, "json") || g_str_equal (step, "ascii"))
    return spell_json (text, g_str_equal (step, "ascii"));
  return g_str_equal (step, "html") ? spell_html (text) : spell_base64 (step, text);
}

/* Adds the spelling that one more step makes from `text`, which `note` names. */
static void
add_spelling (CfSealer *self, CfValue note, const char *step, const char *text)
{
  g_autofree char *spelling = take_step (step, text);

  if (cf_object_get (self->notes, spelling).type != CF_VALUE_UNDEFINED)
    return;

  CfValue steps = cf_value_ref (cf_object_get (note, "as"));
  CfValue longer = cf_value_ref (note);
  cf_list_append (&steps, cf_string_new (step, -1));
  cf_object_set (&longer, "as", steps);
  cf_object_put (&self->notes, cf_string_new (spelling, -1), longer);
}

/* Breadth first, so that each spelling has its shortest name. */
static void
list_spellings (CfSealer *self)
{
  self->notes = cf_object_new (0);
  for (guint i = 0; i < self->secrets.length; i++)
    cf_object_put (
        &self->notes, cf_value_ref (self->secrets.members[i].value),
        CF_OBJECT ({ CF_LITERAL ("secret"), cf_value_ref (self->secrets.members[i].key) },
                   { CF_LITERAL ("as"), cf_list_new (0) }));

  for (guint i = 0; i < self->notes.length; i++)
    {
      g_autofree char *text = cf_value_dup_text (self->notes.members[i].key);
      g_auto (CfValue) note = cf_value_ref (self->notes.members[i].value);
      guint steps = cf_object_get (note, "as").length;

      for (guint k = 0; steps < MAX_STEPS && k < G_N_ELEMENTS (escapes); k++)
        add_spelling (self, note, escapes[k], text);
      if (steps == 0)
        add_spelling (self, note, "trim", text);
      for (guint k = 0; steps == 0 && k < 2 * 3 * 3; k++)
        {
          g_autofree char *step =
              g_strdup_printf ("base64%s-%u-%u", k < 9 ? "" : "url", k / 3 % 3, k % 3);
          add_spelling (self, note, step, text);
        }
    }
}

CfSealer *
cf_sealer_new (void)
{
  CfSealer *self = g_new0 (CfSealer, 1);

  self->secrets = cf_object_new (0);
  self->redactor = cf_redactor_new ();
  return self;
}

void
cf_sealer_free (CfSealer *self)
{
  cf_value_unref (self->secrets);
  cf_value_unref (self->notes);
  cf_redactor_free (self->redactor);
  g_free (self);
}

gboolean
cf_sealer_learn (CfSealer *self, const CfSecrets *secrets)
{
  g_autofree const char **names = cf_secrets_list_names (secrets);
  guint known = self->secrets.length;

  for (const char **name = names; *name != NULL; name++)
    {
      const char *text = cf_secrets_get_text (secrets, *name);
      if (cf_object_get (self->secrets, *name).type != CF_VALUE_UNDEFINED
          || !g_utf8_validate (text, -1, NULL))
        continue;

      CfValue secret = cf_string_new (text, -1);
      cf_redactor_add (self->redactor, secret);
      cf_object_put (&self->secrets, cf_string_new (*name, -1), secret);
      cf_value_clear (&self->notes);
    }
  return self->secrets.length > known;
}

CfValue
cf_sealer_list_names (const CfSealer *self)
{
  CfValue names = cf_list_new (self->secrets.length);

  for (guint i = 0; i < self->secrets.length; i++)
    cf_list_append (&names, cf_value_ref (self->secrets.members[i].key));
  return names;
}

gboolean
cf_sealer_has_lost (const CfSealer *self)
{
  return self->has_lost;
}

static CfValue
name_spelling (CfSealer *self, const char *text, gsize length)
{
  g_auto (CfValue) spelling = cf_string_new (text, (gssize) length);

  if (self->notes.type == CF_VALUE_UNDEFINED)
    list_spellings (self);

  CfValue note = cf_object_lookup (self->notes, spelling);
  self->has_lost |= note.type == CF_VALUE_UNDEFINED;
  return cf_value_ref (cf_value_or_null (note));
}

CfValue
cf_sealer_seal (CfSealer *self, CfValue value)
{
  if (self->secrets.length == 0)
    return CF_UNDEFINED;

  g_auto (CfValue) text = cf_value_to_string (value);
  g_autoptr (GArray) spans = cf_redactor_find (self->redactor, text.chars, text.length);
  if (spans == NULL)
    return CF_UNDEFINED;

  CfValue pieces = cf_list_new (2 * spans->len + 1);
  gsize done = 0;
  for (guint i = 0; i < spans->len; i++)
    {
      CfSpan span = g_array_index (spans, CfSpan, i);

      cf_list_append (&pieces, cf_string_new (text.chars + done, (gssize) (span.start - done)));
      cf_list_append (&pieces,
                      name_spelling (self, text.chars + span.start, span.end - span.start));
      done = span.end;
    }
  cf_list_append (&pieces, cf_string_new (text.chars + done, (gssize) (text.length - done)));
  return pieces;
}

static char *
restore (CfValue note, const CfSecrets *secrets)
{
  g_autofree char *name = cf_value_dup_text (cf_object_get (note, "secret"));
  const char *secret = secrets != NULL ? cf_secrets_get_text (secrets, name) : NULL;
  CfValue steps = cf_object_get (note, "as");
  if (secret == NULL || !g_utf8_validate (secret, -1, NULL))
    return g_strdup (CF_REDACTED);
  if (steps.type != CF_VALUE_LIST || steps.length > MAX_STEPS)
    return NULL;

  char *text = g_strdup (secret);
  for (guint i = 0; text != NULL && i < steps.length; i++)
    {
      g_autofree char *step = cf_value_dup_text (steps.items[i]);
      g_autofree char *before = text;
      text = take_step (step, before);
    }
  return text;
}

CfValue
cf_unseal (CfValue pieces, const CfSecrets *secrets)
{
  g_auto (CfValue) text = cf_string_new ("", 0);
  if (pieces.type != CF_VALUE_LIST)
    return CF_UNDEFINED;

  for (const CfValue *piece = pieces.items; piece < pieces.items + pieces.length; piece++)
    {
      g_autofree char *secret = piece->type != CF_VALUE_STRING ? restore (*piece, secrets) : NULL;

      if (piece->type == CF_VALUE_STRING)
        cf_string_append (&text, piece->chars, piece->length);
      else if (secret != NULL)
        cf_string_append (&text, secret, strlen (secret));
      else
        return CF_UNDEFINED;
    }
  return cf_value_steal (&text);
}
