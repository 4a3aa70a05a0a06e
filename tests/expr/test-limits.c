#include "expr/world.h"

static const Case sizes[] = {
  { "'ab'.repeat(2e8)", "FAILED: *limit of 256 MiB" },
  { "'a'.padStart(1e12)", "FAILED: *limit of 256 MiB" },
  { "'a'.padEnd(Infinity)", "FAILED: *limit of 256 MiB" },
  { "$range(1e9)", "FAILED: *limit of 20000000 items" },
  { "Array.from({ length: 1e9 })", "FAILED: *limit of 20000000 items" },
  { "$range(5000).reduce(list => [list], [])", "FAILED: *nested more than 2000 deep" },
  { "JSON.stringify($range(1900).reduce(list => [list], [])).length", "3802" },
  { "$range(60).reduce(list => [list, list], [])", "FAILED: *limit of 2 GiB*" },
  { "$range(60).reduce(a => ({ a, b: a }), {})", "FAILED: *limit of 2 GiB*" },
  { "$range(60).reduce(list => [...list, list], [])", "FAILED: *limit of 2 GiB*" },
  { "['a'.repeat(1e6)].map(key => $range(1e4).map(n => ({ [key]: n })))",
    "FAILED: *limit of 2 GiB*" },
  /* What was appended to a list's buffer, or replaced in an object, does not weigh on it. */
  { "[$range(24).reduce(x => [x, x], [])].map(big => [[1].concat(2)].map(list => "
    "[[...list, big].length, [list, list, list].length]))",
    "[[[3,3]]]" },
  { "[$range(24).reduce(x => [x, x], [])].map(big => $range(9).map(n => ({ a: big, a: n "
    "})).length)",
    "[9]" },
  { "/(a+)+$/.test('a'.repeat(50) + '!')", "FAILED: *too much work*" },
  { NULL },
};

static const Case long_data[] = {
  { "$range(2e5).map(n => n % 7).filter(n => n > 0).reduce((a, b) => a + b)", "599994" },
  { "$range(1e5).sort((a, b) => a % 2 - b % 2).slice(49999, 50001)", "[99998,1]" },
  { "Object.keys(Object.groupBy($range(2e5), n => n % 1e5)).length", "100000" },
  { "$range(2e5).reduce((all, n) => ({ ...all, [n]: n }), {})[199999]", "199999" },
  { "['ab', 'aé'].map(s => s.repeat(1e5)).map(s => $range(2e5).filter(i => s[i] === 'a').length)",
    "[100000,100000]" },
  { "$range(600).every(n => ('é'.repeat(n) + 'ab').search(/(?<!a)ab$/) === n)", "true" },
  { "$range(270).every(n => ('é'.repeat(n) + 'a').replace(/é+$|é+\\b(?!a)/, '').length > n)",
    "true" },
  { "('é'.repeat(5000) + '!').match(/(é+)(?=!$)/)[1].length", "5000" },
  { "['aé€😀'.repeat(5e3)].map(s => [19999, 2, 9001, 700].map(i => s[i]))",
    "[[\"😀\",\"€\",\"é\",\"a\"]]" },
  { "$range(4).every(n => ('x'.repeat(n) + 'e\\u0301'.repeat(2e4)).normalize().length === n + 2e4)",
    "true" },
  { "$range(4).every(n => ('x'.repeat(n) + 'ΑΣΑ'.repeat(1e4)).toLowerCase().indexOf('ς') < 0)",
    "true" },
  { "['é\"?>'.repeat(3e4) + '!'].map(s => [$base64Decode($base64UrlEncode(s)), "
    "JSON.parse(JSON.stringify(s)), decodeURIComponent(encodeURIComponent(s))].map(t => t === s))",
    "[[true,true,true]]" },
  { "$range(3).map(n => decodeURIComponent('a'.repeat(n) + '%61'.repeat(4e4)).length)",
    "[40000,40001,40002]" },
  { "['€\\0'.repeat(3e4)].map(s => $range(4).every(n => $base64Decode($base64Encode(s.slice(n))) "
    "=== s.slice(n) && $base64Decode($base64Encode('a'.repeat(n) + '€'.repeat(3e4))).length === n "
    "+ 3e4))",
    "[true]" },
  { "decodeURIComponent('a'.repeat(1e5) + '%e2%82')", "FAILED: *not UTF-8*" },
  { "$hash('sha1', 'a'.repeat(1e6))", "\"34aa973cd4c4daa4f61eeb2bdbad27316534016f\"" },
  { "[$range(1e4)].map(a => [a === $range(1e4), a === a.with(-1, 0), { a } === { b: a }])",
    "[[true,false,false]]" },
  { "'é1'.repeat(1e5).replace(/\\d/g, '').length", "100000" },
  { NULL },
};

static void
test_nesting (void)
{
  static const char *const pieces[] = { "(",   "[",          "{a:",          "!",    "- ",
                                        "1+",  "2**",        "`${",          "1?1:", "String(",
                                        "1&&", "[].map(x=>", "[].map(([[[[", ".a" };

  for (guint i = 0; i < G_N_ELEMENTS (pieces); i++)
    {
      g_autoptr (GString) text = g_string_new (pieces[i][0] == '.' ? "$json" : "");

      for (guint count = 0; count < 20000; count++)
        g_string_append (text, pieces[i]);
      world_check (text->str, CF_TEMPLATE_EXPRESSION, "SYNTAX: *more than*");
    }

  g_autofree char *brackets = g_strnfill (100000, '[');
  world_check (brackets, CF_TEMPLATE_JSON, "MALFORMED: *more than 256 deep*");
}

static void
test_stopping (void)
{
  static const char *const texts[] = {
    "$range(1e6)",
    "$range(999).map(a => $range(999).map(b => $range(999).some(c => false)))",
    "JSON.stringify($range(20).reduce(list => [list, list], []))",
    "$range(20).reduce(list => [list, list], []).flat(99)",
    "$range(20).reduce(list => [list, list], []).join()",
    "/a+\\d/.test('a'.repeat(2e4))",
    "'a'.repeat(1e5).replace(/a/g, 'b')",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_auto (World) world;

      world_init (&world);
      world.stop_at_poll = 5;
      g_autofree char *found = world_describe (&world, texts[i], CF_TEMPLATE_EXPRESSION);
      g_assert_true (g_str_has_prefix (found, "STOPPED"));
    }
}

/* Each is one call on data that is already there, and asks many times whether to stop. */
static void
test_stopping_inside (void)
{
  static const char *const cases[][2] = {
    { "$range(1e5)", "$var.a.sort((a, b) => b - a)" },
    { "$range(1e5)", "$var.a.join()" },
    { "$range(1e5)", "$var.a === $var.b" },
    { "$range(18).reduce(x => [x, x], [1])", "[$var.a].includes($var.b)" },
    { "JSON.stringify($range(1e5))", "JSON.parse($var.a)" },
    { "'a'.repeat(1e6)", "JSON.stringify($var.a)" },
    { "'a'.repeat(1e6)", "$hash('sha256', $var.a)" },
    { "'a'.repeat(1e6)", "$hmac('sha256', 'key', $var.a)" },
    { "'a'.repeat(1e6)", "$base64Encode($var.a)" },
    { "'a'.repeat(1e6)", "$base64Decode($var.a)" },
    { "'a'.repeat(1e6)", "encodeURIComponent($var.a)" },
    { "'%61'.repeat(1e6)", "decodeURIComponent($var.a)" },
    { "'é'.repeat(1e6)", "$var.a.toUpperCase()" },
    { "'é'.repeat(1e6)", "$var.a.normalize()" },
    { "'a'.repeat(1e6)", "$var.a.repeat(200)" },
    { "'é'.repeat(2e6)", "$var.a.slice(1)" },
    { "'é'.repeat(2e6)", "'!' + $var.a" },
    { "'é'.repeat(2e6) + ' '", "$var.a.trim()" },
    { "'é'.repeat(2e6)", "$var.a.split(',')" },
    { "'é'.repeat(1e6)", "$var.a.localeCompare($var.b)" },
    { "'a'.repeat(1e6)", "$var.a.localeCompare($var.b)" },
    { "'a'.repeat(1e6)", "/a+\\d/.test($var.a)" },
    { "'a'.repeat(50) + '!'", "/(a+)+$/.test($var.a)" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CfTemplate) data = cf_template_parse (cases[i][0], CF_TEMPLATE_EXPRESSION, NULL);
      g_auto (World) world;
      CfValue value;

      world_init (&world);
      g_assert_true (world_run (&world, data, &value, NULL));
      cf_object_set (&world.variables, "a", value);
      g_assert_true (world_run (&world, data, &value, NULL));
      cf_object_set (&world.variables, "b", value);
      world.polls = 0;
      world.stop_at_poll = 8;
      g_autofree char *found = world_describe (&world, cases[i][1], CF_TEMPLATE_EXPRESSION);
      if (!g_str_has_prefix (found, "STOPPED"))
        g_error ("%s was not stopped", cases[i][1]);
    }
}

/* Growth is linear if the data moves only when its room doubles. */
static void
check_growth (const char *text, CfValue start)
{
  g_autoptr (CfTemplate) template = cf_template_parse (text, CF_TEMPLATE_TEXT, NULL);
  g_auto (World) world;
  guint moves = 0;

  world_init (&world);
  cf_object_set (&world.variables, "all", start);
  for (guint length = 1; length <= 20000; length++)
    {
      CfValue before = cf_object_get (world.variables, "all");
      CfValue after;

      g_assert_true (world_run (&world, template, &after, NULL));
      g_assert_cmpuint (after.length, ==, length);
      moves += after.data != before.data;
      cf_object_set (&world.variables, "all", after);
    }
  g_assert_cmpuint (moves, <, 30);
  g_assert_cmpuint (world.polls, <, 10);
}

static void
test_growth (void)
{
  check_growth ("{{ $var.all + 'x' }}", CF_LITERAL (""));
  check_growth ("{{ $var.all }}x", CF_LITERAL (""));
  check_growth ("{{ `${$var.all}x` }}", CF_LITERAL (""));
  check_growth ("{{ [...$var.all, { a: $json.missing }] }}", cf_list_new (0));
  check_growth ("{{ $var.all.concat([Number('x') || 0]) }}", cf_list_new (0));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  world_add_cases ("/expr/limits/sizes", CF_TEMPLATE_EXPRESSION, sizes);
  world_add_cases ("/expr/limits/long-data", CF_TEMPLATE_EXPRESSION, long_data);
  g_test_add_func ("/expr/limits/nesting", test_nesting);
  g_test_add_func ("/expr/limits/stopping", test_stopping);
  g_test_add_func ("/expr/limits/stopping-inside", test_stopping_inside);
  g_test_add_func ("/expr/limits/growth", test_growth);
  return g_test_run ();
}
