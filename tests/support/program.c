#include "support/program.h"

#include "support/match.h"
#include "value/json.h"

GSubprocess *
catchflow_start_in_shell (Folder *folder, const char *script, const char *arguments)
{
  g_autofree char *program =
      g_shell_quote (g_test_get_filename (G_TEST_BUILT, "src/cli/catchflow", NULL));
  g_autofree char *quoted = script != NULL ? g_shell_quote (script) : NULL;
  g_autofree char *line = script != NULL
                              ? g_strjoin (" ", "sh -c", quoted, "sh", program, arguments, NULL)
                              : g_strjoin (" ", program, arguments, NULL);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                                 | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_auto (GStrv) argv = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (g_shell_parse_argv (line, NULL, &argv, NULL));
  g_subprocess_launcher_set_cwd (launcher, folder->path);
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", folder->path, TRUE);
  GSubprocess *child = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, &error);
  g_assert_no_error (error);
  return child;
}

GSubprocess *
catchflow_start (Folder *folder, const char *arguments)
{
  return catchflow_start_in_shell (folder, NULL, arguments);
}

CfValue
catchflow_finish (GSubprocess *child, const char *input)
{
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  CfValue json = CF_UNDEFINED;

  g_assert_true (g_subprocess_communicate_utf8 (child, input, NULL, &out, &err, NULL));
  if (!g_subprocess_get_if_exited (child) || strstr (err, "Sanitizer") != NULL
      || strstr (err, "runtime error") != NULL)
    g_error ("catchflow crashed: %s", err);
  cf_json_parse (out, -1, &json, NULL);
  return CF_OBJECT ({ CF_LITERAL ("exit"), CF_NUMBER (g_subprocess_get_exit_status (child)) },
                    { CF_LITERAL ("out"), cf_string_new (out, -1) },
                    { CF_LITERAL ("err"), cf_string_new (err, -1) },
                    { CF_LITERAL ("json"), cf_value_or_null (json) });
}

CfValue
catchflow (Folder *folder, const char *arguments)
{
  g_autoptr (GSubprocess) child = catchflow_start (folder, arguments);
  return catchflow_finish (child, NULL);
}

void
assert_catchflow (Folder *folder, const char *arguments, const char *wanted)
{
  g_auto (CfValue) ended = catchflow (folder, arguments);
  assert_matches (ended, wanted);
}
