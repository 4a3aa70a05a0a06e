#include "scene/edit/tidy.h"

#include "model/edit/edits.h"
#include "scene/fold.h"
#include "scene/layout/layout.h"
#include "scene/scene.h"

#define NOTE_GAP 30
#define NOTE_REACH 120 /* a note this near to a card is about that card */

static const CfNode *
find_subject (const CfScene *scene, CfRect note)
{
  g_autoptr (GPtrArray) items = cf_scene_query (scene, cf_rect_grow (note, NOTE_REACH));
  const CfNode *nearest = NULL;
  double least = INFINITY;

  for (guint i = 0; i < items->len; i++)
    {
      const CfItem *item = items->pdata[i];
      double distance = cf_point_distance (cf_rect_center (note), cf_rect_center (item->rect));

      if (item->kind == CF_ITEM_CARD && distance < least)
        {
          nearest = item->node;
          least = distance;
        }
    }
  return nearest;
}

/* Each note goes along with its card, given how the cards are about to move. */
static void
carry_notes (CfEditor *editor, const CfShift *card_shifts)
{
  guint count = cf_editor_get_workflow (editor)->notes->len;
  g_autoptr (CfScene) scene = cf_scene_new (cf_nesting_new_folded (editor), NULL);
  g_autofree CfShift *shifts = g_new0 (CfShift, count);

  for (guint i = 0; i < count; i++)
    {
      const CfNode *subject = find_subject (scene, cf_scene_get_nesting (scene)->notes[i]);
      if (subject)
        shifts[i] = card_shifts[subject->index];
    }
  cf_edit_move_each_note (editor, shifts);
}

/* What a collapsed card hides is laid out too, and keeps its place from that card. */
static void
place_cards (CfEditor *editor)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);
  const CfNode *start = cf_workflow_get_start (workflow);
  g_autoptr (CfNesting) open = cf_nesting_new (workflow, cf_editor_get_structure (editor));
  g_autoptr (CfNesting) shown = cf_nesting_new_folded (editor);
  g_autofree CfShift *shifts = g_new (CfShift, workflow->nodes->len);
  const CfNode *anchor = start ? start : ((const CfBox *) shown->boxes->pdata[0])->node;

  cf_layout_arrange (open);
  cf_layout_arrange (shown);

  CfRect origin = cf_nesting_get_place (shown, anchor)->card;
  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      const CfNode *node = workflow->nodes->pdata[i];
      guint head = shown->places[i].hidden ? shown->places[i].box->node->index : i;
      CfPoint at = {
        shown->places[head].card.x + open->places[i].card.x - open->places[head].card.x,
        shown->places[head].card.y + open->places[i].card.y - open->places[head].card.y
      };

      shifts[i] = (CfShift){ (int) (at.x - origin.x + anchor->x - node->x),
                             (int) (at.y - origin.y + anchor->y - node->y) };
    }
  if (workflow->notes->len > 0)
    carry_notes (editor, shifts);
  cf_edit_move_each (editor, shifts);
}

static gboolean
is_in_the_way (const CfScene *scene, guint index)
{
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  const CfNote *note = &g_array_index (nesting->workflow->notes, CfNote, index);
  CfRect near = cf_rect_grow (nesting->notes[index], CF_GRID);
  g_autoptr (GPtrArray) items = cf_scene_query (scene, near);

  for (guint i = 0; i < items->len; i++)
    {
      const CfItem *item = items->pdata[i];

      /* Of two notes that meet, the later gives way. */
      if ((item->note ? item->note < note : !item->route) && cf_rect_overlaps (item->rect, near))
        return TRUE;
      for (guint j = 1; item->route && j < item->route->length; j++)
        if (cf_rect_overlaps (cf_rect_between (item->route->points[j - 1], item->route->points[j]),
                              near))
          return TRUE;
    }
  return FALSE;
}

static int
compare_lefts (gconstpointer a, gconstpointer b)
{
  double first = (*(const CfRect *const *) a)->x;
  double second = (*(const CfRect *const *) b)->x;
  return (first > second) - (first < second);
}

/* They make a row above all else, each as near to its own column as the others let it be. */
static void
lift_notes (CfEditor *editor)
{
  guint count = cf_editor_get_workflow (editor)->notes->len;
  g_autoptr (CfScene) scene = cf_scene_new (cf_nesting_new_folded (editor), NULL);
  const CfRect *notes = cf_scene_get_nesting (scene)->notes;
  g_autoptr (GPtrArray) lifted = g_ptr_array_new ();
  g_autofree CfShift *shifts = g_new0 (CfShift, count);
  double floor = cf_scene_get_bounds (scene).y - NOTE_GAP;
  double left = -INFINITY;

  for (guint i = 0; i < count; i++)
    if (is_in_the_way (scene, i))
      g_ptr_array_add (lifted, (gpointer) &notes[i]);
  g_ptr_array_sort (lifted, compare_lefts);
  for (guint i = 0; i < lifted->len; i++)
    {
      const CfRect *note = lifted->pdata[i];

      left = MAX (left, note->x);
      shifts[note - notes] =
          (CfShift){ (int) (left - note->x), (int) (cf_snap (floor - note->height) - note->y) };
      left += note->width + NOTE_GAP;
    }
  cf_edit_move_each_note (editor, shifts);
}

void
cf_tidy_up (CfEditor *editor)
{
  if (cf_editor_get_workflow (editor)->nodes->len == 0)
    return;
  cf_editor_begin (editor, NULL);
  place_cards (editor);
  if (cf_editor_get_workflow (editor)->notes->len > 0)
    lift_notes (editor);
  cf_editor_end (editor);
}
