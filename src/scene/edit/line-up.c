/* Aligning and distributing. */
#include "model/edit/edits.h"
#include "scene/edit/tidy.h"
#include "scene/fold.h"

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
  g_autoptr (CfNesting) nesting = cf_nesting_new_folded (editor);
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
