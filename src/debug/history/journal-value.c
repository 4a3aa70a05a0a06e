#include "debug/history/journal-value.h"

#include "value/json.h"

#include <math.h>

/* The rest is for the line around a value, and for a sealed number inside it. */
#define DEEPEST (CF_JSON_MAX_NESTING - 10)

static const struct
{
  const char *name;
  double number;
} odd_numbers[] = {
  { "NaN", NAN },
  { "Infinity", INFINITY },
  { "-Infinity", -INFINITY },
  { "-0", -0.0 },
};

static CfValue
seal (CfSealer *sealer, CfValue value)
{
  return sealer != NULL ? cf_sealer_seal (sealer, value) : CF_UNDEFINED;
}

static const char *
name_odd_number (double number)
{
  if (isfinite (number) && !(number == 0 && signbit (number)))
    return NULL;
  return odd_numbers[isnan (number) ? 0 : number > 0 ? 1 : number < 0 ? 2 : 3].name;
}

static void
write_tagged (const char *tag, CfValue value, GString *out)
{
  g_string_append_printf (out, "{\"%s\":", tag);
  cf_json_append (value, 0, out);
  g_string_append_c (out, '}');
}

static void
write_scalar (CfValue value, CfSealer *sealer, GString *out)
{
  const char *odd = value.type == CF_VALUE_NUMBER ? name_odd_number (value.number) : NULL;
  g_auto (CfValue) pieces = value.type >= CF_VALUE_NUMBER ? seal (sealer, value) : CF_UNDEFINED;
  g_auto (CfValue) digits =
      value.type == CF_VALUE_EXACT ? cf_value_to_string (value) : CF_UNDEFINED;

  if (value.type == CF_VALUE_UNDEFINED)
    write_tagged ("$undefined", CF_BOOLEAN (TRUE), out);
  else if (odd != NULL)
    write_tagged ("$number", cf_string_new_static (odd), out);
  else if (pieces.type == CF_VALUE_LIST)
    write_tagged (value.type == CF_VALUE_STRING ? "$text" : "$number", pieces, out);
  else if (value.type == CF_VALUE_EXACT)
    write_tagged ("$number", digits, out);
  else
    cf_json_append (value, 0, out);
}

static gboolean
is_tagged (CfValue value)
{
  return value.type == CF_VALUE_OBJECT && value.length == 1 && value.members[0].key.length > 0
         && value.members[0].key.chars[0] == '$';
}

static gboolean
has_plain_keys (CfValue object, CfSealer *sealer)
{
  for (guint i = 0; i < object.length; i++)
    {
      g_auto (CfValue) pieces = seal (sealer, object.members[i].key);
      if (pieces.type == CF_VALUE_LIST)
        return FALSE;
    }
  return !is_tagged (object);
}

static gboolean
write_value (CfValue value, CfSealer *sealer, guint depth, GString *out)
{
  if (!cf_value_is_container (value))
    {
      write_scalar (value, sealer, out);
      return TRUE;
    }

  gboolean is_list = value.type == CF_VALUE_LIST;
  gboolean is_plain = is_list || has_plain_keys (value, sealer);
  depth += is_plain ? 1 : 2;
  if (depth > DEEPEST)
    return FALSE;

  g_string_append (out, is_list ? "[" : is_plain ? "{" : "{\"$members\":[");
  for (guint i = 0; i < value.length; i++)
    {
      if (i > 0)
        g_string_append_c (out, ',');
      if (!is_list)
        {
          write_scalar (value.members[i].key, is_plain ? NULL : sealer, out);
          g_string_append_c (out, is_plain ? ':' : ',');
        }
      if (!write_value (is_list ? value.items[i] : value.members[i].value, sealer, depth, out))
        return FALSE;
    }
  g_string_append (out, is_list ? "]" : is_plain ? "}" : "]}");
  return TRUE;
}

gboolean
cf_journal_write_value (CfValue value, CfSealer *sealer, GString *out)
{
  return write_value (value, sealer, 0, out);
}

/* A number whose secret is not at hand stays text, as the redactor leaves one. */
static CfValue
read_number (CfValue content, const CfSecrets *secrets)
{
  g_auto (CfValue) text =
      content.type == CF_VALUE_STRING ? cf_value_ref (content) : cf_unseal (content, secrets);
  g_auto (CfValue) number = CF_UNDEFINED;

  for (guint i = 0; i < G_N_ELEMENTS (odd_numbers); i++)
    if (cf_string_is (text, odd_numbers[i].name))
      return CF_NUMBER (odd_numbers[i].number);
  if (text.type == CF_VALUE_STRING && cf_json_parse (text.chars, text.length, &number, NULL)
      && cf_value_is_numeric (number))
    return cf_value_steal (&number);
  return content.type == CF_VALUE_LIST ? cf_value_steal (&text) : CF_UNDEFINED;
}

static CfValue
read_members (CfValue content, const CfSecrets *secrets)
{
  g_auto (CfValue) list = CF_UNDEFINED;
  g_auto (CfValue) object = cf_object_new (0);
  if (content.type != CF_VALUE_LIST || content.length % 2 != 0
      || !cf_journal_read_value (content, secrets, &list))
    return CF_UNDEFINED;

  for (guint i = 0; i < list.length; i += 2)
    {
      if (list.items[i].type != CF_VALUE_STRING)
        return CF_UNDEFINED;
      cf_object_put (&object, cf_value_ref (list.items[i]), cf_value_ref (list.items[i + 1]));
    }
  return cf_value_steal (&object);
}

static gboolean
read_tagged (const CfMember *tag, const CfSecrets *secrets, CfValue *value)
{
  if (cf_string_is (tag->key, "$text"))
    *value = cf_unseal (tag->value, secrets);
  else if (cf_string_is (tag->key, "$number"))
    *value = read_number (tag->value, secrets);
  else if (cf_string_is (tag->key, "$members"))
    *value = read_members (tag->value, secrets);
  return value->type != CF_VALUE_UNDEFINED || cf_string_is (tag->key, "$undefined");
}

gboolean
cf_journal_read_value (CfValue json, const CfSecrets *secrets, CfValue *value)
{
  gboolean is_list = json.type == CF_VALUE_LIST;

  *value = cf_value_is_container (json) ? CF_UNDEFINED : cf_value_ref (json);
  if (!cf_value_is_container (json))
    return TRUE;
  if (is_tagged (json))
    return read_tagged (json.members, secrets, value);

  g_auto (CfValue) whole = is_list ? cf_list_new (json.length) : cf_object_new (json.length);
  for (guint i = 0; i < json.length; i++)
    {
      CfValue child;

      if (!cf_journal_read_value (is_list ? json.items[i] : json.members[i].value, secrets, &child))
        return FALSE;
      if (is_list)
        cf_list_append (&whole, child);
      else
        cf_object_put (&whole, cf_value_ref (json.members[i].key), child);
    }
  *value = cf_value_steal (&whole);
  return TRUE;
}
