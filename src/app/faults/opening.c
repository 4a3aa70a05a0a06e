/* Open in the Debugger, for a test or an explored failure. */
#include "app/errand.h"
#include "app/window/private.h"
#include "model/file/file.h"

typedef struct
{
  char *origin;
  CfRunner *runner;

  /* Either of these two, */
  CfExploration *exploration;
  const CfExplored *result;
  /* or a test of the workflow as it was. */
  char *xml;
  char *path;
  CfRegistry registry;
  guint index;
} Opening;

static CfRecording *
record (const Opening *self, GError **error)
{
  if (self->exploration)
    return cf_exploration_record (self->exploration, self->result, error);

  g_autoptr (CfWorkflow) workflow =
      cf_workflow_parse (self->xml, -1, self->path, self->registry, error);
  return workflow ? cf_test_record (workflow->tests->pdata[self->index], workflow, error) : NULL;
}

static gboolean
simulate (gpointer data, GError **error)
{
  Opening *self = data;
  CfRecording *recording = record (self, error);

  self->runner = recording ? cf_runner_open (recording, (CfRunnerOptions){ NULL }, error) : NULL;
  return self->runner != NULL;
}

static void
show (gpointer window, gpointer data, const GError *error)
{
  Opening *self = data;

  if (self->runner)
    cf_window_show_runner (window, self->runner, self->origin);
  else
    cf_window_alert (window, _ ("Could Not Open the Run"), error->message);
}

static void
free_opening (gpointer data)
{
  Opening *self = data;

  g_clear_object (&self->runner);
  g_clear_pointer (&self->exploration, cf_exploration_unref);
  g_free (self->origin);
  g_free (self->xml);
  g_free (self->path);
  g_free (self);
}

static void
begin (CfWindow *window, Opening opening)
{
  static const CfErrandType type = { simulate, show, free_opening };

  cf_errand_start (&type, window, g_memdup2 (&opening, sizeof opening));
}

void
cf_faults_open_test (CfWindow *window, guint index)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (window->editor);
  const CfTest *test = workflow->tests->pdata[index];
  g_autofree char *name = cf_text_clip (test->name, CF_LINE_LENGTH);

  begin (window, (Opening){ g_strdup_printf (_ ("Simulated run of the test “%s”"), name),
                            .xml = cf_workflow_print (workflow), .path = g_strdup (workflow->path),
                            .registry = workflow->registry, .index = index });
}

void
cf_faults_open_failure (CfWindow *window, const CfExplored *result)
{
  g_autofree char *name = cf_faults_dup_name (window, result->node);

  begin (window, (Opening){ g_strdup_printf (_ ("Simulated run in which “%s” fails"), name),
                            .exploration = cf_exploration_ref (window->faults.exploration),
                            .result = result });
}
