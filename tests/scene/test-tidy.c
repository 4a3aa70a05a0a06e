#include "diagram.h"
#include "model/edit/edits.h"
#include "model/file/file.h"
#include "nodes/registry.h"
#include "scene/edit/frames.h"
#include "scene/edit/tidy.h"
#include "support/scene.h"

static char *
print (CfEditor *editor)
{
  return cf_workflow_print (cf_editor_get_workflow (editor));
}

static void
scatter (CfEditor *editor, GRand *rand)
{
  const GPtrArray *nodes = cf_editor_get_workflow (editor)->nodes;
  g_autofree CfShift *shifts = g_new (CfShift, nodes->len);

  for (guint i = 0; i < nodes->len; i++)
    {
      shifts[i] =
          (CfShift){ g_rand_int_range (rand, -500, 500), g_rand_int_range (rand, -500, 500) };
      if (g_rand_int_range (rand, 0, 4) == 0)
        cf_edit_set_collapsed (editor, ((const CfNode *) nodes->pdata[i])->id, TRUE);
    }
  cf_edit_move_each (editor, shifts);
  for (int i = 0; i < 3; i++)
    cf_edit_add_note (editor, 400 * i, g_rand_int_range (rand, -300, 600));
}

static void
assert_clear_of_notes (const CfScene *scene)
{
  const CfNesting *nesting = cf_scene_get_nesting (scene);

  for (guint i = 0; i < nesting->workflow->notes->len; i++)
    {
      for (guint j = 0; j < nesting->boxes->len; j++)
        g_assert_false (
            cf_rect_overlaps (nesting->notes[i], ((const CfBox *) nesting->boxes->pdata[j])->rect));
      for (guint j = 0; j < i; j++)
        g_assert_false (cf_rect_overlaps (nesting->notes[i], nesting->notes[j]));
    }
}

/* Each wire into the handler ends on one level run that lies below all of Start's flow, and
 * those that come from its right share one upright run too. */
static void
assert_one_trunk (const CfScene *scene)
{
  g_autoptr (GPtrArray) items = cf_scene_query (scene, cf_scene_get_bounds (scene));
  CfRect handler = cf_scene_get_card (scene, "handler");
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  const CfNode *start = cf_workflow_get_start (nesting->workflow);

  for (guint i = 0; i < items->len; i++)
    {
      const CfItem *item = items->pdata[i];

      if (!item->port
          || g_strcmp0 (cf_node_get_target (item->node, item->port->exit), "handler") != 0)
        continue;
      g_assert_cmpfloat (item->route->points[item->route->length - 2].y, ==,
                         handler.y + CF_INPUT_Y);
      g_assert_cmpfloat (cf_rect_bottom (item->rect), ==, handler.y + CF_INPUT_Y);
      if (handler.x > item->port->at.x)
        g_assert_cmpfloat (cf_rect_right (item->rect), ==, handler.x);
      else
        {
          g_assert_cmpfloat (handler.x, ==, cf_nesting_get_place (nesting, start)->card.x);
          g_assert_cmpfloat (item->rect.x, ==, handler.x - CF_COLUMN_GAP);
        }
    }
}

static void
test_generated (void)
{
  for (guint32 seed = 0; seed < 300; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *sketch = diagram_generate_long (rand, seed < 200 ? 1 : 8);
      g_autoptr (CfEditor) editor = diagram_open (sketch);

      scatter (editor, rand);
      g_autofree char *before = print (editor);
      cf_tidy_up (editor);
      g_autofree char *after = print (editor);
      g_autoptr (CfScene) scene = diagram_get_scene (editor);
      assert_tidy (scene);
      assert_wires_miss_cards (scene, sketch);
      assert_clear_of_notes (scene);
      assert_one_trunk (scene);

      cf_tidy_up (editor);
      g_autofree char *again = print (editor);
      g_assert_cmpstr (again, ==, after);
      cf_editor_undo (editor);
      g_autofree char *undone = print (editor);
      g_assert_cmpstr (undone, ==, before);
    }
}

static void
test_note_follows (void)
{
  g_autoptr (CfEditor) editor = diagram_open ("start Start >a\na Log");
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);

  cf_edit_move (editor, (const char *const[]){ "a", NULL }, 0, 900);
  guint serial = cf_edit_add_note (editor, 260, 1000);
  cf_tidy_up (editor);
  g_assert_cmpint (cf_notes_find (workflow->notes, serial)->y, ==, 100);
}

static void
test_collapsed (void)
{
  g_autoptr (CfEditor) editor = diagram_open ("start Start >p\n"
                                              "p Parallel a>one b>two done>end\n"
                                              "one Delay duration=1s exception>handler\n"
                                              "two Delay duration=never\n"
                                              "end Log message=a\n"
                                              "handler WorkflowException");

  cf_set_collapsed (editor, "p", TRUE);
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  CfRect card = cf_scene_get_card (scene, "p");
  const GPtrArray *problems = cf_scene_get_problems (scene, diagram_get_box (scene, "p")->node);

  g_assert_cmpfloat (diagram_get_box (scene, "p")->rect.width, ==, CF_CARD_WIDTH);
  g_assert_cmpfloat (scene_get_exit (scene, "p", "done").x, ==, cf_rect_right (card));
  g_assert_true (cf_rect_contains (card, scene_get_exit (scene, "one", "exception")));
  g_assert_cmpstr (((const CfProblem *) problems->pdata[0])->node, ==, "two");
  /* Four cards and three wires. */
  g_assert_cmpuint (cf_scene_count_items (scene), ==, 7);

  g_autofree char *xml = print (editor);
  g_autoptr (CfWorkflow) reopened =
      cf_workflow_parse (xml, -1, "w", cf_nodes_get_registry (), NULL);
  g_assert_true (cf_workflow_find (reopened, "p")->collapsed);
  g_assert_false (cf_workflow_find (reopened, "one")->collapsed);
}

static void
test_line_up (void)
{
  g_autoptr (CfEditor) editor =
      diagram_open ("start Start >each\neach Loop body>in done>end\nin Log\nend Log");
  const char *const all[] = { "start", "each", "in", "end", NULL };

  cf_edit_move (editor, (const char *const[]){ "each", "in", NULL }, 0, 200);
  cf_edit_move (editor, (const char *const[]){ "end", NULL }, 400, 70);
  cf_line_up (editor, all, CF_LINE_UP_BOTTOM);
  cf_line_up (editor, all, CF_LINE_UP_ACROSS);

  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  CfRect frame = diagram_get_box (scene, "each")->rect;
  for (guint i = 0; all[i]; i++)
    g_assert_cmpfloat (cf_scene_get_card (scene, all[i]).y, ==, 200);
  g_assert_cmpfloat (frame.x - cf_rect_right (cf_scene_get_card (scene, "start")), ==,
                     cf_scene_get_card (scene, "end").x - cf_rect_right (frame));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tidy/generated", test_generated);
  g_test_add_func ("/tidy/note-follows", test_note_follows);
  g_test_add_func ("/tidy/collapsed", test_collapsed);
  g_test_add_func ("/tidy/line-up", test_line_up);
  return g_test_run ();
}
