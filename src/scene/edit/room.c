/* A push takes along everything beyond the box that is in the way, so it causes no new overlap. */
#include "scene/edit/room.h"

#include "model/edit/edits.h"
#include "scene/branches.h"
#include "scene/fold.h"

typedef struct
{
  CfNesting *nesting;
  CfShift *shifts; /* by node; made at the end, since an edit makes the nesting stale */
} Room;

static void
shift (Room *self, const GPtrArray *nodes, CfPoint by)
{
  for (guint i = 0; i < nodes->len; i++)
    {
      CfShift *sum = &self->shifts[((const CfNode *) nodes->pdata[i])->index];

      sum->dx += (int) by.x;
      sum->dy += (int) by.y;
    }
  cf_nesting_shift (self->nesting, nodes, by);
}

static void
stack_lanes (Room *self, const CfBox *frame)
{
  gboolean parallel = cf_box_is_parallel (frame);
  g_autoptr (GPtrArray) lanes = parallel ? cf_box_list_branches (frame) : g_ptr_array_new ();

  for (guint i = 0; !parallel && i < frame->n_lanes; i++)
    g_ptr_array_add (lanes, &frame->lanes[i]);
  for (guint i = 1; i < lanes->len; i++)
    {
      const CfLane *above = lanes->pdata[i - 1];
      const CfLane *lane = lanes->pdata[i];
      double overlap = cf_rect_bottom (above->needed) - lane->needed.y;
      g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

      if (overlap <= 0)
        continue;
      cf_lane_collect (lane, nodes);
      shift (self, nodes, (CfPoint){ 0, overlap });
    }
}

/* Boxes in its own row stay in it. Others take the shortest way out. */
static CfPoint
choose_push (const Room *self, const CfBox *box, const CfBox *other)
{
  CfRect card = cf_nesting_get_place (self->nesting, box->node)->card;
  CfRect other_card = cf_nesting_get_place (self->nesting, other->node)->card;
  CfPoint across = { cf_rect_right (box->rect) + box->margin + CF_COLUMN_GAP - other->rect.x, 0 };
  CfPoint along = { 0, cf_rect_bottom (box->rect) + CF_ROW_GAP - other->rect.y };

  if (other_card.x < card.x && !box->parent->frame)
    across.x = box->rect.x - CF_COLUMN_GAP - other->margin - cf_rect_right (other->rect);
  if (other_card.y < card.y)
    along.y = box->rect.y - CF_ROW_GAP - cf_rect_bottom (other->rect);
  if (fabs (other_card.y - card.y) < CF_CARD_HEIGHT || fabs (across.x) < fabs (along.y))
    return across;
  return along;
}

/* How far along a push a rectangle begins. */
static double
get_lead (CfRect rect, CfPoint by)
{
  if (by.x != 0)
    return by.x > 0 ? rect.x : -cf_rect_right (rect);
  return by.y > 0 ? rect.y : -cf_rect_bottom (rect);
}

static void
push (Room *self, const CfBox *box, const CfBox *other)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  const GPtrArray *siblings = box->parent->boxes;
  CfPoint by = choose_push (self, box, other);

  for (guint i = 0; i < siblings->len; i++)
    {
      const CfBox *sibling = siblings->pdata[i];
      if (sibling != box && get_lead (sibling->rect, by) >= get_lead (other->rect, by))
        cf_box_collect (sibling, nodes);
    }
  shift (self, nodes, by);
}

/* The box in the way that is nearest to the top left, so that one push clears the most. */
static const CfBox *
find_obstacle (const CfBox *box)
{
  CfRect space = cf_rect_grow (box->rect, CF_GRID);
  const CfBox *found = NULL;

  space.width += box->margin + CF_GRID;
  for (guint i = 0; i < box->parent->boxes->len; i++)
    {
      const CfBox *other = box->parent->boxes->pdata[i];

      if (other != box && cf_rect_overlaps (space, other->rect)
          && (!found || other->rect.x + other->rect.y < found->rect.x + found->rect.y))
        found = other;
    }
  return found;
}

void
cf_make_room (CfEditor *editor, const char *id)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);
  g_autoptr (CfNesting) nesting = cf_nesting_new_folded (editor);
  g_autofree CfShift *shifts = g_new0 (CfShift, workflow->nodes->len);
  Room self = { nesting, shifts };

  for (const CfBox *box = cf_nesting_get_place (nesting, cf_workflow_find (workflow, id))->box; box;
       box = box->parent->frame)
    {
      const CfBox *other;

      stack_lanes (&self, box);
      for (guint i = 0; i < 2 * box->parent->boxes->len && (other = find_obstacle (box)); i++)
        push (&self, box, other);
    }
  cf_edit_move_each (editor, shifts);
}
