/* Takes every task type through every way that a task can end, with the real command line. */
#include "stage.h"

#include "nodes/registry.h"
#include "support/program.h"
#include "support/run.h"

#include <signal.h>

/* From `always` on, each text but `error` is settings, as in a sketch. */
typedef struct
{
  const char *name;
  const char *type;
  StageSetter set;
  const char *always;
  const char *good;
  const char *bad;    /* run after `good` */
  const char *error;  /* the type of that failure */
  const char *stuck;  /* never ends by itself */
  gboolean is_unsure; /* that may have taken effect */
  const char *refused;
  const char *wrong_password;
} Row;

#define WEB " url={{$var.api}}"
#define HOOK " webhook={{$var.api}}"
#define REAL_MAIL " server={{$var.real}} to=a@example.org"
#define MAIL_LOGIN " password=" MAIL_SERVER_PASSWORD
#define POSTGRES " database={{$var.url}} password=" POSTGRES_SERVER_PASSWORD
#define NO_POSTGRES                                                                                \
  " database={{'postgresql://robot:" POSTGRES_SERVER_PASSWORD "@'+$var.nowhere+'/a'}}"
#define WRONG_POSTGRES " database={{$var.url}} password=" WRONG_PASSWORD
#define INSERT(table) " sql=«insert into " table " values (1)»"
#define MONGO " uri={{$var.uri}} password=" MONGO_SERVER_PASSWORD

static const Row rows[] = {
  { "sub-workflow", "SubWorkflow", stage_set_files, "", .good = "path=good.catchflow",
    .bad = "path=bad.catchflow", .error = "ValidationException", .stuck = "path=stuck.catchflow" },
  /* No file makes it wait, so it reads a large one again and again. */
  { "import-text", "ImportText", stage_set_files, "", .good = "path=small", .bad = "path=absent",
    .error = "FileNotFoundException", .stuck = "path=large.csv >task" },
  { "write-file", "WriteFile", stage_set_files, "content=a", .good = "path=new", .bad = "path=.",
    .error = "IOException", .stuck = "path=locked mode=append" },
  { "file-operation", "FileOperation", stage_set_files, "operation=copy to=new",
    .good = "path=small", .bad = "path=absent", .error = "FileNotFoundException",
    .stuck = "path=endless overwrite=true" },
  { "command", "Command", stage_set_files, "", .good = "program=true", .bad = "program=false",
    .error = "CommandException", .stuck = "program=sleep arguments=3600" },
  { "http", "HttpRequest", stage_set_web, "method=POST user=robot password=" WEB_PASSWORD,
    .good = WEB "/echo", .bad = WEB "/status/500", .error = "HttpRequestException",
    .stuck = WEB "/hang", .is_unsure = TRUE, .refused = "url={{'http://'+$var.nowhere}}",
    .wrong_password = WEB "/reply/401?text=" WEB_PASSWORD },
  { "slack", "SlackNode", stage_set_web, "message=Hi",
    .good = HOOK "/services/T0/" WEB_PASSWORD "/good",
    .bad = HOOK "/services/T0/" WEB_PASSWORD "/channel_is_archived", .error = "SlackException",
    .stuck = HOOK "/hang/" WEB_PASSWORD, .is_unsure = TRUE,
    .refused = "webhook={{'http://'+$var.nowhere}}/" WEB_PASSWORD,
    .wrong_password = HOOK "/services/T0/" WRONG_PASSWORD "/invalid_token" },
  { "mail", "EmailSmtp", stage_set_mail, "from=robot@example.org user=" MAIL_SERVER_USER,
    .good = REAL_MAIL MAIL_LOGIN, .bad = "server={{$var.smtp}} to=refused@example.org" MAIL_LOGIN,
    .error = "MailException", .stuck = "server={{$var.smtp}} to=silent@example.org" MAIL_LOGIN,
    .is_unsure = TRUE, .refused = "server={{'smtp://'+$var.nowhere}} to=a@example.org" MAIL_LOGIN,
    .wrong_password = REAL_MAIL " password=" WRONG_PASSWORD },
  { "sqlite-query", "DatabaseQuery", stage_set_sqlite, "database=a.db", .good = INSERT ("items"),
    .bad = INSERT ("items"), .error = "DatabaseException", .stuck = INSERT ("stuck") },
  { "sqlite-insert", "DatabaseInsert", stage_set_sqlite, "database=a.db data={id:1}",
    .good = "table=items", .bad = "table=items", .error = "DatabaseException",
    .stuck = "table=stuck" },
  { "postgres-query", "DatabaseQuery", stage_set_postgres, "", .good = POSTGRES INSERT ("items"),
    .bad = POSTGRES INSERT ("items"), .error = "DatabaseException",
    .stuck = POSTGRES INSERT ("stuck"), .refused = NO_POSTGRES INSERT ("items"),
    .wrong_password = WRONG_POSTGRES INSERT ("items") },
  { "postgres-insert", "DatabaseInsert", stage_set_postgres, "data={id:1}",
    .good = POSTGRES " table=items", .bad = POSTGRES " table=items", .error = "DatabaseException",
    .stuck = POSTGRES " table=stuck", .refused = NO_POSTGRES " table=items",
    .wrong_password = WRONG_POSTGRES " table=items" },
  { "mongodb", "MongoDB", stage_set_mongo, "collection=orders",
    .good = MONGO " operation=insert document={_id:1}",
    .bad = MONGO " operation=insert document={_id:1}", .error = "DatabaseException",
    .stuck = MONGO " operation=update filter={_id:1} document={a:1}", .is_unsure = TRUE,
    .refused = "uri={{'mongodb://robot@'+$var.nowhere+'/shop'}} operation=count "
               "password=" MONGO_SERVER_PASSWORD,
    .wrong_password = "uri={{$var.uri}} operation=count password=" WRONG_PASSWORD },
};

static const char *const passwords[] = {
  WEB_PASSWORD,          WRONG_PASSWORD,           MAIL_SERVER_PASSWORD,
  MONGO_SERVER_PASSWORD, POSTGRES_SERVER_PASSWORD,
};

#define PATH(middle) "'path': ['start', 'try', 'begin', 'task', " middle "'finally', 'tidy']"
#define TRY(way) "'tries': [{'executionPath': '" way "'}]"

static GSubprocess *
start (Stage *stage, const Row *row, const char *settings, const char *more)
{
  g_autofree char *sketch =
      g_strdup_printf ("%s\n"
                       "start Start >try\n"
                       "try TryBlock >begin catch>catch\n"
                       "begin Log >task message=Beginning\n"
                       "task %s %s %s %s\n"
                       "catch CatchBlock >caught finally>finally\n"
                       "caught VariableAssignment set[error]={{$error}}\n"
                       "finally FinallyBlock >tidy\n"
                       "tidy Log message=«Tidied. {{ $error }}»\n",
                       stage->variables->str, row->type, row->always, settings, more);

  g_test_message ("%s %s %s", row->type, settings, more);
  folder_write_sketch (stage->folder, "case.catchflow", sketch);
  return catchflow_start (stage->folder, "run case.catchflow --json --trace");
}

static void finish (GSubprocess *child, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Takes `child`. Its report must match, its Finally must have run, and no password may show. */
static void
finish (GSubprocess *child, const char *format, ...)
{
  g_auto (CfValue) end = catchflow_finish (child, NULL);
  g_autofree char *all = cf_value_dup_text (end);
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *report = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *wanted = g_strdup_printf ("{'json': {%s}, 'err': '/Tidied/'}", report);
  assert_matches (end, wanted);
  for (guint i = 0; i < G_N_ELEMENTS (passwords); i++)
    if (strstr (all, passwords[i]) != NULL)
      g_error ("The password %s shows in %s", passwords[i], all);
  g_object_unref (child);
}

static void
finish_caught (GSubprocess *child, const char *type, const char *message)
{
  finish (child,
          "'status': 'succeeded', 'handled': {'task': 1}, " TRY (
              "catch_handled") ", "
                               "'variables': {'error': {'nodeId': 'task', 'type': '%s', 'message': "
                               "'/%s/'}}",
          type, message);
}

/* Returns once the task is in mid-flight. It begins in the same breath as the Log before it. */
static GSubprocess *
start_stuck (Stage *stage, const Row *row)
{
  GSubprocess *child = start (stage, row, row->stuck, "@timeout=5m");
  g_autoptr (GString) said = g_string_new (NULL);
  char byte;

  while (!g_str_has_suffix (said->str, "Beginning"))
    if (g_input_stream_read (g_subprocess_get_stderr_pipe (child), &byte, 1, NULL, NULL) == 1)
      g_string_append_c (said, byte);
    else
      g_error ("The task never began: %s", said->str);
  while (stage->has_call != NULL && !stage->has_call (stage))
    {
      g_assert_nonnull (g_subprocess_get_identifier (child)); /* or it has ended */
      g_usleep (10 * G_TIME_SPAN_MILLISECOND);
    }
  return child;
}

static const char *
describe_doubt (const Row *row)
{
  return row->is_unsure ? "outcome.*unknown" : ".";
}

/* Before any other call is stuck, so that the server's sign of one is of this one. */
static void
check_cancel (Stage *stage, const Row *row)
{
  GSubprocess *child = start_stuck (stage, row);

  g_subprocess_send_signal (child, SIGINT);
  finish (child,
          "'status': 'cancelled', " TRY ("cancelled") ", 'variables': {'error': null}, "
                                                      "'error': {'nodeId': 'task', 'type': "
                                                      "'CancelledException', 'message': '/%s/'}",
          describe_doubt (row));
}

static void
test_endings (gconstpointer data)
{
  const Row *row = data;
  g_autoptr (Stage) stage = stage_new (row->set);

  if (g_test_failed ())
    return;
  finish (start (stage, row, row->good, ""),
          "'status': 'succeeded', 'errors': [], " PATH ("") ", " TRY ("try_success"));
  finish (start (stage, row, row->bad,
                 "exception>routed\nrouted VariableAssignment set[error]={{$prev.error}}"),
          "'status': 'succeeded', " PATH ("'routed', ") ", " TRY (
              "try_success") ", "
                             "'variables': {'error': {'nodeId': 'task', 'type': '%s'}}",
          row->error);
  finish_caught (start (stage, row, row->bad, ""), row->error, ".");
  if (row->refused != NULL)
    {
      finish_caught (start (stage, row, row->refused, ""), row->error, "(?i)connect");
      finish_caught (start (stage, row, row->wrong_password, ""), "UnauthorizedException", ".");
    }
  check_cancel (stage, row);

  /* Work that ends by itself gets less time than any machine needs for it. */
  const char *timeout = strstr (row->stuck, ">task") != NULL ? "@timeout=1ms" : "@timeout=200ms";
  finish_caught (start (stage, row, row->stuck, timeout), "TimeoutException", "did not finish");
}

static void
test_server_killed (gconstpointer data)
{
  const Row *row = data;
  g_autoptr (Stage) stage = stage_new (row->set);

  if (g_test_failed ())
    return;
  GSubprocess *child = start_stuck (stage, row);
  stage_kill_server (stage);
  finish_caught (child, row->error, row->is_unsure ? "outcome is unknown|may still arrive" : ".");
}

static void
test_complete (void)
{
  for (CfRegistry type = cf_nodes_get_registry (); *type != NULL; type++)
    {
      gboolean has_row = FALSE;

      for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
        has_row |= g_str_equal (rows[i].type, (*type)->name);
      if (cf_node_type_is_task (*type) && !has_row)
        g_test_fail_printf ("%s has no row in the table", (*type)->name);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/every-task/complete", test_complete);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *endings = g_strdup_printf ("/every-task/%s/endings", rows[i].name);
      g_autofree char *killed = g_strdup_printf ("/every-task/%s/server-killed", rows[i].name);

      g_test_add_data_func (endings, &rows[i], test_endings);
      if (rows[i].refused != NULL)
        g_test_add_data_func (killed, &rows[i], test_server_killed);
    }
  return g_test_run ();
}
