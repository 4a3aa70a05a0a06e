/* The search for a node to add, in a popover at the place where it will go. */
#include "app/canvas/private.h"
#include "app/widgets/palette.h"

#define LIST_WIDTH 250
#define LIST_HEIGHT 260

typedef struct
{
  CfCanvas *canvas;
  char *from; /* the node that it follows, or NULL */
  char *exit; /* NULL for that node's next free one */
  CfPoint point;
  gboolean pointed;
  GPtrArray *types; /* those that may go there */
  gboolean goes_on; /* no place was chosen, so the end of the flow will do */
  GtkPopover *popover;
  GtkEditable *entry;
  GtkListBox *list;
} Search;

static void
free_search (gpointer data)
{
  Search *self = data;

  g_free (self->from);
  g_free (self->exit);
  g_ptr_array_unref (self->types);
  g_free (self);
}

static CfLanding
find_landing (const Search *self, const CfNodeType *type)
{
  const CfScene *scene = cf_canvas_get_scene (self->canvas);
  const CfNesting *nesting = cf_scene_get_nesting (scene);
  const CfNode *from = cf_workflow_find (nesting->workflow, self->from);
  const CfPort *port = from && self->exit ? cf_nesting_find_port (nesting, from, self->exit) : NULL;

  if (port)
    return cf_landing_at_wire_end (scene, type, port, self->point);

  CfLanding landing = !from && self->pointed
                          ? cf_landing_at_point (scene, type, NULL, self->point)
                          : cf_landing_after (scene, type, from, cf_canvas_get_view (self->canvas));
  return self->goes_on ? cf_canvas_prefer_open_end (self->canvas, type, landing) : landing;
}

static void
list_types (Search *self)
{
  CfRegistry registry = cf_editor_get_workflow (self->canvas->editor)->registry;

  g_ptr_array_set_size (self->types, 0);
  for (CfCategory category = CF_CATEGORY_TASKS; category <= CF_CATEGORY_DATA; category++)
    for (CfRegistry type = registry; *type; type++)
      {
        if ((*type)->category != category)
          continue;

        CfLanding landing = find_landing (self, *type);
        gboolean is_handler = (*type)->role == CF_ROLE_HANDLER;

        if (!landing.refusal && (landing.port || !self->from || (is_handler && !self->exit)))
          g_ptr_array_insert (self->types, is_handler && landing.port ? 0 : -1, (gpointer) *type);
      }
}

static void
add_row (Search *self, const CfNodeType *type)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", cf_node_type_build_face (type),
                                 "focusable", FALSE, "tooltip-text", _ (type->help), NULL);

  g_object_set_data (G_OBJECT (row), "type", (gpointer) type);
  cf_widget_set_label (row, _ (type->title));
  gtk_list_box_append (self->list, row);
}

/* Matches by title come before all others. */
static void
fill (Search *self)
{
  const char *text = gtk_editable_get_text (self->entry);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0));)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (gboolean by_title = TRUE; by_title >= FALSE; by_title--)
    for (guint i = 0; i < self->types->len; i++)
      {
        const CfNodeType *type = self->types->pdata[i];
        if (cf_node_type_matches (type, text)
            && g_str_match_string (text, _ (type->title), TRUE) == by_title)
          add_row (self, type);
      }
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
  gtk_adjustment_set_value (gtk_list_box_get_adjustment (self->list), 0);
}

static void
choose (Search *self, GtkListBoxRow *row)
{
  CfCanvas *canvas = self->canvas;
  const CfNodeType *type = g_object_get_data (G_OBJECT (row), "type");

  gtk_popover_popdown (self->popover);
  if (canvas->read_only)
    return;

  CfLanding landing = find_landing (self, type);
  if (!cf_canvas_land (canvas, &landing, type))
    return;
  cf_canvas_scroll_to (canvas, cf_landing_get_footprint (&landing, type));
  g_signal_emit_by_name (canvas, "node-added");
}

static void
choose_selected (Search *self)
{
  if (gtk_list_box_get_selected_row (self->list))
    choose (self, gtk_list_box_get_selected_row (self->list));
}

/* The focus stays in the entry while the arrows choose. */
static gboolean
on_key_pressed (Search *self, guint key)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  graphene_rect_t bounds;

  if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return GDK_EVENT_PROPAGATE;
  if (row)
    row = gtk_list_box_get_row_at_index (self->list, gtk_list_box_row_get_index (row)
                                                         + (key == GDK_KEY_Up ? -1 : 1));
  if (row && gtk_widget_compute_bounds (GTK_WIDGET (row), GTK_WIDGET (self->list), &bounds))
    {
      gtk_list_box_select_row (self->list, row);
      gtk_adjustment_clamp_page (gtk_list_box_get_adjustment (self->list), bounds.origin.y,
                                 bounds.origin.y + bounds.size.height + CF_GRID);
    }
  return GDK_EVENT_STOP;
}

static GtkWidget *
build_list (Search *self)
{
  GtkWidget *nothing =
      g_object_new (GTK_TYPE_LABEL, "label", _ ("No such node can go here"), "vexpand", TRUE, NULL);

  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  gtk_widget_add_css_class (nothing, "dim-label");
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  gtk_list_box_set_placeholder (self->list, nothing);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (choose), self);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "width-request", LIST_WIDTH, "height-request", LIST_HEIGHT,
                       NULL);
}

static void
build (Search *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->popover = g_object_new (GTK_TYPE_POPOVER, "child", box, NULL);
  self->entry = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Add a node"), NULL);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->entry));
  gtk_box_append (GTK_BOX (box), build_list (self));
  gtk_widget_add_css_class (GTK_WIDGET (self->popover), "node-search");
  cf_widget_set_label (self->popover, _ ("Add Node"));
  cf_widget_set_label (self->entry, _ ("Add a node"));
  g_object_set_data_full (G_OBJECT (self->popover), "search", self, free_search);

  cf_widget_watch_keys (box, GTK_PHASE_CAPTURE, G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (fill), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (choose_selected), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (gtk_popover_popdown),
                            self->popover);
  g_signal_connect_swapped (self->popover, "closed", G_CALLBACK (gtk_widget_grab_focus),
                            self->canvas);
}

static void
show (CfCanvas *canvas, const CfNode *from, const char *exit, CfPoint point)
{
  Search *self = g_new (Search, 1);

  *self = (Search){ canvas, from ? g_strdup (from->id) : NULL, g_strdup (exit),
                    point,  cf_canvas_is_pointed_at (canvas),  g_ptr_array_new () };
  self->goes_on = !from && !cf_canvas_is_menu_pointed (canvas);
  list_types (self);
  /* Nothing can follow the node (a Workflow Exception never does), so the new one stands free. */
  if (self->types->len <= (exit ? 0 : 1))
    {
      g_clear_pointer (&self->from, g_free);
      list_types (self);
    }
  build (self);
  fill (self);
  /* Beside the place, so that it does not hide where the wire comes from. */
  gtk_popover_set_position (self->popover, GTK_POS_RIGHT);
  if (from && !exit)
    cf_canvas_pop_up (canvas, self->popover, from->id);
  else
    cf_canvas_pop_up_at (canvas, self->popover, cf_rect_around (point, 1));
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

void
cf_canvas_search_from (CfCanvas *self, const CfPort *port)
{
  show (self, port->node, port->exit, cf_canvas_get_pointer (self));
}

void
cf_canvas_search (CfCanvas *self)
{
  if (!self->editor || self->read_only)
    return;

  const CfPort *wire = cf_canvas_get_selected_wire (self);
  if (wire)
    show (self, wire->node, wire->exit, (CfPoint){ wire->at.x + CF_COLUMN_GAP / 2.0, wire->at.y });
  else
    show (self, cf_canvas_get_selected_node (self), NULL,
          cf_canvas_is_pointed_at (self) ? cf_canvas_get_pointer (self)
                                         : cf_rect_center (cf_canvas_get_view (self)));
}
