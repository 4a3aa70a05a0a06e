/* Reads the files that a command is given. On failure each has said why on standard error. */
#pragma once

#include "debug/session.h"
#include "engine/host/secrets.h"
#include "engine/program.h"

gboolean cf_print_errors (const CfWorkflow *workflow); /* returns whether it has any */
/* `workflow` is the caller's to free, even after a failure. */
CfProgram *cf_load_checked (const char *file, CfProgramOptions options, CfWorkflow **workflow);
/* Also fetches every secret that a run of it needs. */
CfProgram *cf_load_program (const char *file, CfProgramOptions options, CfSecrets *secrets,
                            CfWorkflow **workflow);
/* JSON from a file, or from standard input for "-". With no file, the input stays undefined. */
gboolean cf_load_input (const char *file, CfValue *input);

/* Replays a run file, or else the run with that id in the history, and teaches its redactor the
 * credentials in it. This one only sets `error`. */
CfSession *cf_load_past_run (const char *name, CfSessionOptions options, GError **error);
