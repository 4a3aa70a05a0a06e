#include "model/edit/edits.h"
#include "model/file/file.h"
#include "nodes/registry.h"
#include "support/sketch.h"

#include <string.h>

static CfEditor *
edit (const char *sketch)
{
  return cf_editor_new (sketch_load (sketch));
}

static const CfNode *
find (CfEditor *editor, const char *id)
{
  return cf_workflow_find (cf_editor_get_workflow (editor), id);
}

static const char *
add (CfEditor *editor, const char *type)
{
  return cf_edit_add (editor, cf_registry_find (cf_nodes_get_registry (), type), 10, 20);
}

static const char *
target (CfEditor *editor, const char *id, const char *exit)
{
  return cf_node_get_target (find (editor, id), exit);
}

static void
assert_matches (CfEditor *editor, const char *sketch)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  g_autofree char *expected = cf_workflow_print (workflow);
  g_autofree char *actual = cf_workflow_print (cf_editor_get_workflow (editor));
  g_assert_cmpstr (actual, ==, expected);
}

static void
test_fresh_names (void)
{
  g_autoptr (CfEditor) editor = edit ("start Start\nmine Log @name=«Delay»");

  g_assert_cmpstr (add (editor, "ImportText"), ==, "importText");
  g_assert_cmpstr (add (editor, "ImportText"), ==, "importText2");
  g_assert_cmpstr (add (editor, "EmailSmtp"), ==, "emailOut");
  g_assert_cmpstr (add (editor, "HttpRequest"), ==, "httpRequest");
  g_assert_cmpstr (find (editor, "importText")->name, ==, "Import text");
  g_assert_cmpstr (find (editor, "importText2")->name, ==, "Import text 2");
  g_assert_cmpstr (find (editor, add (editor, "Delay"))->name, ==, "Delay 2");
}

static void
test_one_start (void)
{
  g_autoptr (CfEditor) editor = edit ("begin Start");

  g_assert_cmpstr (add (editor, "Start"), ==, "begin");
  g_assert_false (cf_editor_can_undo (editor));
  cf_edit_delete (editor, CF_NAMES ("begin"));
  g_assert_cmpstr (add (editor, "Start"), ==, "start");
}

static void
test_guard (void)
{
  g_autoptr (CfEditor) editor = edit ("start Start\ntry Log");

  g_assert_cmpstr (cf_edit_add_guard (editor, 5, 10, 100), ==, "try2");
  g_assert_cmpstr (target (editor, "try2", "catch"), ==, "catch");
  g_assert_cmpstr (target (editor, "catch", "finally"), ==, "finally");
  g_assert_cmpint (find (editor, "finally")->y, ==, 210);
  cf_editor_undo (editor);
  assert_matches (editor, "start Start\ntry Log");
}

static void
test_insert (void)
{
  static const char *const ways_on[][2] = {
    { "Delay", "success" },    { "TryBlock", "after" }, { "Loop", "done" },
    { "IfCondition", "true" }, { "Switch", "default" }, { "Throw", NULL },
  };
  for (guint i = 0; i < G_N_ELEMENTS (ways_on); i++)
    {
      g_autoptr (CfEditor) editor = edit ("start Start >last\nlast Log");
      const char *id = add (editor, ways_on[i][0]);
      g_assert_true (cf_edit_insert (editor, "start", "success", id, NULL));
      g_assert_cmpstr (target (editor, "start", "success"), ==, id);
      g_assert_cmpuint (find (editor, id)->wires->len, ==, ways_on[i][1] ? 1 : 0);
      if (ways_on[i][1])
        g_assert_cmpstr (target (editor, id, ways_on[i][1]), ==, "last");
    }
}

static void
test_insert_makes_no_bad_wire (void)
{
  g_autoptr (CfEditor) editor =
      edit ("a Log exception>w\nw WorkflowException\nb Log\nc CatchBlock");
  g_autoptr (GError) error = NULL;

  g_assert_false (cf_edit_insert (editor, "a", "exception", "c", &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT);
  g_assert_false (cf_editor_is_modified (editor));
  g_assert_true (cf_edit_insert (editor, "a", "exception", "b", NULL));
  assert_matches (editor, "a Log exception>b\nw WorkflowException\nb Log\nc CatchBlock");
}

static void
test_delete (void)
{
  g_autoptr (CfEditor) editor = edit ("start Start >a\na Log >b exception>c\nb Log >c\nc Log >a");

  cf_edit_delete (editor, CF_NAMES ("b", "c", "b", "nowhere"));
  assert_matches (editor, "start Start >a\na Log");
}

static void
test_settings (void)
{
  const char *bare = "get HttpRequest";
  g_autoptr (CfEditor) editor = edit (bare);

  cf_edit_set_name (editor, "get", "Fetch");
  cf_edit_set_setting (editor, "get", "method", "PUT");
  cf_edit_set_rows (editor, "get", "headers", CF_NAMES ("A", "1", "C", "3"));
  cf_edit_set_rows (editor, "get", "headers", CF_NAMES ("A", "1", "B", "2", "C", "3"));
  cf_edit_set_timeout (editor, "get", "5s");
  cf_edit_set_retry (editor, "get", CF_RETRY_ON, "503");
  cf_edit_set_field (editor, CF_WORKFLOW_TIMEOUT, "1m");
  cf_edit_set_variables (editor, CF_NAMES ("n", "1"));
  assert_matches (editor, "@timeout=1m\n$n=1\nget HttpRequest @name=Fetch @timeout=5s method=PUT "
                          "headers[A]=1 headers[B]=2 headers[C]=3 retry.on=503");

  cf_edit_set_name (editor, "get", "");
  cf_edit_set_setting (editor, "get", "method", "");
  cf_edit_set_rows (editor, "get", "headers", CF_NAMES (NULL));
  cf_edit_set_timeout (editor, "get", NULL);
  cf_edit_set_retries (editor, "get", FALSE);
  cf_edit_set_field (editor, CF_WORKFLOW_TIMEOUT, "");
  cf_edit_set_variables (editor, CF_NAMES (NULL));
  assert_matches (editor, bare);
}

static void
test_rows_keep_comments (void)
{
  const char *xml = "<workflow version='1' id='w'><node id='a' type='VariableAssignment'>"
                    "<param name='set' key='x'>1</param><!-- why y -->"
                    "<param name='set' key='y'>2</param></node></workflow>";
  g_autoptr (CfEditor) editor =
      cf_editor_new (cf_workflow_parse (xml, -1, NULL, cf_nodes_get_registry (), NULL));

  cf_edit_set_rows (editor, "a", "set", CF_NAMES ("y", "2"));
  cf_edit_set_rows (editor, "a", "set", CF_NAMES ("y", "3"));
  g_autofree char *saved = cf_workflow_print (cf_editor_get_workflow (editor));
  g_assert_nonnull (strstr (saved, "<!-- why y -->"));
}

#define SWITCH "s Switch cases[1]=a cases[2]=ab a>x ab>y default>z\nx Log\ny Log\nz Log"

static void
test_switch_typing (void)
{
  g_autoptr (CfEditor) editor = edit (SWITCH);

  for (const char *const *name = CF_NAMES ("a", "", "d", "default", "exception", "big"); *name;
       name++)
    {
      cf_edit_set_rows (editor, "s", "cases", CF_NAMES ("1", "a", "2", *name));
      g_assert_cmpstr (target (editor, "s", "a"), ==, "x");
      g_assert_cmpstr (target (editor, "s", "default"), ==, "z");
      g_assert_null (target (editor, "s", "exception"));
    }
  g_assert_cmpstr (target (editor, "s", "big"), ==, "y");
  g_assert_cmpuint (find (editor, "s")->wires->len, ==, 3);

  cf_editor_undo (editor);
  assert_matches (editor, SWITCH);
}

static void
test_switch_rows (void)
{
  g_autoptr (CfEditor) editor = edit (SWITCH);

  cf_edit_set_rows (editor, "s", "cases", CF_NAMES ("2", "ab", "1", "a"));
  g_assert_cmpstr (target (editor, "s", "a"), ==, "x");
  g_assert_cmpstr (target (editor, "s", "ab"), ==, "y");

  cf_edit_set_setting (editor, "s", "defaultPort", "o");
  cf_edit_set_setting (editor, "s", "defaultPort", "other");
  g_assert_cmpstr (target (editor, "s", "other"), ==, "z");

  cf_edit_set_rows (editor, "s", "cases", CF_NAMES ("1", "a"));
  g_assert_cmpstr (target (editor, "s", "a"), ==, "x");
  g_assert_cmpuint (find (editor, "s")->wires->len, ==, 2);
}

static void
test_set_id (void)
{
  g_autoptr (CfEditor) editor = edit (
      "$v=«{{ $output.a }}»\nstart Start >a\na Log >s\n"
      "s Switch expression=«$output.a?.n + $output['a'].m + $output.ab» cases[$output.a.ok]=x\n"
      "ab Log >a message=«é $output.a {{ '$output.a' + $output?.a + ($output).a + "
      "$output['\\u0061'] }}»");

  g_assert_true (cf_edit_set_id (editor, "a", "got", NULL));
  assert_matches (editor, "$v=«{{ $output.got }}»\nstart Start >got\ngot Log >s\n"
                          "s Switch expression=«$output.got?.n + $output['got'].m + $output.ab» "
                          "cases[$output.got.ok]=x\n"
                          "ab Log >got message=«é $output.a {{ '$output.a' + $output?.got + "
                          "($output).got + $output.got }}»");
}

static void
test_set_bad_id (void)
{
  g_autoptr (CfEditor) editor = edit ("a Log\nb Log");

  for (const char *const *id = CF_NAMES ("", "1st", "a b", "b"); *id; id++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_false (cf_edit_set_id (editor, "a", *id, &error));
      g_assert_nonnull (error);
    }
  g_assert_true (cf_edit_set_id (editor, "a", "a", NULL));
  g_assert_false (cf_editor_can_undo (editor));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/edits/fresh-names", test_fresh_names);
  g_test_add_func ("/edits/one-start", test_one_start);
  g_test_add_func ("/edits/guard", test_guard);
  g_test_add_func ("/edits/insert", test_insert);
  g_test_add_func ("/edits/insert-makes-no-bad-wire", test_insert_makes_no_bad_wire);
  g_test_add_func ("/edits/delete", test_delete);
  g_test_add_func ("/edits/settings", test_settings);
  g_test_add_func ("/edits/rows-keep-comments", test_rows_keep_comments);
  g_test_add_func ("/edits/switch-typing", test_switch_typing);
  g_test_add_func ("/edits/switch-rows", test_switch_rows);
  g_test_add_func ("/edits/set-id", test_set_id);
  g_test_add_func ("/edits/set-bad-id", test_set_bad_id);
  return g_test_run ();
}
