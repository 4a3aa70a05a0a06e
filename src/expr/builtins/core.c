/* Object, Array, JSON, String and the other globals that shape data. */
#include "expr/builtins.h"
#include "expr/convert.h"
#include "expr/operators.h"
#include "value/json.h"

#include <glib/gi18n-lib.h>

#define MAX_INDENT 10

enum
{
  KEYS,
  VALUES,
  ENTRIES,
};

static CfValue
make_entry (CfEvaluation *evaluation, CfMember member)
{
  CfValue entry = cf_list_new (2);

  cf_list_append (&entry, cf_value_ref (member.key));
  cf_add_item (evaluation, &entry, cf_value_ref (member.value));
  return entry;
}

static CfValue
list_members (CfCall *call)
{
  g_auto (CfValue) object = cf_to_object (call->evaluation, call->args[0]);
  CfValue list = cf_list_new (object.length);
  int part = call->builtin->variant;

  for (guint i = 0; i < object.length && !call->evaluation->error; i++)
    {
      CfMember member = object.members[i];

      cf_add_item (call->evaluation, &list,
                   part == ENTRIES ? make_entry (call->evaluation, member)
                                   : cf_value_ref (part == KEYS ? member.key : member.value));
    }
  return list;
}

static CfValue
from_entries (CfCall *call)
{
  CfValue object = cf_object_new (0);

  for (guint i = 0; i < call->args[0].length && !call->evaluation->error; i++)
    {
      CfValue entry = call->args[0].items[i];

      if (entry.type != CF_VALUE_LIST)
        cf_fail (call->evaluation, _ ("item %u is %s, but each must be a list: [key, value]"), i,
                 cf_value_describe_type (entry));
      else
        cf_add_member (
            call->evaluation, &object,
            cf_to_string (call->evaluation, entry.length > 0 ? entry.items[0] : CF_UNDEFINED),
            entry.length > 1 ? cf_value_ref (entry.items[1]) : CF_UNDEFINED);
    }
  return object;
}

static CfValue
group_by (CfCall *call)
{
  CfValue list = call->args[0];
  g_auto (CfValue) places = cf_object_new (0);
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (CfValue));

  for (guint i = 0; i < list.length && !call->evaluation->error; i++)
    {
      g_auto (CfValue) chosen = cf_call_back (call, (CfValue[]){ list.items[i], CF_NUMBER (i) }, 2);
      g_auto (CfValue) key = cf_to_string (call->evaluation, chosen);
      CfValue place = cf_object_lookup (places, key);

      if (place.type == CF_VALUE_UNDEFINED)
        {
          place = CF_NUMBER (groups->len);
          cf_object_put (&places, cf_value_ref (key), place);
          g_array_append_vals (groups, (CfValue[]){ cf_list_new (1) }, 1);
        }
      cf_list_append (&g_array_index (groups, CfValue, (guint) place.number),
                      cf_value_ref (list.items[i]));
    }

  CfValue object = cf_object_new (groups->len);
  for (guint i = 0; i < groups->len; i++)
    cf_add_member (call->evaluation, &object, cf_value_ref (places.members[i].key),
                   g_array_index (groups, CfValue, i));
  return object;
}

static CfValue
has_own (CfCall *call)
{
  return CF_BOOLEAN (cf_has_property (call->evaluation, call->args[0], call->args[1]));
}

static CfValue
has_own_property (CfCall *call)
{
  return CF_BOOLEAN (cf_has_property (call->evaluation, call->self, call->args[0]));
}

static CfValue
is_array (CfCall *call)
{
  return CF_BOOLEAN (call->args[0].type == CF_VALUE_LIST);
}

static CfValue
array_from (CfCall *call)
{
  CfEvaluation *evaluation = call->evaluation;
  CfValue source = call->args[0];
  gboolean has_items = source.type == CF_VALUE_LIST || source.type == CF_VALUE_STRING;
  g_auto (CfValue) items = has_items ? cf_to_list (evaluation, NULL, source) : cf_list_new (0);
  double length =
      has_items ? items.length : cf_to_number (evaluation, cf_object_get (source, "length"));
  CfValue list = cf_list_new (0);

  for (guint i = 0; i + 1 <= length && cf_allow_list (evaluation, length); i++)
    {
      CfValue arguments[] = { has_items ? items.items[i] : CF_UNDEFINED, CF_NUMBER (i) };

      cf_add_item (evaluation, &list,
                   call->function ? cf_call_back (call, arguments, 2)
                                  : cf_value_ref (arguments[0]));
    }
  return list;
}

static CfValue
range (CfCall *call)
{
  double count = cf_to_number (call->evaluation, call->args[0]);

  if (call->count > 1)
    return cf_fail (call->evaluation, _ ("$range takes one number, and counts from 0"));
  if (count < 0 || count != trunc (count))
    return cf_fail (call->evaluation, _ ("the count must be a whole number, 0 or more"));
  if (!cf_allow_list (call->evaluation, count))
    return CF_UNDEFINED;
  const CfEnvironment *environment = call->evaluation->environment;
  if (environment != NULL && environment->gives_count && call->node == call->evaluation->root->a)
    return cf_keep_going (call->evaluation, (gsize) count) ? CF_NUMBER ((guint) count)
                                                           : CF_UNDEFINED;

  CfValue list = cf_list_new ((guint) count);
  for (guint i = 0; i < count && cf_keep_going (call->evaluation, 1); i++)
    cf_list_append (&list, CF_NUMBER (i));
  return list;
}

static gboolean
keep_parsing (gpointer evaluation)
{
  return cf_keep_going (evaluation, CF_STEPS_BETWEEN_POLLS / 2);
}

static CfValue
parse_json (CfCall *call)
{
  g_autoptr (GError) error = NULL;
  CfValue value = CF_UNDEFINED;

  if (call->count == 0 || call->given[0].type == CF_VALUE_UNDEFINED)
    return cf_call_reject (call, 0, _ ("text"));
  if (!cf_json_parse_string (call->args[0], keep_parsing, call->evaluation, &value, &error)
      && error != NULL)
    return cf_fail (call->evaluation, _ ("the text is not JSON (%s)"), error->message);
  return value;
}

static CfValue
get_indent (CfValue space)
{
  if (space.type == CF_VALUE_NUMBER && space.number >= 1)
    return cf_string_printf ("%*s", (int) MIN (space.number, MAX_INDENT), "");
  if (space.type != CF_VALUE_STRING)
    return CF_LITERAL ("");

  CfCharacters characters = { 0 };
  guint count = cf_characters_count (&characters, space);
  CfValue indent = cf_characters_get_slice (&characters, space, 0, MIN (count, MAX_INDENT));
  cf_characters_clear (&characters);
  return indent;
}

static CfValue
stringify (CfCall *call)
{
  g_auto (CfValue) indent = get_indent (call->args[2]);

  if (call->args[1].type == CF_VALUE_LIST)
    return cf_fail (call->evaluation, _ ("JSON.stringify takes no list of keys here"));
  if (call->args[0].type == CF_VALUE_UNDEFINED)
    return CF_UNDEFINED;
  return cf_to_json (call->evaluation, call->args[0], indent);
}

static CfValue
to_string (CfCall *call)
{
  return call->count == 0 ? CF_LITERAL ("") : cf_value_ref (call->args[0]);
}

static CfValue
self_to_string (CfCall *call)
{
  return cf_to_string (call->evaluation, call->self);
}

static CfValue
from_codes (CfCall *call)
{
  CfValue text = CF_LITERAL ("");

  for (guint i = 0; i < call->count; i++)
    {
      gunichar code = cf_to_bits (cf_to_number (call->evaluation, call->given[i]));
      char bytes[6];

      if (g_unichar_validate (code))
        cf_add_text (call->evaluation, &text, bytes, g_unichar_to_utf8 (code, bytes));
      else
        cf_fail (call->evaluation, _ ("argument %u is not the code of a Unicode character"), i + 1);
    }
  return text;
}

static CfValue
to_boolean (CfCall *call)
{
  return CF_BOOLEAN (cf_value_is_truthy (call->args[0]));
}

const CfBuiltin cf_common_methods[] = {
  { "hasOwnProperty", "v", has_own_property },
  { "toString", "", self_to_string },
  { NULL },
};

const CfBuiltin cf_core_globals[] = {
  { "$range", "r", range },
  { "Array.from", "rF", array_from },
  { "Array.isArray", "v", is_array },
  { "Boolean", "v", to_boolean },
  { "JSON.parse", "s", parse_json },
  { "JSON.stringify", "vvv", stringify },
  { "Object.entries", "r", list_members, .variant = ENTRIES },
  { "Object.fromEntries", "l", from_entries },
  { "Object.groupBy", "lf", group_by },
  { "Object.hasOwn", "rv", has_own },
  { "Object.keys", "r", list_members, .variant = KEYS },
  { "Object.values", "r", list_members, .variant = VALUES },
  { "String", "s", to_string },
  { "String.fromCharCode", "", from_codes },
  { "String.fromCodePoint", "", from_codes },
  { "false", .constant = { .type = CF_VALUE_BOOLEAN, .boolean = FALSE } },
  { "null", .constant = { .type = CF_VALUE_NULL } },
  { "true", .constant = { .type = CF_VALUE_BOOLEAN, .boolean = TRUE } },
  { "undefined", .constant = { .type = CF_VALUE_UNDEFINED } },
  { NULL },
};
