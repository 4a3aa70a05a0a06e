/* Every row of the `behavior` and `executionPath` tables, in Trys nested three deep. */
#include "support/simulation.h"

typedef struct
{
  const char *name;
  const char *body;     /* of the innermost Try: the node `x`, and any after it */
  const char *behavior; /* of its Catch */
  const char *recovery; /* the node `y` in that Catch */
  const char *cleanup;  /* the node `z` in its Finally */
  const char *middle;   /* more words for the middle Try */
  const char *head;     /* more lines */
  Script script;
  const char *wanted;
} Row;

#define OR(text, fallback) ((text) != NULL ? (text) : (fallback))
#define BOOM "Throw message=boom"
#define INSIDE "start each t1 t2 t3 x"

static const Row rows[] = {
  { "try_success", .wanted = "{'status': 'succeeded', 'path': '" INSIDE
                             " f3 z s3 a3 f2 s2 a2 f1 s1 a1 end', 'handled': {'x': null},"
                             "'tries': 't3:try_success t2:try_success t1:try_success', "
                             "'variables': {'after': 'done', 'type': null,"
                             "'seen3': {'executionPath': 'try_success', 'tryCaughtError': false, "
                             "'lastNodeOutput': 'done', 'caughtError': null}}}" },
  { "continue", BOOM, "continue",
    .wanted = "{'status': 'succeeded', 'path': '" INSIDE
              " c3 y f3 z s3 a3 f2 s2 a2 f1 s1 a1 end', 'errors': [], 'handled': {'x': 1},"
              "'tries': 't3:catch_handled t2:try_success t1:try_success', 'variables': {'after': "
              "'done', 'type': 'ValidationException',"
              "'seen3': {'executionPath': 'catch_handled', 'tryCaughtError': true, "
              "'lastNodeOutput': null, 'caughtError': {'message': 'boom'}}}}" },
  { "transform", BOOM, "transform",
    .wanted = "{'status': 'succeeded', 'tries': 't3:catch_handled t2:try_success t1:try_success',"
              "'variables': {'after': {'error': {'message': 'boom'}, 'context': {'attemptNumber': "
              "1}}}}" },
  { "stop", BOOM, "stop",
    .wanted = "{'status': 'failed', 'path': '" INSIDE
              " c3 y f3 z s3 f2 s2 f1 s1', 'errors': [{'message': 'boom'}],"
              "'tries': 't3:catch_handled t2:unhandled t1:unhandled', 'variables': {'seen1': "
              "{'tryCaughtError': false, 'caughtError': {'message': 'boom'}}}}" },
  { "stop-holds-if-the-catch-fails", BOOM, "stop", "Throw message=alert",
    .wanted = "{'status': 'failed', 'path': '" INSIDE " c3 y f3 z s3 f2 s2 f1 s1',"
              "'errors': [{'message': 'boom'}, {'message': 'alert'}]}" },
  { "rethrow", BOOM, "rethrow",
    .wanted = "{'status': 'succeeded', 'path': '" INSIDE
              " c3 y f3 z s3 c2 f2 s2 a2 f1 s1 a1 end', 'handled': {'x': 1},"
              "'tries': 't3:unhandled t2:catch_handled t1:try_success', 'variables': {'seen2': "
              "{'caughtError': {'nodeId': 'x', 'cause': null}}}}" },
  { "error-in-the-catch", BOOM, "continue", "Throw message=again",
    .wanted =
        "{'tries': 't3:unhandled t2:catch_handled t1:try_success', 'handled': {'x': 1, 'y': 1},"
        "'variables': {'seen3': {'tryCaughtError': true, 'caughtError': {'message': 'again', "
        "'cause': {'message': 'boom'}}}}}" },
  { "error-in-the-finally", BOOM, "rethrow", .cleanup = "Throw message=later",
    .wanted = "{'tries': 't3:unhandled t2:catch_handled t1:try_success',"
              "'variables': {'seen2': {'caughtError': {'message': 'later', 'cause': {'message': "
              "'boom'}}}}}" },
  { "path-is-fixed-before-the-finally", .cleanup = "Throw message=later",
    .wanted = "{'tries': 't3:try_success t2:catch_handled t1:try_success'}" },
  { "error-in-the-finally-gives-way-to-stop", BOOM, "stop", .cleanup = "Throw message=later",
    .wanted = "{'status': 'failed', 'path': '/ f3 z f2 s2 f1 s1$/',"
              "'errors': [{'message': 'boom'}, {'message': 'later'}]}" },
  { "error-in-the-finally-beats-break", "Break", .cleanup = "Throw message=later",
    .wanted = "{'path': '/ f3 z c2 f2 s2 a2 /'}" },
  { "break", "Break",
    .wanted =
        "{'path': '" INSIDE
        " f3 z s3 f2 s2 f1 s1 end', 'tries': 't3:try_success t2:try_success t1:try_success'}" },
  { "continue-node", "Continue",
    .wanted =
        "{'path': '" INSIDE
        " f3 z s3 f2 s2 f1 s1 end', 'tries': 't3:try_success t2:try_success t1:try_success'}" },
  { "stop-workflow", "StopWorkflow result=early",
    .wanted = "{'status': 'succeeded', 'result': 'early', 'path': '" INSIDE " f3 z s3 f2 s2 f1 s1',"
              "'tries': 't3:try_success t2:try_success t1:try_success'}" },
  { "a-jump-leaves-a-catch-as-handled", BOOM, "stop", "Break",
    .wanted = "{'status': 'succeeded', 'errors': [], 'handled': {'x': 1},"
              "'tries': 't3:catch_handled t2:try_success t1:try_success'}" },
  { "workflow-exception", BOOM " exception>handler",
    .head = "handler WorkflowException >alert\nalert StopWorkflow",
    .wanted = "{'status': 'failed', 'path': '" INSIDE
              " handler alert f3 z s3 f2 s2 f1 s1', 'failedTaskId': 'x', 'failedTaskType': 'Throw',"
              "'tries': 't3:unhandled t2:unhandled t1:unhandled'}" },
  { "workflow-exception-from-a-catch", BOOM, "continue", "Throw message=again exception>handler",
    .head = "handler WorkflowException",
    .wanted = "{'status': 'failed', 'errors': [{'message': 'again', 'cause': {'message': "
              "'boom'}}], 'tries': 't3:unhandled t2:unhandled t1:unhandled'}" },
  { "cancelled", "ImportText path=hang", .script = { { 50 } },
    .wanted = "{'status': 'cancelled', 'path': '" INSIDE " f3 z s3 f2 s2 f1 s1',"
              "'tries': 't3:cancelled t2:cancelled t1:cancelled', 'errors': [{'nodeId': 'x'}], "
              "'variables': {'type': 'CancelledException'}}" },
  { "cancelled-in-a-catch", BOOM, "continue", "Delay duration=1h", .script = { { 50 } },
    .wanted = "{'status': 'cancelled',"
              "'errors': [{'type': 'CancelledException'}, {'message': 'boom'}], 'variables': "
              "{'seen3': {'executionPath': 'cancelled', 'tryCaughtError': true}}}" },
  { "a-cancel-waits-for-a-finally", BOOM, "rethrow", .cleanup = "Delay duration=2s >s3",
    .script = { { 50 } },
    .wanted = "{'status': 'cancelled', 'elapsed': 2010, 'tries': 't3:unhandled t2:cancelled "
              "t1:cancelled', 'path': '/ z s3 f2 s2 f1 s1$/',"
              "'errors': [{'type': 'CancelledException'}, {'message': 'boom'}]}" },
  { "a-second-cancel-abandons", "Delay duration=1h", .cleanup = "ImportText path=hang",
    .script = { { 50, 70 } },
    .wanted =
        "{'status': 'cancelled', 'path': '" INSIDE " f3 z', 'errors': [{'nodeId': 'x'}, {'nodeId': "
        "'f3'}, {'nodeId': 'f2'}, {'nodeId': 'f1'}]}" },
  { "the-clean-up-clock-abandons", "Delay duration=1h", .cleanup = "Delay duration=1h",
    .head = "@timeout=1s @cleanupTimeout=5s",
    .wanted = "{'status': 'timed_out', 'elapsed': 6000, 'errors': [{'type': 'TimeoutException'}, "
              "{'nodeId': 'f3'}, {'nodeId': 'f2'}, {'nodeId': 'f1'}]}" },
  { "the-first-of-timeout-and-cancel-counts", "Delay duration=1h",
    .cleanup = "Delay duration=2s >s3", .head = "@timeout=1s", .script = { { 1500 } },
    .wanted =
        "{'status': 'timed_out', 'elapsed': 3000, 'errors': [{'type': 'TimeoutException'}]}" },
  { "timed_out", "Delay duration=1h", .head = "@timeout=1s",
    .wanted = "{'status': 'timed_out', 'path': '" INSIDE " f3 z s3 f2 s2 f1 s1',"
              "'tries': 't3:timed_out t2:timed_out t1:timed_out', 'variables': {'type': "
              "'TimeoutException'}}" },
  { "timeout-of-a-try", "ImportText path=write", .middle = "@timeout=1s",
    .wanted = "{'status': 'succeeded', 'tries': 't3:timed_out t2:catch_handled t1:try_success',"
              "'variables': {'seen2': {'caughtError': {'errorCode': 'TIMEOUT', 'nodeId': 'x', "
              "'message': '/t2.* 1s.* unknown/'}}}}" },
  { "timeout-of-a-try-beats-an-error", BOOM, "rethrow", .cleanup = "Delay duration=2s",
    .middle = "@timeout=1s",
    .wanted = "{'elapsed': 2010, 'errors': [{'message': 'boom'}], 'variables': {'seen2': "
              "{'caughtError': {'errorCode': 'TIMEOUT'}}}}" },
  { "timeout-of-a-try-spares-an-alert", BOOM " exception>handler", .middle = "@timeout=1s",
    .head = "handler WorkflowException >slow\nslow Delay duration=2s >sent\nsent Log message=sent",
    .wanted = "{'status': 'failed', 'log': ['sent'], 'error': {'message': 'boom'}}" },
  { "retry-recovers", "ImportText path=flaky/2", "rethrow", "Retry",
    .wanted = "{'path': '/ x c3 y x c3 y x f3 /', 'handled': {'x': 2},"
              "'tries': 't3:try_success t2:try_success t1:try_success', 'variables': {'seen3': "
              "{'tryCaughtError': false}}}" },
  { "retry-is-exhausted", BOOM, "continue", "Retry attempts=2",
    .wanted = "{'path': '/ x c3 y x c3 y f3 z s3 c2 /', 'tries': 't3:unhandled t2:catch_handled "
              "t1:try_success'}" },
  { "retry-is-exhausted-under-stop", BOOM, "stop", "Retry attempts=1",
    .wanted = "{'status': 'failed', 'tries': 't3:catch_handled t2:unhandled t1:unhandled'}" },
  { "retry-takes-its-exit", BOOM, "continue", "Retry attempts=2 exhausted>last",
    .head = "last Log message=«{{ $ctx.attemptNumber }}»",
    .wanted = "{'log': ['2'], 'tries': 't3:catch_handled t2:try_success t1:try_success'}" },
};

static void
test_row (gconstpointer data)
{
  const Row *row = data;
  g_autofree char *sketch = g_strdup_printf (
      "%s\nstart Start >each\n"
      "each Loop items=[1] body>t1 done>end\n"
      "t1 TryBlock >t2 catch>c1 after>a1\nc1 CatchBlock finally>f1\nf1 FinallyBlock >s1\n"
      "t2 TryBlock >t3 catch>c2 after>a2 %s\nc2 CatchBlock finally>f2\nf2 FinallyBlock >s2\n"
      "t3 TryBlock >x catch>c3 after>a3\nc3 CatchBlock behavior=%s >y finally>f3\nf3 FinallyBlock "
      ">z\n"
      "x %s\ny %s\nz %s\n"
      "s1 VariableAssignment set[seen1]=«{{ $output.f1._finallyContext }}»\n"
      "s2 VariableAssignment set[seen2]=«{{ $output.f2._finallyContext }}»\n"
      "s3 VariableAssignment set[seen3]=«{{ $output.f3._finallyContext }}»\n"
      "a3 VariableAssignment set[after]=«{{ $prev }}»\n"
      "a2 VariableAssignment\na1 VariableAssignment\nend VariableAssignment",
      OR (row->head, ""), OR (row->middle, ""), OR (row->behavior, "continue"),
      OR (row->body, "ImportText path=ok"), OR (row->recovery, "ImportText path=ok"),
      OR (row->cleanup, "VariableAssignment set[type]=«{{ $var.__exception_type__ }}» >s3"));

  assert_simulation (sketch, row->script, row->wanted);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *path = g_strconcat ("/guards/", rows[i].name, NULL);
      g_test_add_data_func (path, &rows[i], test_row);
    }
  return g_test_run ();
}
