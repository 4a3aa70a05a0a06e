/* Generated expressions must give what Node.js gives. CF_TEST_SEED chooses another set. */
#include "expr/world.h"

#include <gio/gio.h>

#define EXPRESSION_COUNT 4000
#define DEPTH 4

/* In a rule, # and a letter stand for another rule's text. The choices before § lead no
 * deeper. None reaches a documented difference: lists are not compared or changed in place, no key
 * is a number, and no character takes two UTF-16 units. */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
static const char *const grammar[G_MAXUINT8 + 1] = {
  /* an index */
  ['i'] = "0 ¦ 1 ¦ 2 ¦ 3 ¦ 5 ¦ -1 ¦ -2 ¦ 10 ¦ 1.7 ¦ '2' ¦ null ¦ undefined ¦ NaN",
  /* a digit */
  ['d'] = "0 ¦ 1 ¦ 2 ¦ 3 ¦ 7",
  /* an operator */
  ['+'] = "+ ¦ - ¦ * ¦ / ¦ % ¦ & ¦ | ¦ ^ ¦ << ¦ >> ¦ >>> ¦ < ¦ > ¦ <= ¦ >= ¦ == ¦ != ¦ === ¦ "
          "!== ¦ && ¦ || ¦ ?\?",
  /* a number */
  ['n'] = "#d ¦ 0.1 ¦ 2.5 ¦ 1.005 ¦ 255 ¦ 1250 ¦ 1e21 ¦ 1e-7 ¦ 4294967297 ¦ (-0) ¦ (-3.5) ¦ "
          "NaN ¦ Infinity ¦ $json.n ¦ $json.price § (#a - #a) ¦ (#n + #n) ¦ (#n * #a) ¦ "
          "(#n / #n) ¦ (#n % #n) ¦ (#d ** #d) ¦ (-#a) ¦ (+#a) ¦ (~#a) ¦ (#n >>> #n) ¦ "
          "(#n << #n) ¦ #s.length ¦ #l.length ¦ Number(#a) ¦ parseInt(#a) ¦ parseInt(#s, #i) ¦ "
          "parseInt(#s, 16) ¦ parseFloat(#a) ¦ Math.round(#a) ¦ Math.floor(#n) ¦ "
          "Math.ceil(#n) ¦ Math.trunc(#n) ¦ Math.abs(#a) ¦ Math.sign(#a) ¦ Math.sqrt(#n) ¦ "
          "Math.max(#n, #a) ¦ Math.min(...#l) ¦ #s.indexOf(#s, #i) ¦ #s.lastIndexOf(#s, #i) ¦ "
          "#s.search(#r) ¦ #s.charCodeAt(#i) ¦ #l.indexOf(#p, #i) ¦ #l.lastIndexOf(#p) ¦ "
          "#l.lastIndexOf(#p, #i) ¦ #l.findIndex(#f) ¦ #l.findLastIndex(#f)",
  /* text */
  ['s'] = "'' ¦ 'a' ¦ 'b' ¦ 'abcabc' ¦ 'a,b,,c' ¦ ' 12 ' ¦ '-1.5e2x' ¦ '0x1F' ¦ '.5' ¦ "
          "'Añb é-Ж_' ¦ 'a\\nb\\r\\n' ¦ '\\u00a0a\\t' ¦ 'a\"%/\\\\' ¦ $json.name § (#s + #a) ¦ "
          "(#l + #a) ¦ `<${#a}>${#p}` ¦ String(#a) ¦ (typeof #a) ¦ #s.slice(#i, #i) ¦ "
          "#s.slice(#i) ¦ #s.substring(#i, #i) ¦ #s.substr(#i, #i) ¦ #s.charAt(#i) ¦ "
          "#s.trim() ¦ #s.trimStart() ¦ #s.trimEnd() ¦ #s.toUpperCase() ¦ #s.toLowerCase() ¦ "
          "#s.repeat(#i) ¦ #s.padStart(#i, #p) ¦ #s.padEnd(10, #s) ¦ #s.concat(#a, #a) ¦ "
          "#s.replace(#s, #t) ¦ #s.replaceAll(#s, #t) ¦ #s.replace(#r, #t) ¦ "
          "#s.replace(#r, #t) ¦ #l.join(#p) ¦ #l.join() ¦ #l.toString() ¦ (#n).toFixed(#i) ¦ "
          "(#n).toPrecision(#i) ¦ (#n).toString() ¦ (#n | 0).toString(#i) ¦ "
          "JSON.stringify([#a]) ¦ JSON.stringify(#o, null, #i) ¦ encodeURIComponent(#a) ¦ "
          "encodeURI(#s) ¦ decodeURIComponent(encodeURI(#s))",
  /* a replacement */
  ['t'] = "'-' ¦ '' ¦ '[$&]' ¦ '$1$2' ¦ '$01$10$0' ¦ '$$$' ¦ '$`|$\\'' ¦ '$<x>' ¦ "
          "m => m.length ¦ (m, a, b) => `${a}:${b}`",
  /* a regular expression */
  ['r'] = "/#e/#g ¦ /#e#e/#g ¦ /#e|#e/#g ¦ /(#e)|(#e)#e/#g ¦ /(?<x>#e)#e/#g",
  /* a piece of one */
  ['e'] = "a ¦ b* ¦ B+? ¦ . ¦ .+ ¦ ^ ¦ $ ¦ \\b ¦ \\B ¦ \\d+ ¦ \\D ¦ \\w+ ¦ \\W ¦ \\s* ¦ \\S+ ¦ "
          "[a-c] ¦ [^\\w,] ¦ [\\s\\S] ¦ [^\\S] ¦ [\\d-x] ¦ [.] ¦ [^] ¦ [] ¦ [[:] ¦ \\u00e9 ¦ "
          "ж ¦ \\/ ¦ \\a ¦ ,? ¦ (?=b) ¦ (?<!a) ¦ (?:ab){1,2}",
  /* its flags */
  ['g'] = " ¦  ¦ g ¦ g ¦ i ¦ gi ¦ gm ¦ s",
  /* a boolean */
  ['b'] = "true ¦ false § (!#a) ¦ (#a < #a) ¦ (#a >= #a) ¦ (#s <= #s) ¦ (#a == #p) ¦ "
          "(#p != #p) ¦ (#a === #p) ¦ (#k in #o) ¦ (#i in #l) ¦ Boolean(#a) ¦ "
          "Array.isArray(#a) ¦ isNaN(#a) ¦ isFinite(#a) ¦ Number.isInteger(#a) ¦ "
          "Number.isNaN(#a) ¦ #s.includes(#p, #i) ¦ #s.startsWith(#s, #i) ¦ "
          "#s.endsWith(#s, #i) ¦ #r.test(#a) ¦ #l.includes(#p, #i) ¦ #l.some(#f) ¦ "
          "#l.every(#f) ¦ #o.hasOwnProperty(#k)",
  /* a primitive */
  ['p'] = "null ¦ undefined ¦ #n ¦ #s ¦ #b § #n ¦ #s ¦ #b ¦ #s.at(#i) ¦ #s[#i] ¦ "
          "(#p #+ #p #+ #p) ¦ (#d #+ #d #+ #d #+ #d) ¦ (!#p #+ -#p ? #p : #p #+ #p)",
  /* a key */
  ['k'] = "'a' ¦ 'b' ¦ 'tier' ¦ 'tags'",
  /* a function */
  ['f'] = "x => x ¦ (x, i) => i % 2 ¦ Boolean ¦ String ¦ Number ¦ x => x?.k ¦ "
          "(x = 4, i, all) => [x, all.length] ¦ ([x, y]) => y ¦ ({ v, k = 1 }) => v + k § "
          "x => x > #p ¦ x => x + #a ¦ x => #l.map(y => x + y)",
  /* a list */
  ['l'] = "[] ¦ $json.list ¦ $json.rows ¦ [10, 9, 'a', null, undefined, 1] ¦ "
          "[[1, [2]], ['b']] § [#a] ¦ [#p, #p, #a] ¦ [...#l, #a, ...#s] ¦ #s.split(#p) ¦ "
          "#s.split(#r) ¦ #s.split(#r, #i) ¦ #s.split('', #i) ¦ #l.map(#f) ¦ #l.filter(#f) ¦ "
          "#l.flatMap(#f) ¦ #l.flat(#i) ¦ #l.slice(#i, #i) ¦ #l.concat(#a, #a) ¦ "
          "[...#l].sort() ¦ [...#l].reverse() ¦ "
          "[...#l].sort((x, y) => String(x).length - String(y).length) ¦ "
          "#l.toSpliced(#i, #i, #a) ¦ #l.with(#i, #a) ¦ Object.keys(#o) ¦ Object.keys(#p) ¦ "
          "Object.values(#o) ¦ Object.entries(#o) ¦ Object.entries([#a]) ¦ "
          "Array.from(#s, x => x + x) ¦ [...#s.matchAll(/(#e)#e/g)]",
  /* an object */
  ['o'] = "({}) ¦ $json.customer § ({ a: #a, b: #p }) ¦ ({ ...#o, [#k]: #a, ...#o }) ¦ "
          "Object.fromEntries([[#k, #a], [#k]]) ¦ JSON.parse(JSON.stringify(#o))",
  /* anything */
  ['a'] = "#p ¦ #p ¦ #l ¦ #o § #p ¦ #n ¦ #s ¦ #l ¦ #o ¦ #l[#i] ¦ #l.at(#i) ¦ #o[#k] ¦ "
          "(#a).length ¦ (#a)?.tags?.[0].length ¦ (#a ?\? #a) ¦ (#a && #a || #a) ¦ "
          "(#a ? #a : #a) ¦ #l.find(#f) ¦ #l.findLast(#f) ¦ #l.reduce((x, y) => x + y) ¦ "
          "#l.reduceRight((x, y, i) => x + i + y, #p) ¦ #s.match(#r) ¦ #r.exec(#s) ¦ "
          "#s.match(#r)?.index",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

/* Shows what JSON would hide: undefined, NaN and the sign of zero. */
#define SHOWN(expression)                                                                          \
  "[" expression                                                                                   \
  "].map(v => [typeof v, String(v), String(JSON.stringify(v)), v === 0 && 1 / v < 0])"

static const char script[] =
    "const $json = JSON.parse(process.argv[1]);"
    "for (const line of require('fs').readFileSync(0, 'utf8').trim().split('\\n'))"
    "  try { console.log(JSON.stringify(eval(line))) } catch { console.log('error') }";

static void
generate (GRand *random, char letter, int depth, GString *out)
{
  g_auto (GStrv) halves = g_strsplit (grammar[(guchar) letter], " § ", 2);
  gboolean deeper = halves[1] && depth > 0 && g_rand_int_range (random, 0, 5) > 0;
  g_auto (GStrv) choices = g_strsplit (halves[deeper], " ¦ ", 0);

  for (const char *at = choices[g_rand_int_range (random, 0, (int) g_strv_length (choices))]; *at;
       at++)
    if (*at == '#')
      generate (random, *++at, depth - 1, out);
    else
      g_string_append_c (out, *at);
}

static GStrv
ask_node (const char *lines)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) node =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error,
                        "node", "-e", script, world_json, NULL);
  g_autofree char *answers = NULL;

  g_assert_no_error (error);
  g_subprocess_communicate_utf8 (node, lines, NULL, &answers, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (g_subprocess_get_successful (node));
  return g_strsplit (answers, "\n", 0);
}

static GRand *
make_random (void)
{
  const char *seed = g_getenv ("CF_TEST_SEED");
  return g_rand_new_with_seed (seed ? g_ascii_strtoull (seed, NULL, 10) : 1);
}

static void
test_agreement (void)
{
  g_autoptr (GRand) random = make_random ();
  g_autoptr (GString) lines = g_string_new (NULL);
  g_auto (World) world;
  guint errors = 0;

  for (guint i = 0; i < EXPRESSION_COUNT; i++)
    {
      g_autoptr (GString) expression = g_string_new (NULL);

      generate (random, "nsblap"[i % 6], g_rand_int_range (random, 1, DEPTH + 1), expression);
      g_string_append_printf (lines, SHOWN ("%s") "\n", expression->str);
    }

  g_auto (GStrv) texts = g_strsplit (lines->str, "\n", 0);
  g_auto (GStrv) answers = ask_node (lines->str);
  g_assert_cmpuint (g_strv_length (answers), ==, EXPRESSION_COUNT + 1);

  world_init (&world);
  for (guint i = 0; i < EXPRESSION_COUNT; i++)
    {
      g_autofree char *found = world_describe (&world, texts[i], CF_TEMPLATE_EXPRESSION);
      gboolean failed = g_ascii_isupper (*found);

      errors += failed;
      if (g_str_equal (failed ? "error" : found, answers[i]))
        continue;
      g_test_message ("%s gave %s, not %s", texts[i], found, answers[i]);
      g_test_fail ();
    }
  g_assert_cmpuint (errors, <, EXPRESSION_COUNT / 4);
}

/* As while typing: text that is cut short or has a gap is evaluated, or refused with its place. */
static void
test_damaged (void)
{
  g_autoptr (GRand) random = make_random ();
  g_auto (World) world;

  world_init (&world);
  for (guint i = 0; i < EXPRESSION_COUNT; i++)
    {
      g_autoptr (GString) text = g_string_new ("{ a: \"{{ ");

      generate (random, 'a', 2, text);
      g_string_append (text, " }}\", b: [-1, {{ ");
      generate (random, 'a', 2, text);
      g_string_append (text, " }}] }");
      g_string_erase (text, g_rand_int_range (random, 0, (int) text->len), i % 3 == 0 ? -1 : 1);

      g_autofree char *found = world_describe (&world, text->str, i % (CF_TEMPLATE_SQL + 1));
      if (g_str_has_prefix (found, "SYNTAX") || g_str_has_prefix (found, "MALFORMED"))
        g_assert_nonnull (strstr (found, ": column "));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/expr/javascript/agreement", test_agreement);
  g_test_add_func ("/expr/javascript/damaged", test_damaged);
  return g_test_run ();
}
