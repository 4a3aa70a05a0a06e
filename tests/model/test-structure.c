#include "model/structure.h"
#include "nodes/registry.h"
#include "support/sketch.h"

static void
append_scope (const CfStructure *structure, const CfScope *scope, GString *out)
{
  g_string_append_c (out, '(');
  for (guint i = 0; i < scope->nodes->len; i++)
    {
      const CfNode *node = scope->nodes->pdata[i];
      const GPtrArray *opened = cf_structure_get_opened (structure, node);

      g_assert_true (cf_structure_get_scope (structure, node) == scope);
      g_string_append_printf (out, "%s%s", i > 0 ? " " : "", node->id);
      for (guint j = 0; opened && j < opened->len; j++)
        {
          const CfScope *inner = opened->pdata[j];
          g_assert_true (inner->parent == scope && inner->opener == node);
          g_assert_cmpuint (inner->depth, ==, scope->depth + 1);
          append_scope (structure, inner, out);
        }
    }
  g_string_append_c (out, ')');
}

/* The scope tree as "start(a t(b) c())", with loose scopes as "(x y)". */
static char *
print_tree (const CfWorkflow *workflow)
{
  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  const GPtrArray *roots = cf_structure_get_roots (structure);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < roots->len; i++)
    {
      const CfScope *root = roots->pdata[i];
      g_string_append_printf (out, "%s%s", i > 0 ? " " : "", root->opener ? root->opener->id : "");
      append_scope (structure, root, out);
    }
  return g_string_free (out, FALSE);
}

/* The order of the file must make no difference. */
static void
assert_tree (const char *sketch, const char *wanted)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  g_autoptr (CfWorkflow) reversed = cf_workflow_new (workflow->registry);
  for (guint i = workflow->nodes->len; i-- > 0;)
    cf_workflow_add (reversed, cf_node_copy (workflow->nodes->pdata[i]));

  g_autofree char *tree = print_tree (workflow);
  g_autofree char *reversed_tree = print_tree (reversed);
  g_assert_cmpstr (tree, ==, wanted);
  g_assert_cmpstr (reversed_tree, ==, wanted);
}

static void
test_scopes (void)
{
  assert_tree ("", "");
  assert_tree ("s Start", "s()");
  assert_tree ("s Start >a \n a IfCondition true>b false>c \n b Log >d \n c Log >d \n d Log >a",
               "s(a b c d)");
  assert_tree ("s Start >t \n t TryBlock >a catch>c after>z exception>e \n a Log \n"
               "c CatchBlock >b finally>f \n b Log \n f FinallyBlock \n z Log \n e Log",
               "s(t(a) c(b) f() z e)");
  assert_tree ("s Start >l \n l Loop body>t done>z \n t TryBlock >m catch>c \n c CatchBlock \n"
               "m Loop body>a \n a Log exception>b \n b Break \n z Log",
               "s(l(t(m(a b)) c()) z)");
}

static void
test_handlers (void)
{
  assert_tree ("s Start >a exception>w \n a Log exception>v \n v WorkflowException >b \n b Log \n"
               "w WorkflowException",
               "s(a) v(b) w()");
}

static void
test_outer_scope_wins (void)
{
  assert_tree ("s Start >t \n t TryBlock >a after>y \n a Log >z \n y Log >z \n z Log",
               "s(t(a) y z)");
  assert_tree ("s Start >a \n a Log >c exception>t \n t TryBlock catch>c \n c CatchBlock",
               "s(a t() c())");
}

static void
test_loose (void)
{
  assert_tree ("s Start \n a Log \n z Log >a \n m Log", "s() (m) (z a)");
  assert_tree (
      "t TryBlock >a catch>c \n a Log \n c CatchBlock >b finally>f \n b Log \n f FinallyBlock",
      "(t(a) c(b) f())");
  assert_tree ("x TryBlock >b after>x \n b Loop body>a done>b \n a Log >a", "(x(b(a)))");
  assert_tree ("c CatchBlock finally>f \n f FinallyBlock >a \n a Log", "(c() f(a))");
}

static void
test_parallel (void)
{
  assert_tree ("s Start >p \n p Parallel west>a done>z east>b \n a Log \n b Log \n z Log",
               "s(p(b)(a) z)");
}

static void
test_blocks_and_reach (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (
      "s Start >t exception>w \n t TryBlock catch>c \n c CatchBlock finally>f \n f FinallyBlock \n"
      "w WorkflowException \n u TryBlock catch>c \n v WorkflowException");
  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  const char *const blocks[] = { "t", "c", "f" };
  const CfRole roles[] = { CF_ROLE_TRY, CF_ROLE_CATCH, CF_ROLE_FINALLY };

  for (guint from = 0; from < 3; from++)
    for (guint to = 0; to < 3; to++)
      g_assert_cmpstr (
          cf_structure_get_block (structure, cf_workflow_find (workflow, blocks[from]), roles[to])
              ->id,
          ==, blocks[to]);
  g_assert_null (
      cf_structure_get_block (structure, cf_workflow_find (workflow, "u"), CF_ROLE_CATCH));

  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      const CfNode *node = workflow->nodes->pdata[i];
      g_assert_cmpint (cf_structure_is_reachable (structure, node), ==, !strchr ("uv", *node->id));
    }
}

static void
assert_exits (const char *sketch, const char *wanted)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  g_autoptr (GPtrArray) exits = cf_node_list_exits (workflow->nodes->pdata[0]);
  g_ptr_array_add (exits, NULL);
  g_autofree char *names = g_strjoinv (" ", (char **) exits->pdata);
  g_assert_cmpstr (names, ==, wanted);
}

static void
test_exits (void)
{
  assert_exits ("a Log", "success exception");
  assert_exits ("a Break", "");
  assert_exits ("a Switch cases[1]=odd cases[2]=even cases[3]=odd", "odd even default exception");
  assert_exits ("a Switch defaultPort=odd cases[1]=odd cases[2]=", "odd exception");
  assert_exits ("a Mystery exception>a up>a down>a", "down up exception");
}

static void
test_long_chain (void)
{
  const guint length = 100000;
  g_autoptr (CfWorkflow) workflow = cf_workflow_new (cf_nodes_get_registry ());

  for (guint i = 0; i < length; i++)
    {
      g_autofree char *id = g_strdup_printf ("n%u", i);
      g_autofree char *next = g_strdup_printf ("n%u", i + 1);
      CfNode *node = cf_node_new (workflow->registry, id, i == 0 ? "Start" : "TryBlock");
      cf_node_set_target (node, "success", next);
      cf_workflow_add (workflow, node);
    }
  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  g_assert_cmpuint (cf_structure_get_scope (structure, workflow->nodes->pdata[length - 1])->depth,
                    ==, length - 2);
}

static void
test_steal (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load ("a Log \n b Log \n a Delay");
  cf_node_free (cf_workflow_steal (workflow, cf_workflow_find (workflow, "a")));

  const CfNode *twin = cf_workflow_find (workflow, "a");
  g_assert_cmpstr (twin->type_name, ==, "Delay");
  g_assert_true (workflow->nodes->pdata[twin->index] == twin);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/structure/scopes", test_scopes);
  g_test_add_func ("/structure/handlers", test_handlers);
  g_test_add_func ("/structure/outer-scope-wins", test_outer_scope_wins);
  g_test_add_func ("/structure/loose", test_loose);
  g_test_add_func ("/structure/parallel", test_parallel);
  g_test_add_func ("/structure/blocks-and-reach", test_blocks_and_reach);
  g_test_add_func ("/structure/exits", test_exits);
  g_test_add_func ("/structure/long-chain", test_long_chain);
  g_test_add_func ("/structure/steal", test_steal);
  return g_test_run ();
}
