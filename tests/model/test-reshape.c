#include "model/edit/clip.h"
#include "model/edit/reshape.h"
#include "model/file/file.h"
#include "nodes/registry.h"
#include "support/folder.h"
#include "support/run.h"
#include "support/sketch.h"

#define CHAIN "start Start >a\na Log message=1 >b\nb Log message=2 >c\nc Log message=3\n"
#define GUARD                                                                                      \
  "start Start >t\nt TryBlock >a catch>k after>z\na Loop items=[1] collect=$item done>b\n"         \
  "b Log @name=Say message={{$output.a}}{{$output.z}}{{($output).a}}\nk CatchBlock >x finally>f\n" \
  "x Log message=x\nf FinallyBlock\nz Log message=z\n"

static const CfNode *
get (CfEditor *editor, const char *id)
{
  return cf_workflow_find (cf_editor_get_workflow (editor), id);
}

#define assert_leads(editor, id, exit, to)                                                         \
  g_assert_cmpstr (cf_node_get_target (get (editor, id), exit), ==, to)

static void
assert_valid (CfEditor *editor)
{
  g_assert_cmpuint (cf_problems_count (cf_editor_get_problems (editor), CF_SEVERITY_ERROR), ==, 0);
}

static void
assert_refused (CfEditor *editor, const GError *error, const char *words)
{
  g_assert_nonnull (error);
  if (!strstr (error->message, words))
    g_assert_cmpstr (error->message, ==, words);
  g_assert_false (cf_editor_can_undo (editor));
}

static void
test_healing (void)
{
  g_autoptr (CfEditor) chain = cf_editor_new (sketch_load (CHAIN));
  g_autoptr (CfEditor) fork = cf_editor_new (
      sketch_load ("start Start >if\nif IfCondition true>a false>b\na Log >z\nb Log >z\nz Log"));

  cf_edit_remove (chain, CF_NAMES ("b", "a"));
  assert_leads (chain, "start", "success", "c");
  cf_edit_remove (fork, CF_NAMES ("if"));
  assert_leads (fork, "start", "success", NULL);
  cf_editor_undo (fork);
  cf_edit_remove (fork, CF_NAMES ("if", "a", "b"));
  assert_leads (fork, "start", "success", "z");
}

static void
test_clipboard (void)
{
  g_autoptr (CfEditor) editor = cf_editor_new (sketch_load (GUARD));
  g_autoptr (CfWorkflow) copied = cf_clip_new (editor, CF_NAMES ("k", "start"), NULL);
  g_autofree char *text = cf_workflow_print (copied);
  g_autoptr (CfWorkflow) clip = cf_clip_parse (text, cf_nodes_get_registry (), NULL);
  g_auto (GStrv) ids = cf_edit_paste (editor, clip, 0, 0, NULL);

  g_assert_cmpuint (g_strv_length (ids), ==, 6);
  assert_leads (editor, "t2", "catch", "k2");
  assert_leads (editor, "k2", "finally", "f2");
  assert_leads (editor, "t2", "after", NULL);
  g_assert_cmpstr (get (editor, "b2")->name, ==, "Say 2");
  g_assert_cmpstr (cf_node_get_setting (get (editor, "b2"), "message"), ==,
                   "{{$output.a2}}{{$output.z}}{{($output.a2)}}");
  assert_valid (editor);

  cf_edit_cut (editor, CF_NAMES ("t"));
  assert_leads (editor, "start", "success", "z");
  g_assert_null (get (editor, "x"));

  for (const char *const *bad = CF_NAMES ("", "hello", "<workflow", "<workflow version='1'/>");
       *bad; bad++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (cf_clip_parse (*bad, cf_nodes_get_registry (), &error));
      g_assert_nonnull (error);
    }
}

static void
test_wrapping (void)
{
  g_autoptr (CfEditor) editor = cf_editor_new (sketch_load (CHAIN));
  g_autoptr (CfEditor) guard = cf_editor_new (sketch_load (GUARD));
  gboolean stranded = TRUE;

  g_assert_cmpstr (cf_edit_wrap (editor, CF_NAMES ("a", "b"), 1, 1, NULL), ==, "try");
  assert_leads (editor, "start", "success", "try");
  assert_leads (editor, "try", "success", "a");
  assert_leads (editor, "b", "success", NULL);
  assert_leads (editor, "try", "after", "c");
  g_assert_true (cf_node_setting_is (get (editor, "catch"), "behavior", "rethrow"));
  assert_valid (editor);

  g_assert_true (cf_edit_unwrap (editor, CF_NAMES ("b"), &stranded, NULL));
  g_assert_false (stranded);
  assert_leads (editor, "start", "success", "a");
  assert_leads (editor, "b", "success", "c");
  g_assert_cmpuint (cf_editor_get_workflow (editor)->nodes->len, ==, 4);

  g_assert_true (cf_edit_unwrap (guard, CF_NAMES ("f"), &stranded, NULL));
  g_assert_true (stranded);
  g_assert_nonnull (get (guard, "x"));
}

static void
test_wrap_refusals (void)
{
  static const char *const cases[][2] = {
    { "start Start >a\na Log >x\nx Log >b\nb Log", "one way in" },
    { "start Start >a\na IfCondition true>b\nb Log >z\nz Log", "would go on" },
    { "start Start >a\na IfCondition true>b false>y\nb Log >z\ny Log\nz Log", "one way on" },
    { "start Start >a\na Log exception>z\nz Log", "leads out" },
    { "start Start >l\nl Loop body>a done>b\na Log\nb Log", "one lane" },
    { "start Start >a\na VariableAssignment scope=block set[n]=1 >z\nz Log message={{$var.n}}",
      "block variable" },
    { "start Start >t\nt TryBlock >a\na Log message={{$ctx.attemptNumber}}", "the attempt" },
    { "start Start >t\nt TryBlock >a\na Loop body>z\nz Log message={{$ctx.attemptNumber}}",
      "the attempt" },
    { "start Start", "Select one or more" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CfEditor) editor = cf_editor_new (sketch_load (cases[i][0]));
      g_autoptr (GError) error = NULL;

      g_assert_null (cf_edit_wrap (editor, CF_NAMES ("a", "b"), 1, 1, &error));
      assert_refused (editor, error, cases[i][1]);
    }
}

static void
test_wiring_exceptions (void)
{
  g_autoptr (CfEditor) editor = cf_editor_new (sketch_load (GUARD));
  guint count = 0;

  cf_edit_wire (editor, "t", "exception", "z", NULL);
  g_assert_cmpstr (cf_edit_wire_exceptions (editor, 0, 0, &count, NULL), ==, "workflowException");
  g_assert_cmpuint (count, ==, 1);
  assert_leads (editor, "start", "exception", "workflowException");
  assert_leads (editor, "z", "exception", NULL);
  assert_leads (editor, "t", "exception", "z");
  assert_leads (editor, "b", "exception", NULL);
  assert_leads (editor, "x", "exception", NULL);
  assert_valid (editor);
  g_assert_null (cf_edit_wire_exceptions (editor, 0, 0, &count, NULL));
}

static void
test_wiring_what_fails (void)
{
  g_autoptr (CfEditor) editor = cf_editor_new (sketch_load (
      "start Start >read\nread ImportText path=a >say\nsay Log message={{$prev.a.b}} >t\n"
      "t TryBlock >inner catch>k after>each\ninner ImportText path=b\n"
      "k CatchBlock behavior=rethrow >again\nagain ImportText path=c\n"
      "each Loop items=[1] body>no\nno Throw\n"));
  const char *const *wired = CF_NAMES ("start", "read", "t", "no");
  guint count = 0;

  cf_edit_wire_exceptions (editor, 0, 0, &count, NULL);
  g_assert_cmpuint (count, ==, g_strv_length ((GStrv) wired));
  for (guint i = 0; wired[i]; i++)
    assert_leads (editor, wired[i], "exception", "workflowException");
  assert_valid (editor);
  g_assert_null (cf_edit_wire_exceptions (editor, 0, 0, &count, NULL));
}

static CfEditor *
open_saved (const Folder *folder, const char *sketch)
{
  CfEditor *editor = cf_editor_new (sketch_load (sketch));
  g_autofree char *path = g_build_filename (folder->path, "main.catchflow", NULL);

  g_assert_true (cf_editor_save (editor, path, NULL));
  return editor;
}

static void
assert_runs (CfEditor *editor, const char *wanted)
{
  g_autoptr (GError) error = NULL;
  CfProgram *program =
      cf_program_new (cf_editor_get_workflow (editor), (CfProgramOptions){ 0 }, &error);

  g_assert_no_error (error);
  g_auto (CfValue) report = run_program (program, (RunOptions){ .input = "{\"n\": 5}" });
  assert_matches (report, wanted);
  cf_program_unref (program);
}

/* Each runs alike before and after `a` and `b` are extracted. */
static void
test_extraction (void)
{
  static const char *const cases[][2] = {
    { "start Start >a\na Log message={{$prev.n}} >b\nb Delay duration=0", "{'result': {'n': 5}}" },
    { "start Start >p\np Loop items=[1,2] collect=$item done>a\n"
      "a Loop items=$prev collect=$item*$json.n+$output.p.length",
      "{'result': [7, 12]}" },
    { "$sum=100\nstart Start >l\nl Loop items=[1,2] body>a done>z\n"
      "a VariableAssignment set[sum]={{$var.sum+$item}} append[all]={{$index}}\n"
      "z StopWorkflow result={{[$var.sum,$var.all]}}",
      "{'result': [103, [0, 1]]}" },
    { "start Start >a\na Loop items=[1] collect=$item done>b\nb Loop items=[2] collect=$item "
      "done>z\nz StopWorkflow result={{[$output.a,$output.a[0],$prev]}}",
      "{'result': [[1], 1, [2]]}" },
    { "start Start >p\np Loop items=[1] collect=$item done>a\n"
      "a Loop items=($output).p collect=$item+1 done>z\nz StopWorkflow result={{($output).a}}",
      "{'result': [2]}" },
    { "start Start >t\nt TryBlock >x catch>k after>z\nx Throw message=no\nk CatchBlock >a\n"
      "a Loop items=[1] collect=$error.message+$var.__exception_message__\n"
      "z StopWorkflow result={{$prev}}",
      "{'result': ['nono']}" },
    { "start Start >a\na Throw message=no exception>h\nh WorkflowException >z\n"
      "z VariableAssignment set[heard]=true",
      "{'status': 'failed', 'variables': {'heard': true}}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Folder) folder = folder_new ();
      g_autoptr (CfEditor) editor = open_saved (folder, cases[i][0]);
      g_autoptr (GError) error = NULL;
      gboolean changes_result = TRUE;

      assert_runs (editor, cases[i][1]);
      cf_extraction_check (editor, CF_NAMES ("a", "b"), &changes_result, &error);
      g_assert_no_error (error);
      g_assert_false (changes_result);
      g_assert_nonnull (cf_edit_extract (editor, CF_NAMES ("a", "b"), "part", 1, NULL));
      g_assert_null (get (editor, "a"));
      assert_runs (editor, cases[i][1]);
    }
}

static void
test_extraction_refusals (void)
{
  static const char *const cases[][3] = {
    { CHAIN, "main", "already exists" },
    { CHAIN, "../part", "no slash" },
    { "start Start >a\na StopWorkflow", "part", "stop only" },
    { "start Start >a\na Delay", "part", "Mend" },
    { "start Start >l\nl Loop items=[1] body>a\na Break", "part", "needs its Loop" },
    { "start Start >a\na Log message={{$var}}", "part", "as a whole" },
    { "start Start >p\np Parallel one>a done>z\na VariableAssignment set[n]=1\n"
      "z Log message={{$var.n}}",
      "part", "same time" },
    { "start Start >t\nt TryBlock >a catch>k\na VariableAssignment set[n]=1\nk CatchBlock >z\n"
      "z Log message={{$var.n}}",
      "part", "would be lost" },
    { "start Start >t\nt TryBlock transaction=true >a catch>k\nk CatchBlock\n"
      "a DatabaseQuery database=x.db sql=«select 1»",
      "part", "transaction" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Folder) folder = folder_new ();
      g_autoptr (CfEditor) editor = open_saved (folder, cases[i][0]);
      g_autofree char *before = folder_read (folder, "main.catchflow");
      g_autoptr (GError) error = NULL;

      g_assert_null (cf_edit_extract (editor, CF_NAMES ("a"), cases[i][1], 1, &error));
      assert_refused (editor, error, cases[i][2]);
      g_autofree char *after = folder_read (folder, "main.catchflow");
      g_assert_cmpstr (after, ==, before);
      g_assert_null (folder_read (folder, "part.catchflow"));
    }
}

static void
test_changed_result_is_announced (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autoptr (CfEditor) editor = open_saved (
      folder, "start Start >a\na VariableAssignment set[n]=1 >z\nz Log message={{$var.n}}");
  gboolean changes_result = FALSE;

  g_assert_true (cf_extraction_check (editor, CF_NAMES ("a"), &changes_result, NULL));
  g_assert_true (changes_result);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reshape/healing", test_healing);
  g_test_add_func ("/reshape/clipboard", test_clipboard);
  g_test_add_func ("/reshape/wrapping", test_wrapping);
  g_test_add_func ("/reshape/wrap-refusals", test_wrap_refusals);
  g_test_add_func ("/reshape/wiring-exceptions", test_wiring_exceptions);
  g_test_add_func ("/reshape/wiring-what-fails", test_wiring_what_fails);
  g_test_add_func ("/reshape/extraction-refusals", test_extraction_refusals);
  g_test_add_func ("/reshape/changed-result", test_changed_result_is_announced);
  g_test_add_func ("/reshape/extraction", test_extraction);
  return g_test_run ();
}
