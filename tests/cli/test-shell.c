/* The manual page and bash's completion, which are both made from --help. */
#include <glib.h>

static char *
complete (const char *words)
{
  const char *script =
      "source \"$0\"; COMP_WORDS=(\"$1\" $2); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
      "_catchflow \"$1\" \"${COMP_WORDS[-1]}\"; echo -n \"${COMPREPLY[*]}\"";
  const char *argv[] = {
    "bash",
    "-c",
    script,
    g_test_get_filename (G_TEST_DIST, "data/shell/catchflow.bash", NULL),
    g_test_get_filename (G_TEST_BUILT, "src/cli/catchflow", NULL),
    words,
    NULL,
  };
  char *offered = NULL;

  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &offered, NULL, NULL, NULL));
  return offered;
}

static void
test_completion (void)
{
  static const char *const cases[][2] = {
    { "r", "run resume" },
    { "--v", "--version" },
    { "run --t", "--timeout --trace" },
    { "fmt -", "--help" },
    { "test a --ju", "--junit" },
    { "run a", "" }, /* which leaves files to the shell */
    { "export a --to p", "png pdf" },
    { "export --to = sv", "svg" },
    { "export --to svg p", "" },
    { "unknown -", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *offered = complete (cases[i][0]);
      g_assert_cmpstr (offered, ==, cases[i][1]);
    }
}

static void
test_manual (void)
{
  const char *path = g_test_get_filename (G_TEST_BUILT, "data/shell/catchflow.1", NULL);
  g_autofree char *page = NULL;

  g_assert_true (g_file_get_contents (path, &page, NULL, NULL));
  g_assert_nonnull (strstr (page, ".SH COMMANDS\n.SS catchflow run [OPTION...] FILE\n"
                                  "\\&Run a workflow.\n.TP\n.B \\-\\-input=FILE\n\\&Read $json"));
  g_assert_nonnull (strstr (page, ".SS catchflow nodes "));
  g_assert_nonnull (strstr (page, ".TP\n.B \\-\\-to svg\n\\&The diagram "));
  g_assert_nonnull (strstr (page, ".SH EXIT STATUS\n"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shell/completion", test_completion);
  g_test_add_func ("/shell/manual", test_manual);
  return g_test_run ();
}
