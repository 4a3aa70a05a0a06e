#include "support/match.h"

#include "value/json.h"

CfValue
parse_json (const char *json)
{
  g_autoptr (GError) error = NULL;
  CfValue value = CF_UNDEFINED;

  if (json != NULL)
    cf_json_parse (json, -1, &value, &error);
  g_assert_no_error (error);
  return value;
}

static gboolean
matches (CfValue got, CfValue wanted, GString *where)
{
  gsize length = where->len;

  if (wanted.type == CF_VALUE_STRING && wanted.length > 2 && wanted.chars[0] == '/'
      && wanted.chars[wanted.length - 1] == '/')
    {
      g_autofree char *pattern = g_strndup (wanted.chars + 1, wanted.length - 2);
      g_autofree char *text = cf_value_dup_text (got);
      return got.type == CF_VALUE_STRING && g_regex_match_simple (pattern, text, 0, 0);
    }
  if (wanted.type < CF_VALUE_LIST)
    return cf_value_equal (cf_value_or_null (got), wanted);
  if (got.type != wanted.type || (wanted.type == CF_VALUE_LIST && got.length != wanted.length))
    return FALSE;

  for (guint i = 0; i < wanted.length; i++)
    {
      gboolean is_list = wanted.type == CF_VALUE_LIST;
      g_string_append_c (g_string_truncate (where, length), '.');
      cf_value_append_text (is_list ? CF_NUMBER (i) : wanted.members[i].key, where);
      if (is_list ? !matches (got.items[i], wanted.items[i], where)
                  : !matches (cf_object_lookup (got, wanted.members[i].key),
                              wanted.members[i].value, where))
        return FALSE;
    }
  return TRUE;
}

void
assert_matches (CfValue got, const char *wanted)
{
  g_autofree char *json = g_strdelimit (g_strdup (wanted), "'", '"');
  g_auto (CfValue) pattern = parse_json (json);
  g_autoptr (GString) where = g_string_new (NULL);

  if (!matches (got, pattern, where))
    g_error ("They differ at %s\nwanted: %s\ngot: %s", where->str, json, cf_json_print (got, 2));
}
