#include "expr/world.h"

static const Case literals[] = {
  { "[1_000, .5, 5., 1e3, 0x1f, 0b11, 0o17]", "[1000,0.5,5,1000,31,3,15]" },
  { "'a\\n\\x41\\u00e9\\u{1F600}\\ud83d\\ude00\\q'", "\"a\\nAé😀😀q\"" },
  { "'a\\0b'.toUpperCase()", "\"A\\u0000B\"" },
  { "`a${1 + 1}${`b${[1, 2]}`}${null}`", "\"a2b1,2null\"" },
  { "{ a: 1, 'b c': 2, 3: 4, ['d' + 1]: 5, in: 6, }",
    "{\"a\":1,\"b c\":2,\"3\":4,\"d1\":5,\"in\":6}" },
  { "[1].map(id => ({ id, $index }))", "[{\"id\":1,\"$index\":5}]" },
  { "{ ...$json.customer, tier: 'tin', ...null }", "{\"tier\":\"tin\",\"tags\":[\"a\",\"b\"]}" },
  { "[0, ...$json.list, ...'hé']", "[0,3,1,2,\"h\",\"é\"]" },
  { "1 /* one */ + 2 // two", "3" },
  { NULL },
};

static const Case roots[] = {
  { "[$var.total, $mem.total, $var['total'], $var['to' + 'tal'], $output.total]", "[7,7,7,7,7]" },
  { "[$prev, $item, $index, $error, $ctx, $page]", "[3,4,5,6,7,10]" },
  { "$secret.total", "7" },
  { "$now", "\"2025-03-15T09:45:22.000Z\"" },
  { "Object.keys($var)", "[\"api\",\"total\"]" },
  { "$var.unset", "undefined" },
  { "$secret", "SYNTAX: column 1: name the secret*" },
  { "$secret[$json.name]", "SYNTAX: *name the secret*" },
  { "String($secret)", "SYNTAX: *name the secret*" },
  { NULL },
};

static const Case reading[] = {
  { "$json.missing?.a.b.trim()", "undefined" },
  { "$json.none?.[0] ?\? 'else'", "\"else\"" },
  { "$json.n.trim?.().length", "undefined" },
  { "$json.name.trim?.()", "\"Zoë\"" },
  { "($json.missing?.a).b",
    "KEY: ($json.missing?.a) is undefined, so its property “b” cannot be read" },
  { "$json.client.tier", "KEY: $json.client is undefined, so its property “tier” cannot be read" },
  { "$json.none.trim()", "KEY: $json.none is null, so its property “trim” cannot be read" },
  { "$json.n.trim()", "FAILED: $json.n is a number, which has no method “trim”" },
  { "[...$json.none]", "NULL: $json.none is null, but a list is needed" },
  { "['tier' in $json.customer, 'none' in $json, 3 in $json.list]", "[true,true,false]" },
  { "'a' in 'abc'", "FAILED: 'abc' is text, but an object or a list is needed" },
  { "[{}.constructor, {}.__proto__, [].push]", "[null,null,null]" },
  { NULL },
};

static const Case arrows[] = {
  { "Object.entries({ a: 1 }).map(([k, v]) => k + v)", "[\"a1\"]" },
  { "$json.rows.map(({ k: key, w = 9 }, i) => key + w + i)", "[\"x90\",\"y91\",\"x92\"]" },
  { "$json.rows.map(({ k, ...rest }) => rest)", "[{\"v\":2},{\"v\":1},{\"v\":1}]" },
  { "[[1, 2, [3], 4]].map(([, a, [b], ...c]) => [a, b, c])", "[[2,3,[4]]]" },
  { "[1, 2].map(a => [10].map(b => [5].map(a => a + b)[0] + a))", "[[16],[17]]" },
  { "[0, '1', null].filter(Boolean).map(Number)", "[1]" },
  { "[null].map(({ a }) => a)", "KEY: { a } is null, so its property “a” cannot be read" },
  { "[1].map(1)", "FAILED: *map needs a function*" },
  { "[1].concat(x => x)", "FAILED: *argument 1 of concat cannot be a function" },
  { "[1].concat(/a/)", "FAILED: *cannot be a regular expression" },
  { "[1].map(x => x).concat(x)", "SYNTAX: column 24: “x” is not a known name" },
  { NULL },
};

static const Case differences[] = {
  { "[$json.list.sort(), $json.list.reverse(), $json.list]", "[[1,2,3],[2,1,3],[3,1,2]]" },
  { "[[1, [2]] === [1, [2]], { a: 1, b: 2 } == { b: 2, a: 1 }, [1] !== [2]]", "[true,true,true]" },
  { "[[{ a: 1 }].includes({ a: 1 }), [[1], [2]].indexOf([2])]", "[true,1]" },
  { "Object.keys({ b: 1, 2: 1, 1: 1 })", "[\"b\",\"2\",\"1\"]" },
  { "['😀a'.length, '😀a'[1], 'a😀b'.slice(1, 2), '😀a'.indexOf('a')]", "[2,\"a\",\"😀\",1]" },
  { "['😀b'.split(''), '😀'.padStart(3, '😎'), '😀b'.search(/b/)]", "[[\"😀\",\"b\"],\"😎😎😀\",1]" },
  { "1 / 0", "FAILED: 1 / 0 gives Infinity*" },
  { "{ a: [Number('x')] }", "FAILED: * gives NaN*" },
  { "[1].map(x => x / 0)", "FAILED: * gives Infinity*" },
  { "[Number('x') || 0, [NaN].length, 1 / 0 > 1]", "[0,1,true]" },
  { NULL },
};

static const Case exact_numbers[] = {
  { "[$json.big, -$json.big, 9007199254740993]",
    "[9007199254740993,-9007199254740993,9007199254740993]" },
  { ".1234567890123456789012", "0.1234567890123456789012" },
  { "[$json.big === 9007199254740993, $json.big === 9007199254740992]", "[true,false]" },
  { "[$json.big > 9007199254740992, $json.big == '9007199254740993']", "[true,true]" },
  { "['#' + $json.big, typeof $json.big]", "[\"#9007199254740993\",\"number\"]" },
  { "JSON.stringify(JSON.parse('[9007199254740993]'))", "\"[9007199254740993]\"" },
  { "Math.max(1, $json.big)", "9007199254740993" },
  { "Number($json.big) + 2", "9007199254740994" },
  { "$json.big + 1", "FAILED: $json.big + 1: *Number()*" },
  { "Math.floor($json.big)", "FAILED: *Number()*" },
  { "$json.big.toFixed(2)", "FAILED: *Number()*" },
  { NULL },
};

static const Case syntax_errors[] = {
  { "", "SYNTAX: column 1: expected a value, but the text ends" },
  { "'é' + * 2", "SYNTAX: column 7: expected a value, but found “*”" },
  { "1 +\n  )", "SYNTAX: line 2, column 3: *" },
  { "$jsno.a", "SYNTAX: column 1: “$jsno” is not a known root or helper; did you mean “$json”?" },
  { "json.a", "SYNTAX: *did you mean “$json”?" },
  { "$nonsense", "SYNTAX: column 1: “$nonsense” is not a known root or helper" },
  { "Math.flor(1)", "SYNTAX: *did you mean “Math.floor”?" },
  { "'a'.toUppercase()", "SYNTAX: column 5: *did you mean “toUpperCase”?" },
  { "[].push(1)", "SYNTAX: column 4: “push” is not a known method" },
  { "'a'.test('a')", "SYNTAX: column 5: “test” is not a known method" },
  { "new Date()", "SYNTAX: *use $now*" },
  { "Date.now()", "SYNTAX: *use $now*" },
  { "$json.n = 5", "SYNTAX: column 9: *write “===”" },
  { "1 ?\? 2 || 3", "SYNTAX: *add parentheses*" },
  { "-2 ** 2", "SYNTAX: *add parentheses*" },
  { "'open", "SYNTAX: column 1: this text has no closing '" },
  { "`${1", "SYNTAX: *expected “}”*" },
  { "'\\ud83d'", "SYNTAX: column 2: *Unicode*" },
  { "12px", "SYNTAX: *“12px” is not a number*" },
  { "007", "SYNTAX: *“007” is not a number*" },
  { "[1].map(x => { a: x })", "SYNTAX: *put it in parentheses*" },
  { "x => x", "SYNTAX: *" },
  { "$uuid", "SYNTAX: *$uuid is a function*" },
  { "$json.n(1)", "SYNTAX: *“n” is not a known method" },
  { "$json(1)", "SYNTAX: *$json is not a function" },
  { "[/a/]", "SYNTAX: *must be used at once*" },
  { "/(/.test('')", "SYNTAX: column 1: bad regular expression: *" },
  { "/a)(b/.test('')", "SYNTAX: column 1: bad regular expression: *" },
  { "/a/x.test('')", "SYNTAX: *its flags may be*" },
  { NULL },
};

static void
test_references (void)
{
  const char *text = "é {{ $var.a + $output['b c'].d }}{{ [$var[$item], $secret.KEY] }}";
  g_autoptr (CfTemplate) template = cf_template_parse (text, CF_TEMPLATE_TEXT, NULL);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < cf_template_count_references (template); i++)
    {
      const CfReference *use = cf_template_get_reference (template, i);
      g_string_append_printf (found, "%.*s=%d:%s ", (int) (use->end - use->start),
                              text + use->start, use->root, use->name ? use->name : "");
    }
  g_assert_cmpstr (found->str, ==,
                   "$var.a=1:a $output['b c']=2:b c $var=1: $item=4: $secret.KEY=9:KEY ");
}

static void
test_undefined_is_stored_as_null (void)
{
  const char *texts[] = { "[{ a: undefined }]", "[1].map(x => ({ a: x.missing }))" };
  g_auto (World) world;

  world_init (&world);
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (CfTemplate) template = cf_template_parse (texts[i], CF_TEMPLATE_EXPRESSION, NULL);
      g_auto (CfValue) result = CF_UNDEFINED;

      g_assert_true (world_run (&world, template, &result, NULL));
      g_assert_cmpint (cf_object_get (result.items[0], "a").type, ==, CF_VALUE_NULL);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  world_add_cases ("/expr/language/literals", CF_TEMPLATE_EXPRESSION, literals);
  world_add_cases ("/expr/language/roots", CF_TEMPLATE_EXPRESSION, roots);
  world_add_cases ("/expr/language/reading", CF_TEMPLATE_EXPRESSION, reading);
  world_add_cases ("/expr/language/arrows", CF_TEMPLATE_EXPRESSION, arrows);
  world_add_cases ("/expr/language/differences", CF_TEMPLATE_EXPRESSION, differences);
  world_add_cases ("/expr/language/exact-numbers", CF_TEMPLATE_EXPRESSION, exact_numbers);
  world_add_cases ("/expr/language/syntax-errors", CF_TEMPLATE_EXPRESSION, syntax_errors);
  g_test_add_func ("/expr/language/references", test_references);
  g_test_add_func ("/expr/language/undefined-is-stored-as-null", test_undefined_is_stored_as_null);
  return g_test_run ();
}
