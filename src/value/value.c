#include "value/json.h"
#include "value/private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

void
cf_values_push (GArray **stack, CfValue value)
{
  if (*stack == NULL)
    *stack = g_array_new (FALSE, FALSE, sizeof (CfValue));
  g_array_append_val (*stack, value);
}

static gboolean
scalars_equal (CfValue a, CfValue b)
{
  if (a.type == CF_VALUE_NUMBER && b.type == CF_VALUE_NUMBER)
    return a.number == b.number;
  if (cf_value_is_numeric (a) && cf_value_is_numeric (b))
    return cf_number_compare (a, b) == 0;
  if (a.type != b.type)
    return FALSE;
  if (a.type == CF_VALUE_STRING)
    return cf_string_holds (a, b.chars, b.length);
  return a.type != CF_VALUE_BOOLEAN || a.boolean == b.boolean;
}

static gboolean
equal_so_far (CfValue a, CfValue b, guint level, GArray **later)
{
  if (!cf_value_is_container (a))
    return scalars_equal (a, b);
  if (a.type != b.type || a.length != b.length)
    return FALSE;
  if (a.data == b.data)
    return TRUE;
  if (level == CF_MAX_RECURSION)
    {
      cf_values_push (later, a);
      cf_values_push (later, b);
      return TRUE;
    }

  for (guint i = 0; i < a.length; i++)
    {
      const CfValue *ours = a.type == CF_VALUE_LIST ? &a.items[i] : &a.members[i].value;
      const CfValue *theirs =
          a.type == CF_VALUE_LIST ? &b.items[i] : cf_object_find (b, a.members[i].key);

      if (theirs == NULL || !equal_so_far (*ours, *theirs, level + 1, later))
        return FALSE;
    }
  return TRUE;
}

gboolean
cf_value_equal (CfValue a, CfValue b)
{
  g_autoptr (GArray) later = NULL;

  while (equal_so_far (a, b, 0, &later))
    {
      if (later == NULL || later->len == 0)
        return TRUE;

      const CfValue *pair = &g_array_index (later, CfValue, later->len - 2);
      a = pair[0];
      b = pair[1];
      g_array_set_size (later, later->len - 2);
    }
  return FALSE;
}

gboolean
cf_value_is_truthy (CfValue value)
{
  switch (value.type)
    {
    case CF_VALUE_BOOLEAN:
      return value.boolean;
    case CF_VALUE_NUMBER:
      return value.number != 0 && !isnan (value.number);
    case CF_VALUE_STRING:
      return value.length > 0;
    default:
      return !cf_value_is_nullish (value);
    }
}

void
cf_value_append_text (CfValue value, GString *out)
{
  if (value.type == CF_VALUE_STRING)
    g_string_append_len (out, value.chars, value.length);
  else if (value.type == CF_VALUE_NUMBER)
    cf_number_append (value.number, out);
  else if (!cf_value_is_nullish (value))
    cf_json_append (value, 0, out);
}

char *
cf_value_dup_text (CfValue value)
{
  GString *text = g_string_new (NULL);

  cf_value_append_text (value, text);
  return g_string_free (text, FALSE);
}

CfValue
cf_value_to_string (CfValue value)
{
  if (value.type == CF_VALUE_STRING)
    return cf_value_ref (value);

  g_autoptr (GString) text = g_string_new (NULL);
  cf_value_append_text (value, text);
  if (text->len > G_MAXUINT32)
    g_string_truncate (text, g_utf8_prev_char (text->str + G_MAXUINT32) - text->str);
  return cf_string_new (text->str, (gssize) text->len);
}

const char *
cf_value_describe_type (CfValue value)
{
  static const char *const names[] = {
    [CF_VALUE_UNDEFINED] = N_ ("undefined"), [CF_VALUE_NULL] = N_ ("null"),
    [CF_VALUE_BOOLEAN] = N_ ("a boolean"),   [CF_VALUE_NUMBER] = N_ ("a number"),
    [CF_VALUE_EXACT] = N_ ("a number"),      [CF_VALUE_STRING] = N_ ("text"),
    [CF_VALUE_LIST] = N_ ("a list"),         [CF_VALUE_OBJECT] = N_ ("an object"),
  };

  return _ (names[value.type]);
}

CfValue
cf_value_copy_apart (CfValue value)
{
  CfValue copy = value;

  if (value.type == CF_VALUE_STRING || value.type == CF_VALUE_EXACT)
    {
      copy = cf_string_new (value.length > 0 ? value.chars : "", value.length);
      copy.type = value.type;
    }
  else if (value.type == CF_VALUE_LIST)
    {
      copy = cf_list_new (value.length);
      for (guint i = 0; i < value.length; i++)
        cf_list_append (&copy, cf_value_copy_apart (value.items[i]));
    }
  else if (value.type == CF_VALUE_OBJECT)
    {
      copy = cf_object_new (value.length);
      for (guint i = 0; i < value.length; i++)
        cf_object_put (&copy, cf_value_copy_apart (value.members[i].key),
                       cf_value_copy_apart (value.members[i].value));
    }
  return copy;
}

char *
cf_value_describe_excess (CfValue value)
{
  if (cf_value_get_depth (value) > CF_MAX_VALUE_DEPTH)
    return g_strdup_printf (_ ("the value would be nested more than %d deep"), CF_MAX_VALUE_DEPTH);
  return g_strdup_printf (_ ("the value would be larger than the limit of %d GiB, in which a part "
                             "counts each time that it appears"),
                          CF_MAX_VALUE_GIB);
}
