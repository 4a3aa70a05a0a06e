#include "cli/console.h"

#include "cli/command.h"
#include "debug/history/run-file.h"
#include "debug/views/picture.h"
#include "engine/report.h"
#include "value/json.h"

#include <signal.h>
#include <unistd.h>

#define LONGEST_RESULT 2000
#define LONGEST_NAME 40

static CfHost *driving;
static gboolean progress_is_shown;

static void
erase_progress (void)
{
  if (progress_is_shown)
    (void) fputs ("\r\033[K", stderr);
  progress_is_shown = FALSE;
}

static void
show_progress (CfRun *run, gpointer data)
{
  g_autoptr (GPtrArray) busy = cf_run_list_busy (run);
  if (busy->len == 0)
    return;

  g_autofree char *name = cf_value_dup_text (((const CfOp *) busy->pdata[0])->name);
  g_autofree char *start = g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), LONGEST_NAME));
  erase_progress ();
  cf_print (stderr, _ ("Step %lu: %s"), (gulong) cf_run_count_steps (run),
            g_strdelimit (start, "\n", ' '));
  progress_is_shown = TRUE;
}

static void
show_log (const char *level, const char *node, const char *message, guint64 moment, gpointer data)
{
  erase_progress ();
  cf_print (stderr, "[%s] %s: %s\n", level, node, message);
}

CfHostListener
cf_console_get_listener (gboolean with_progress, CfMarks *marks)
{
  return (CfHostListener){ show_log, with_progress && isatty (STDERR_FILENO) ? show_progress : NULL,
                           marks, marks != NULL ? cf_marks_substitute : NULL };
}

/* A handler of our own, as the main loop does not turn during a long expression. */
static void
cancel (int number)
{
  cf_host_cancel (driving);
}

static void
handle_signals (void (*handler) (int))
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      struct sigaction action;
      sigaction (numbers[i], NULL, &action);
      if (numbers[i] != SIGHUP || action.sa_handler != SIG_IGN) /* as under nohup */
        sigaction (numbers[i], &(struct sigaction){ .sa_handler = handler, .sa_flags = SA_RESTART },
                   NULL);
    }
}

static void
print_error (FILE *stream, const char *label, CfValue error)
{
  for (; error.type == CF_VALUE_OBJECT;
       error = cf_object_get (error, "cause"), label = _ ("  caused by"))
    {
      g_autofree char *name = cf_value_dup_text (cf_object_get (error, "nodeName"));
      g_autofree char *type = cf_value_dup_text (cf_object_get (error, "type"));
      g_autofree char *message = cf_value_dup_text (cf_object_get (error, "message"));
      CfValue loops = cf_object_get (error, "loops");

      cf_print (stream, "  %s “%s”: %s (%s)\n", label, name, message, type);
      for (guint i = 0; i < loops.length; i++)
        {
          g_autofree char *loop = cf_value_dup_text (cf_object_get (loops.items[i], "nodeId"));
          cf_print (stream, _ ("    at index %.0f of the Loop “%s”\n"),
                    cf_object_get (loops.items[i], "index").number, loop);
        }
    }
}

static void
print_value (FILE *stream, const char *label, CfValue value)
{
  g_autofree char *text = cf_json_print (value, 0);

  if (g_utf8_strlen (text, -1) <= LONGEST_RESULT)
    cf_print (stream, "  %s %s\n", label, text);
  else
    cf_print (stream, _ ("  %s %.*s… (--json prints it whole)\n"), label,
              (int) (g_utf8_offset_to_pointer (text, LONGEST_RESULT) - text), text);
}

static void
print_nodes (FILE *stream, const CfPicture *picture, CfValue handled)
{
  for (guint i = 0; i < picture->tries->len; i++)
    {
      const CfNodePicture *node = picture->tries->pdata[i];
      g_autofree char *paths = cf_picture_describe_paths (node);
      cf_print (stream, _ ("  Try “%s”: %s\n"), node->name, paths);
    }
  for (guint i = 0; i < handled.length; i++)
    {
      g_autofree char *id = cf_value_dup_text (handled.members[i].key);
      const CfNodePicture *node = g_hash_table_lookup (picture->nodes, id);
      cf_print (stream, _ ("  Handled %.0f× at “%s”: %s\n"), handled.members[i].value.number,
                node->name, node->message);
    }
}

static void
print_summary (FILE *stream, const CfRun *run, CfValue report)
{
  g_autoptr (CfPicture) picture = cf_picture_new (run);
  g_autofree char *status = cf_picture_describe_status (picture);
  CfValue errors = cf_object_get (report, "errors");
  CfValue path = cf_object_get (report, "path");
  gboolean succeeded = picture->status == CF_STATUS_SUCCEEDED;

  cf_print (stream,
            g_dngettext (GETTEXT_PACKAGE, "%s (%lu step)\n", "%s (%lu steps)\n", picture->steps),
            status, (gulong) picture->steps);
  for (guint i = 0; i < errors.length; i++)
    print_error (stream, i == 0 && !succeeded ? _ ("Ended at") : _ ("Not handled at"),
                 errors.items[i]);
  print_nodes (stream, picture, cf_object_get (report, "handled"));
  if (succeeded)
    print_value (stream, _ ("Result:"), cf_object_get (report, "result"));
  if (path.type != CF_VALUE_LIST)
    return;
  print_value (stream, _ ("Path:"), path);
  print_value (stream, _ ("Variables:"), cf_object_get (report, "variables"));
}

int
cf_console_report (const CfRun *run, gboolean as_json)
{
  static const int statuses[] = {
    [CF_STATUS_SUCCEEDED] = CF_EXIT_SUCCEEDED,
    [CF_STATUS_FAILED] = CF_EXIT_FAILED,
    [CF_STATUS_CANCELLED] = CF_EXIT_CANCELLED,
    [CF_STATUS_TIMED_OUT] = CF_EXIT_TIMED_OUT,
  };
  g_auto (CfValue) report = cf_run_report (run);

  if (as_json)
    cf_print_json (report);
  else
    print_summary (stdout, run, report);
  /* The report may be the only word of a failure. */
  if (cf_flush_output () != 0 && cf_object_get (report, "errors").length > 0)
    print_summary (stderr, run, report);
  return statuses[cf_run_get_status (run)];
}

static void
begin_driving (CfHost *host)
{
  driving = host;
  handle_signals (cancel);
}

static int
end_driving (const CfRun *run, gboolean as_json)
{
  handle_signals (SIG_DFL);
  erase_progress ();
  return cf_console_report (run, as_json);
}

int
cf_console_finish_run (CfHost *host, CfRun *run, gboolean as_json)
{
  begin_driving (host);
  cf_host_drive (host, run);
  return end_driving (run, as_json);
}

int
cf_console_finish_session (CfSession *session, gboolean is_kept, gboolean as_json)
{
  CfRun *run = cf_session_get_run (session);

  begin_driving (cf_session_get_host (session));
  cf_session_drive (session, NULL);
  int status = end_driving (run, as_json);
  if (status == CF_EXIT_SUCCEEDED || !is_kept || as_json)
    return status;

  g_autofree char *id = cf_value_dup_text (cf_run_get_id (run));
  cf_print (stderr,
            _ ("To debug this run in the designer: catchflow history export %s --output %s%s\n"),
            id, id, CF_RUN_FILE_SUFFIX);
  return status;
}
