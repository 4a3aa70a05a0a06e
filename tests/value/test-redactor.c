#include "json-text.h"
#include "value/redact/redactor.h"

#include <string.h>

static CfRedactor *
redactor_of (const char *json)
{
  CfRedactor *redactor = cf_redactor_new ();
  g_auto (CfValue) secrets = parse (json);

  cf_redactor_add (redactor, secrets);
  return redactor;
}

static void
assert_hides (CfRedactor *redactor, const char *text, const char *wanted)
{
  g_autofree char *hidden = cf_redactor_hide_text (redactor, text);

  g_assert_cmpstr (hidden, ==, wanted);
}

static void
test_no_secrets (void)
{
  g_autoptr (CfRedactor) redactor = redactor_of ("[\"\", null, true, {}]");
  g_auto (CfValue) value = parse ("[\"true\"]");
  g_auto (CfValue) hidden = cf_redactor_hide (redactor, value);

  g_assert_true (hidden.data == value.data);
  assert_hides (redactor, "true", "true");
  assert_hides (redactor, NULL, NULL);
}

static void
test_spellings (void)
{
  g_autoptr (CfRedactor) redactor = redactor_of ("\"p/a s+\\\"é&😀\"");
  const char *spellings[] = {
    "p/a s+\"é&😀",
    "p%2Fa%20s%2B%22%C3%A9%26%F0%9F%98%80",
    "p%2fa+s%2b%22%c3%a9%26%f0%9f%98%80",
    "p/a%20s+\"%c3%a9&%f0%9f%98%80",
    "p%252Fa%2520s%252B%2522é%2526😀",
    "p/a s+\\\"é&😀",
    "p\\/a s+\\u0022\\u00E9\\u0026\\ud83d\\ude00",
    "p/a s+\\\\\\\\\\\\\\\"é&😀",
    "p/a s+&quot;é&amp;😀",
    "&#112;&#x2F;a s+&#34;&#233;&amp;&#x1f600;",
    "p/a%20s%2B%5C%22é%26😀",
    "cC9hIHMrIsOpJvCfmIA=",
    "cC9hIHMrIsOpJvCfmIA%3D",
    "cC9hIHMrIsOpJvCfmIA",
    "cC9hIHMrIs\r\nOpJvCfmIA=",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autofree char *text = g_strconcat ("5% %41\\n&lt;\n(", spellings[i], ")\n%42&#;&\\", NULL);
      assert_hides (redactor, text, "5% %41\\n&lt;\n([redacted])\n%42&#;&\\");
    }
}

static void
test_inside_base64 (void)
{
  g_autoptr (CfRedactor) redactor = redactor_of ("\"???~~~>>>secret\"");

  for (int i = 0; i < 18; i++)
    {
      g_autofree char *data =
          g_strdup_printf ("%.*s???~~~>>>secret%.*s", i % 3, "ab", i / 3 % 3, "yz");
      g_autofree char *encoded = g_base64_encode ((guchar *) data, strlen (data));

      if (i >= 9)
        g_strdelimit (g_strdelimit (encoded, "+", '-'), "/", '_');
      g_autofree char *hidden = cf_redactor_hide_text (redactor, encoded);
      g_assert_true (g_regex_match_simple ("^.{0,3}\\[redacted\\].{0,6}$", hidden, 0, 0));
    }
}

static void
test_odd_secrets (void)
{
  g_autoptr (CfRedactor) redactor = redactor_of ("[\"a%41 b\", \"token\\n\", \"Q7\", \"%a9\"]");

  assert_hides (redactor, "a%41%20b a%2541%20b", "[redacted] [redacted]");
  assert_hides (redactor, "Bearer token.", "Bearer [redacted].");
  assert_hides (redactor, "Q7 UTc= UT café", "[redacted] [redacted] UT café");
}

static void
test_overlaps (void)
{
  g_autoptr (CfRedactor) redactor =
      redactor_of ("[\"abcdef\", \"abc\", \"efgh\", \"cd\", \"xyxy\"]");

  assert_hides (redactor, "1abcdefgh2", "1[redacted]2");
  assert_hides (redactor, "abcde", "[redacted]e");
  assert_hides (redactor, "xyxyxy ab", "[redacted] ab");
  assert_hides (redactor, "abcabc", "[redacted][redacted]");
}

static void
test_values (void)
{
  g_autoptr (CfRedactor) redactor = redactor_of ("{\"name\": [\"one\", \"two\"], \"pin\": 4711}");
  const char *json = "{\"one\":[4711,147110,47,true],\"two\":{\"name\":\"\\u0000one\"},\"e\":[]}";
  g_auto (CfValue) value = parse (json);
  g_auto (CfValue) hidden = cf_redactor_hide (redactor, value);

  assert_prints (hidden, "{\"[redacted]\":[\"[redacted]\",\"1[redacted]0\",47,true],"
                         "\"[redacted] 2\":{\"name\":\"\\u0000[redacted]\"},\"e\":[]}");
  assert_prints (value, json);
}

static void
test_deep_value (void)
{
  g_autoptr (CfRedactor) redactor = cf_redactor_new ();
  g_auto (CfValue) value = CF_LITERAL ("hunter2");

  for (int i = 0; i < 100000; i++)
    value = CF_OBJECT ({ CF_LITERAL ("k"), value });
  cf_redactor_add (redactor, value);

  g_auto (CfValue) hidden = cf_redactor_hide (redactor, value);
  CfValue inner = hidden;
  while (inner.type == CF_VALUE_OBJECT)
    inner = cf_object_get (inner, "k");
  g_assert_true (cf_string_is (inner, "[redacted]"));
}

static void
test_many_secrets (void)
{
  g_autoptr (CfRedactor) redactor = cf_redactor_new ();

  for (int i = 0; i < 20000; i++)
    {
      g_auto (CfValue) secret = cf_string_printf ("token-%d.", i);
      g_autofree char *text = g_strdup_printf ("token-%d. token-%d. token-x.", i, i / 2);

      cf_redactor_add (redactor, secret);
      assert_hides (redactor, text, "[redacted] [redacted] token-x.");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/redactor/no-secrets", test_no_secrets);
  g_test_add_func ("/redactor/spellings", test_spellings);
  g_test_add_func ("/redactor/inside-base64", test_inside_base64);
  g_test_add_func ("/redactor/odd-secrets", test_odd_secrets);
  g_test_add_func ("/redactor/overlaps", test_overlaps);
  g_test_add_func ("/redactor/values", test_values);
  g_test_add_func ("/redactor/deep-value", test_deep_value);
  g_test_add_func ("/redactor/many-secrets", test_many_secrets);
  return g_test_run ();
}
