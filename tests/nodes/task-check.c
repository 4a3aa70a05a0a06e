#include "task-check.h"

#include "support/sketch.h"

#include <sys/resource.h>

CfValue
run_task (Folder *folder, const char *task)
{
  g_autofree char *sketch = g_strconcat ("start Start >task\ntask ", task, NULL);

  return run_sketch (sketch, (RunOptions){ .folder = folder->path });
}

CfValue
run_probe (const char *task, RunOptions options)
{
  g_autofree char *sketch = g_strconcat ("start Start >task\ntask ", task, NULL);
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  CfNode *node = cf_workflow_find (workflow, "task");
  CfNodeType type = *node->type;

  type.perform = type.probe;
  node->type = &type;
  if (options.folder != NULL)
    {
      g_free (workflow->path);
      workflow->path = g_build_filename (options.folder, "case.catchflow", NULL);
    }

  g_autoptr (CfProgram) program =
      cf_program_new (workflow, (CfProgramOptions){ options.variables }, NULL);
  return run_program (program, options);
}

void
assert_gives (Folder *folder, const char *task, const char *result)
{
  g_auto (CfValue) report = run_task (folder, task);
  g_autofree char *wanted = g_strdup_printf ("{'error': null, 'result': %s}", result);

  assert_matches (report, wanted);
}

void
assert_fails (Folder *folder, const char *task, const char *type, const char *pattern)
{
  g_auto (CfValue) report = run_task (folder, task);
  g_autofree char *wanted =
      g_strdup_printf ("{'error': {'type': '%s', 'message': '/%s/'}}", type, pattern);

  assert_matches (report, wanted);
}

void
assert_holds (Folder *folder, const char *name, const char *text)
{
  g_autofree char *found = folder_read (folder, name);

  g_assert_cmpstr (found, ==, text);
}

void
assert_shell (Folder *folder, const char *script)
{
  const char *arguments[] = { "/bin/sh", "-ec", script, NULL };
  int status = 0;

  g_assert_true (g_spawn_sync (folder->path, (char **) arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL,
                               NULL, NULL, &status, NULL));
  if (status != 0)
    g_error ("This failed: %s", script);
}

void
limit_file_size (gsize bytes)
{
  struct rlimit limit;

  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &limit));
  limit.rlim_cur = bytes > 0 ? bytes : limit.rlim_max;
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));
}
