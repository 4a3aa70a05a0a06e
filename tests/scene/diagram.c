#include "diagram.h"

#include "scene/fold.h"
#include "scene/layout/layout.h"
#include "support/sketch.h"

#define MAX_DEPTH 3

CfEditor *
diagram_open (const char *sketch)
{
  CfWorkflow *workflow = sketch_load (sketch);

  cf_layout_place_missing (workflow);
  return cf_editor_new (workflow);
}

CfScene *
diagram_get_scene (CfEditor *editor)
{
  return cf_scene_new (cf_nesting_new_folded (editor), cf_editor_get_problems (editor));
}

const CfBox *
diagram_get_box (const CfScene *scene, const char *id)
{
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  return cf_nesting_get_place (nesting, cf_workflow_find (nesting->workflow, id))->box;
}

typedef struct
{
  GRand *rand;
  GString *sketch;
  guint count;
} Generator;

/* Nodes are numbers, and 0 is none. */
static guint
add_node (Generator *self, const char *type, const char *exit, guint to, const char *other_exit,
          guint other)
{
  g_string_append_printf (self->sketch, "\nn%u %s", ++self->count, type);
  if (to)
    g_string_append_printf (self->sketch, " %s>n%u", exit, to);
  if (other)
    g_string_append_printf (self->sketch, " %s>n%u", other_exit, other);
  return self->count;
}

static guint add_chain (Generator *self, guint depth, guint next);

static guint
add_try (Generator *self, guint depth, guint next)
{
  guint finally = add_node (self, "FinallyBlock", "success", add_chain (self, depth, 0), NULL, 0);
  guint catch =
      add_node (self, "CatchBlock", "success", add_chain (self, depth, 0), "finally", finally);
  guint try = add_node (self, "TryBlock", "success", add_chain (self, depth, 0), "after", next);

  g_string_append_printf (self->sketch, " catch>n%u", catch);
  return try;
}

static guint
add_parallel (Generator *self, guint depth, guint next)
{
  guint first = add_chain (self, depth, 0);
  guint parallel = add_node (self, "Parallel", "a", first, "b", add_chain (self, depth, 0));

  if (next)
    g_string_append_printf (self->sketch, " done>n%u", next);
  return parallel;
}

static guint
add_step (Generator *self, guint depth, guint next)
{
  guint first;

  switch (g_rand_int_range (self->rand, depth < MAX_DEPTH ? -1 : 4, 9))
    {
    case -1:
      return add_parallel (self, depth + 1, next);
    case 0:
      return add_try (self, depth + 1, next);
    case 1:
      return add_node (self, "Loop", "body", add_chain (self, depth + 1, 0), "done", next);
    case 2:
      first = add_chain (self, depth + 1, next);
      return add_node (self, "IfCondition", "true", first, "false",
                       add_chain (self, depth + 1, next));
    case 3:
      return add_node (self, "Log", "success", next, "exception",
                       add_chain (self, depth + 1, next));
    case 4:
      return add_node (self, "Log exception>handler", "success", next, NULL, 0);
    case 5:
      first = add_node (self, "IfCondition", "true", next, "false", self->count + 2);
      return add_node (self, "Log", "success", first, NULL, 0);
    default:
      return add_node (self, "Log", "success", next, NULL, 0);
    }
}

static guint
add_chain (Generator *self, guint depth, guint next)
{
  for (int steps = g_rand_int_range (self->rand, depth == 0, 4); steps > 0; steps--)
    next = add_step (self, depth, next);
  return next;
}

char *
diagram_generate_long (GRand *rand, guint chains)
{
  Generator self = { rand, g_string_new ("handler WorkflowException >alert\nalert Log") };
  guint first = 0;

  for (guint i = 0; i < chains; i++)
    first = add_chain (&self, 0, first);
  add_node (&self, "Start", "success", first, NULL, 0);
  return g_string_free (self.sketch, FALSE);
}

char *
diagram_generate (GRand *rand)
{
  return diagram_generate_long (rand, 1);
}

static void
assert_apart (const CfLane *lane)
{
  for (guint i = 0; i < lane->boxes->len; i++)
    for (guint j = 0; j < i; j++)
      {
        const CfBox *a = lane->boxes->pdata[i];
        const CfBox *b = lane->boxes->pdata[j];
        if (cf_rect_overlaps (a->rect, b->rect))
          g_error ("%s overlaps %s", a->node->id, b->node->id);
      }
}

static void
assert_lane_tidy (const CfNesting *nesting, const CfLane *lane)
{
  CfRect head = cf_nesting_get_place (nesting, lane->head)->card;

  g_assert_true (cf_rect_encloses (lane->frame->rect, lane->rect));
  g_assert_true (cf_rect_encloses (lane->rect, lane->needed));
  for (guint i = 0; i < lane->boxes->len; i++)
    g_assert_false (cf_rect_overlaps (head, ((const CfBox *) lane->boxes->pdata[i])->rect));
  assert_apart (lane);
}

void
assert_tidy (const CfScene *scene)
{
  const CfNesting *nesting = cf_scene_get_nesting (scene);

  assert_apart (&nesting->top);
  for (guint i = 0; i < nesting->boxes->len; i++)
    {
      const CfBox *box = nesting->boxes->pdata[i];
      for (guint j = 0; j < box->n_lanes; j++)
        assert_lane_tidy (nesting, &box->lanes[j]);
    }
}

void
assert_wires_miss_cards (const CfScene *scene, const char *sketch)
{
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  g_autoptr (GPtrArray) items = cf_scene_query (scene, cf_scene_get_bounds (scene));

  for (guint i = 0; i < items->len; i++)
    {
      const CfItem *wire = items->pdata[i];

      for (guint run = 1; wire->route && run < wire->route->length; run++)
        {
          CfRect rect = cf_rect_between (wire->route->points[run - 1], wire->route->points[run]);

          g_assert_true (rect.width == 0 || rect.height == 0);
          for (guint j = 0; j < nesting->workflow->nodes->len; j++)
            if (cf_rect_overlaps (rect, nesting->places[j].card))
              g_error ("%s’s %s wire crosses %s in\n%s", wire->node->id, wire->port->exit,
                       ((const CfNode *) nesting->workflow->nodes->pdata[j])->id, sketch);
        }
    }
}
