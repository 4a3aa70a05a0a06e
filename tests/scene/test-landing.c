#include "diagram.h"
#include "model/edit/edits.h"
#include "model/file/file.h"
#include "nodes/registry.h"
#include "scene/edit/landing.h"
#include "support/scene.h"

#define GUARDED                                                                                    \
  "start Start >try\n"                                                                             \
  "try TryBlock >a catch>catch after>end\n"                                                        \
  "a Log >b\nb Log\nend Log\n"                                                                     \
  "catch CatchBlock finally>finally\nfinally FinallyBlock\n"

static const CfNodeType *
get_type (const char *name)
{
  return cf_registry_find (cf_nodes_get_registry (), name);
}

static const char *
get_target (CfEditor *editor, const char *id, const char *exit)
{
  return cf_node_get_target (cf_workflow_find (cf_editor_get_workflow (editor), id), exit);
}

static void
assert_still_tidy (CfEditor *editor)
{
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  assert_tidy (scene);
}

/* Drops `dx` to the right of a card's middle. */
static char *
drop (CfEditor *editor, const char *type, const char *near, double dx, GError **error)
{
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  CfPoint point = cf_rect_center (cf_scene_get_card (scene, near));
  CfLanding landing =
      cf_landing_at_point (scene, get_type (type), NULL, (CfPoint){ point.x + dx, point.y });
  char *id = cf_landing_add (&landing, editor, get_type (type), error);

  assert_still_tidy (editor);
  return id;
}

static void
test_place_in_chain (void)
{
  g_autoptr (CfEditor) editor = diagram_open (GUARDED);
  g_autofree char *last = drop (editor, "Delay", "b", 80, NULL);
  g_autofree char *middle = drop (editor, "Delay", "a", 130, NULL);
  g_autofree char *first = drop (editor, "Delay", "a", -80, NULL);
  g_autofree char *clean_up = drop (editor, "Delay", "finally", 600, NULL);

  g_assert_cmpstr (get_target (editor, "try", "success"), ==, first);
  g_assert_cmpstr (get_target (editor, first, "success"), ==, "a");
  g_assert_cmpstr (get_target (editor, "a", "success"), ==, middle);
  g_assert_cmpstr (get_target (editor, middle, "success"), ==, "b");
  g_assert_cmpstr (get_target (editor, "b", "success"), ==, last);
  g_assert_cmpstr (get_target (editor, "finally", "success"), ==, clean_up);
}

static void
test_try_is_one_step (void)
{
  g_autoptr (CfEditor) editor = diagram_open (GUARDED);
  g_autofree char *before = cf_workflow_print (cf_editor_get_workflow (editor));
  g_autofree char *inner = drop (editor, "TryBlock", "a", 130, NULL);
  g_autoptr (CfScene) scene = diagram_get_scene (editor);

  g_assert_cmpuint (diagram_get_box (scene, inner)->n_lanes, ==, 3);
  g_assert_true (diagram_get_box (scene, inner)->parent
                 == &diagram_get_box (scene, "try")->lanes[0]);
  g_assert_cmpstr (get_target (editor, inner, "after"), ==, "b");

  cf_editor_undo (editor);
  g_autofree char *after = cf_workflow_print (cf_editor_get_workflow (editor));
  g_assert_cmpstr (after, ==, before);
  g_assert_false (cf_editor_can_undo (editor));
}

static void
test_pairing (void)
{
  g_autoptr (CfEditor) editor = diagram_open ("start Start >try\ntry TryBlock\nbelow Log");
  g_autoptr (GError) error = NULL;

  g_assert_null (drop (editor, "FinallyBlock", "try", 200, &error));
  g_assert_nonnull (error);

  g_autofree char *catch = drop (editor, "CatchBlock", "try", 200, NULL);
  g_autofree char *finally = drop (editor, "FinallyBlock", "try", 200, NULL);
  g_assert_cmpstr (get_target (editor, "try", "catch"), ==, catch);
  g_assert_cmpstr (get_target (editor, catch, "finally"), ==, finally);
  g_assert_null (drop (editor, "CatchBlock", "try", 200, NULL));

  g_autofree char *single = drop (editor, "CatchBlock", "try", 2000, NULL);
  g_assert_nonnull (single);
  g_assert_null (get_target (editor, single, "finally"));
}

static void
test_second_start (void)
{
  g_autoptr (CfEditor) editor = diagram_open ("start Start");
  g_autoptr (GError) error = NULL;

  g_assert_null (drop (editor, "Start", "start", 500, &error));
  g_assert_cmpstr (error->message, ==, "A workflow has only one Start.");
  g_assert_false (cf_editor_can_undo (editor));
}

static void
test_misplaced_jump (void)
{
  g_autoptr (CfEditor) editor = diagram_open (GUARDED);
  g_autoptr (GError) error = NULL;

  g_assert_null (drop (editor, "Retry", "finally", 250, &error));
  g_assert_nonnull (strstr (error->message, "inside a Catch"));
  g_assert_false (cf_editor_can_undo (editor));

  g_autofree char *retry = drop (editor, "Retry", "catch", 250, NULL);
  g_assert_nonnull (retry);
  g_assert_cmpstr (get_target (editor, "catch", "success"), ==, retry);
}

static void
test_move_into_lane (void)
{
  g_autoptr (CfEditor) editor = diagram_open (GUARDED "loose Log");
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  const CfBox *box = diagram_get_box (scene, "loose");
  CfLanding landing =
      cf_landing_at_point (scene, box->node->type, box, scene_get_exit (scene, "catch", "success"));

  g_assert_true (cf_box_is_loose (box, cf_scene_get_nesting (scene)));
  g_assert_false (cf_box_is_loose (diagram_get_box (scene, "end"), cf_scene_get_nesting (scene)));
  g_assert_true (cf_landing_move (&landing, editor, box, NULL));
  g_assert_cmpstr (get_target (editor, "catch", "success"), ==, "loose");
  assert_still_tidy (editor);
}

static void
test_add_with_no_drag (void)
{
  g_autoptr (CfEditor) editor = diagram_open (GUARDED);
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  const CfNodeType *type = get_type ("Log");
  CfRect view = cf_scene_get_bounds (scene);
  CfLanding apart = cf_landing_after (scene, type, NULL, view);
  CfLanding next = cf_landing_after (scene, type, diagram_get_box (scene, "end")->node, view);

  g_assert_null (apart.port);
  g_assert_false (cf_rect_overlaps (cf_landing_get_footprint (&apart, type),
                                    diagram_get_box (scene, "try")->rect));

  g_autofree char *id = cf_landing_add (&next, editor, type, NULL);
  g_assert_cmpstr (get_target (editor, "end", "success"), ==, id);
}

static void
test_drops_anywhere (void)
{
  static const char *const types[] = { "Log",         "Log",   "TryBlock",   "Loop",
                                       "IfCondition", "Throw", "CatchBlock", "WorkflowException",
                                       "Break" };

  for (guint32 seed = 0; seed < 100; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (CfEditor) editor = diagram_open (GUARDED);

      for (int i = 0; i < 20; i++)
        {
          const GPtrArray *nodes = cf_editor_get_workflow (editor)->nodes;
          const CfNode *near = nodes->pdata[g_rand_int_range (rand, 0, (int) nodes->len)];
          const char *type = types[g_rand_int_range (rand, 0, G_N_ELEMENTS (types))];

          g_free (drop (editor, type, near->id, g_rand_int_range (rand, -300, 300), NULL));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/landing/place-in-chain", test_place_in_chain);
  g_test_add_func ("/landing/try-is-one-step", test_try_is_one_step);
  g_test_add_func ("/landing/pairing", test_pairing);
  g_test_add_func ("/landing/second-start", test_second_start);
  g_test_add_func ("/landing/misplaced-jump", test_misplaced_jump);
  g_test_add_func ("/landing/move-into-lane", test_move_into_lane);
  g_test_add_func ("/landing/add-with-no-drag", test_add_with_no_drag);
  g_test_add_func ("/landing/drops-anywhere", test_drops_anywhere);
  return g_test_run ();
}
