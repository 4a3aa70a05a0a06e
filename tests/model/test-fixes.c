/* One-click fixes, and renaming a variable. */
#include "model/edit/edits.h"
#include "model/file/file.h"
#include "nodes/registry.h"
#include "support/sketch.h"

#define START "start Start >a\n"
#define LOG "a Log message=x "

static const struct
{
  const char *sketch;
  const char *label;
  const char *result; /* a piece of the file afterwards */
} cases[] = {
  { LOG, "Add a Start", "to=\"a\"" },
  { START "a TryBlock", "Add a Catch", "name=\"catch\" to=\"catch\"" },
  { START "a CatchBlock behavior=stop", "Add a Try", "name=\"success\" to=\"try\"" },
  { START "a FinallyBlock", "Add a Try and a Catch", "name=\"finally\" to=\"a\"" },
  { START "a TryBlock >b catch>c\nb Log message=x\nc CatchBlock", "Use “rethrow”", ">rethrow<" },
  { START "a Lgo message=x", "Use “Log”", "type=\"Log\"" },
  { START "a Log mesage=x", "Use “message”", "name=\"message\">x" },
  { START "a Comand program=x arguments=y", "Use “Command”", "name=\"arguments\">y" },
  { START "a Command program=x argument=y", "Use “arguments”", "name=\"arguments\">y" },
  { START "a TryBlock timeout=2s catch>c\nc CatchBlock", "Make It the Timeout", "timeout=\"2s\"" },
  { START LOG "mesage=y", "Remove the Setting", "name=\"message\">x" },
  { START LOG "level=inof", "Use “info”", ">info<" },
  { START LOG "@timeout=1s", "Remove the Timeout", "type=\"Log\">" },
  { START LOG "retry.attempts=2", "Remove the Retry", "x</param>\n  </node>" },
  { START "a Command program=x timeout=2s", "Make It the Timeout", "timeout=\"2s\"" },
  { START "a Command program=x", "Wire to Workflow Exception", "to=\"workflowException\"" },
  { START "a Command program=x\nh WorkflowException", "Wire to Workflow Exception", "to=\"h\"" },
  { START LOG ">gone", "Remove the Wire", "x</param>\n  </node>" },
  { START LOG ">start", "Remove the Wire", "x</param>\n  </node>" },
  { START LOG "sucess>b\nb Log message=y", "Use “success”", "name=\"success\" to=\"b\"" },
  { START "a Loop items=[] body>b done>b\nb Log message=y", "Remove the Wire", "to=\"b\"" },
  { START LOG "\nb Log message=y", "Delete the Node", "id=\"a\"" },
  { START "a Log message={{$output?.['strat']}}", "Use “start”", "$output?.['start']" },
  { "$total=1\n" START "a Log message={{$var.totl}}", "Use “total”", "{{$var.total}}" },
  { START "a Log message={{$var.n}}", "Declare the Variable", "<variable name=\"n\">" },
};

static const CfProblem *
find_offer (CfEditor *editor, const char *label)
{
  const GPtrArray *problems = cf_editor_get_problems (editor);

  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *own = cf_fix_dup_label (&((const CfProblem *) problems->pdata[i])->fix);
      if (g_strcmp0 (own, label) == 0)
        return problems->pdata[i];
    }
  return NULL;
}

static void
assert_holds (CfEditor *editor, const char *piece)
{
  g_autofree char *xml = cf_workflow_print (cf_editor_get_workflow (editor));

  if (!strstr (xml, piece))
    g_error ("No %s in %s", piece, xml);
}

static void
test_each_fix (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CfEditor) editor = cf_editor_new (sketch_load (cases[i].sketch));
      g_autofree char *before = cf_workflow_print (cf_editor_get_workflow (editor));
      const CfProblem *problem = find_offer (editor, cases[i].label);

      g_test_message ("%s", cases[i].sketch);
      g_assert_nonnull (problem);
      const char *code = problem->code;
      g_free (cf_edit_fix (editor, &problem->fix, 300, 200));

      const GPtrArray *problems = cf_editor_get_problems (editor);
      g_assert_cmpuint (cf_problems_count (problems, CF_SEVERITY_ERROR), ==, 0);
      for (guint k = 0; k < problems->len; k++)
        g_assert_cmpstr (((const CfProblem *) problems->pdata[k])->code, !=, code);
      assert_holds (editor, cases[i].result);

      cf_editor_undo (editor);
      g_assert_false (cf_editor_can_undo (editor));
      assert_holds (editor, before);
    }
}

static void
test_no_harmful_deletion (void)
{
  g_autoptr (CfEditor) editor =
      cf_editor_new (sketch_load (START "a Log message={{$output.b}}\nb Log message=y\n"
                                        "t TryBlock >in catch>c\nc CatchBlock\nin Log message=z"));

  g_assert_null (find_offer (editor, "Delete the Node"));
}

static void
test_deletion_is_offered_again (void)
{
  g_autoptr (CfEditor) editor =
      cf_editor_new (sketch_load (START "a Log message={{$output.b}}\nb Log message=y"));

  g_assert_null (find_offer (editor, "Delete the Node"));
  cf_edit_set_setting (editor, "a", "message", "x");
  g_assert_nonnull (find_offer (editor, "Delete the Node"));
}

static void
test_exit_among_many (void)
{
  g_autoptr (GString) sketch = g_string_new (START "b Log message=x\na Switch expression=1 ");

  g_string_append (sketch, "cases[0]=zebra aebra>b");
  for (guint i = 1; i < 40; i++)
    g_string_append_printf (sketch, " cases[%u]=n%u n%u>b", i, i, i);

  g_autoptr (CfEditor) editor = cf_editor_new (sketch_load (sketch->str));
  g_free (cf_edit_fix (editor, &find_offer (editor, "Use “zebra”")->fix, 300, 200));
  const CfNode *node = cf_workflow_find (cf_editor_get_workflow (editor), "a");
  g_assert_cmpstr (cf_node_get_target (node, "zebra"), ==, "b");
}

static CfEditor *
open_variable_user (void)
{
  return cf_editor_new (cf_workflow_parse (
      "<workflow version='1'><variable name='n'>1</variable>"
      "<variable name='m'>{{ $mem.n }} $var.n</variable>"
      "<environment name='prod'><variable name='n'>{{ $var?.n }}</variable></environment>"
      "<node id='n' type='VariableAssignment'><exit name='success' to='n'/>"
      "<param name='append' key='n'>{{ $var[\"n\"] + ($var).n + $var?.['n'] + $var.nn }}</param>"
      "</node><node id='s' type='Switch'><param name='cases' key='$var.n == $output?.n.n'>x</param>"
      "<param name='cases' key='n'>y</param></node>"
      "<test name='t'><variable name='n'>2</variable><expect variable='n'>2</expect></test>"
      "</workflow>",
      -1, NULL, cf_nodes_get_registry (), NULL));
}

static void
test_rename_variable (void)
{
  g_autoptr (CfEditor) editor = open_variable_user ();
  g_autofree char *before = cf_workflow_print (cf_editor_get_workflow (editor));
  static const char *const pieces[] = {
    "<variable name=\"k\">1",
    "{{ $mem.k }} $var.n",
    "name=\"k\">{{ $var?.k }}",
    "key=\"k\">{{ $var[\"k\"] + ($var).k + $var?.['k'] + $var.nn }}",
    "$var.k == $output?.n.n",
    "key=\"n\">y",
    "to=\"n\"",
    "<variable name=\"k\">2",
    "<expect variable=\"k\">",
  };

  g_assert_true (cf_edit_rename_variable (editor, "n", "k", NULL));
  for (guint i = 0; i < G_N_ELEMENTS (pieces); i++)
    assert_holds (editor, pieces[i]);
  cf_editor_undo (editor);
  g_assert_false (cf_editor_can_undo (editor));
  assert_holds (editor, before);

  g_assert_true (cf_edit_rename_variable (editor, "n", "it's", NULL));
  assert_holds (editor, "{{ $var?.['it\\'s'] }}");
  g_assert_true (cf_edit_set_id (editor, "n", "set", NULL));
  assert_holds (editor, "== $output?.set.n");
}

static void
test_rename_clash (void)
{
  g_autoptr (CfEditor) editor = open_variable_user ();

  for (const char *const *name = CF_NAMES ("m", "nn", "$x", "", "__exception_type__"); *name;
       name++)
    g_assert_false (cf_edit_rename_variable (editor, "n", *name, NULL));
  g_assert_false (cf_editor_can_undo (editor));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fixes/each", test_each_fix);
  g_test_add_func ("/fixes/no-harmful-deletion", test_no_harmful_deletion);
  g_test_add_func ("/fixes/deletion-is-offered-again", test_deletion_is_offered_again);
  g_test_add_func ("/fixes/exit-among-many", test_exit_among_many);
  g_test_add_func ("/rename/variable", test_rename_variable);
  g_test_add_func ("/rename/clash", test_rename_clash);
  return g_test_run ();
}
