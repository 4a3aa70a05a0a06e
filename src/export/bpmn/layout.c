/* Left to right. The usual way through a container is one row, and each other way is a row beneath
 * all that is already there. Nothing stands above or below a merge, so flows reach it freely. */
#include "export/bpmn/diagram.h"

#define GAP 44
#define ROW_GAP 24
#define PADDING 36
#define POOL_HEADER 30
#define EVENT 36
#define GATEWAY 50
#define TASK_WIDTH 110
#define TASK_HEIGHT 80
#define LABEL_WIDTH 90 /* modelers wrap a label at this width */
#define LINE 14
#define LETTER 7
#define MAX_NAME_LENGTH 400 /* letters that get room */

typedef struct
{
  gboolean seen;
  gboolean on_path;
  gboolean has_row;
  guint next;    /* the way out to look at next */
  guint awaited; /* flows from elements that have no x yet */
} Mark;

typedef struct
{
  Mark *marks;    /* by serial */
  GTree *skyline; /* from each x on, the y down to which the room is taken */
  int right;
  int bottom;
} Layout;

static int
measure (const char *name)
{
  return name != NULL ? (int) MIN (g_utf8_strlen (name, -1), MAX_NAME_LENGTH) * LETTER : 0;
}

static CfBpmnBox
size_label (const char *name)
{
  int length = measure (name);
  int lines = length > LABEL_WIDTH ? length / (LABEL_WIDTH - 2 * LETTER) + 1 : 1;

  return (CfBpmnBox){ .width = name != NULL ? MIN (length + 2 * LETTER, LABEL_WIDTH) : 0,
                      .height = name != NULL ? lines * LINE : 0 };
}

static gboolean
is_gateway (const CfBpmnElement *element)
{
  return element->kind >= CF_BPMN_CHOICE && element->kind <= CF_BPMN_FORK;
}

static int
centre (const CfBpmnElement *element)
{
  return element->box.x + element->box.width / 2;
}

static int
right_of (const CfBpmnElement *element)
{
  return element->box.x + element->box.width;
}

static int
bottom_of (const CfBpmnElement *element)
{
  return element->box.y + element->box.height;
}

/* Its own flows, then those of its boundary events; NULL past the last. */
static CfBpmnFlow *
get_way_out (const CfBpmnElement *element, guint index)
{
  if (index < element->outgoing->len)
    return element->outgoing->pdata[index];
  index -= element->outgoing->len;
  return index < element->boundaries->len
             ? ((CfBpmnElement *) element->boundaries->pdata[index])->outgoing->pdata[0]
             : NULL;
}

/* Whether a flow leaves downwards, and not to the right. */
static gboolean
turns_off (const CfBpmnFlow *flow)
{
  return flow->from->kind >= CF_BPMN_ON_ERROR || flow != flow->from->outgoing->pdata[0];
}

static void
find_cycles (Layout *self, CfBpmnElement *start)
{
  GQueue path = G_QUEUE_INIT;

  for (CfBpmnElement *element = start; element != NULL;)
    {
      Mark *mark = &self->marks[element->serial];
      CfBpmnFlow *flow = get_way_out (element, mark->next++);

      mark->seen = TRUE;
      mark->on_path = flow != NULL;
      if (flow == NULL)
        {
          element = g_queue_pop_tail (&path);
          continue;
        }

      Mark *target = &self->marks[flow->to->serial];
      flow->goes_back = target->on_path;
      target->awaited += !flow->goes_back;
      if (!target->seen)
        {
          g_queue_push_tail (&path, element);
          element = flow->to;
        }
    }
}

/* On a task it keeps to the corners, clear of the name. */
static int
offset_boundary (const CfBpmnElement *host, guint index)
{
  if (host->kind == CF_BPMN_SUBPROCESS)
    return PADDING + (int) index * 2 * EVENT;
  return index + 1 < host->boundaries->len ? 0 : host->box.width - EVENT;
}

static void
place_across (Layout *self, CfBpmnElement *start, int floor)
{
  GQueue ready = G_QUEUE_INIT; /* merges last */

  for (CfBpmnElement *element = start; element != NULL; element = g_queue_pop_head (&ready))
    {
      int overhang = MAX (element->label.width - element->box.width, 0) / 2;
      int gap = GAP + overhang / 2;
      CfBpmnFlow *flow;

      for (guint i = 0; (flow = get_way_out (element, i)) != NULL; i++)
        {
          flow->label = size_label (flow->name);
          gap = MAX (gap, flow->label.width + GAP / 2);
        }
      element->box.x = MAX (element->box.x, floor);
      if (element->kind == CF_BPMN_MERGE)
        {
          element->box.x = MAX (element->box.x, self->right + GAP / 2);
          floor = right_of (element);
        }
      self->right = MAX (self->right, right_of (element) + overhang);
      for (guint i = 0; i < element->boundaries->len; i++)
        ((CfBpmnElement *) element->boundaries->pdata[i])->box.x =
            element->box.x + offset_boundary (element, i);

      for (guint i = 0; (flow = get_way_out (element, i)) != NULL; i++)
        {
          if (flow->goes_back)
            continue;

          flow->to->box.x = MAX (flow->to->box.x, right_of (flow->from) + gap);
          if (--self->marks[flow->to->serial].awaited > 0)
            continue;
          if (flow->to->kind == CF_BPMN_MERGE)
            g_queue_push_tail (&ready, flow->to);
          else
            g_queue_push_head (&ready, flow->to);
        }
    }
}

static int
compare_ints (gconstpointer a, gconstpointer b)
{
  return GPOINTER_TO_INT (a) - GPOINTER_TO_INT (b);
}

static int
get_depth (const Layout *self, int x)
{
  /* The last key is a sentinel, so there always is a next one. */
  GTreeNode *next = g_tree_upper_bound (self->skyline, GINT_TO_POINTER (x));

  return GPOINTER_TO_INT (g_tree_node_value (g_tree_node_previous (next)));
}

/* Levels the skyline between two places, at its deepest or at `depth`, and returns the level. */
static int
take_room (Layout *self, int left, int right, int depth)
{
  int beyond = get_depth (self, right);
  GTreeNode *step;

  depth = MAX (depth, get_depth (self, left));
  while (step = g_tree_lower_bound (self->skyline, GINT_TO_POINTER (left)),
         GPOINTER_TO_INT (g_tree_node_key (step)) < right)
    {
      depth = MAX (depth, GPOINTER_TO_INT (g_tree_node_value (step)));
      g_tree_remove (self->skyline, g_tree_node_key (step));
    }
  g_tree_insert (self->skyline, GINT_TO_POINTER (left), GINT_TO_POINTER (depth));
  g_tree_insert (self->skyline, GINT_TO_POINTER (right), GINT_TO_POINTER (beyond));
  self->bottom = MAX (self->bottom, depth);
  return depth;
}

static void
add_point (CfBpmnFlow *flow, int x, int y)
{
  flow->points[flow->n_points++] = (CfBpmnPoint){ x, y };
}

/* `y` is that of the row in which the flow runs. */
static void
route (Layout *self, CfBpmnFlow *flow, int y)
{
  const CfBpmnElement *from = flow->from;
  const CfBpmnElement *to = flow->to;
  g_assert (to != NULL);

  int x = turns_off (flow) ? centre (from) : right_of (from);

  if (turns_off (flow))
    add_point (flow, x, bottom_of (from));
  add_point (flow, x, y);
  flow->label.x = x + 4;
  flow->label.y = y - flow->label.height - 4;
  if (flow->goes_back && !turns_off (flow))
    {
      add_point (flow, x += GAP / 2, y);
      y = take_room (self, centre (to), x + 1, 0) + ROW_GAP;
      take_room (self, centre (to), x + 1, y);
      add_point (flow, x, y);
      self->right = MAX (self->right, x);
    }
  if (y == to->box.y + to->box.height / 2)
    add_point (flow, to->box.x, y);
  else
    {
      add_point (flow, centre (to), y);
      add_point (flow, centre (to), y > to->box.y ? bottom_of (to) : to->box.y);
    }
}

static void
place_in_row (Layout *self, CfBpmnElement *element, int y)
{
  CfBpmnBox *label = &element->label;

  element->box.y = y - element->box.height / 2;
  label->x = centre (element) - label->width / 2;
  label->y = is_gateway (element) ? element->box.y - label->height - 4 : bottom_of (element) + 6;
  take_room (self, MIN (element->box.x, label->x),
             MAX (right_of (element), label->x + label->width),
             MAX (bottom_of (element), label->height > 0 ? label->y + label->height : 0));

  for (guint i = 0; i < element->boundaries->len; i++)
    {
      CfBpmnElement *event = element->boundaries->pdata[i];
      event->box.y = bottom_of (element) - EVENT / 2;
      event->label.x = centre (event) + 4;
      event->label.y = bottom_of (event);
      take_room (self, event->box.x, event->label.x + event->label.width, bottom_of (event) + LINE);
    }
}

/* Places the row that begins with `entry` (NULL for the first row) and `element`, and pushes the
 * flows that turn off it. */
static void
place_row (Layout *self, CfBpmnFlow *entry, CfBpmnElement *element, GQueue *turns)
{
  g_autoptr (GPtrArray) row = g_ptr_array_new ();
  int left = entry != NULL ? centre (entry->from) : 0;
  int right = left + 1;
  int above = entry != NULL ? entry->label.height : 0;

  while (element != NULL && !self->marks[element->serial].has_row)
    {
      CfBpmnFlow *onward = element->outgoing->len > 0 ? element->outgoing->pdata[0] : NULL;
      int label = is_gateway (element) ? element->label.height : 0;

      self->marks[element->serial].has_row = TRUE;
      g_ptr_array_add (row, element);
      above = MAX (above, MAX (element->box.height / 2 + label, onward ? onward->label.height : 0));
      right = right_of (element) + GAP / 2;
      element = onward != NULL && !onward->goes_back ? onward->to : NULL;
    }
  if (element != NULL)
    {
      left = MIN (left, centre (element));
      right = MAX (right, centre (element) + 1);
    }

  int y = take_room (self, left, right, 0) + ROW_GAP + above;
  take_room (self, left, right, y);
  for (guint i = 0; i < row->len; i++)
    place_in_row (self, row->pdata[i], y);
  if (entry != NULL)
    route (self, entry, y);

  for (guint i = 0; i < row->len; i++)
    {
      const CfBpmnElement *member = row->pdata[i];
      guint own = member->outgoing->len;

      if (own > 0)
        route (self, member->outgoing->pdata[0], y);
      for (guint j = own; j > 1; j--)
        g_queue_push_tail (turns, get_way_out (member, j - 1));
      for (guint j = 0; j < member->boundaries->len; j++)
        g_queue_push_tail (turns, get_way_out (member, own + j));
    }
}

static void
arrange (Mark *marks, CfBpmnElement *container)
{
  g_autoptr (GTree) skyline = g_tree_new (compare_ints);
  Layout self = { marks, skyline };
  CfBpmnElement *start = container->children->pdata[0];
  GQueue turns = G_QUEUE_INIT; /* the rightmost goes first, so that no row is in the way of one */
  gboolean is_pool = container->kind == CF_BPMN_PROCESS;

  find_cycles (&self, start);
  place_across (&self, start, PADDING + (is_pool ? POOL_HEADER : 0));
  int title = is_pool ? 0 : (measure (container->name) / (self.right + PADDING) + 1) * LINE;
  g_tree_insert (skyline, GINT_TO_POINTER (-1), GINT_TO_POINTER (title));
  g_tree_insert (skyline, GINT_TO_POINTER (G_MAXINT - 1), NULL);
  place_row (&self, NULL, start, &turns);
  for (CfBpmnFlow *flow; (flow = g_queue_pop_tail (&turns)) != NULL;)
    place_row (&self, flow, flow->to, &turns);
  container->box.width = (self.right + PADDING) / 2 * 2;
  container->box.height = (self.bottom + PADDING) / 2 * 2;
}

static void
give_size (Mark *marks, CfBpmnElement *element)
{
  for (guint i = 0; i < element->children->len; i++)
    give_size (marks, element->children->pdata[i]);

  if (element->children->len > 0)
    arrange (marks, element);
  else if (element->kind < CF_BPMN_CHOICE)
    element->box = (CfBpmnBox){ .width = MAX (TASK_WIDTH, measure (element->name) / 4 * 2),
                                .height = TASK_HEIGHT };
  else
    {
      element->box.width = element->box.height = is_gateway (element) ? GATEWAY : EVENT;
      element->label = size_label (element->name);
    }
}

void
cf_bpmn_lay_out (CfBpmn *self)
{
  g_autofree Mark *marks = g_new0 (Mark, self->elements->len);
  int y = 80;
  int width = 0;

  for (guint i = 0; i < self->processes->len; i++)
    {
      CfBpmnElement *process = self->processes->pdata[i];

      give_size (marks, process);
      process->box.x = 160; /* clear of a modeler's palette */
      process->box.y = y;
      y += process->box.height + GAP;
      width = MAX (width, process->box.width);
    }
  for (guint i = 0; i < self->processes->len; i++)
    ((CfBpmnElement *) self->processes->pdata[i])->box.width = width;
}
