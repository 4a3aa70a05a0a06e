#include "cli/command.h"

#include "cli/console.h"
#include "export/relay/server.h"
#include "model/file/file.h"
#include "nodes/registry.h"

#include <signal.h>

static char *environment;

static int
run (char **arguments)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = g_canonicalize_filename (arguments[0], NULL);
  g_autoptr (CfWorkflow) workflow = cf_workflow_load (path, cf_nodes_get_registry (), &error);
  if (workflow == NULL)
    return cf_complain ("%s", error->message);

  /* The worker gets these signals too, and needs its host until it has shut down. */
  (void) signal (SIGINT, SIG_IGN);
  (void) signal (SIGTERM, SIG_IGN);

  g_autoptr (CfHost) host = cf_host_new (cf_console_get_listener (FALSE, NULL));
  cf_relay_serve (workflow, environment, host, stdin, stdout);
  return CF_EXIT_SUCCEEDED;
}

static const GOptionEntry options[] = {
  { "env", 0, 0, G_OPTION_ARG_FILENAME, &environment,
    N_ ("Use this environment’s variables and secrets"), N_ ("NAME") },
  G_OPTION_ENTRY_NULL,
};

const CfCommand cf_host_command = {
  "host",  N_ ("FILE"), N_ ("Serve an exported Temporal worker, which starts this itself"), 1, 1,
  options, run
};
