/* The methods that take a regular expression, or belong to one. */
#include "expr/builtins.h"
#include "expr/convert.h"
#include "expr/pattern.h"

#include <glib/gi18n-lib.h>

/* In /a/.test(text) the text is the argument; in text.match(/a/) it is the receiver. */
static CfSearch
begin_search (CfCall *call)
{
  CfValue text = call->self.type == CF_VALUE_STRING ? call->self : call->args[0];
  return (CfSearch){ call->evaluation, text, call->pattern, call->args[0] };
}

static gboolean
require_pattern (CfCall *call, gboolean global)
{
  if (!call->pattern)
    cf_fail (call->evaluation,
             _ ("%s needs a regular expression such as /a+/; to find plain text, use includes or "
                "indexOf"),
             call->builtin->name);
  else if (global && !call->pattern->global)
    cf_fail (call->evaluation, _ ("%s needs the g flag, as in /a+/g"), call->builtin->name);
  return !call->evaluation->error;
}

static CfValue
get_index (CfCall *call, const CfSearch *search)
{
  return CF_NUMBER (cf_characters_to_index (&call->node->characters, search->text, search->start));
}

static CfValue
list_groups (const CfSearch *search)
{
  CfValue groups = cf_list_new (cf_search_count_groups (search) + 1);

  for (guint i = 0; i <= cf_search_count_groups (search); i++)
    cf_add_item (search->evaluation, &groups, cf_search_get_group (search, i));
  return groups;
}

static CfValue
test (CfCall *call)
{
  g_auto (CfSearch) search = begin_search (call);
  return CF_BOOLEAN (cf_search_next (&search));
}

static CfValue
name_groups (const CfSearch *search)
{
  CfValue names = search->pattern->names;
  CfValue groups = names.length > 0 ? cf_object_new (names.length) : CF_UNDEFINED;

  for (guint i = 0; i < names.length; i++)
    cf_add_member (search->evaluation, &groups, cf_value_ref (names.items[i]),
                   cf_search_get_group (search, cf_search_find_group (search, names.items[i])));
  return groups;
}

/* A list that has an index and groups too, as long as it stays in the template. */
static CfValue
describe_match (CfCall *call, const CfSearch *search)
{
  CfSyntax *root = call->evaluation->root;
  CfValue match = list_groups (search);

  if (root->reads_match_details)
    cf_list_annex (&match, root,
                   CF_OBJECT ({ CF_LITERAL ("index"), get_index (call, search) },
                              { CF_LITERAL ("groups"), name_groups (search) }));
  return match;
}

static CfValue
exec (CfCall *call)
{
  g_auto (CfSearch) search = begin_search (call);
  return cf_search_next (&search) ? describe_match (call, &search) : CF_NULL;
}

static CfValue
find_index (CfCall *call)
{
  g_auto (CfSearch) search = begin_search (call);

  if (!require_pattern (call, FALSE) || !cf_search_next (&search))
    return CF_NUMBER (-1);
  return get_index (call, &search);
}

static CfValue
match (CfCall *call)
{
  g_auto (CfSearch) search = begin_search (call);
  gboolean with_groups = call->builtin->variant;
  CfValue matches = cf_list_new (0);

  if (!require_pattern (call, with_groups))
    return CF_UNDEFINED;
  if (!call->pattern->global)
    return exec (call);

  while (cf_search_next (&search))
    cf_add_item (call->evaluation, &matches,
                 with_groups ? describe_match (call, &search) : cf_search_get_group (&search, 0));
  return matches.length > 0 || with_groups ? matches : CF_NULL;
}

static CfValue
split (CfCall *call)
{
  g_auto (CfSearch) search = begin_search (call);
  guint limit = cf_to_bits (cf_call_get_number (call, 1, -1));
  gboolean divides = call->pattern || call->args[0].type == CF_VALUE_STRING;
  CfValue text = call->self;
  CfValue parts = cf_list_new (0);
  guint done = 0;

  while (divides && parts.length < limit && cf_search_next (&search))
    {
      if (text.length == 0)
        return parts;
      if (search.end == done || search.start == text.length)
        continue;

      cf_add_item (call->evaluation, &parts,
                   cf_copy_text (call->evaluation, text.chars + done, search.start - done));
      for (guint i = 1; i <= cf_search_count_groups (&search) && parts.length < limit; i++)
        cf_add_item (call->evaluation, &parts, cf_search_get_group (&search, i));
      done = search.end;
    }
  if (parts.length < limit)
    cf_add_item (call->evaluation, &parts,
                 cf_copy_text (call->evaluation, text.chars + done, text.length - done));
  return parts;
}

/* Reads $1, $12 or $<name> after the dollar. Gives its length, or 0 if it is neither. */
static gsize
read_group_number (const CfSearch *search, const char *at, const char *end, int *number)
{
  if (*at == '<' && search->pattern && search->pattern->names.length > 0)
    {
      const char *close = memchr (at, '>', end - at);
      if (!close)
        return 0;

      g_auto (CfValue) name = cf_string_new (at + 1, close - at - 1);
      *number = cf_search_find_group (search, name);
      return close + 1 - at;
    }

  int groups = (int) cf_search_count_groups (search);
  int first = g_ascii_digit_value (*at);
  int second = at + 1 < end ? g_ascii_digit_value (at[1]) : -1;
  gboolean both = first >= 0 && second >= 0 && first * 10 + second <= groups;

  *number = both ? first * 10 + second : first;
  return *number >= 1 && *number <= groups ? 1 + both : 0;
}

/* Adds what the dollar just before `at` stands for, and gives the place after that. */
static const char *
expand_dollar (const CfSearch *search, const char *at, const char *end, CfValue *out)
{
  CfValue text = search->text;
  int number = 0;
  gsize length = 1;

  if (*at == '`')
    cf_add_text (search->evaluation, out, text.chars, search->start);
  else if (*at == '\'')
    cf_add_text (search->evaluation, out, text.chars + search->end, text.length - search->end);
  else if (*at == '$'
           || (*at != '&' && (length = read_group_number (search, at, end, &number)) == 0))
    cf_add_text (search->evaluation, out, "$", 1);
  else if (number >= 0)
    {
      g_auto (CfValue) group = cf_search_get_group (search, number);
      cf_add_shown (search->evaluation, out, group);
    }
  return at + length;
}

static void
add_expanded (const CfSearch *search, CfValue replacement, CfValue *out)
{
  const char *at = replacement.chars;
  const char *end = at + replacement.length;
  const char *dollar;

  while ((dollar = memchr (at, '$', end - at)) && dollar + 1 < end)
    {
      cf_add_text (search->evaluation, out, at, dollar - at);
      at = expand_dollar (search, dollar + 1, end, out);
    }
  cf_add_text (search->evaluation, out, at, end - at);
}

static void
add_computed (CfCall *call, const CfSearch *search, CfValue *out)
{
  g_auto (CfValue) arguments = list_groups (search);

  cf_list_append (&arguments, get_index (call, search));
  cf_list_append (&arguments, cf_value_ref (search->text));
  if (search->pattern && search->pattern->names.length > 0)
    cf_list_append (&arguments, name_groups (search));

  g_auto (CfValue) replacement = cf_call_back (call, arguments.items, arguments.length);
  cf_add_string (call->evaluation, out, replacement);
}

static CfValue
replace (CfCall *call)
{
  g_auto (CfSearch) search = begin_search (call);
  gboolean all = call->builtin->variant;
  CfValue text = call->self;
  CfValue out = CF_LITERAL ("");
  guint done = 0;

  if (call->pattern && require_pattern (call, all))
    all = call->pattern->global;

  while (cf_search_next (&search))
    {
      cf_add_text (call->evaluation, &out, text.chars + done, search.start - done);
      if (call->function)
        add_computed (call, &search, &out);
      else
        add_expanded (&search, call->args[1], &out);
      done = search.end;
      if (!all)
        break;
    }
  cf_add_text (call->evaluation, &out, text.chars + done, text.length - done);
  return out;
}

const CfBuiltin cf_search_methods[] = {
  { "match", "p", match, .variant = FALSE },
  { "matchAll", "p", match, .variant = TRUE },
  { "replace", "pg", replace, .variant = FALSE },
  { "replaceAll", "pg", replace, .variant = TRUE },
  { "search", "p", find_index },
  { "split", "PI", split },
  { NULL },
};

const CfBuiltin cf_pattern_methods[] = {
  { "exec", "s", exec },
  { "test", "s", test },
  { NULL },
};
