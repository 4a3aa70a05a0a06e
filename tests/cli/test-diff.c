/* catchflow diff. */
#include "support/program.h"

#define NODE(inside) "<node id='a' type='HttpRequest'>" inside "</node>"
#define PARAM(name, text) "<param name='" name "'>" text "</param>"
#define ROW(key, text) "<param name='headers' key='" key "'>" text "</param>"
#define VARIABLE(name, text) "<variable name='" name "'>" text "</variable>"

/* Returns what it printed. */
static char *
diff (const char *before, const char *after, int status)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *a = g_strdup_printf ("<workflow version='1'>%s</workflow>", before);
  g_autofree char *b = g_strdup_printf ("<workflow version='1'>%s</workflow>", after);

  folder_write (folder, "a", a);
  folder_write (folder, "b", b);
  g_auto (CfValue) result = catchflow (folder, "diff a b");
  g_assert_cmpfloat (cf_object_get (result, "exit").number, ==, status);
  return cf_value_dup_text (cf_object_get (result, "out"));
}

static void
test_same (void)
{
  g_autofree char *out =
      diff (VARIABLE ("x", "1") VARIABLE ("y", "2") "<node id='b' type='Start'/>" NODE (
                PARAM ("url", "u") ROW ("A", "1") PARAM ("user", " ")),
            "<!-- hello -->" NODE (ROW ("A", "1") PARAM ("url", "u")) VARIABLE ("y", "2")
                VARIABLE ("x", "1") "<node id='b' type='Start'/>"
                                    "<layout><at node='a' x='1' y='2'/></layout>",
            0);

  g_assert_cmpstr (out, ==, "");
}

static void
test_words (void)
{
  static const char *const cases[][3] = {
    { "", NODE (PARAM ("url", "u")), "a\n  + This node (HTTP request) was added.\n  + URL was" },
    { NODE (""), "", "- This node (HTTP request) was removed." },
    { NODE (PARAM ("url", "u")), NODE (PARAM ("url", "v")), "~ URL changed from “u” to “v”." },
    { NODE (ROW ("A", "1")), NODE (""), "Row “A” of Headers was removed; it was “1”." },
    { NODE (ROW ("A", "1") ROW ("B", "2")), NODE (ROW ("B", "2") ROW ("A", "1")), "another order" },
    { NODE ("<exit name='success' to='b'/>"), NODE ("<exit name='success' to='c'/>"),
      "leads to “c” instead of “b”" },
    { NODE ("<retry/>"), NODE ("<retry attempts='5'/>"), "Retry “attempts” was added: “5”" },
    { VARIABLE ("x", "1") VARIABLE ("y", "{{$var.x}}"),
      VARIABLE ("y", "{{$var.x}}") VARIABLE ("x", "1"), "declared after it" },
    { "<environment name='p'/>", "<environment name='p'>" VARIABLE ("x", "1") "</environment>",
      "Environment “p”\n  + Variable “x” was added" },
    { "<test name='t'><hang node='a'/></test>", "<test name='t'><failure node='a'/></test>",
      "Test “t”\n  ~ An answer of “a” changed" },
    { NODE ("<odd>1</odd>"), NODE ("<odd>2</odd>"), "Unknown element <odd> changed" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *out = diff (cases[i][0], cases[i][1], 1);
      if (!strstr (out, cases[i][2]))
        g_error ("No %s in %s", cases[i][2], out);
    }
}

static void
test_credentials (void)
{
  static const char *const cases[] = {
    NODE (PARAM ("password", "hunter2") PARAM ("body", "I said hunter2")),
    NODE (PARAM ("url", "http://ann:hunter2@a.test") ROW ("X-Api-Key", "hunter3")),
    NODE (PARAM ("json", "{\"token\": \"hunter2\"}") "<odd>hunter3</odd>"),
    VARIABLE ("x", "hunter2") NODE (PARAM ("bearerToken", "{{ $var.x }}")),
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *added = diff ("", cases[i], 1);
      g_autofree char *removed = diff (cases[i], NODE (""), 1);

      g_assert_null (strstr (added, "hunter"));
      g_assert_null (strstr (removed, "hunter"));
    }
}

static void
test_bad_file (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write (folder, "a", "<workflow version='1'/>");
  folder_write (folder, "b", "<work");
  assert_catchflow (folder, "diff a b", "{'exit': 2, 'err': '/b:1/'}");
  assert_catchflow (folder, "diff gone a", "{'exit': 2, 'err': '/gone/'}");
  assert_catchflow (folder, "diff a", "{'exit': 2}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/diff/same", test_same);
  g_test_add_func ("/diff/words", test_words);
  g_test_add_func ("/diff/credentials", test_credentials);
  g_test_add_func ("/diff/bad-file", test_bad_file);
  return g_test_run ();
}
