#include "scene/tidy.h"

#include "model/edits.h"
#include "scene/fold.h"
#include "scene/layout.h"
#include "scene/scene.h"

#define NOTE_GAP 30

static CfNesting *
nest (CfEditor *editor, gboolean folded)
{
  CfNesting *nesting =
      cf_nesting_new (cf_editor_get_workflow (editor), cf_editor_get_structure (editor));

  if (folded)
    cf_nesting_fold (nesting);
  return nesting;
}

/* What a collapsed card hides is laid out too, and keeps its place from that card. */
static void
place_cards (CfEditor *editor)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);
  const CfNode *start = cf_workflow_get_start (workflow);
  g_autoptr (CfNesting) open = nest (editor, FALSE);
  g_autoptr (CfNesting) shown = nest (editor, TRUE);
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
  cf_edit_move_each (editor, shifts);
}

static gboolean
is_in_the_way (const CfScene *scene, CfRect note)
{
  CfRect near = cf_rect_grow (note, CF_GRID);
  g_autoptr (GPtrArray) items = cf_scene_query (scene, near);

  for (guint i = 0; i < items->len; i++)
    {
      const CfItem *item = items->pdata[i];

      if (!item->note && !item->route && cf_rect_overlaps (item->rect, near))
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
  g_autoptr (CfScene) scene = cf_scene_new (nest (editor, TRUE), NULL);
  const CfRect *notes = cf_scene_get_nesting (scene)->notes;
  g_autoptr (GPtrArray) lifted = g_ptr_array_new ();
  g_autofree CfShift *shifts = g_new0 (CfShift, count);
  double floor = cf_scene_get_bounds (scene).y - NOTE_GAP;
  double left = -INFINITY;

  for (guint i = 0; i < count; i++)
    if (is_in_the_way (scene, notes[i]))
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

/* A box along one axis. */
typedef struct
{
  const CfBox *box;
  double start;
  double end;
} Span;

static int
compare_spans (gconstpointer a, gconstpointer b)
{
  double first = ((const Span *) a)->start;
  double second = ((const Span *) b)->start;
  return (first > second) - (first < second);
}

/* Boxes within a chosen frame are left out. Cards are what is aligned, so that wires run straight;
 * whole frames are what is spaced. */
static GArray *
list_spans (const CfNesting *nesting, const char *const *ids, CfLineUp how, gboolean across)
{
  g_autoptr (GHashTable) chosen = g_hash_table_new (NULL, NULL);
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (Span));

  for (guint i = 0; ids[i]; i++)
    g_hash_table_add (
        chosen, cf_nesting_get_place (nesting, cf_workflow_find (nesting->workflow, ids[i]))->box);
  for (guint i = 0; i < nesting->boxes->len; i++)
    {
      CfBox *box = nesting->boxes->pdata[i];
      CfRect rect =
          how >= CF_LINE_UP_ACROSS ? box->rect : cf_nesting_get_place (nesting, box->node)->card;
      Span span = { box, across ? rect.x : rect.y,
                    across ? cf_rect_right (rect) : cf_rect_bottom (rect) };

      if (g_hash_table_contains (chosen, box->parent->frame))
        g_hash_table_add (chosen, box);
      else if (g_hash_table_contains (chosen, box))
        g_array_append_val (spans, span);
    }
  g_array_sort (spans, compare_spans);
  return spans;
}

void
cf_line_up (CfEditor *editor, const char *const *ids, CfLineUp how)
{
  gboolean across = how == CF_LINE_UP_LEFT || how == CF_LINE_UP_RIGHT || how == CF_LINE_UP_ACROSS;
  g_autoptr (CfNesting) nesting = nest (editor, TRUE);
  g_autoptr (GArray) spans = list_spans (nesting, ids, how, across);
  g_autofree CfShift *shifts = g_new0 (CfShift, nesting->workflow->nodes->len);
  double end = -INFINITY;
  double filled = 0;

  if (spans->len < 2)
    return;
  for (guint i = 0; i < spans->len; i++)
    {
      const Span *span = &g_array_index (spans, Span, i);

      end = MAX (end, span->end);
      filled += span->end - span->start;
    }

  double next = g_array_index (spans, Span, 0).start;
  double gap = MAX (CF_GRID, (end - next - filled) / (spans->len - 1));
  for (guint i = 0; i < spans->len; i++)
    {
      const Span *span = &g_array_index (spans, Span, i);
      g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
      gboolean by_end = how == CF_LINE_UP_RIGHT || how == CF_LINE_UP_BOTTOM;
      int by = (int) lround (by_end ? end - span->end : next - span->start);

      cf_box_collect (span->box, nodes);
      for (guint j = 0; j < nodes->len; j++)
        shifts[((const CfNode *) nodes->pdata[j])->index] =
            (CfShift){ across ? by : 0, across ? 0 : by };
      if (how >= CF_LINE_UP_ACROSS)
        next += span->end - span->start + gap;
    }
  cf_edit_move_each (editor, shifts);
}
