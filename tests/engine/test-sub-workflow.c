#include "support/folder.h"
#include "support/run.h"

#define CALL "start Start >call\ncall SubWorkflow path=child.catchflow "
#define GUARDED_WAIT                                                                               \
  "start Start >t\nt TryBlock >wait catch>c\nwait Delay duration=1h\nc CatchBlock finally>f\nf "   \
  "FinallyBlock >slow\n"                                                                           \
  "slow Delay duration=30ms >note\nnote Log message=«{{ $output.f._finallyContext.executionPath " \
  "}}»"

typedef struct
{
  const char *name;
  const char *parent;
  const char *child;
  const char *wanted;
  const char *cancel_at;
} Case;

static const Case cases[] = {
  { "result", "$v=parent\n" CALL "input=«{ n: 2 }»",
    "start Start >a\na StopWorkflow result=«{{ [$json.n * 2, $var.v] }}»",
    "{'result': [4, null], 'path': 'start call'}" },
  { "failure", CALL, "start Start >a\na Throw type=OutOfStock message=none",
    "{'failedTaskId': 'call', 'error': {'type': 'OutOfStock', 'message': '/a.*none/', 'cause': "
    "{'nodeId': 'a'}}}" },
  { "exception-exit", CALL "exception>z\nz Log message=«{{ $error.cause.message }}»",
    "start Start >a\na Throw message=none", "{'log': ['none'], 'handled': {'call': 1}}" },
  { "handled-inside", CALL, "start Start >a\na Throw exception>b\nb Log message=fine",
    "{'status': 'succeeded', 'handled': {'call': 1}}" },
  { "retry", CALL "retry.attempts=2 retry.delay=1ms",
    "start Start >a\na Log message=again >b\nb Throw", "{'log': ['again', 'again']}" },
  { "no-retry-of-a-bad-expression", CALL "retry.attempts=2 retry.delay=1ms",
    "start Start >a\na Log message=once >b\nb Log message=«{{ $json.a.b }}»", "{'log': ['once']}" },
  { "endless-and-wide", CALL,
    "start Start >p\np Parallel a>a b>b\na SubWorkflow path=child.catchflow\nb SubWorkflow "
    "path=child.catchflow",
    "{'error': {'message': '/under way/'}}" },
  { "cancel", CALL, GUARDED_WAIT,
    "{'status': 'cancelled', 'log': ['cancelled'], 'errors': [{'nodeId': 'call'}]}", "call" },
  { "timeout", CALL "@timeout=200ms", GUARDED_WAIT,
    "{'status': 'failed', 'log': ['timed_out'], 'errors': [{'type': 'TimeoutException', 'nodeId': "
    "'call'}]}" },
  { "abandoned", "@timeout=200ms @cleanupTimeout=20ms\n" CALL,
    "start Start >t\nt TryBlock catch>c\nc CatchBlock finally>f\nf FinallyBlock >w\nw Delay "
    "duration=1h",
    "{'status': 'timed_out', 'errors': [{'nodeId': 'call'}, {'nodeId': 'f'}]}" },
  { "finally-fails-in-an-ended-branch",
    "start Start >p\np Parallel a>call b>wait\ncall SubWorkflow path=child.catchflow\n"
    "wait Delay duration=500ms >end\nend StopWorkflow result=1",
    "start Start >t\nt TryBlock >w catch>c\nw Delay duration=1h\nc CatchBlock finally>f\n"
    "f FinallyBlock >x\nx Throw message=left",
    "{'status': 'succeeded', 'errors': [{'nodeId': 'x', 'message': 'left'}]}" },
  { "invalid", CALL, "start Start >t\nt TryBlock",
    "{'error': {'type': 'FormatException', 'message': '/child.catchflow:[0-9]+: /'}}" },
  { "missing", "start Start >call\ncall SubWorkflow path=none.catchflow", "start Start",
    "{'error': {'type': 'FileNotFoundException'}}" },
  { "endless", CALL, CALL, "{'error': {'message': '/more than 32 deep/'}}" },
};

static void
test_case (gconstpointer data)
{
  const Case *one = data;
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "child.catchflow", one->child);
  g_auto (CfValue) report =
      run_sketch (one->parent, (RunOptions){ .folder = folder->path, .cancel_at = one->cancel_at });
  assert_matches (report, one->wanted);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/sub-workflow/", cases[i].name, NULL);
      g_test_add_data_func (path, &cases[i], test_case);
    }
  return g_test_run ();
}
