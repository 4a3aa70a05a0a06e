#include "cli/load.h"

#include "cli/command.h"
#include "debug/history/censor.h"
#include "debug/history/history.h"
#include "debug/history/run-file.h"
#include "model/file/file.h"
#include "model/secret-names.h"
#include "nodes/registry.h"
#include "value/json.h"

#include <errno.h>

#define LARGEST_INPUT (1024 * 1024 * 1024)

gboolean
cf_print_errors (const CfWorkflow *workflow)
{
  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  g_autoptr (GPtrArray) problems = cf_workflow_check (workflow, structure);
  guint count = cf_problems_count (problems, CF_SEVERITY_ERROR);

  for (guint i = 0; i < count; i++)
    cf_print_problem (stderr, workflow->path, problems->pdata[i]);
  return count > 0;
}

CfProgram *
cf_load_checked (const char *file, CfProgramOptions options, CfWorkflow **workflow)
{
  g_autoptr (GError) error = NULL;

  *workflow = cf_workflow_load (file, cf_nodes_get_registry (), &error);
  CfProgram *program = *workflow != NULL ? cf_program_new (*workflow, options, &error) : NULL;
  if (*workflow != NULL && g_error_matches (error, CF_PROGRAM_ERROR, CF_PROGRAM_ERROR_INVALID))
    cf_print_errors (*workflow);
  else if (error != NULL)
    cf_complain ("%s", error->message);
  return program;
}

CfProgram *
cf_load_program (const char *file, CfProgramOptions options, CfSecrets *secrets,
                 CfWorkflow **workflow)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CfProgram) program = cf_load_checked (file, options, workflow);
  if (program == NULL)
    return NULL;

  g_auto (GStrv) names = cf_workflow_list_secrets (*workflow, options.environment);
  if (names[0] == NULL
      || cf_secrets_fetch (secrets, options.environment, (const char *const *) names, FALSE,
                           &error))
    return g_steal_pointer (&program);
  cf_complain ("%s: %s", file, error->message);
  return NULL;
}

/* Returns 0 or an errno. */
static int
read_all (const char *file, GString *text)
{
  FILE *stream = g_str_equal (file, "-") ? stdin : fopen (file, "rbe");
  char chunk[65536];
  if (stream == NULL)
    return errno;

  while (!feof (stream) && !ferror (stream) && text->len <= LARGEST_INPUT)
    g_string_append_len (text, chunk, (gssize) fread (chunk, 1, sizeof chunk, stream));

  int fault = ferror (stream) ? errno : 0;
  if (stream != stdin)
    (void) fclose (stream);
  return text->len > LARGEST_INPUT ? EFBIG : fault;
}

gboolean
cf_load_input (const char *file, CfValue *input)
{
  if (file == NULL)
    return TRUE;

  const char *name = g_str_equal (file, "-") ? _ ("standard input") : file;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  int fault = read_all (file, text);

  if (fault == 0 && cf_json_parse (text->str, (gssize) text->len, input, &error))
    return TRUE;
  cf_complain ("%s: %s", name, fault != 0 ? g_strerror (fault) : error->message);
  return FALSE;
}

CfSession *
cf_load_past_run (const char *name, CfSessionOptions options, GError **error)
{
  gboolean is_file = g_file_test (name, G_FILE_TEST_EXISTS);
  CfRecording *recording =
      (is_file ? cf_run_file_load : cf_history_load) (name, cf_nodes_get_registry (), error);
  CfSession *session = recording != NULL ? cf_session_open (recording, options, error) : NULL;

  if (session != NULL)
    cf_censor_learn (recording, CF_UNDEFINED, cf_run_get_redactor (cf_session_get_run (session)));
  return session;
}
