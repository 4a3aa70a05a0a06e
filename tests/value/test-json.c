#include "json-text.h"

#include <math.h>
#include <string.h>

static void
test_reading (void)
{
  static const char *const cases[][2] = {
    { " {\r\n\t\"b\": [1, true, null], \"a\": {}, \"\": [] } ",
      "{\"b\":[1,true,null],\"a\":{},\"\":[]}" },
    { "\xef\xbb\xbf[1]", "[1]" },
    { "12", "12" },
    { "{\"a\":1,\"b\":2,\"a\":[3]}", "{\"a\":[3],\"b\":2}" },
    { "{\"a\\u0000b\":\"\\u0000\\u001f\"}", "{\"a\\u0000b\":\"\\u0000\\u001f\"}" },
    { "\"\\\"\\\\\\/\\b\\f\\n\\r\\t\"", "\"\\\"\\\\/\\b\\f\\n\\r\\t\"" },
    { "\"\\u00e9\\ud83d\\uDE00é\"", "\"é😀é\"" },
    { "\"\\ud83dx\\ude00\\ud83d\\u0041\\ud83d\\ud83d\\ude00\\ud83d\"", "\"�x��A�😀�\"" },
    { "\"\\\\ud83d\"", "\"\\\\ud83d\"" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (CfValue) value = parse (cases[i][0]);
      assert_prints (value, cases[i][1]);
    }
}

static void
assert_refused (const char *text, gssize length, const char *pattern)
{
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) value = CF_UNDEFINED;

  g_assert_false (cf_json_parse (text, length, &value, &error));
  g_assert_error (error, CF_JSON_ERROR, 0);
  if (!g_pattern_match_simple (pattern, error->message))
    g_error ("“%s” gave “%s”", text, error->message);
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "", "line 1: *empty" },
    { " \n", "line 1: *empty" },
    { "{\"a\": [\"x\",\n2\n", "line 2: *cut off" },
    { "[\n\"open", "line 2: *cut off" },
    { "{} \"open", "line 1: *cut off" },
    { "[1,\n2,\n]", "line 3: *a value is missing*" },
    { "[\"a\nb\"]", "line 1: *no closing quote*" },
    { "{\n'a': 1}", "line 2: *double quotes*" },
    { "{}\n{}", "line 2: *more text follows*" },
    { "[010]", "line 1: *" },
    { "{\"a\": 1,}", "line 1: a key in double quotes*" },
    { "{\"a\" 1}", "line 1: a colon*" },
    { "{\"a\": 1 \"b\": 2}", "line 1: a comma*" },
    { "[1 2]", "line 1: a comma*" },
    { "\"C:\\data\"", "line 1: a backslash*" },
    { "[NaN]", "line 1: *" },
    { "[1.]", "line 1: *lacks a digit" },
    { "[/* note */ 1]", "line 1: *comments" },
    { "\"\\ud8", "line 1: *" },
    { "\"\\", "line 1: *" },
    { "[\n\"caf\xe9\"]", "line 2: *UTF-8*" },
    { "\"\xed\xa0\x80\"", "line 1: *UTF-8*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], -1, cases[i][1]);
  assert_refused ("1\0 2", 4, "line 1: *");
}

static void
test_every_cut_is_refused (void)
{
  const char *whole = "{\"a\":[1.5e3,true,null,\"\\ud83d\\ude00é\"],\"b\":{\"c\":false}}";

  for (gsize length = 1; length < strlen (whole); length++)
    {
      g_autofree char *cut = g_memdup2 (whole, length);
      assert_refused (cut, (gssize) length, "line 1: *");
    }
}

static char *
nest (gsize depth)
{
  char *text = g_strnfill (depth * 2, ']');

  return memset (text, '[', depth);
}

static void
test_nesting_limit (void)
{
  g_autofree char *deepest = nest (CF_JSON_MAX_NESTING);
  g_autofree char *too_deep = nest (CF_JSON_MAX_NESTING + 1);
  g_auto (CfValue) value = parse (deepest);

  assert_prints (value, deepest);
  assert_refused (too_deep, -1, "line 1: *nested more than 1000 deep");
}

static void
test_keys_are_shared (void)
{
  g_auto (CfValue) rows = parse ("[{\"name\":1},{\"name\":2}]");

  g_assert_true (rows.items[0].members[0].key.data == rows.items[1].members[0].key.data);
}

static void
test_cancelling (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) value = CF_UNDEFINED;

  for (int i = 0; i < 5000; i++)
    g_string_append (text, "\"item\",");
  g_string_append (text, "0]");
  g_cancellable_cancel (cancellable);
  g_assert_false (cf_json_parse_cancellable (text->str, text->len, cancellable, &value, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_printing (void)
{
  g_auto (CfValue) value = parse ("{\"a\":[1,{}],\"b\":[]}");
  g_auto (CfValue) odd =
      CF_OBJECT ({ CF_LITERAL ("u"), CF_UNDEFINED }, { CF_LITERAL ("n"), CF_NUMBER (NAN) });
  g_autofree char *indented = cf_json_print (value, 2);

  g_assert_cmpstr (indented, ==, "{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": []\n}");
  assert_prints (odd, "{\"u\":null,\"n\":null}");
}

/* It is refused before its end is reached, which is why that need not be there. */
static void
test_too_heavy (void)
{
  g_autoptr (GString) text = g_string_new ("[");

  g_string_append (text, "[],");
  for (int i = 0; i < 25; i++)
    g_string_append_len (text, text->str + 1, (gssize) text->len - 1);
  g_string_append_len (text, text->str + 1, 3000 * strlen ("[],"));
  assert_refused (text->str, -1, "line 1: *larger than the limit of 2 GiB");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/reading", test_reading);
  g_test_add_func ("/json/faults", test_faults);
  g_test_add_func ("/json/every-cut-is-refused", test_every_cut_is_refused);
  g_test_add_func ("/json/nesting-limit", test_nesting_limit);
  g_test_add_func ("/json/keys-are-shared", test_keys_are_shared);
  g_test_add_func ("/json/cancelling", test_cancelling);
  g_test_add_func ("/json/printing", test_printing);
  g_test_add_func ("/json/too-heavy", test_too_heavy);
  return g_test_run ();
}
