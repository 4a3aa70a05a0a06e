/* Runs a program to its end, with no shell and no terminal. It blocks, so call it on a thread.
 * SIGPIPE must be ignored, as cf_prepare_process() sees to. */
#pragma once

#include <gio/gio.h>

#define CF_PROCESS_MAX_OUTPUT_MEGABYTES 64

typedef struct
{
  GStrv arguments; /* the first is the program: a full path, or a name to find on the PATH */
  GStrv environment;
  char *folder;
  GString *input;

  GString *output;
  GString *errors;
  gboolean has_started;
  int status; /* as waitpid() gives it */
} CfProcess;

/* Fails if it cannot start, is cancelled or prints too much. All that it started has then ended. */
gboolean cf_process_run (CfProcess *self, GCancellable *cancellable, GError **error);
