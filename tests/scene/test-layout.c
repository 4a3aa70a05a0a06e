#include "diagram.h"
#include "scene/layout/layout.h"
#include "support/sketch.h"

static void
test_generated (void)
{
  for (guint32 seed = 0; seed < 300; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *sketch = diagram_generate (rand);
      g_autoptr (CfEditor) editor = diagram_open (sketch);
      g_autoptr (CfScene) scene = diagram_get_scene (editor);

      assert_tidy (scene);
      assert_wires_miss_cards (scene, sketch);
    }
}

/* Wires at random make every kind of invalid diagram. */
static void
test_tangled (void)
{
  static const char *const types[] = { "Start", "TryBlock", "CatchBlock",  "FinallyBlock",
                                       "Loop",  "Log",      "IfCondition", "WorkflowException",
                                       "Gizmo" };
  static const char *const exits[] = {
    "success", "catch", "finally", "after", "body", "exception"
  };

  for (guint32 seed = 0; seed < 300; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GString) sketch = g_string_new (NULL);

      for (int i = 0; i < 12; i++)
        {
          g_string_append_printf (sketch, "\nn%d %s", i,
                                  types[g_rand_int_range (rand, 0, G_N_ELEMENTS (types))]);
          for (guint j = 0; j < G_N_ELEMENTS (exits); j++)
            if (g_rand_boolean (rand))
              g_string_append_printf (sketch, " %s>n%d", exits[j], g_rand_int_range (rand, 0, 13));
        }

      g_autoptr (CfEditor) editor = diagram_open (sketch->str);
      g_autoptr (CfScene) scene = diagram_get_scene (editor);
      g_autoptr (GPtrArray) items = cf_scene_query (scene, cf_scene_get_bounds (scene));

      assert_tidy (scene);
      g_assert_cmpuint (items->len, ==, cf_scene_count_items (scene));
      for (guint i = 0; i < items->len; i++)
        {
          g_autoptr (CfDrawing) drawing =
              cf_scene_draw (scene, items->pdata[i], cf_scene_get_bounds (scene), CF_DETAIL_FULL);
          g_assert_cmpuint (drawing->shapes->len, >, 0);
        }
    }
}

static void
test_branches_rejoin (void)
{
  g_autoptr (CfEditor) editor = diagram_open ("start Start >if\n"
                                              "if IfCondition true>yes false>no\n"
                                              "yes Log >end\n"
                                              "no Log >more exception>handler\n"
                                              "more Log >end\n"
                                              "end Log\n"
                                              "handler WorkflowException");
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  CfRect yes = cf_scene_get_card (scene, "yes");
  CfRect no = cf_scene_get_card (scene, "no");
  CfRect end = cf_scene_get_card (scene, "end");

  g_assert_cmpfloat (yes.x, ==, no.x);
  g_assert_cmpfloat (no.y, >, cf_rect_bottom (yes));
  g_assert_cmpfloat (end.y, ==, cf_scene_get_card (scene, "start").y);
  g_assert_cmpfloat (end.x, >, cf_rect_right (cf_scene_get_card (scene, "more")));
  g_assert_cmpfloat (cf_scene_get_card (scene, "handler").y, >, cf_rect_bottom (no));
}

static void
place (CfWorkflow *workflow, const char *id, int x, int y)
{
  CfNode *node = cf_workflow_find (workflow, id);

  node->placed = TRUE;
  node->x = x;
  node->y = y;
}

static void
test_placed_nodes_stay (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load ("start Start >a\na Log >b\nb Log");
  const CfNode *a = cf_workflow_find (workflow, "a");
  const CfNode *b = cf_workflow_find (workflow, "b");

  place (workflow, "start", 500, 700);
  cf_layout_place_missing (workflow);
  g_assert_cmpint (cf_workflow_find (workflow, "start")->x, ==, 500);
  g_assert_cmpint (a->x, >, 500 + CF_CARD_WIDTH);
  g_assert_cmpint (a->y, ==, 700);

  place (workflow, "b", a->x, a->y);
  cf_workflow_find (workflow, "a")->placed = FALSE;
  cf_layout_place_missing (workflow);
  g_assert_cmpint (b->y, ==, 700);
  g_assert_cmpint (a->y, >, 700 + CF_CARD_HEIGHT);
}

static void
test_clear_of_notes (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load ("start Start >each\neach Loop body>a\na Log");
  CfNote note = { .x = 300, .y = 70, .width = 200, .text = g_strdup ("Only on the frame") };

  cf_notes_append (workflow->notes, note);
  cf_layout_place_missing (workflow);
  g_autoptr (CfEditor) editor = cf_editor_new (g_steal_pointer (&workflow));
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  g_assert_false (
      cf_rect_overlaps (cf_note_measure (&note), diagram_get_box (scene, "each")->rect));
}

static void
test_long_and_deep (void)
{
  g_autoptr (GString) sketch = g_string_new ("start Start >n0\nhandler WorkflowException");

  for (int i = 0; i < 3000; i++)
    g_string_append_printf (
        sketch, i < 2000 ? "\nn%d Log exception>handler >n%d" : "\nn%d Loop body>n%d", i, i + 1);

  g_autoptr (CfEditor) editor = diagram_open (sketch->str);
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  g_assert_true (cf_rect_encloses (diagram_get_box (scene, "n2000")->rect,
                                   diagram_get_box (scene, "n2999")->rect));
  g_assert_cmpfloat (cf_scene_get_card (scene, "n2999").y, ==,
                     cf_scene_get_card (scene, "n2000").y);
}

/* `head` leads to n1. In `step`, # is its number and + the next one. */
static CfEditor *
open_chain (const char *head, const char *step, guint steps)
{
  g_autoptr (GString) sketch = g_string_new (head);

  for (guint i = 1; i <= steps; i++)
    for (const char *at = step; *at; at++)
      if (*at == '#' || *at == '+')
        g_string_append_printf (sketch, "%u", i + (*at == '+'));
      else
        g_string_append_c (sketch, *at);
  g_string_append_printf (sketch, "\nn%u Log", steps + 1);
  return diagram_open (sketch->str);
}

static void
test_short_stays_in_a_row (void)
{
  g_autoptr (CfEditor) editor = open_chain ("start Start >n1", "\nn# Log >n+", 6);
  g_autoptr (CfScene) scene = diagram_get_scene (editor);

  g_assert_cmpfloat (cf_scene_get_card (scene, "n7").y, ==, cf_scene_get_card (scene, "start").y);
}

static void
test_long_wraps (void)
{
  static const struct
  {
    const char *head, *step;
    guint steps;
  } cases[] = {
    { "start Start >n1\nh WorkflowException", "\nn# Log >n+ exception>h", 37 },
    { "start Start >n1", "\nn# Log >n+ exception>e#\ne# Log", 15 },
    { "start Start >n1", "\nn# IfCondition true>y# false>n+\ny# Log >n+", 15 },
    { "start Start >n1", "\nn# TryBlock >t# catch>c# after>n+\nt# Log\nc# CatchBlock", 8 },
    { "start Start >try\ntry TryBlock >n1 catch>c\nc CatchBlock", "\nn# Log >n+", 25 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CfEditor) editor = open_chain (cases[i].head, cases[i].step, cases[i].steps);
      g_autoptr (CfScene) scene = diagram_get_scene (editor);
      CfRect bounds = cf_scene_get_bounds (scene);

      assert_tidy (scene);
      assert_wires_miss_cards (scene, cases[i].step);
      /* The canvas of a 1400 by 860 window, with both side bars. */
      g_assert_cmpfloat (MIN (820 / bounds.width, 720 / bounds.height), >, 0.4);
    }
}

static void
test_rows_keep_wires_apart (void)
{
  g_autoptr (CfEditor) editor =
      open_chain ("start Start >n1\ng WorkflowException\nh WorkflowException",
                  "\nn# Log >m# exception>g\nm# Log >n+ exception>h", 12);
  g_autoptr (CfScene) scene = diagram_get_scene (editor);
  g_autoptr (GPtrArray) items = cf_scene_query (scene, cf_scene_get_bounds (scene));

  for (guint i = 0; i < items->len; i++)
    for (guint j = 0; j < i; j++)
      {
        const CfItem *a = items->pdata[i];
        const CfItem *b = items->pdata[j];

        if (!a->port || !b->port
            || g_str_equal (cf_node_get_target (a->node, a->port->exit),
                            cf_node_get_target (b->node, b->port->exit)))
          continue;
        /* Wires that share a run have a corner on one another. */
        for (guint k = 0; k < a->route->length; k++)
          g_assert_cmpfloat (cf_route_get_distance (b->route, a->route->points[k]), >=, CF_GRID);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/layout/generated", test_generated);
  g_test_add_func ("/layout/tangled", test_tangled);
  g_test_add_func ("/layout/branches-rejoin", test_branches_rejoin);
  g_test_add_func ("/layout/placed-nodes-stay", test_placed_nodes_stay);
  g_test_add_func ("/layout/clear-of-notes", test_clear_of_notes);
  g_test_add_func ("/layout/long-and-deep", test_long_and_deep);
  g_test_add_func ("/layout/short-stays-in-a-row", test_short_stays_in_a_row);
  g_test_add_func ("/layout/long-wraps", test_long_wraps);
  g_test_add_func ("/layout/rows-keep-wires-apart", test_rows_keep_wires_apart);
  return g_test_run ();
}
