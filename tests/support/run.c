#include "support/run.h"

#include "engine/host/host.h"
#include "engine/host/startup.h"
#include "engine/report.h"
#include "support/sketch.h"

#define CANCEL_DELAY (100 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  CfHost *host;
  const CfOp *cancel_at;
  GThread *canceller;
  CfValue log;
} Watch;

static void
keep_log (const char *level, const char *node, const char *message, guint64 moment, gpointer data)
{
  cf_list_append (&((Watch *) data)->log, cf_string_new (message, -1));
}

static gpointer
cancel_soon (gpointer host)
{
  g_usleep (CANCEL_DELAY);
  cf_host_cancel (host);
  return NULL;
}

/* Watches the tasks and timers that start, as a task that holds the thread reports no progress. */
static Watch *watching;
static CfRun *watched;
static CfWorld real;

static void
notice (void)
{
  if (watched != NULL && watching->cancel_at != NULL && watching->canceller == NULL
      && cf_run_get_tally (watched, watching->cancel_at)->visits > 0)
    watching->canceller = g_thread_new ("cancel", cancel_soon, watching->host);
}

static void
start_task (CfWorld *world, CfTicket ticket, const CfRequest *request)
{
  notice ();
  real.start_task (world, ticket, request);
}

static void
show_progress (CfRun *run, gpointer data)
{
  notice ();
}

static CfValue
join (CfValue list)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < list.length; i++)
    {
      CfValue item = list.items[i];
      g_string_append (text, i > 0 ? " " : "");
      if (item.type == CF_VALUE_OBJECT)
        {
          cf_value_append_text (cf_object_get (item, "node"), text);
          g_string_append_c (text, ':');
          item = cf_object_get (item, "executionPath");
        }
      cf_value_append_text (item, text);
    }
  return cf_string_new (text->str, -1);
}

CfProgram *
compile_sketch (const char *sketch, RunOptions options)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  g_autoptr (GError) error = NULL;

  if (options.folder != NULL)
    {
      g_free (workflow->path);
      workflow->path = g_build_filename (options.folder, "case.catchflow", NULL);
    }
  CfProgram *program = cf_program_new (workflow, (CfProgramOptions){ options.variables }, &error);
  g_assert_no_error (error);
  return program;
}

CfValue
report_briefly (const CfRun *run)
{
  return abridge_report (cf_run_report (run));
}

CfValue
abridge_report (CfValue report)
{
  cf_object_set (&report, "path", join (cf_object_get (report, "path")));
  cf_object_set (&report, "tries", join (cf_object_get (report, "tries")));
  return report;
}

CfValue
run_program (CfProgram *program, RunOptions options)
{
  Watch watch = { .log = cf_list_new (0) };
  g_auto (CfValue) input = parse_json (options.input);
  g_autoptr (CfHost) host = cf_host_new ((CfHostListener){ keep_log, show_progress, &watch });
  CfWorld *world = cf_host_get_world (host);
  g_autoptr (GError) error = NULL;
  g_autoptr (CfRun) run =
      cf_run_new (program, (CfRunOptions){ input, .trace = TRUE }, world, &error);

  g_assert_no_error (error);
  cf_prepare_process ();
  watch.host = host;
  watch.cancel_at = options.cancel_at != NULL ? cf_program_find (program, options.cancel_at) : NULL;
  g_assert_true (options.cancel_at == NULL || watch.cancel_at != NULL);
  watching = &watch;
  watched = run;
  real = *world;
  world->start_task = start_task;
  cf_host_drive (host, run);
  watching = NULL;
  watched = NULL;
  g_clear_pointer (&watch.canceller, g_thread_join);

  CfValue report = report_briefly (run);
  cf_object_set (&report, "log", watch.log);
  return report;
}

CfValue
run_sketch (const char *sketch, RunOptions options)
{
  g_autoptr (CfProgram) program = compile_sketch (sketch, options);
  return run_program (program, options);
}
