#include "expr/convert.h"
#include "expr/operators.h"

#include <glib/gi18n-lib.h>

#define NO_INDEX G_MAXUINT32

static guint
to_index (CfValue key)
{
  double number = key.type == CF_VALUE_NUMBER ? key.number : 0;

  if (key.type == CF_VALUE_STRING)
    {
      if (key.length == 0 || (key.length > 1 && key.chars[0] == '0'))
        return NO_INDEX;
      for (guint i = 0; i < key.length; i++)
        number = g_ascii_isdigit (key.chars[i]) ? number * 10 + (key.chars[i] - '0') : NAN;
    }
  return number >= 0 && number < NO_INDEX && number == (guint) number ? (guint) number : NO_INDEX;
}

static CfValue
to_key (CfEvaluation *evaluation, CfValue object, CfValue key)
{
  if (key.type == CF_VALUE_NUMBER && object.type != CF_VALUE_OBJECT)
    return key;
  return cf_to_string (evaluation, key);
}

static CfValue
read_from_text (CfCharacters *characters, CfValue text, CfValue key)
{
  guint count = cf_characters_count (characters, text);
  guint index = to_index (key);

  if (index < count)
    {
      CfValue character = cf_characters_get_slice (characters, text, index, index + 1);
      return cf_string_new (character.chars, character.length);
    }
  return cf_string_is (key, "length") ? CF_NUMBER (count) : CF_UNDEFINED;
}

CfValue
cf_read_property (CfEvaluation *evaluation, CfSyntax *owner, CfValue object, CfValue key)
{
  if (object.type == CF_VALUE_OBJECT && key.type == CF_VALUE_STRING)
    return cf_value_ref (cf_object_lookup (object, key));

  g_auto (CfValue) name = to_key (evaluation, object, key);
  switch (object.type)
    {
    case CF_VALUE_OBJECT:
      return cf_value_ref (cf_object_lookup (object, name));
    case CF_VALUE_LIST:
      if (to_index (name) < object.length)
        return cf_value_ref (object.items[to_index (name)]);
      if (cf_string_is (name, "length"))
        return CF_NUMBER (object.length);
      return cf_value_ref (cf_object_lookup (cf_list_get_annex (object, evaluation->root), name));
    case CF_VALUE_STRING:
      return read_from_text (&owner->characters, object, name);
    case CF_VALUE_UNDEFINED:
    case CF_VALUE_NULL:
      {
        g_autofree char *text = cf_value_dup_text (name);
        return cf_raise (evaluation, CF_EXPR_ERROR_KEY_NOT_FOUND,
                         _ ("%s is %s, so its property “%s” cannot be read"),
                         cf_syntax_get_source (owner), cf_value_describe_type (object), text);
      }
    default:
      return CF_UNDEFINED;
    }
}

gboolean
cf_has_property (CfEvaluation *evaluation, CfValue object, CfValue key)
{
  g_auto (CfValue) name = to_key (evaluation, object, key);

  if (object.type == CF_VALUE_LIST)
    return to_index (name) < object.length || cf_string_is (name, "length");
  return cf_object_find (object, name) != NULL;
}

CfValue
cf_to_list (CfEvaluation *evaluation, CfSyntax *source, CfValue value)
{
  CfValue list = cf_list_new (0);

  if (value.type == CF_VALUE_LIST)
    return cf_value_ref (value);
  if (value.type != CF_VALUE_STRING)
    {
      cf_fail_type (evaluation, source, value, _ ("a list"));
      return list;
    }

  for (const char *at = value.chars; at < value.chars + value.length && !evaluation->error;
       at = g_utf8_next_char (at))
    cf_add_item (evaluation, &list, cf_string_new (at, g_utf8_next_char (at) - at));
  return list;
}

CfValue
cf_to_object (CfEvaluation *evaluation, CfValue value)
{
  CfValue object = cf_object_new (0);

  if (value.type == CF_VALUE_OBJECT)
    return cf_value_ref (value);
  if (value.type != CF_VALUE_LIST && value.type != CF_VALUE_STRING)
    return object;

  g_auto (CfValue) list = cf_to_list (evaluation, NULL, value);
  for (guint i = 0; i < list.length && !evaluation->error; i++)
    cf_add_member (evaluation, &object, cf_value_to_string (CF_NUMBER (i)),
                   cf_value_ref (list.items[i]));
  return object;
}
