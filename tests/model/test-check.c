#include "model/check/check.h"
#include "model/file/file.h"
#include "nodes/registry.h"
#include "support/sketch.h"

/* Each case begins at the node `a`. `wanted` lists every problem as CODE:node, in the order of the
 * sketch, without VAL_ or WARN_. */
typedef struct
{
  const char *sketch;
  const char *wanted;
  const char *says; /* a part of the first message */
} Case;

#define TRY "a TryBlock catch>c "
#define CATCH "\n c CatchBlock behavior=rethrow "
#define FINALLY CATCH "finally>f \n f FinallyBlock "
#define LOOP "a Loop items=[1] body>t \n t TryBlock catch>c "
#define GET "a HttpRequest url=http://localhost/ "
#define LOG " Log message=x "

static const Case blocks[] = {
  { TRY FINALLY, "" },
  { "a TryBlock", "TRY_WITHOUT_CATCH:a" },
  { "a CatchBlock", "CATCH_WITHOUT_TRY:a" },
  { TRY "after>f" CATCH "\n f FinallyBlock", "FINALLY_WITHOUT_CATCH:f" },
  { TRY "\n c CatchBlock behavior=ignore", "INVALID_BEHAVIOR:c", "rethrow" },
  { TRY "\n c CatchBlock behavior=Stop", "" },
  { "a" LOG "\n z Start", "START:z" },
  { "a Lgo", "UNKNOWN_TYPE:a", "“Log”" },
  { "a Try", "UNKNOWN_TYPE:a", "“TryBlock”" },
  { "a Teleport beam>b \n b" LOG, "UNKNOWN_TYPE:a", "catchflow nodes" },
  { "a" LOG "\n a" LOG, "DUPLICATE_ID:a" },
  { "a" LOG ">9b \n 9b" LOG, "SETTING:9b" },
  { NULL },
};

static const Case wires[] = {
  { "a" LOG ">b exception>b \n b" LOG ">a", "" },
  { TRY ">b after>b" CATCH "\n b" LOG, "WIRE_CROSSES_SCOPE:b", "“success” exit of “a”" },
  { TRY ">b" CATCH ">b \n b" LOG, "WIRE_CROSSES_SCOPE:b" },
  { TRY ">b" CATCH "\n b" LOG "exception>a", "WIRE_CROSSES_SCOPE:a" },
  { "a Loop items=[1] body>b \n b" LOG ">a", "WIRE_CROSSES_SCOPE:a" },
  { "a" LOG "exception>w \n w WorkflowException >a", "WIRE_CROSSES_SCOPE:a" },
  { "a Parallel one>b two>b \n b" LOG, "WIRE_CROSSES_SCOPE:b" },
  { "a" LOG "sucess>b \n b" LOG, "BAD_WIRE:a", "“success”?" },
  { "a" LOG ">nowhere", "BAD_WIRE:a", "nowhere" },
  { "a" LOG ">b >d \n b" LOG "\n d" LOG, "BAD_WIRE:a", "more than one" },
  { "a" LOG ">w \n w WorkflowException", "BAD_WIRE:a" },
  { "a" LOG "exception>w \n w WorkflowException >b \n b" LOG "exception>w", "BAD_WIRE:b" },
  { "a" LOG ">start", "BAD_WIRE:a", "into Start" },
  { TRY ">b" CATCH "\n b" LOG "exception>c", "BAD_WIRE:b" },
  { TRY "after>c" CATCH, "BAD_WIRE:a" },
  { TRY "after>u" CATCH "\n u TryBlock catch>c", "TRY_WITHOUT_CATCH:u BAD_WIRE:u" },
  { TRY "after>f" FINALLY, "BAD_WIRE:a" },
  { "a TryBlock catch>b \n b" LOG, "TRY_WITHOUT_CATCH:a BAD_WIRE:a" },
  { TRY CATCH "finally>b \n b" LOG, "BAD_WIRE:c" },
  { "a Switch expression=1 cases[1]=one one>b default>b \n b" LOG, "" },
  { "a Switch expression=1 defaultPort=rest default>b \n b" LOG, "BAD_WIRE:a", "rest" },
  { NULL },
};

static const Case jumps[] = {
  { "a Break", "MISPLACED_JUMP:a" },
  { "a Continue", "MISPLACED_JUMP:a" },
  { "a Retry", "MISPLACED_JUMP:a" },
  { "a StopWorkflow", "" },
  { "a Loop items=[1] done>b \n b Break", "MISPLACED_JUMP:b" },
  { LOOP ">b" CATCH ">d \n b Break \n d Continue", "" },
  { LOOP FINALLY ">b \n b Break", "MISPLACED_JUMP:b", "Finally" },
  { LOOP FINALLY ">b \n b Continue", "MISPLACED_JUMP:b", "Finally" },
  { TRY FINALLY ">l \n l Loop items=[1] body>b \n b Break", "" },
  { TRY FINALLY ">l \n l Loop items=[1] body>b \n b StopWorkflow", "MISPLACED_JUMP:b" },
  { TRY CATCH ">r \n r Retry", "" },
  { TRY ">r" CATCH "\n r Retry", "MISPLACED_JUMP:r" },
  { TRY FINALLY ">r \n r Retry", "MISPLACED_JUMP:r" },
  { TRY CATCH ">l \n l Loop items=[1] body>r \n r Retry", "MISPLACED_JUMP:r" },
  { TRY FINALLY ">u \n u TryBlock catch>k \n k CatchBlock >r \n r Retry", "" },
  { "a" LOG "exception>w \n w WorkflowException >b \n b StopWorkflow", "" },
  { "a" LOG "exception>w \n w WorkflowException >b \n b Break", "MISPLACED_JUMP:b" },
  { "a Loop items=[1] body>p \n p Parallel one>b \n b Break", "MISPLACED_JUMP:b", "Parallel" },
  { "a Loop items=[1] body>p \n p Parallel one>b done>d \n b StopWorkflow \n d Break", "" },
  { "a Parallel one>l \n l Loop items=[1] body>b \n b Continue", "" },
  { NULL },
};

static const Case settings[] = {
  { "a Log message=«{{ 1 + }}»", "EXPRESSION:a", "column" },
  { "a Log message=«{{ $nope }}»", "EXPRESSION:a", "column 4" },
  { "a Log message=«é {{ $output.b }}»", "EXPRESSION:a", "column 6" },
  { "a Log message=«{{ $output.a }}»", "" },
  { "a Log message=«{{ $page }}»", "EXPRESSION:a" },
  { "a Parallel next=$page.next", "" },
  { "a IfCondition condition=«1 ==»", "EXPRESSION:a" },
  { "a Switch expression=1 cases[«$json.a >»]=x", "EXPRESSION:a" },
  { "a Switch expression=1 cases[«a >»]=x cases[]=y", "" },
  { "a Switch expression=1 cases[1]=exception", "SETTING:a" },
  { "a Switch expression=1 cases[1]=", "SETTING:a" },
  { "a Switch expression=1 cases[1]={{$json.a}}", "SETTING:a" },
  { "a IfCondition", "SETTING:a", "“condition” is required" },
  { "a IfCondition condition=« »", "SETTING:a" },
  { "a" LOG "levle=info", "SETTING:a", "“level”?" },
  { "a" LOG "level=loud", "SETTING:a", "info" },
  { "a" LOG "message=y", "SETTING:a", "more than once" },
  { "a Log message[k]=x", "SETTING:a", "not a table" },
  { "a VariableAssignment set=1", "SETTING:a" },
  { "a VariableAssignment set[$var.x]=1", "SETTING:a" },
  { "a Delay duration=soon", "SETTING:a", "250ms" },
  { "a Delay duration={{$json.wait}}", "" },
  { TRY CATCH ">r \n r Retry attempts=0", "SETTING:r" },
  { TRY CATCH "errorVariablePrefix={{$json.p}}", "SETTING:c", "plain text" },
  { GET "method=POST json=«{ a: }»", "SETTING:a" },
  { GET "method=POST json={} body=x", "SETTING:a", "exclude" },
  { GET "fullResponse=yes", "SETTING:a" },
  { "a Parallel next=1 @name=broken", "SETTING:a", "hook" },
  { GET "@timeout=1s retry.attempts=2 retry.on=503,TIMEOUT", "" },
  { GET "@timeout=soon", "SETTING:a" },
  { GET
    "retry.attempts=0 retry.delay=x retry.factor=0 retry.maxDelay=x retry.jitter=2 retry.on=«a b»",
    "SETTING:a SETTING:a SETTING:a SETTING:a SETTING:a SETTING:a" },
  { TRY "@timeout=1s" CATCH, "" },
  { TRY "retry.attempts=2" CATCH, "SETTING:a" },
  { "a" LOG "@timeout=1s", "SETTING:a" },
  { "a" LOG "\n @timeout=x @cleanupTimeout=y", "SETTING:- SETTING:-" },
  { "a" LOG "\n $v=«{{ ( }}» $w={{$output.b}}", "EXPRESSION:- EXPRESSION:-" },
  { "a" LOG "\n $v=1 $v=2", "SETTING:-" },
  { NULL },
};

#define READ(name) " Log message={{$var." name "}} "
#define FLAG                                                                                       \
  "c CatchBlock >m finally>f \n m VariableAssignment set[bad]=true \n f FinallyBlock >b \n"

static const Case warnings[] = {
  { "a" LOG "\n b" LOG ">a", "UNREACHABLE:b" },
  { "a" LOG "\n b TryBlock", "TRY_WITHOUT_CATCH:b UNREACHABLE:b" },
  { "a" LOG "\n w WorkflowException", "UNREACHABLE:w" },
  { "a Log message={{$var.x}}{{$mem.x}}", "UNSET_VARIABLE:a" },
  { "a" READ ("x") "\n $x=1", "" },
  { "a" READ ("x") ">b \n b VariableAssignment append[x]=1", "" },
  { "a" READ ("__exception_type__"), "NO_EXCEPTION_HERE:a" },
  { TRY CATCH ">b \n b" READ ("__exception_message__"), "" },
  { TRY "after>b" CATCH "\n b" READ ("__exception_message__"), "NO_EXCEPTION_HERE:b" },
  { TRY CATCH "errorVariablePrefix=e >b \n b" READ ("e_type__"), "" },
  { TRY CATCH "errorVariablePrefix=e >b \n b" READ ("__exception_type__"), "NO_EXCEPTION_HERE:b" },
  { TRY CATCH "errorVariablePrefix=e finally>f \n f FinallyBlock >b \n b" READ (
        "e_type__") ">d \n d" READ ("__exception_stacktrace__"),
    "" },
  { "a" LOG "exception>b \n b" LOG ">d \n d Log message={{$error}}", "" },
  { TRY CATCH ">b \n b Log message={{$error}}", "" },
  { TRY ">b \n b Log message=x \n c CatchBlock", "EMPTY_CATCH:c" },
  { TRY "\n c CatchBlock", "" },
  { TRY "\n c CatchBlock behavior=transform", "" },
  { TRY "\n" FLAG "b IfCondition condition=$var.bad", "CANCEL_LOOKS_LIKE_SUCCESS:b" },
  { TRY "\n" FLAG "b Log message=«{{ $var.bad ? 1 : 2 }}» \n $bad=false",
    "CANCEL_LOOKS_LIKE_SUCCESS:b" },
  { TRY "\n" FLAG "b" READ ("bad"), "" },
  { TRY ">k \n k VariableAssignment set[bad]=false \n" FLAG "b IfCondition condition=$var.bad",
    "" },
  { GET "bearerToken=hunter2", "CREDENTIAL:a" },
  { GET "bearerToken={{$secret.T}}", "" },
  { GET "headers[authorization]=«Bearer hunter2»", "CREDENTIAL:a" },
  { GET "headers[Authorization]=«Bearer {{ $secret.T }}»", "" },
  { "a HttpRequest url=«http://{{ $json.u }}:hunter2@localhost/»", "CREDENTIAL:a" },
  { "a HttpRequest url=«http://me:{{ $secret.P }}@localhost:80/a:b@c»", "" },
  { "a" LOG "\n $db=postgresql://me:hunter2@localhost/db", "CREDENTIAL:-" },
  { "a VariableAssignment secret=true set[k]=hunter2", "CREDENTIAL:a" },
  { GET "@timout=1s @colour=red retry.atempts=2", "IGNORED_XML:a IGNORED_XML:a" },
  { NULL },
};

/* These bring their own Start. */
static const Case whole[] = {
  { "", "START:-" },
  { "s Start exception>a \n a" LOG, "BAD_WIRE:s" },
  { "s Start >a \n a Log message={{$error}}", "NO_EXCEPTION_HERE:a" },
  { "s Start >a \n" GET, "UNHANDLED_FAILURE:a" },
  { "s Start >a exception>w \n w WorkflowException \n" GET, "" },
  { "s Start >a \n" GET "exception>b \n b" LOG, "" },
  { "s Start >t \n t TryBlock >a catch>c" CATCH "\n" GET, "" },
  { "s Start >t \n t TryBlock catch>c" CATCH ">a \n" GET, "UNHANDLED_FAILURE:a" },
  { "s Start >t \n t TryBlock catch>c exception>b" CATCH ">a \n" GET "\n b" LOG, "" },
  { "s Start >l \n l Loop items=[1] body>a exception>b \n" GET "\n b" LOG, "" },
  { NULL },
};

static char *
refuse_broken (const CfNode *node)
{
  return g_strcmp0 (node->name, "broken") == 0 ? g_strdup ("The hook spoke.") : NULL;
}

/* A type of the tests' own, for a role, a deferred setting and a hook. */
static const CfSetting parallel_settings[] = {
  { "next", .kind = CF_SETTING_EXPRESSION, .deferred = TRUE }, { NULL }
};
static const char *const parallel_exits[] = { "done", "exception", NULL };
static const CfNodeType parallel = { .name = "Parallel",
                                     .role = CF_ROLE_PARALLEL,
                                     .settings = parallel_settings,
                                     .exits = parallel_exits,
                                     .check = refuse_broken };

static GPtrArray *
check (CfWorkflow *workflow)
{
  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      CfNode *node = workflow->nodes->pdata[i];
      if (g_str_equal (node->type_name, parallel.name))
        node->type = &parallel;
    }
  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  return cf_workflow_check (workflow, structure);
}

static void
run_case (const char *prefix, const Case *test)
{
  g_autofree char *sketch = g_strconcat (prefix, test->sketch, NULL);
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  g_autoptr (GPtrArray) problems = check (workflow);
  g_autoptr (GString) got = g_string_new (NULL);
  const char *first = problems->len > 0 ? ((CfProblem *) problems->pdata[0])->message : "";

  for (guint i = 0; i < problems->len; i++)
    {
      const CfProblem *problem = problems->pdata[i];
      g_assert_true (g_str_has_prefix (problem->code,
                                       problem->severity == CF_SEVERITY_ERROR ? "VAL_" : "WARN_"));
      g_assert_null (strstr (problem->message, "hunter2"));
      if (problem->node)
        g_assert_cmpint (problem->line, >=, cf_workflow_find (workflow, problem->node)->line);
      g_string_append_printf (got, "%s%s:%s", i > 0 ? " " : "", strchr (problem->code, '_') + 1,
                              problem->node ? problem->node : "-");
    }
  if (g_str_equal (got->str, test->wanted) && (!test->says || strstr (first, test->says)))
    return;
  g_test_message ("%s\ngave “%s”, not “%s”: %s", sketch, got->str, test->wanted, first);
  g_test_fail ();
}

#define START(first) "start Start >" first " exception>handler \n handler WorkflowException \n"

static void
test_cases (gconstpointer cases)
{
  for (const Case *test = cases; test->sketch; test++)
    {
      run_case (START ("a"), test);
      run_case (
          START ("t1") "t1 TryBlock >t2 catch>c1 \n c1 CatchBlock behavior=stop \n"
                       "t2 TryBlock catch>c2 \n c2 CatchBlock errorVariablePrefix=outer >t3 \n"
                       "t3 TryBlock >a catch>c3 \n c3 CatchBlock behavior=stop \n",
          test);
    }
}

static void
test_whole (void)
{
  for (const Case *test = whole; test->sketch; test++)
    run_case ("", test);
}

static void
test_lines_and_markup (void)
{
  g_autoptr (CfWorkflow) workflow = cf_workflow_parse (
      "<workflow version='1'><input>not JSON</input>\n"
      "<node id='s' type='Start'>\n<exit name='success' to='a'/></node>\n"
      "<node id='a' type='Log'>\n<param name='message'>a <b>c</b></param></node></workflow>",
      -1, NULL, cf_nodes_get_registry (), NULL);
  g_autoptr (GPtrArray) problems = check (workflow);

  g_assert_cmpuint (problems->len, ==, 1);
  g_assert_cmpuint (cf_problems_count (problems, CF_SEVERITY_ERROR), ==, 1);
  const CfProblem *problem = problems->pdata[0];
  g_assert_cmpint (problem->line, ==, 5);
  g_assert_cmpstr (problem->setting, ==, "message");
  g_assert_nonnull (strstr (problem->message, "CDATA"));
}

static void
test_depth (void)
{
  g_autoptr (GString) sketch = g_string_new ("s Start >n1\n");
  for (guint i = 1; i <= CF_MAX_SCOPE_DEPTH; i++)
    g_string_append_printf (sketch, "n%u Loop items=[1] body>n%u\n", i, i + 1);

  run_case (sketch->str, &(Case){ "n1001 Break", "" });
  run_case (sketch->str, &(Case){ "n1001 Loop items=[1]", "TOO_DEEP:n1001" });
}

/* Whatever the wires, the checks end and each node has a home. */
static void
test_random_diagrams (void)
{
  const char *const types[] = {
    "Start",    "TryBlock", "CatchBlock", "FinallyBlock", "Loop", "Log", "WorkflowException",
    "Parallel", "Break",    "Retry",      "Mystery"
  };
  const char *const exits[] = {
    "success", "catch", "finally", "after", "body", "done", "exception"
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint round = 0; round < 2000; round++)
    {
      g_autoptr (CfWorkflow) workflow = cf_workflow_new (cf_nodes_get_registry ());
      for (guint i = 0; i < 8; i++)
        {
          const char id[] = { (char) ('a' + g_rand_int (random) % 12), '\0' };
          CfNode *node = cf_node_new (workflow->registry, id,
                                      types[g_rand_int (random) % G_N_ELEMENTS (types)]);
          for (guint j = 0; j < 4; j++)
            cf_node_set_target (node, exits[g_rand_int (random) % G_N_ELEMENTS (exits)],
                                (const char[]){ (char) ('a' + g_rand_int (random) % 12), '\0' });
          cf_workflow_add (workflow, node);
        }

      g_autoptr (GPtrArray) problems = check (workflow);
      g_autoptr (CfStructure) structure = cf_structure_new (workflow);
      for (guint i = 0; i < workflow->nodes->len; i++)
        {
          const CfNode *node = workflow->nodes->pdata[i];
          gboolean root = cf_node_get_role (node) == CF_ROLE_START
                          || cf_node_get_role (node) == CF_ROLE_HANDLER;
          g_assert_cmpint (cf_structure_get_scope (structure, node) == NULL, ==, root);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/check/blocks", blocks, test_cases);
  g_test_add_data_func ("/check/wires", wires, test_cases);
  g_test_add_data_func ("/check/jumps", jumps, test_cases);
  g_test_add_data_func ("/check/settings", settings, test_cases);
  g_test_add_data_func ("/check/warnings", warnings, test_cases);
  g_test_add_func ("/check/whole", test_whole);
  g_test_add_func ("/check/lines-and-markup", test_lines_and_markup);
  g_test_add_func ("/check/depth", test_depth);
  g_test_add_func ("/check/random-diagrams", test_random_diagrams);
  return g_test_run ();
}
