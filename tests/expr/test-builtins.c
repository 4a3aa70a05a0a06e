#include "expr/world.h"

static const Case text[] = {
  { "['b', 'É', 'a', 'B', 'e', 'f'].sort((a, b) => a.localeCompare(b))",
    "[\"a\",\"b\",\"B\",\"e\",\"É\",\"f\"]" },
  { "[['aé', 'aè'], ['éb', 'ec'], ['a', 'a b'], ['a-', 'a1'], ['ab', 'aB'], ['é', 'e\\u0301']]"
    ".map(([a, b]) => [a.localeCompare(b), b.localeCompare(a)]).join(' ')",
    "\"1,-1 -1,1 -1,1 -1,1 -1,1 0,0\"" },
  { "['straße'.toUpperCase(), 'é'.normalize('NFD').length]", "[\"STRASSE\",2]" },
  { "['😀'.charCodeAt(0), String.fromCodePoint(128512, 97)]", "[128512,\"😀a\"]" },
  { "'a'.repeat(-1)", "FAILED: 'a'.repeat(-1): the count must be*" },
  { "'a.b'.match('.')", "FAILED: *needs a regular expression*" },
  { "'a'.replaceAll(/a/, '')", "FAILED: *needs the g flag*" },
  { NULL },
};

static const Case patterns[] = {
  { "'on 2025-03'.match(/(?<y>\\d+)-(?<m>\\d+)/).groups", "{\"y\":\"2025\",\"m\":\"03\"}" },
  { "['é1'.match(/\\d/).index, /x/.exec('a')?.groups]", "[1,null]" },
  { "[...'a1 b2'.matchAll(/(?<l>\\w)\\d/g)].map(m => m.groups.l + m.index)", "[\"a0\",\"b3\"]" },
  { "['a', 'xa'].map(s => s.match(/(?<l>a)/)).map(({ index, groups: { l } }) => l + index)",
    "[\"a0\",\"a1\"]" },
  { "['xa'.match(/a/)].map(m => [m, m.length, m.concat(7), m.concat(7).index, m['index']])",
    "[[[\"a\"],1,[\"a\",7],null,1]]" },
  { "[[1]].map(list => [[...list, undefined, { index: 5 }].length, list.index])", "[[3,null]]" },
  { "'a1'.replace(/(?<l>\\w)(\\d)/, '$2$<l>$$$&$3')", "\"1a$a1$3\"" },
  { "[...'a1b2'.matchAll(/([a-z])(\\d)/g)].map(m => m[2])", "[\"1\",\"2\"]" },
  { "[/^\\d$/.test('٣'), /\\w/.test('é'), /^a$/.test('a\\n'), /a.b/.test('a\\rb')]",
    "[false,false,false,false]" },
  { "'Ask_me, ok'.replace(/[\\W_]/gi, '')", "\"Askmeok\"" },
  { "[/^\\p{L}\\p{Script=Greek}$/u.test('éα'), /[/]\\//.test('//')]", "[true,true]" },
  { "'aab'.replace(/a/gy, '-') + 'baa'.replace(/a/gy, '-')", "\"--bbaa\"" },
  { NULL },
};

static const Case numbers[] = {
  { "[2.5.toFixed(0), 1.005.toFixed(2), 0.125.toFixed(2), (-1e-9).toFixed(1)]",
    "[\"3\",\"1.00\",\"0.13\",\"-0.0\"]" },
  { "[25..toPrecision(1), 0.00001234.toPrecision(2), 255..toString(16)]",
    "[\"3e+1\",\"0.000012\",\"ff\"]" },
  { "[Math.round(-2.5), Math.round(0.49999999999999994), Math.hypot(3, 4)]", "[-2,0,5]" },
  { "[Math.cos(0), Math.log10(1000), Math.atan2(0, -1) === Math.PI]", "[1,3,true]" },
  { "1.5.toFixed(101)", "FAILED: *from 0 to 100" },
  { "1.5.toString(2)", "FAILED: *whole number*" },
  { NULL },
};

static const Case data[] = {
  { "Object.groupBy($json.rows.map(r => r.v), v => v > 1)", "{\"true\":[2],\"false\":[1,1]}" },
  { "$json.rows.sort((a, b) => a.v - b.v).map(r => r.k)", "[\"y\",\"x\",\"x\"]" },
  { "Array.from({ length: 2 }, (_, i) => i * 2)", "[0,2]" },
  { "[$range(3), $range(0), $range('2')]", "[[0,1,2],[],[0,1]]" },
  { "$range(-1)", "FAILED: *whole number*" },
  { "$range(1, 5)", "FAILED: *takes one number*" },
  { "$range($json.missing)", "NULL: $range($json.missing): argument 1 of $range is undefined*" },
  { "Object.keys(null)", "NULL: *" },
  { "Object.fromEntries([1])", "FAILED: *item 0 is a number*" },
  { "[1, 2].reduce((all, n) => ({ ...all, n, was: all }), { n: 0 })",
    "{\"n\":2,\"was\":{\"n\":1,\"was\":{\"n\":0}}}" },
  { "[{ n: 0 }].map(start => [[1, 2].reduce((all, n) => ({ ...all, n }), start), start])",
    "[[{\"n\":2},{\"n\":0}]]" },
  { "[1, 2].reduce((all, n) => ({ ...all, n: [5].reduce((own) => ({ ...own, n }), all).n + all.n "
    "}), "
    "{ n: 10 })",
    "{\"n\":13}" },
  { "[1, 2].reduce((all, n) => ({ ...all, n }).n > 1 ? { ...all, n: all.n + n } : all, { n: 10 })",
    "{\"n\":12}" },
  { "[].reduce((a, b) => a)", "FAILED: *needs a starting value" },
  { "JSON.parse('{\"a\": ')", "FAILED: *the text is not JSON*" },
  { "decodeURIComponent('%ff')", "FAILED: *not UTF-8*" },
  { "decodeURIComponent('%f')", "FAILED: *two hex digits" },
  { NULL },
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  world_add_cases ("/expr/builtins/text", CF_TEMPLATE_EXPRESSION, text);
  world_add_cases ("/expr/builtins/patterns", CF_TEMPLATE_EXPRESSION, patterns);
  world_add_cases ("/expr/builtins/numbers", CF_TEMPLATE_EXPRESSION, numbers);
  world_add_cases ("/expr/builtins/data", CF_TEMPLATE_EXPRESSION, data);
  return g_test_run ();
}
