#include "model/edit/edits.h"
#include "model/file/file.h"
#include "model/secret-names.h"
#include "nodes/registry.h"
#include "support/sketch.h"

static void
assert_secrets (CfEditor *editor, const char *environment, const char *const *wanted)
{
  g_auto (GStrv) names = cf_workflow_list_secrets (cf_editor_get_workflow (editor), environment);
  g_assert_cmpstrv (names, wanted);
}

static void
test_edit_and_undo (void)
{
  g_autoptr (CfEditor) editor = cf_editor_new (
      sketch_load ("$key=«{{ $secret.Z }}»\nstart Start >a\na Log message=«{{ $secret.M }}»"));
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);
  g_autofree char *before = cf_workflow_print (workflow);

  g_assert_true (cf_edit_add_environment (editor, "prod", NULL));
  g_assert_false (cf_edit_add_environment (editor, "prod", NULL));
  g_assert_false (cf_edit_add_environment (editor, "Default", NULL));
  g_assert_false (cf_edit_add_environment (editor, "", NULL));
  cf_edit_set_environment (editor, "prod", CF_NAMES ("key", "{{ $secret.A }}"));
  assert_secrets (editor, NULL, CF_NAMES ("M", "Z"));
  cf_edit_remove_environment (editor, "prod");
  g_assert_cmpuint (workflow->environments->len, ==, 0);
  cf_editor_undo (editor);
  assert_secrets (editor, "prod", CF_NAMES ("A", "M"));

  cf_editor_undo (editor);
  cf_editor_undo (editor);
  g_autofree char *after = cf_workflow_print (workflow);
  g_assert_cmpstr (after, ==, before);
  g_assert_false (cf_editor_can_undo (editor));
}

static void
test_checks (void)
{
  g_autoptr (CfEditor) editor = cf_editor_new (cf_workflow_parse (
      "<workflow version='1'><environment/><environment name='a'/><environment name='a'/>"
      "<environment name='b'><variable name='x'>{{ 1 + }}</variable></environment>"
      "<node id='start' type='Start'/></workflow>",
      -1, "w", cf_nodes_get_registry (), NULL));
  const GPtrArray *problems = cf_editor_get_problems (editor);
  const char *wanted[] = { "", "a", "b" };

  g_assert_cmpuint (cf_problems_count (problems, CF_SEVERITY_ERROR), ==, G_N_ELEMENTS (wanted));
  for (guint i = 0; i < G_N_ELEMENTS (wanted); i++)
    g_assert_cmpstr (((const CfProblem *) problems->pdata[i])->environment, ==, wanted[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/environments/edit-and-undo", test_edit_and_undo);
  g_test_add_func ("/environments/checks", test_checks);
  return g_test_run ();
}
