#include "app/canvas/outline/outline.h"

#include "app/canvas/outline/private.h"
#include "model/edit/edits.h"

#define NO_ROW G_MAXUINT

/* It names what it shows, so that an edit cannot leave it dangling. */
typedef struct
{
  const char *id;   /* NULL for a note */
  const char *exit; /* NULL for the node itself */
  guint note;
  guint depth;
} Row;

typedef struct
{
  const CfNode *node;
  const CfPort *port;
  const CfNote *note;
} Subject;

struct _CfOutlineView
{
  GtkBox parent_instance;

  CfCanvas *canvas;
  GtkListView *list;
  GArray *rows; /* Row */
  GStringChunk *names;
  guint cursor;     /* the row that was last selected alone */
  guint refresh;    /* an idle source */
  gboolean syncing; /* one selection is being made to match the other */
};

G_DEFINE_FINAL_TYPE (CfOutlineView, cf_outline_view, GTK_TYPE_BOX)

static const CfNesting *
get_nesting (CfOutlineView *self)
{
  return cf_scene_get_nesting (cf_canvas_get_scene (self->canvas));
}

static Subject
get_subject (CfOutlineView *self, guint position)
{
  if (position >= self->rows->len || !self->canvas->editor)
    return (Subject){ NULL };

  const Row *row = &g_array_index (self->rows, Row, position);
  const CfWorkflow *workflow = cf_editor_get_workflow (self->canvas->editor);
  if (!row->id)
    return (Subject){ .note = cf_notes_find (workflow->notes, row->note) };

  const CfNode *node = cf_workflow_find (workflow, row->id);
  if (!node || !row->exit)
    return (Subject){ node };
  return (Subject){ .port = cf_nesting_find_port (get_nesting (self), node, row->exit) };
}

static CfRowText
describe (gpointer outline, guint position)
{
  CfOutlineView *self = outline;
  Subject subject = get_subject (self, position);
  CfRowText text;

  if (subject.node)
    text = cf_outline_view_describe_node (self->canvas, subject.node);
  else if (subject.port)
    text = cf_outline_view_describe_exit (self->canvas, subject.port);
  else if (subject.note)
    text = (CfRowText){ g_strdup (_ ("Note")),
                        cf_text_clip (subject.note->text ? subject.note->text : "", CF_LINE_LENGTH),
                        .strong = TRUE };
  else
    return (CfRowText){ g_strdup ("") };
  text.indent = g_array_index (self->rows, Row, position).depth;
  return text;
}

static void
add_node (CfOutlineView *self, const CfNode *node, const CfScope *scope)
{
  guint count = 0;
  const CfPort *ports = cf_nesting_get_ports (get_nesting (self), node, &count);
  Row row = { g_string_chunk_insert (self->names, node->id), .depth = scope ? scope->depth : 0 };

  g_array_append_val (self->rows, row);
  row.depth++;
  for (guint i = 0; i < count; i++)
    {
      row.exit = g_string_chunk_insert_const (self->names, ports[i].exit);
      g_array_append_val (self->rows, row);
    }
}

static void
list_rows (CfOutlineView *self)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (self->canvas->editor);
  const CfStructure *structure = cf_editor_get_structure (self->canvas->editor);
  g_autoptr (GPtrArray) nodes = cf_outline_view_order_nodes (get_nesting (self), structure);

  g_array_set_size (self->rows, 0);
  g_string_chunk_clear (self->names);
  for (guint i = 0; i < nodes->len; i++)
    add_node (self, nodes->pdata[i], cf_structure_get_scope (structure, nodes->pdata[i]));
  for (guint i = 0; i < workflow->notes->len; i++)
    g_array_append_vals (self->rows,
                         &(Row){ .note = g_array_index (workflow->notes, CfNote, i).serial }, 1);
}

static gboolean
is_selected (CfOutlineView *self, guint position)
{
  const Row *row = &g_array_index (self->rows, Row, position);

  if (row->exit && g_hash_table_size (self->canvas->selected_wires) == 0)
    return FALSE;

  Subject subject = get_subject (self, position);
  return (subject.node && cf_canvas_is_selected (self->canvas, subject.node))
         || (subject.port && cf_canvas_is_wire_selected (self->canvas, subject.port))
         || (subject.note && cf_canvas_is_note_selected (self->canvas, subject.note));
}

/* The canvas cannot select an exit with no wire, and shows its node instead. */
static guint
find_exit_in_hand (CfOutlineView *self, const Row *held)
{
  const CfNode *node = cf_canvas_get_selected_node (self->canvas);

  if (!held->exit || !node || !g_str_equal (node->id, held->id))
    return NO_ROW;
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);
      if (row->exit && g_str_equal (row->id, held->id) && g_str_equal (row->exit, held->exit))
        return i;
    }
  return NO_ROW;
}

static void
follow_canvas (CfOutlineView *self, const Row *held)
{
  g_autoptr (GtkBitset) selected = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, self->rows->len);
  guint exit = find_exit_in_hand (self, held);
  guint before = self->cursor;

  for (guint i = 0; i < self->rows->len; i++)
    if (exit == NO_ROW ? is_selected (self, i) : i == exit)
      gtk_bitset_add (selected, i);
  gtk_selection_model_set_selection (gtk_list_view_get_model (self->list), selected, all);
  self->cursor = gtk_bitset_get_size (selected) == 1 ? gtk_bitset_get_minimum (selected) : NO_ROW;
  if (self->cursor == NO_ROW || self->cursor == before)
    return;
  cf_row_list_select (self->list, self->cursor);
  cf_row_list_scroll_to (self->list, self->cursor,
                         gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL);
}

static gboolean
refresh (gpointer outline)
{
  CfOutlineView *self = outline;
  Subject subject = get_subject (self, self->cursor);
  Row held = { subject.port ? subject.port->node->id : NULL,
               subject.port ? subject.port->exit : NULL };

  g_clear_handle_id (&self->refresh, g_source_remove);
  if (!self->canvas->editor)
    return G_SOURCE_REMOVE;
  self->syncing = TRUE;
  list_rows (self);
  cf_row_list_refill (self->list, self->rows->len);
  follow_canvas (self, &held);
  self->syncing = FALSE;
  return G_SOURCE_REMOVE;
}

/* Out of sight, it costs nothing. */
static void
queue_refresh (CfOutlineView *self)
{
  if (!self->syncing && !self->refresh && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->refresh = g_idle_add_full (G_PRIORITY_HIGH_IDLE, refresh, self, NULL);
}

static void
select_alone (CfOutlineView *self, Subject subject)
{
  if (subject.note)
    cf_canvas_select_note (self->canvas, subject.note->serial, FALSE);
  else if (subject.node)
    cf_canvas_reveal (self->canvas, subject.node->id);
  else if (subject.port && !cf_node_get_target (subject.port->node, subject.port->exit))
    cf_canvas_reveal (self->canvas, subject.port->node->id);
  else if (subject.port)
    {
      cf_canvas_scroll_to (self->canvas, cf_rect_around (subject.port->at, CF_COLUMN_GAP));
      cf_canvas_select_wire (self->canvas, subject.port, FALSE);
    }
}

/* Of several rows only the nodes count, as they do for a band drawn on the canvas. */
static void
select_several (CfOutlineView *self, GtkBitset *selected)
{
  GtkBitsetIter iter;
  guint position = 0;

  cf_canvas_select_none (self->canvas);
  for (gboolean more = gtk_bitset_iter_init_first (&iter, selected, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    {
      const CfNode *node = get_subject (self, position).node;
      if (node)
        g_hash_table_add (self->canvas->selected_nodes, g_strdup (node->id));
    }
  cf_canvas_notify_selection (self->canvas);
}

static void
on_rows_selected (CfOutlineView *self)
{
  if (self->syncing)
    return;

  g_autoptr (GtkBitset) selected =
      gtk_selection_model_get_selection (gtk_list_view_get_model (self->list));
  self->cursor = gtk_bitset_get_size (selected) == 1 ? gtk_bitset_get_minimum (selected) : NO_ROW;
  self->syncing = TRUE;
  if (self->cursor == NO_ROW)
    select_several (self, selected);
  else
    select_alone (self, get_subject (self, self->cursor));
  self->syncing = FALSE;
}

static void
on_row_activated (CfOutlineView *self, guint position)
{
  cf_row_list_select (self->list, position);

  Subject subject = get_subject (self, position);
  if (!subject.port)
    cf_canvas_activate_node (self->canvas);
  else if (!self->canvas->read_only)
    {
      /* Its node stands for the exit, whether or not a wire is left afterwards. */
      cf_canvas_select_node (self->canvas, subject.port->node->id, FALSE);
      cf_outline_view_choose_target (self->canvas, subject.port);
    }
}

static gboolean
delete_pressed (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  CfOutlineView *self = CF_OUTLINE_VIEW (widget);
  const CfPort *port = get_subject (self, self->cursor).port;

  if (!port)
    gtk_widget_activate_action (widget, "win.delete", NULL);
  else if (!self->canvas->read_only)
    {
      const Row *row = &g_array_index (self->rows, Row, self->cursor);

      cf_canvas_select_node (self->canvas, row->id, FALSE);
      cf_edit_unwire (self->canvas->editor, row->id, row->exit);
    }
  return TRUE;
}

/* Shift with Up or Down goes node by node, as the exits between them add nothing. */
static gboolean
on_key_pressed (CfOutlineView *self, guint key, guint code, GdkModifierType state)
{
  guint position = cf_row_list_get_focus (self->list);

  if ((state & gtk_accelerator_get_default_mod_mask ()) != GDK_SHIFT_MASK
      || (key != GDK_KEY_Up && key != GDK_KEY_Down) || position >= self->rows->len)
    return GDK_EVENT_PROPAGATE;
  do
    position = key == GDK_KEY_Down ? position + 1 : position - 1;
  while (position < self->rows->len && g_array_index (self->rows, Row, position).exit);
  if (position < self->rows->len)
    {
      gtk_widget_activate_action (GTK_WIDGET (self->list), "list.select-item", "(ubb)", position,
                                  FALSE, TRUE);
      cf_row_list_scroll_to (self->list, position, TRUE);
    }
  return GDK_EVENT_STOP;
}

/* A list cannot scroll until it has a height. */
static gboolean
scroll_when_sized (GtkWidget *outline, GdkFrameClock *clock, gpointer data)
{
  CfOutlineView *self = CF_OUTLINE_VIEW (outline);

  if (gtk_widget_get_mapped (outline) && gtk_widget_get_height (outline) == 0)
    return G_SOURCE_CONTINUE;
  if (self->cursor != NO_ROW)
    cf_row_list_scroll_to (self->list, self->cursor, gtk_widget_get_focus_child (outline) != NULL);
  return G_SOURCE_REMOVE;
}

static void
on_map (CfOutlineView *self)
{
  queue_refresh (self);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_when_sized, NULL, NULL);
}

void
cf_outline_view_focus (CfOutlineView *self)
{
  refresh (self);
  if (self->rows->len == 0)
    return;

  GtkSelectionModel *model = gtk_list_view_get_model (self->list);
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (model);
  guint first = gtk_bitset_is_empty (selected) ? 0 : gtk_bitset_get_minimum (selected);

  if (gtk_bitset_is_empty (selected))
    cf_row_list_select (self->list, first);
  cf_row_list_scroll_to (self->list, first, TRUE);
}

static void
cf_outline_view_dispose (GObject *object)
{
  CfOutlineView *self = CF_OUTLINE_VIEW (object);

  self->syncing = TRUE;
  g_clear_handle_id (&self->refresh, g_source_remove);
  G_OBJECT_CLASS (cf_outline_view_parent_class)->dispose (object);
}

static void
cf_outline_view_finalize (GObject *object)
{
  CfOutlineView *self = CF_OUTLINE_VIEW (object);

  g_object_unref (self->canvas);
  g_array_unref (self->rows);
  g_string_chunk_free (self->names);
  G_OBJECT_CLASS (cf_outline_view_parent_class)->finalize (object);
}

static void
cf_outline_view_class_init (CfOutlineViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cf_outline_view_dispose;
  G_OBJECT_CLASS (class)->finalize = cf_outline_view_finalize;
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Delete, 0, delete_pressed, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_KP_Delete, 0, delete_pressed, NULL);
}

static void
cf_outline_view_init (CfOutlineView *self)
{
  cf_widget_watch_keys (self, GTK_PHASE_CAPTURE, G_CALLBACK (on_key_pressed), self);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->names = g_string_chunk_new (4096);
  self->cursor = NO_ROW;
  self->list = cf_row_list_new (_ ("Nodes and Exits"), TRUE, describe, self);
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hexpand", TRUE,
                                "hscrollbar-policy", GTK_POLICY_EXTERNAL, NULL));
  g_signal_connect (self, "map", G_CALLBACK (on_map), NULL);
  g_signal_connect_swapped (self->list, "activate", G_CALLBACK (on_row_activated), self);
  g_signal_connect_object (gtk_list_view_get_model (self->list), "selection-changed",
                           G_CALLBACK (on_rows_selected), self, G_CONNECT_SWAPPED);
}

GtkWidget *
cf_outline_view_new (CfCanvas *canvas)
{
  CfOutlineView *self = g_object_new (CF_TYPE_OUTLINE_VIEW, NULL);

  self->canvas = g_object_ref (canvas);
  g_signal_connect_object (canvas, "content-changed", G_CALLBACK (queue_refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (canvas, "selection-changed", G_CALLBACK (queue_refresh), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
