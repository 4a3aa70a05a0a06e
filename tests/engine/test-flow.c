/* Routing, retries, variables and loops. */
#include "support/simulation.h"

typedef struct
{
  const char *name;
  const char *sketch;
  const char *wanted;
  Script script;
} Case;

#define TASK "start Start >a\na ImportText retry.jitter=0 "
#define COUNTS "start Start >a\na VariableAssignment set[o]=«{{ { a: 1 } }}» >b\n"

static const Case cases[] = {
  { "retry/backs-off",
    TASK "path=flaky/9 retry.attempts=5 retry.delay=1s retry.factor=3 retry.maxDelay=10s",
    "{'starts': [0, 1010, 4020, 13030, 23040], 'path': 'start a', 'errors': [{'statusCode': "
    "503}]}" },
  { "retry/success-leaves-no-error", TASK "path=flaky/1 retry.attempts=3",
    "{'status': 'succeeded', 'starts': [0, 1010], 'errors': [], 'handled': {'a': null}}" },
  { "retry/honours-retry-after", TASK "path=busy retry.attempts=2", "{'starts': [0, 7010]}" },
  { "retry/skips-the-hopeless", TASK "path=hopeless retry.attempts=3", "{'starts': [0]}" },
  { "retry/skips-what-may-harm", TASK "path=risky retry.attempts=3", "{'starts': [0]}" },
  { "retry/on-a-status", TASK "path=hopeless retry.attempts=2 retry.on=«500, 404»",
    "{'starts': [0, 1010]}" },
  { "retry/on-a-code", TASK "path=risky retry.attempts=2 retry.on=FILE_FAILED",
    "{'starts': [0, 1010]}" },
  { "retry/on-another-type", TASK "path=flaky/1 retry.attempts=2 retry.on=TimeoutException",
    "{'starts': [0]}" },
  { "retry/after-a-timeout", TASK "path=hang @timeout=2s retry.attempts=2",
    "{'starts': [0, 3001], 'error': {'type': 'TimeoutException'}}" },
  { "retry/not-after-a-write-timed-out", TASK "path=write @timeout=2s retry.attempts=2",
    "{'starts': [0], 'error': {'message': '/within 2s.*unknown/'}}" },
  { "retry/evaluates-once",
    TASK "path=«{{ $now.endsWith('00.000Z') ? 'flaky/1' : 'hopeless' }}» retry.attempts=2",
    "{'status': 'succeeded'}" },
  { "retry/wait-is-cancelled",
    TASK "path=flaky/9 retry.attempts=5",
    "{'status': 'cancelled', 'starts': [0], 'elapsed': 500}",
    { { 500 } } },

  { "variables/an-update-spares-other-holders",
    COUNTS "b VariableAssignment set[old]=«{{ $var.o }}» set[o]=«{{ { ...$var.o, a: 2 } }}» >c\n"
           "c VariableAssignment set[o]=«{{ { ...$var.o, a: $var.o.a + 1, b: $var.o.a } }}» >d\n"
           "d VariableAssignment set[o]=«{{ { ...$var.o, a: $var.o } }}»",
    "{'variables': {'old': {'a': 1, 'b': null}, 'o': {'a': {'a': 3, 'b': 2}, 'b': 2}}}" },
  { "variables/a-failed-update-changes-nothing",
    COUNTS
    "b VariableAssignment set[o]=«{{ { ...$var.o, a: 2, b: 0 / 0 } }}» exception>c\n"
    "c VariableAssignment set[o]=«{{ { ...$var.o, a: 3, b: $var.o.x.y } }}» exception>d\n"
    "d VariableAssignment set[o]=«{{ { ...$var.o, a: 4 } }}» set[p]=«{{ $json.x.y }}» exception>e\n"
    "e VariableAssignment set[o]=«{{ { ...$var.o, a: 5 }.x.y }}» exception>f\n"
    "f VariableAssignment append[o]=«{{ { ...$var.o, a: 6 } }}»",
    "{'status': 'failed', 'path': 'start a b c d e f', 'variables': {'o': {'a': 1, 'b': null}}}" },
  { "variables/an-update-past-the-limit-changes-nothing",
    "start Start >a\na VariableAssignment set[big]=«{{ $range(21).reduce(x => [x, x], "
    "'x'.repeat(500)) }}» "
    "set[o]=«{{ { a: $var.big } }}» >b\n"
    "b VariableAssignment set[o]=«{{ { ...$var.o, b: $var.big } }}» exception>c\n"
    "c VariableAssignment set[o]=«{{ Object.keys($var.o || {}) }}» set[big]=0",
    "{'path': 'start a b c', 'variables': {'o': ['a']}}" },
  { "variables/a-block-update-spares-the-outer",
    COUNTS "b Loop items=[1,2] body>c\n"
           "c VariableAssignment scope=block set[o]=«{{ { ...$var.o, a: 2 } }}»",
    "{'status': 'succeeded', 'variables': {'o': {'a': 1}}}" },
  { "loop/over-a-range",
    "start Start >l\nl Loop items=«$range($range(3).length)» collect=«[$item, $output.l.item]» "
    "body>a done>m\na VariableAssignment\nm Loop items=«$range(0)» body>b done>n\nb Throw\n"
    "n VariableAssignment set[all]=«{{ $output.l }}» >o\no Loop items=«$range(3).length»",
    "{'variables': {'all': [[0, 0], [1, 1], [2, 2]]}, 'error': {'nodeId': 'o', 'message': "
    "'/needs a list/'}}" },
  { "switch/the-first-match-wins",
    "start Start >l\nl Loop items=«$range(4)» body>s\ns Switch expression=$item cases[0]=a "
    "cases[«$item < 2»]=b cases[1]=c cases[2]=d cases[«$item === 2»]=e cases[2]=f cases[7]=g "
    "cases[8]=h a>a b>b c>c d>d e>c f>c default>z\na VariableAssignment\nb VariableAssignment\n"
    "c Throw\nd VariableAssignment\nz VariableAssignment",
    "{'path': 'start l s a s b s d s z'}" },

  { "route/exception-exit",
    "start Start >a\na ImportText path=hopeless exception>b\nb VariableAssignment set[prev]=«{{ "
    "$prev }}» set[error]=«{{ $error.nodeId }}» set[output]=«{{ $output.a }}»",
    "{'status': 'succeeded', 'handled': {'a': 1}, 'variables': {'prev': {'error': {'statusCode': "
    "404}, 'context': {'workflowId': 'wf_case'}}, 'error': 'a', 'output': null}}" },
  { "route/out-of-a-loop",
    "start Start >l\nl Loop items=[7,8] body>m exception>b\nm Loop items=[9] body>q\nq IfCondition "
    "condition=«$output.l.index === 1» true>a\na Throw\nb StopWorkflow result=«{{ $error }}»",
    "{'result': {'nodeId': 'a', 'stackTrace': '/^at a .*\\\\nin m .*\\\\nin l .*\\\\nin start /', "
    "'loops': [{'nodeId': 'l', 'index': 1, 'item': 8}, {'nodeId': 'm', 'index': 0, 'item': 9}]}}" },
  { "route/out-of-a-try",
    "start Start >t\nt TryBlock >a catch>c exception>b\na Throw\nc CatchBlock behavior=rethrow\nb "
    "Log message=«{{ $error.nodeId }}»",
    "{'log': ['a'], 'tries': 't:unhandled'}" },
  { "route/start-hears-after-clean-up",
    "start Start >t exception>h\nt TryBlock >a catch>c\na Throw\nc CatchBlock behavior=stop "
    "finally>f\nf FinallyBlock\nh WorkflowException",
    "{'status': 'failed', 'path': 'start t a c f h'}" },
  { "route/start-hears-only-once",
    "start Start >a exception>h\na Throw exception>h\nh WorkflowException",
    "{'path': 'start a h'}" },
  { "route/start-ignores-a-cancel",
    "start Start >a exception>h\na Delay duration=1h\nh WorkflowException",
    "{'path': 'start a'}",
    { { 5 } } },
  { "route/start-hears-of-a-hung-clean-up",
    "@timeout=1s\nstart Start >t exception>h\nt TryBlock catch>c\nc CatchBlock finally>f\nf "
    "FinallyBlock >a\na Delay duration=1h\nh WorkflowException >b\nb ImportText path=ok",
    "{'status': 'timed_out', 'path': 'start t f a h b', 'elapsed': 61010}" },
  { "route/a-variable-fails", "$v=«{{ $json.a.b }}»\nstart Start",
    "{'error': {'type': 'KeyNotFoundException', 'nodeId': 'start'}}" },
  { "route/a-wire-back",
    "$n=0\nstart Start >a\na VariableAssignment set[n]=«{{ $var.n + 1 }}» >q\nq IfCondition "
    "condition=«$var.n < 3» true>a",
    "{'steps': 7, 'variables': {'n': 3}}" },

  { "variables/all-or-none",
    "$n=1\nstart Start >a\na VariableAssignment set[n]=2 set[m]=3 append[n]=4 exception>b\nb Log "
    "message=«{{ $error.message }}»",
    "{'variables': {'n': 1, 'm': null}, 'log': ['/not a list/']}" },
  { "variables/older-lists-stay",
    "start Start >a\na VariableAssignment append[l]=1 >b\nb VariableAssignment set[old]=«{{ $var.l "
    "}}» append[l]=«{{ $var.l }}» append[old]=3",
    "{'variables': {'l': [1, [1]], 'old': [1, 3]}}" },
  { "variables/a-pass-has-its-own",
    "$v=run\nstart Start >l\nl Loop items=[1,2] collect=«[$var.first, $mem.v]» body>a\na "
    "VariableAssignment scope=block set[first]=«{{ $var.v }}» set[v]=«{{ $item }}»",
    "{'result': [['run', 1], ['run', 2]], 'variables': {'v': 'run', 'first': null}}" },
  { "variables/an-attempt-starts-clean",
    "start Start >t\nt TryBlock >l catch>c\nl Log message=«{{ [$output.a, $prev, $error, "
    "$var.__exception_type__] }}» >a\na ImportText path=ok >x\nx Throw\nc CatchBlock >r\nr Retry "
    "attempts=2",
    "{'log': ['[null,{},null,null]', '[null,{},null,null]']}" },
  { "variables/secret",
    "start Start >a\na VariableAssignment secret=true set[token]=«{{ 'sesame' + 42 }}» >b\nb Log "
    "message=«Bearer {{ $var.token }}» >c\nc Throw message=«bad {{ $var.token }}»",
    "{'log': ['Bearer [redacted]'], 'exceptionMessage': 'bad [redacted]', 'variables': {'token': "
    "'[redacted]'}}" },

  { "loop/collects-normal-passes",
    "start Start >l\nl Loop items=$range(5) collect=«$item * 10» body>s\ns Switch expression=$item "
    "cases[1]=skip cases[3]=out skip>c out>b\nc Continue\nb Break",
    "{'result': [0, 20]}" },
  { "loop/concurrent-passes-collect-in-order",
    "start Start >l\nl Loop items=[30,10,20,5] concurrency=2 collect=$item body>a\na Delay "
    "duration=«{{ $item }}ms» >b\nb Log message=«{{ $item }}»",
    "{'result': [30, 10, 20, 5], 'log': ['10', '30', '20', '5'], 'elapsed': 35}" },
  { "loop/break-ends-the-other-passes",
    "start Start >l\nl Loop items=[50,10,1] concurrency=2 body>t done>z\nt TryBlock >a catch>c\na "
    "Delay duration=«{{ $item }}ms» >b\nb Break\nc CatchBlock finally>f\nf FinallyBlock\nz Log "
    "message=done",
    "{'status': 'succeeded', 'errors': [], 'tries': 't:try_success t:cancelled', 'elapsed': 10, "
    "'log': ['done']}" },
  { "loop/a-workflow-exception-lets-begun-passes-finish",
    "start Start >l\nl Loop items=[10,20,30] concurrency=2 body>a\na Delay duration=«{{ $item "
    "}}ms» >q\nq IfCondition condition=«$item == 10» true>x false>b\nx Throw exception>h\nb Log "
    "message=«{{ $item }}»\nh WorkflowException >w\nw Delay duration=1s",
    "{'status': 'failed', 'log': ['20']}" },
  { "parallel/joins",
    "start Start >p\np Parallel b>slow a>quick done>z\nslow Delay duration=1s >two\ntwo ImportText "
    "path=ok >peek\npeek Log message=«{{ $output.quick }}»\nquick ImportText path=ok\nz "
    "StopWorkflow result=«{{ [$prev, $output.two, $output.quick] }}»",
    "{'path': 'start p quick slow two peek z', 'log': [''], 'result': [{'a': 'done', 'b': 'done'}, "
    "'done', 'done']}" },
  { "parallel/block-variables-wait-for-the-join",
    "start Start >t\nt TryBlock >p catch>c after>out\nc CatchBlock\np Parallel a>set b>peek "
    "done>z\nset VariableAssignment scope=block set[v]=1\npeek Log message=«{{ $var.v }}»\nz Log "
    "message=«{{ $var.v }}»\nout Log message=«{{ $var.v }}»",
    "{'log': ['', '1', '']}" },
  { "parallel/waits-for-a-sibling-to-clean-up",
    "start Start >p\np Parallel a>t b>x exception>z\nt TryBlock >w catch>c\nw ImportText "
    "path=write\nc CatchBlock finally>f\nf FinallyBlock >d\nd Delay duration=1s >y\ny Throw "
    "message=later\nx Throw message=first\nz Log message=«{{ $error.message }}»",
    "{'status': 'succeeded', 'log': ['first'], 'elapsed': 1001, 'errors': [{'nodeId': 'w', "
    "'message': '/unknown/'}, {'message': 'later'}]}" },
  { "parallel/an-error-beats-a-stop-at-the-join",
    "start Start >p\np Parallel a>t b>w\nt TryBlock >x catch>c\nx Throw message=real\nc CatchBlock "
    "behavior=rethrow finally>f\nf FinallyBlock >d\nd Delay duration=2s\nw Delay duration=1s >z\nz "
    "StopWorkflow",
    "{'status': 'failed', 'errors': [{'message': 'real'}]}" },
  { "parallel/a-failed-clean-up-beats-the-stop-that-began-it",
    "start Start >p\np Parallel a>t b>z\nt TryBlock >d catch>c\nd Delay duration=1h\n"
    "c CatchBlock finally>f\nf FinallyBlock >x\nx Throw message=dirty\nz StopWorkflow",
    "{'status': 'failed', 'tries': 't:cancelled', 'errors': [{'message': 'dirty'}]}" },
  { "parallel/a-failed-clean-up-passes-the-catches-and-joins-of-its-branch",
    "start Start >p\np Parallel a>o b>z exception>say\no TryBlock >q catch>oc\noc CatchBlock\n"
    "q Parallel a>t\nt TryBlock >d catch>c\nd Delay duration=1h\nc CatchBlock finally>f\n"
    "f FinallyBlock >x\nx Throw message=dirty\nz StopWorkflow\nsay Log message=«{{ $error.message "
    "}}»",
    "{'tries': 't:cancelled o:cancelled', 'log': ['dirty'], 'errors': [], 'handled': {'x': 1}}" },
  { "loop/a-failed-clean-up-beats-the-break-that-began-it",
    "start Start >l\nl Loop items=[0,1] concurrency=2 body>if\n"
    "if IfCondition condition=$item true>b false>t\nb Break\nt TryBlock >d catch>c\n"
    "d Delay duration=1h\nc CatchBlock finally>f\nf FinallyBlock >x\nx Throw message=dirty",
    "{'status': 'failed', 'errors': [{'message': 'dirty'}]}" },
  { "parallel/stop-in-a-dismissed-branch-wins",
    "start Start >p\np Parallel a>t b>w exception>z\nt TryBlock >x catch>c\nx Throw "
    "message=fatal\nc CatchBlock behavior=stop >d\nd Delay duration=1h\nw Delay duration=1s >y\ny "
    "Throw message=minor\nz Log message=handled",
    "{'status': 'failed', 'log': [], 'errors': [{'message': 'fatal'}, {'message': 'minor'}]}" },
  { "parallel/a-try-times-out-around-it",
    "start Start >o\no TryBlock @timeout=1s >p catch>oc\noc CatchBlock\np Parallel a>t b>d\nt "
    "TryBlock >w catch>c\nc CatchBlock\nw ImportText path=hang\nd Delay duration=1h",
    "{'status': 'succeeded', 'tries': 't:timed_out o:catch_handled', 'errors': []}" },
  { "loop/empty", "start Start >l\nl Loop items=[] collect=$item body>a\na Throw",
    "{'status': 'succeeded', 'result': []}" },
  { "loop/hides-its-outputs",
    "start Start >l\nl Loop items=[1] body>a done>z\na ImportText path=ok\nz Log message=«{{ "
    "[$output.a, $prev] }}»",
    "{'log': ['[null,{}]']}" },
  { "loop/needs-a-list", "start Start >l\nl Loop items=$json.none",
    "{'error': {'type': 'ArgumentNullException'}}" },
  { "loop/collect-fails",
    "start Start >l\nl Loop items=[null] collect=$item.x exception>z\nz Log message=«{{ "
    "$error.nodeId }} {{ $error.loops.length }} {{ $index }}»",
    "{'log': ['l 1 ']}" },
};

static void
test_case (gconstpointer data)
{
  const Case *one = data;
  assert_simulation (one->sketch, one->script, one->wanted);
}

static void
test_jitter (void)
{
  g_auto (CfValue) report = simulate (
      "start Start >a\na ImportText path=flaky/99 retry.attempts=30 retry.factor=1", (Script){ 0 });
  CfValue starts = cf_object_get (report, "starts");
  double shortest = G_MAXDOUBLE;
  double longest = 0;

  for (guint i = 1; i < starts.length; i++)
    {
      double pause = starts.items[i].number - starts.items[i - 1].number - 10;
      shortest = MIN (shortest, pause);
      longest = MAX (longest, pause);
    }
  g_assert_true (shortest >= 900 && shortest < 950);
  g_assert_true (longest > 1050 && longest <= 1100);
}

static void
test_overrides_are_data (void)
{
  g_auto (CfValue) report =
      run_sketch ("$a=1\n$b=«{{ $var.a + 1 }}»\nstart Start",
                  (RunOptions){ .variables = CF_NAMES ("a=41", "code=007", "text={{ 1 }}=x") });
  assert_matches (report, "{'variables': {'a': 41, 'b': 42, 'code': '007', 'text': '{{ 1 }}=x'}}");
}

static void
test_busy_runs_can_be_stopped (void)
{
  g_auto (CfValue) endless =
      run_sketch ("start Start >a\na VariableAssignment >a", (RunOptions){ .cancel_at = "a" });
  g_auto (CfValue) slow =
      run_sketch ("start Start >t\nt TryBlock @timeout=50ms >a catch>c\nc CatchBlock\n"
                  "a IfCondition condition=«$range(1e6).some(i => $range(1e5).some(k => k < 0))»",
                  (RunOptions){ 0 });

  assert_matches (endless, "{'status': 'cancelled'}");
  assert_matches (
      slow,
      "{'path': 'start t a c', 'result': {'error': {'type': 'TimeoutException', 'nodeId': 'a'}}}");
}

static void
test_many_exits (void)
{
  g_autoptr (GString) head =
      g_string_new ("start Start >l\nl Loop items=«$range(100)» body>s\ns Switch expression=$item");
  g_autoptr (GString) nodes = g_string_new ("\n");

  for (guint i = 100; i-- > 0;)
    {
      g_string_append_printf (head, " cases[%u]=way%u way%u>n%u", i, i, i, i);
      g_string_append_printf (
          nodes, "n%u VariableAssignment set[n]=«{{ $var.n + ($item === %u) }}»\n", i, i);
    }
  g_autofree char *sketch = g_strconcat ("$n=0\n", head->str, nodes->str, NULL);
  g_auto (CfValue) report = run_sketch (sketch, (RunOptions){ 0 });
  assert_matches (report, "{'status': 'succeeded', 'variables': {'n': 100}}");
}

static void
test_many_block_variables (void)
{
  g_autoptr (GString) sketch = g_string_new (
      "start Start >l\nl Loop items=[1,2] body>a collect=«[$var.v0, $var.v99, $var.last]»\n"
      "a VariableAssignment scope=block set[last]=«{{ $var.v50 }}» set[v0]=«{{ $item }}»");

  for (guint i = 1; i < 100; i++)
    g_string_append_printf (sketch, " set[v%u]=«{{ $var.v%u + $var.v0 }}»", i, i - 1);
  g_auto (CfValue) report = run_sketch (sketch->str, (RunOptions){ 0 });
  assert_matches (report, "{'result': [[1, 100, null], [2, 200, null]]}");
}

/* Enough of them to fill several pages, which the branches share. */
static void
test_many_outputs (void)
{
  g_autoptr (GString) head = g_string_new (
      "$seen=0\nstart Start >l\nl Loop items=[1,2] body>p collect=«$range(200).filter(i => "
      "$output['n' + i]?.[0] === i + $item).length»\np Parallel");
  g_autoptr (GString) nodes = g_string_new ("\n");

  for (guint i = 0; i < 200; i++)
    {
      g_string_append_printf (head, " way%u>n%u", i, i);
      g_string_append_printf (nodes, "n%u Loop items=«[$item + %u]» collect=$item body>v%u\n", i, i,
                              i);
      g_string_append_printf (
          nodes, "v%u VariableAssignment set[seen]=«{{ $var.seen + ('n%u' in $output) }}»\n", i,
          (i + 1) % 200);
    }
  g_string_append (head, nodes->str);
  g_auto (CfValue) report = run_sketch (head->str, (RunOptions){ 0 });
  assert_matches (report, "{'result': [200, 200], 'variables': {'seen': 0}}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/flow/", cases[i].name, NULL);
      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/flow/retry/jitter", test_jitter);
  g_test_add_func ("/flow/variables/overrides-are-data", test_overrides_are_data);
  g_test_add_func ("/flow/busy-runs-can-be-stopped", test_busy_runs_can_be_stopped);
  g_test_add_func ("/flow/switch/many-exits", test_many_exits);
  g_test_add_func ("/flow/parallel/many-outputs", test_many_outputs);
  g_test_add_func ("/flow/variables/many-in-a-block", test_many_block_variables);
  return g_test_run ();
}
