#include "expr/world.h"

/* In a result, ' stands for ". */
static const Case cases[] = {
  { "{}", "{}" },
  { "{ a: null, b: { $gt: 1 } }", "{'a':null,'b':{'$gt':1}}" },
  { "{ a: {{ { $ne: 1 } }} }", "{'a':{'$eq':{'$ne':1}}}" },
  { "{ a: { $gt: {{ $json.n }} }, b: { c: {{ 1 }} } }", "{'a':{'$gt':5},'b':{'c':1}}" },
  { "{ a: { $not: {{ { $gt: 1 } }} } }", "{'a':{'$not':{'$eq':{'$gt':1}}}}" },
  { "{ a: { $in: {{ $json.list }} } }", "{'a':{'$in':[3,1,2]}}" },
  { "{ a: { $elemMatch: { b: {{ { $gt: 1 } }} } } }",
    "{'a':{'$elemMatch':{'b':{'$eq':{'$gt':1}}}}}" },
  { "{ a: { $regex: '^{{ \".*\" }}' } }", "{'a':{'$regex':'^\\\\.\\\\*'}}" },
  { "{ $expr: { $eq: ['$a', {{ '$b' }}, '{{ '$' }}b'] } }",
    "{'$expr':{'$eq':['$a',{'$literal':'$b'},{'$literal':'$b'}]}}" },
  { "{{ { a: { $ne: 1 } } }}", "{'a':{'$eq':{'$ne':1}}}" },
  { "{ $or: {{ [{ a: { $ne: 1 } }] }} }", "{'$or':[{'a':{'$eq':{'$ne':1}}}]}" },
  { "{ {{ 'a' }}: {{ 1 }} }", "{'a':{'$eq':1}}" },
  { "{{ {} }}", "{'$and':[{}]}" },
  { "{ a: {{ $json.missing }} }", "NULL: $json.missing gives null*" },
  { "{ a: 'x{{ null }}' }", "NULL: *" },
  { "{ a: { $in: {{ [1, null] }} } }", "NULL: *" },
  { "{{ { a: $json.missing } }}", "NULL: *" },
  { "{{ null }}", "NULL: *" },
  { "{{ 'a' }}", "FAILED: *an object*" },
  { "{{ { $where: 'true' } }}", "FAILED: *cannot start with $*" },
  { "{ a: { {{ '$ne' }}: 1 } }", "FAILED: *cannot start with $*" },
  { "{ owner: 1, {{ 'owner' }}: 2 }", "FAILED: *twice*" },
  { "{ a: { $all: {{ [{ $elemMatch: {} }] }} } }", "FAILED: *cannot come from data*" },
  { "{ $where: 'this.a == {{ 1 }}' }", "FAILED: *cannot go into*" },
  { "{ $expr: { $function: { body: {{ 'f' }} } } }", "FAILED: *cannot go into*" },
  { "[1]", "MALFORMED: a filter is an object*" },
};

static void
test_filter (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *expected = g_strdelimit (g_strdup (cases[i].expected), "'", '"');

      world_check (cases[i].text, CF_TEMPLATE_FILTER, expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/expr/filter", test_filter);
  return g_test_run ();
}
