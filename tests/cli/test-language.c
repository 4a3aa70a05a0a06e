/* The command line in a pseudo-locale. */
#include "support/program.h"
#include "support/pseudo-locale.h"

/* GLib's own words, and what is typed or is data. */
#define FOREIGN                                                                                    \
  "^Usage:|\\[OPTION…\\]|^(Help|Application) Options:|Show help options|--[a-z-]+|"              \
  "^  catchflow [a-z]+|^  [a-z]+ |\\bcatchflow( [a-z]+)?|\\{\".*"

static char *
assert_speaks (Folder *folder, const char *arguments)
{
  g_autoptr (GSubprocess) child = catchflow_start (folder, arguments);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (child, NULL, NULL, &out, &err, NULL));
  char *text = g_strconcat (out, err, NULL);
  g_test_message ("catchflow %s", arguments);
  g_assert_true (g_regex_match_simple ("\\p{Cyrillic}", text, 0, 0));
  assert_translated (text, FOREIGN);
  return text;
}

/* Each name that the first command lists goes into the second. */
static void
assert_each_speaks (const char *list, const char *pattern, const char *each)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *text = assert_speaks (folder, list);
  g_autoptr (GRegex) name = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  g_assert_true (g_regex_match (name, text, 0, &match));
  do
    {
      g_autofree char *arguments = g_match_info_expand_references (match, each, NULL);
      g_free (assert_speaks (folder, arguments));
    }
  while (g_match_info_next (match, NULL));
}

static void
test_help (void)
{
  assert_each_speaks ("--help", "^  ([a-z]+) ", "\\1 --help");
}

static void
test_nodes (void)
{
  assert_each_speaks ("nodes", "^([A-Za-z]+) \\(", "nodes \\1");
}

static void
test_work (void)
{
  static const char *const commands[] = {
    "run a",
    "run a --trace",
    "run a --fail w",
    "run a --timeout 1ms",
    "run a --var 1",
    "check b",
    "run b",
    "explore a",
    "test a",
    "history",
    "run",
    "1",
  };
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "a",
                       "s Start >t\n"
                       "t TryBlock >w catch>c\n"
                       "w WriteFile path=o content=1 >d\n"
                       "d Delay duration=20ms\n"
                       "c CatchBlock >x\n"
                       "x Throw message=1");
  folder_write_sketch (folder, "b", "s Start >d\nd Delay\nt TryBlock\nl Log message={{1+}}");
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_free (assert_speaks (folder, commands[i]));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (Folder) locale = folder_new ();
  pseudo_locale_use (locale);
  g_test_add_func ("/language/help", test_help);
  g_test_add_func ("/language/nodes", test_nodes);
  g_test_add_func ("/language/work", test_work);
  return g_test_run ();
}
