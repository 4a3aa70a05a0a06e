#include "debug/runner.h"
#include "diagram.h"
#include "model/edit/edits.h"
#include "scene/hit.h"
#include "support/scene.h"

#define CAUGHT                                                                                     \
  "start Start >try\n"                                                                             \
  "try TryBlock >fail catch>catch after>if\n"                                                      \
  "fail Throw message=«The card was declined»\n"                                                 \
  "catch CatchBlock >tell finally>finally\ntell Log message=caught\nfinally FinallyBlock\n"        \
  "if IfCondition condition=true true>crash false>skipped\n"                                       \
  "crash Throw message=Crashed\nskipped Log message=never\n"

static const CfItem *
find_item (const CfScene *scene, CfItemKind kind, const char *id)
{
  g_autoptr (GPtrArray) items = cf_scene_query (scene, cf_scene_get_bounds (scene));

  for (guint i = 0; i < items->len; i++)
    {
      const CfItem *item = items->pdata[i];
      if (item->kind == kind && g_str_equal (item->node->id, id))
        return item;
    }
  g_assert_not_reached ();
}

static CfDrawing *
draw_at (const CfScene *scene, CfItemKind kind, const char *id, CfDetail detail)
{
  return cf_scene_draw (scene, find_item (scene, kind, id), cf_scene_get_bounds (scene), detail);
}

static CfDrawing *
draw (const CfScene *scene, CfItemKind kind, const char *id)
{
  return draw_at (scene, kind, id, CF_DETAIL_FULL);
}

static gboolean
shows (const CfScene *scene, CfItemKind kind, const char *id, const char *text)
{
  g_autoptr (CfDrawing) drawing = draw (scene, kind, id);

  for (guint i = 0; i < drawing->shapes->len; i++)
    if (g_strcmp0 (g_array_index (drawing->shapes, CfShape, i).text, text) == 0)
      return TRUE;
  return FALSE;
}

static void
test_frame (void)
{
  g_autoptr (CfEditor) editor = diagram_open (CAUGHT);
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  const CfBox *frame = diagram_get_box (scene, "try");

  g_assert_true (frame == diagram_get_box (scene, "finally"));
  g_assert_true (cf_rect_encloses (frame->lanes[1].rect, cf_scene_get_card (scene, "tell")));
  g_assert_cmpfloat (scene_get_exit (scene, "try", "after").x, ==, cf_rect_right (frame->rect));
  g_assert_cmpfloat (scene_get_exit (scene, "try", "exception").y, ==,
                     cf_rect_bottom (frame->rect));
  g_assert_true (shows (scene, CF_ITEM_FRAME, "try", "CATCH"));
  g_assert_true (shows (scene, CF_ITEM_FRAME, "try", "Drop the clean-up here"));
  g_assert_true (shows (scene, CF_ITEM_CARD, "if", "false"));
}

static void
assert_hits (const CfScene *scene, CfPoint point, CfHitKind kind, const char *id)
{
  CfHit hit = cf_scene_hit (scene, point, 8);

  g_assert_cmpint (hit.kind, ==, kind);
  g_assert_cmpstr (hit.node ? hit.node->id : NULL, ==, id);
}

static void
test_hits (void)
{
  g_autoptr (CfEditor) editor = diagram_open (CAUGHT);
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  CfPoint exit = scene_get_exit (scene, "catch", "success");
  CfRect tell = cf_scene_get_card (scene, "tell");

  assert_hits (scene, cf_rect_center (tell), CF_HIT_CARD, "tell");
  assert_hits (scene, (CfPoint){ exit.x - 6, exit.y + 6 }, CF_HIT_PORT, "catch");
  assert_hits (scene, (CfPoint){ exit.x + 25, exit.y + 5 }, CF_HIT_WIRE, "catch");
  assert_hits (scene, (CfPoint){ tell.x - 6, exit.y }, CF_HIT_WIRE_END, "catch");
  assert_hits (scene, (CfPoint){ tell.x + 50, tell.y - 20 }, CF_HIT_TITLE, "catch");
  assert_hits (scene, (CfPoint){ tell.x + 50, tell.y + 80 }, CF_HIT_LANE, "catch");
  assert_hits (scene, (CfPoint){ -500, -500 }, CF_HIT_NOTHING, NULL);
}

static void
test_problem_and_unknown_type (void)
{
  g_autoptr (CfEditor) editor = diagram_open ("start Start >odd\nodd Gizmo");
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  CfHit hit = cf_scene_hit (scene, cf_rect_center (cf_scene_get_card (scene, "odd")), 8);
  g_autofree char *tooltip = cf_hit_describe (&hit, scene);

  g_assert_true (shows (scene, CF_ITEM_CARD, "odd", "Gizmo"));
  g_assert_nonnull (strstr (tooltip, "Gizmo"));
}

static void
test_drawings_outlive_moves (void)
{
  g_autoptr (CfEditor) editor = diagram_open (CAUGHT);
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  g_autoptr (CfDrawing) moved = draw (scene, CF_ITEM_CARD, "tell");
  g_autoptr (CfDrawing) renamed = draw (scene, CF_ITEM_CARD, "skipped");

  cf_edit_move (editor, CF_NAMES ("tell"), 40, 10);
  cf_edit_set_name (editor, "skipped", "Other");

  g_autoptr (CfScene) later = diagram_get_scene (editor);
  g_autoptr (CfDrawing) same = draw (later, CF_ITEM_CARD, "tell");
  g_autoptr (CfDrawing) different = draw (later, CF_ITEM_CARD, "skipped");
  g_assert_true (cf_drawing_equal (moved, same));
  g_assert_cmpuint (cf_drawing_hash (moved), ==, cf_drawing_hash (same));
  g_assert_false (cf_drawing_equal (renamed, different));
}

static void
test_long_wire_is_cut (void)
{
  g_autoptr (CfEditor) editor = diagram_open ("start Start >far\nfar Log");
  CfRect area = { 500000, -500, 1000, 1000 };

  cf_edit_move (editor, CF_NAMES ("far"), 1000000, 0);

  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  g_autoptr (CfDrawing) drawing =
      cf_scene_draw (scene, find_item (scene, CF_ITEM_WIRE, "start"), area, CF_DETAIL_FULL);
  g_assert_cmpuint (drawing->shapes->len, ==, 1);

  CfRect line = cf_route_get_bounds (&g_array_index (drawing->shapes, CfShape, 0).path);
  g_assert_cmpfloat (drawing->origin.x + line.x, ==, area.x);
  g_assert_cmpfloat (line.width, ==, area.width);
}

static void
test_fit_to_pixels (void)
{
  CfRect area = { 0, 0, 1000, 1000 };
  g_autoptr (CfDrawing) drawing = cf_drawing_new ((CfPoint){ 30, 30 }, area, CF_DETAIL_FULL);

  CF_DRAW (drawing, RECT, { 30, 30, 200, 120 }, .width = 1);
  CF_DRAW (drawing, RECT, { 30, 150, 200, 120 });
  cf_drawing_fit_to_pixels (drawing, 0.37);

  const CfShape *upper = &g_array_index (drawing->shapes, CfShape, 0);
  g_assert_cmpfloat (drawing->origin.y + cf_rect_bottom (upper->rect), ==, round (150 * 0.37));
  g_assert_cmpfloat (upper[1].rect.y, ==, cf_rect_bottom (upper->rect));
  g_assert_cmpfloat (upper->width, ==, 1);
}

static void
test_from_afar (void)
{
  g_autoptr (CfEditor) editor = diagram_open (CAUGHT);
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  g_autoptr (CfDrawing) frame = draw_at (scene, CF_ITEM_FRAME, "try", CF_DETAIL_BLOCKS);
  g_autoptr (CfDrawing) wire = draw_at (scene, CF_ITEM_WIRE, "start", CF_DETAIL_BLOCKS);

  g_assert_cmpuint (frame->shapes->len, ==, 3);
  g_assert_cmpint (g_array_index (frame->shapes, CfShape, 1).fill.color, ==, CF_COLOR_WARNING);
  g_assert_cmpint (g_array_index (wire->shapes, CfShape, 0).ink.color, ==, CF_COLOR_FADED_WIRE);

  for (int y = 0; y < 100; y += CF_GRID)
    {
      g_autoptr (CfDrawing) speck =
          cf_drawing_new ((CfPoint){ 0, y }, (CfRect){ 0, 0, 1000, 1000 }, CF_DETAIL_BLOCKS);

      CF_DRAW (speck, RECT, { 0, y, CF_CARD_WIDTH, CF_CARD_HEIGHT });
      cf_drawing_fit_to_pixels (speck, 0.03);
      g_assert_cmpfloat (g_array_index (speck->shapes, CfShape, 0).rect.height, ==, 2);
    }
}

static void
test_names_at_middle_zoom (void)
{
  g_autoptr (CfEditor) editor = diagram_open ("start Start >a\na Log message=hello");
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  g_autoptr (CfDrawing) card = draw_at (scene, CF_ITEM_CARD, "a", CF_DETAIL_NAMES);
  guint texts = 0;

  for (guint i = 0; i < card->shapes->len; i++)
    {
      const CfShape *shape = &g_array_index (card->shapes, CfShape, i);

      if (shape->kind != CF_SHAPE_TEXT)
        continue;
      g_assert_cmpstr (shape->text, ==, cf_node_get_name (diagram_get_box (scene, "a")->node));
      g_assert_cmpfloat (shape->size, >=, 18);
      texts++;
    }
  g_assert_cmpuint (texts, ==, 1);
}

static void
test_picture (void)
{
  g_autoptr (CfEditor) editor = diagram_open (CAUGHT);
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  g_autoptr (GError) error = NULL;
  g_autoptr (CfRunner) runner =
      cf_runner_start (cf_editor_get_workflow (editor), (CfRunnerOptions){ 0 }, &error);
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  const CfNode *condition = diagram_get_box (scene, "if")->node;

  g_assert_no_error (error);
  g_signal_connect_swapped (runner, "finished", G_CALLBACK (g_main_loop_quit), loop);
  g_main_loop_run (loop);
  cf_scene_set_picture (scene, cf_runner_get_picture (runner));

  g_assert_true (shows (scene, CF_ITEM_FRAME, "try", "catch_handled"));
  g_assert_true (shows (scene, CF_ITEM_CARD, "fail", "Failed, handled"));
  g_assert_true (shows (scene, CF_ITEM_CARD, "crash", "Failed"));
  g_assert_true (shows (scene, CF_ITEM_MESSAGE, "fail", "The card was declined"));
  g_assert_true (cf_scene_is_taken (scene, cf_nesting_find_port (nesting, condition, "true")));
  g_assert_false (cf_scene_is_taken (scene, cf_nesting_find_port (nesting, condition, "false")));
  g_assert_true (cf_scene_is_faded (scene, diagram_get_box (scene, "skipped")->node));
  for (guint i = 0; i < nesting->workflow->nodes->len; i++)
    g_assert_false (cf_rect_overlaps (find_item (scene, CF_ITEM_MESSAGE, "crash")->rect,
                                      nesting->places[i].card));

  cf_scene_set_picture (scene, NULL);
  g_assert_false (shows (scene, CF_ITEM_FRAME, "try", "catch_handled"));
}

static void
assert_same_place (CfPoint a, CfPoint b)
{
  g_assert_cmpfloat (cf_point_distance (a, b), ==, 0);
}

static void
test_shift (void)
{
  g_autoptr (CfEditor) editor = diagram_open (CAUGHT);
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  g_autoptr (GHashTable) notes = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  CfRect before = cf_scene_get_card (scene, "tell");

  g_ptr_array_add (nodes, cf_workflow_find (cf_editor_get_workflow (editor), "tell"));
  CfRect changed = cf_scene_shift (scene, nodes, notes, (CfPoint){ 120, 20 });
  cf_edit_move (editor, CF_NAMES ("tell"), 120, 20);

  g_autoptr (CfScene) fresh = diagram_get_scene (editor);
  g_autoptr (GPtrArray) items = cf_scene_query (scene, cf_scene_get_bounds (fresh));
  g_autoptr (GPtrArray) expected = cf_scene_query (fresh, cf_scene_get_bounds (fresh));

  g_assert_true (cf_rect_encloses (changed, before));
  g_assert_true (cf_rect_encloses (changed, diagram_get_box (fresh, "try")->rect));
  g_assert_cmpuint (items->len, ==, expected->len);
  for (guint i = 0; i < items->len; i++)
    {
      CfRect rect = ((const CfItem *) items->pdata[i])->rect;
      CfRect wanted = ((const CfItem *) expected->pdata[i])->rect;

      assert_same_place ((CfPoint){ rect.x, rect.y }, (CfPoint){ wanted.x, wanted.y });
      assert_same_place (cf_rect_center (rect), cf_rect_center (wanted));
    }
}

static void
test_outlives_settings (void)
{
  g_autoptr (CfEditor) editor = diagram_open ("start Start >a\na Switch expression=1");

  cf_edit_set_rows (editor, "a", "cases", CF_NAMES ("1", "one"));
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  const CfNode *node = cf_workflow_find (cf_editor_get_workflow (editor), "a");

  g_assert_null (cf_scene_get_problems (scene, node));
  cf_edit_set_name (editor, "a", "Sort");
  cf_edit_set_setting (editor, "a", "expression", "{{ 1 + }}");
  cf_scene_set_problems (scene, cf_editor_get_problems (editor));
  g_assert_nonnull (cf_scene_get_problems (scene, node));
  g_assert_true (shows (scene, CF_ITEM_CARD, "a", "Sort"));
  g_assert_true (shows (scene, CF_ITEM_CARD, "a", "one"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scene/frame", test_frame);
  g_test_add_func ("/scene/hits", test_hits);
  g_test_add_func ("/scene/problem-and-unknown-type", test_problem_and_unknown_type);
  g_test_add_func ("/scene/drawings-outlive-moves", test_drawings_outlive_moves);
  g_test_add_func ("/scene/long-wire-is-cut", test_long_wire_is_cut);
  g_test_add_func ("/scene/fit-to-pixels", test_fit_to_pixels);
  g_test_add_func ("/scene/shift", test_shift);
  g_test_add_func ("/scene/outlives-settings", test_outlives_settings);
  g_test_add_func ("/scene/picture", test_picture);
  g_test_add_func ("/scene/from-afar", test_from_afar);
  g_test_add_func ("/scene/names-at-middle-zoom", test_names_at_middle_zoom);
  return g_test_run ();
}
