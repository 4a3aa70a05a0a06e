#include "model/edit/edits.h"
#include "model/edit/wiring.h"
#include "model/file/file.h"
#include "nodes/registry.h"
#include "support/sketch.h"

#include <string.h>

static const char sketch[] = "start Start >first\n"
                             "first Log >loop exception>handler\n"
                             "loop Loop body>try done>last\n"
                             "try TryBlock >work catch>catch\n"
                             "work Log\n"
                             "catch CatchBlock >recover finally>finally\n"
                             "recover Log\n"
                             "finally FinallyBlock >tidy\n"
                             "tidy Log\n"
                             "last Log\n"
                             "handler WorkflowException >alert\n"
                             "alert Log\n"
                             "loose Log\n"
                             "looseTry TryBlock >looseWork\n"
                             "looseWork Log\n"
                             "looseCatch CatchBlock\n"
                             "looseFinally FinallyBlock\n"
                             "toBreak Log >break\n"
                             "break Break\n"
                             "ownLoop Loop body>continue\n"
                             "continue Continue\n"
                             "retry Retry\n"
                             "stop StopWorkflow\n"
                             "toWork Log >work\n"
                             "toHandler Log exception>handler\n";

static const struct
{
  const char *from;
  const char *exit;
  const char *to;
  const char *refusal; /* a part of it */
} cases[] = {
  { "last", "success", "first", NULL },
  { "last", "success", "last", "itself" },
  { "last", "success", "start", "into Start" },
  { "last", "success", "nowhere", "no such node" },
  { "last", "sideways", "loose", "no such exit" },
  { "nowhere", "success", "loose", "no such exit" },

  { "work", "exception", "handler", NULL },
  { "start", "exception", "handler", NULL },
  { "start", "exception", "loose", "only to a Workflow Exception" },
  { "work", "success", "handler", "Only an Exception exit" },
  { "alert", "exception", "handler", "branch cannot lead" },
  { "alert", "success", "toHandler", "branch cannot lead" },
  { "alert", "success", "last", "cannot rejoin" },
  { "last", "success", "alert", "belongs to a Workflow Exception" },

  { "try", "catch", "catch", NULL },
  { "try", "catch", "looseCatch", NULL },
  { "try", "catch", "loose", "with a Catch" },
  { "looseTry", "catch", "catch", "Catch is taken" },
  { "work", "exception", "looseCatch", "from its Try" },
  { "looseCatch", "finally", "looseFinally", NULL },
  { "looseCatch", "finally", "finally", "Finally is taken" },
  { "looseCatch", "finally", "loose", "with a Finally" },
  { "recover", "success", "looseFinally", "from its Catch" },

  { "work", "success", "last", "leave its lane" },
  { "tidy", "success", "recover", "leave its lane" },
  { "try", "after", "loop", "leave a Loop" },
  { "last", "success", "work", "inside a block" },
  { "last", "success", "toWork", "inside a block" },
  { "loose", "success", "work", NULL },
  { "looseWork", "success", "looseTry", "leave its lane" },
  { "looseTry", "after", "looseWork", "inside a block" },
  { "loop", "done", "last", NULL },
  { "loop", "body", "last", "leave a Loop" },

  { "work", "success", "toBreak", NULL },
  { "loose", "success", "toBreak", NULL },
  { "looseWork", "success", "toBreak", NULL },
  { "last", "success", "toBreak", "only inside a Loop" },
  { "toBreak", "exception", "last", "only inside a Loop" },
  { "tidy", "success", "toBreak", "Break and Continue cannot leave" },
  { "tidy", "success", "ownLoop", NULL },
  { "recover", "success", "retry", NULL },
  { "work", "success", "retry", "inside a Catch" },
  { "recover", "success", "stop", NULL },
  { "tidy", "success", "stop", "Stop cannot" },
};

static void
test_reasons (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CfWiring) wiring = cf_wiring_new (workflow, cases[i].from, cases[i].exit);
      const char *got = cf_wiring_get_refusal (wiring, cf_workflow_find (workflow, cases[i].to));
      if (cases[i].refusal ? !got || !strstr (got, cases[i].refusal) : got != NULL)
        g_test_fail_printf ("%s %s>%s: %s", cases[i].from, cases[i].exit, cases[i].to,
                            got ? got : "allowed");
    }
}

static void
test_faulty_workflow (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load ("a Loop body>b\n"
                                                 "b Loop body>a done>gone\n"
                                                 "c Martian >a\n"
                                                 "d Log\n");
  g_autoptr (CfWiring) wiring = cf_wiring_new (workflow, "d", "success");
  g_assert_null (cf_wiring_get_refusal (wiring, cf_workflow_find (workflow, "c")));
}

static guint
count_wiring_faults (const CfWorkflow *workflow)
{
  const char *const *codes =
      CF_NAMES ("VAL_BAD_WIRE", "VAL_WIRE_CROSSES_SCOPE", "VAL_MISPLACED_JUMP",
                "VAL_CATCH_WITHOUT_TRY", "VAL_FINALLY_WITHOUT_CATCH");
  g_autoptr (CfStructure) structure = cf_structure_new (workflow);
  g_autoptr (GPtrArray) problems = cf_workflow_check (workflow, structure);
  guint count = 0;
  for (guint i = 0; i < problems->len; i++)
    count += g_strv_contains (codes, ((CfProblem *) problems->pdata[i])->code);
  return count;
}

static gpointer
pick (GRand *rand, const GPtrArray *items)
{
  return items->pdata[g_rand_int_range (rand, 0, (int) items->len)];
}

static const char *
add_random_node (CfEditor *editor, GRand *rand)
{
  static const char *const types[] = {
    "Log",   "Log",      "IfCondition", "Loop",         "TryBlock",
    "Break", "Continue", "Retry",       "StopWorkflow", "WorkflowException",
  };
  const char *type = types[g_rand_int_range (rand, 0, G_N_ELEMENTS (types))];
  if (g_str_equal (type, "TryBlock"))
    return cf_edit_add_guard (editor, 0, 0, 0);
  return cf_edit_add (editor, cf_registry_find (cf_nodes_get_registry (), type), 0, 0);
}

/* Grows a workflow by allowed wires alone, so that all of its nodes are reached. */
static CfWorkflow *
grow (GRand *rand, guint size)
{
  g_autoptr (CfEditor) editor = cf_editor_new_blank (cf_nodes_get_registry ());
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);

  for (guint tries = 0; workflow->nodes->len < size && tries < 20 * size; tries++)
    {
      const CfNode *from = pick (rand, workflow->nodes);
      g_autoptr (GPtrArray) exits = cf_node_list_exits (from);
      const char *exit = exits->len ? pick (rand, exits) : NULL;
      if (!exit || cf_node_get_target (from, exit))
        continue;

      if (g_rand_int_range (rand, 0, 4) == 0)
        cf_edit_wire (editor, from->id, exit, ((CfNode *) pick (rand, workflow->nodes))->id, NULL);
      else if (!cf_edit_wire (editor, from->id, exit, add_random_node (editor, rand), NULL))
        cf_editor_undo (editor);
    }

  g_autofree char *xml = cf_workflow_print (workflow);
  return cf_workflow_parse (xml, -1, NULL, workflow->registry, NULL);
}

static void
compare_with_checks (CfWorkflow *workflow, CfNode *from, const char *exit, guint counts[2])
{
  g_autoptr (CfWiring) wiring = cf_wiring_new (workflow, from->id, exit);
  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      const CfNode *to = workflow->nodes->pdata[i];
      if (to == from)
        continue;

      const char *refusal = cf_wiring_get_refusal (wiring, to);
      cf_node_set_target (from, exit, to->id);
      if ((refusal != NULL) != (count_wiring_faults (workflow) > 0))
        g_error ("%s %s>%s: %s, but the checks disagree\n%s", from->id, exit, to->id,
                 refusal ? refusal : "allowed", cf_workflow_print (workflow));
      cf_node_set_target (from, exit, NULL);
      counts[refusal != NULL]++;
    }
}

static void
test_agrees_with_checks (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint counts[2] = { 0 };

  for (guint round = 0; round < 25; round++)
    {
      g_autoptr (CfWorkflow) workflow = grow (rand, 18);
      g_assert_cmpuint (count_wiring_faults (workflow), ==, 0);
      for (guint i = 0; i < workflow->nodes->len; i++)
        {
          CfNode *from = workflow->nodes->pdata[i];
          g_autoptr (GPtrArray) exits = cf_node_list_exits (from);
          for (guint k = 0; k < exits->len; k++)
            if (!cf_node_get_target (from, exits->pdata[k]))
              compare_with_checks (workflow, from, exits->pdata[k], counts);
        }
    }
  g_assert_cmpuint (counts[FALSE], >, 500);
  g_assert_cmpuint (counts[TRUE], >, 500);
}

static void
test_any_order (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (guint round = 0; round < 100; round++)
    {
      g_autoptr (CfEditor) editor = cf_editor_new (grow (rand, 30));
      const CfWorkflow *workflow = cf_editor_get_workflow (editor);
      g_autoptr (GPtrArray) wires = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
      for (guint i = 0; i < workflow->nodes->len; i++)
        for (const CfNode *node = workflow->nodes->pdata[i]; node->wires->len > 0;)
          {
            const CfWire *wire = &g_array_index (node->wires, CfWire, 0);
            g_ptr_array_add (wires, g_strdupv ((char *[]){ node->id, wire->exit, wire->to, NULL }));
            cf_edit_unwire (editor, node->id, wire->exit);
          }

      while (wires->len > 0)
        {
          g_autoptr (GError) error = NULL;
          char **wire = pick (rand, wires);
          cf_edit_wire (editor, wire[0], wire[1], wire[2], &error);
          g_assert_no_error (error);
          g_ptr_array_remove_fast (wires, wire);
        }
      g_assert_cmpuint (count_wiring_faults (workflow), ==, 0);
    }
}

static guint
count_reached_faults (CfEditor *editor)
{
  const GPtrArray *problems = cf_editor_get_problems (editor);
  guint count = 0;
  for (guint i = 0; i < problems->len; i++)
    {
      const CfProblem *problem = problems->pdata[i];
      if (g_str_equal (problem->code, "VAL_MISPLACED_JUMP"))
        count += cf_structure_is_reachable (
            cf_editor_get_structure (editor),
            cf_workflow_find (cf_editor_get_workflow (editor), problem->node));
      else
        count +=
            g_strv_contains (CF_NAMES ("VAL_BAD_WIRE", "VAL_WIRE_CROSSES_SCOPE"), problem->code);
    }
  return count;
}

static void
test_loose_pieces_stay_sound (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (guint round = 0; round < 40; round++)
    {
      g_autoptr (CfEditor) editor = cf_editor_new_blank (cf_nodes_get_registry ());
      const CfWorkflow *workflow = cf_editor_get_workflow (editor);
      while (workflow->nodes->len < 16)
        add_random_node (editor, rand);

      for (guint step = 0; step < 150; step++)
        {
          const CfNode *from = pick (rand, workflow->nodes);
          const CfNode *to = pick (rand, workflow->nodes);
          g_autoptr (GPtrArray) exits = cf_node_list_exits (from);
          if (exits->len > 0 && cf_edit_wire (editor, from->id, pick (rand, exits), to->id, NULL)
              && count_reached_faults (editor) > 0)
            g_error ("%s to %s made a fault\n%s", from->id, to->id, cf_workflow_print (workflow));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/wiring/reasons", test_reasons);
  g_test_add_func ("/wiring/faulty-workflow", test_faulty_workflow);
  g_test_add_func ("/wiring/agrees-with-checks", test_agrees_with_checks);
  g_test_add_func ("/wiring/any-order", test_any_order);
  g_test_add_func ("/wiring/loose-pieces-stay-sound", test_loose_pieces_stay_sound);
  return g_test_run ();
}
