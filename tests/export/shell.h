/* Other programs, which read back what an export wrote. */
#pragma once

#include "support/program.h"
#include "support/run.h"

/* {exit, out, err} of a script that sh runs in the folder. */
static inline CfValue
shell_run (Folder *folder, const char *script)
{
  g_autoptr (GSubprocess) child = catchflow_start_in_shell (folder, script, "");
  return catchflow_finish (child, NULL);
}

static inline void
assert_shell (Folder *folder, const char *script, const char *wanted)
{
  g_auto (CfValue) ended = shell_run (folder, script);
  assert_matches (ended, wanted);
}
