/* New nodes, dragged in from the palette or added with no drag. */
#include "app/canvas/private.h"
#include "model/edit/edits.h"

/* The exit at which Start's own path ends, or NULL unless there is just one. */
static const CfPort *
find_open_end (CfCanvas *self)
{
  const CfNesting *nesting = cf_scene_get_nesting (cf_canvas_get_scene (self));
  const CfStructure *structure = cf_editor_get_structure (self->editor);
  const CfNode *start = cf_workflow_get_start (nesting->workflow);
  const CfScope *flow = start ? cf_structure_get_exit_scope (structure, start, "success") : NULL;
  const CfPort *end = NULL;

  for (guint i = 0; flow && i < nesting->ports->len; i++)
    {
      const CfPort *port = &g_array_index (nesting->ports, CfPort, i);

      if (port->kind != CF_PORT_SIDE || port->spare || cf_node_get_target (port->node, port->exit)
          || cf_structure_get_exit_scope (structure, port->node, port->exit) != flow)
        continue;
      if (end)
        return NULL;
      end = port;
    }
  return end;
}

CfLanding
cf_canvas_prefer_open_end (CfCanvas *self, const CfNodeType *type, CfLanding loose)
{
  gboolean goes_on = type->role == CF_ROLE_STEP || type->role == CF_ROLE_TRY
                     || type->role == CF_ROLE_LOOP || type->role == CF_ROLE_PARALLEL
                     || type->role == CF_ROLE_STOP;
  const CfPort *end = goes_on && !loose.port ? find_open_end (self) : NULL;

  return end ? cf_landing_at_port (cf_canvas_get_scene (self), type, end) : loose;
}

gboolean
cf_canvas_land (CfCanvas *self, const CfLanding *landing, const CfNodeType *type)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *id = cf_landing_add (landing, self->editor, type, &error);

  if (id)
    cf_canvas_select_node (self, id, FALSE);
  if (error)
    cf_canvas_refuse (self, error->message);
  return id != NULL;
}

gboolean
cf_canvas_add (CfCanvas *self, const CfNodeType *type)
{
  g_return_val_if_fail (self->editor != NULL, FALSE);

  g_autoptr (GPtrArray) selected = cf_canvas_list_selected (self);
  CfLanding landing =
      cf_landing_after (cf_canvas_get_scene (self), type,
                        selected->len == 1 ? selected->pdata[0] : NULL, cf_canvas_get_view (self));

  if (selected->len == 0)
    landing = cf_canvas_prefer_open_end (self, type, landing);
  if (!cf_canvas_land (self, &landing, type))
    return FALSE;
  cf_canvas_scroll_to (self, cf_landing_get_footprint (&landing, type));
  return TRUE;
}

void
cf_canvas_add_note (CfCanvas *self)
{
  CfPoint at = cf_find_free_place (cf_canvas_get_scene (self), CF_NOTE_WIDTH, CF_LANE_HEIGHT,
                                   cf_canvas_get_view (self));

  cf_canvas_select_note (self, cf_edit_add_note (self->editor, (int) at.x, (int) at.y), FALSE);
  cf_canvas_scroll_to (self, (CfRect){ at.x, at.y, CF_NOTE_WIDTH, CF_LANE_HEIGHT });
  cf_canvas_activate_node (self);
}

static const CfNodeType *
find_type (CfCanvas *self, const GValue *value)
{
  if (!self->editor || self->read_only || !value || !g_value_get_string (value))
    return NULL;
  return cf_registry_find (cf_editor_get_workflow (self->editor)->registry,
                           g_value_get_string (value));
}

static void
preview (CfCanvas *self, const CfNodeType *type)
{
  self->dropping = type;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static GdkDragAction
on_motion (GtkDropTarget *target, double x, double y, CfCanvas *self)
{
  const GValue *value = gtk_drop_target_get_value (target);
  GdkDrag *drag = gdk_drop_get_drag (gtk_drop_target_get_current_drop (target));

  /* What is dragged steps aside, so that the preview shows. */
  if (drag && !self->dropping)
    gdk_drag_set_hotspot (drag, -CF_GRID, -CF_INPUT_Y - CF_GRID);
  self->pointer = (CfPoint){ x, y };
  preview (self, find_type (self, value));
  cf_canvas_scroll_at_edges (self);
  return value && !self->dropping ? 0 : GDK_ACTION_COPY;
}

static void
on_leave (CfCanvas *self)
{
  preview (self, NULL);
}

static gboolean
on_drop (CfCanvas *self, const GValue *value, double x, double y)
{
  const CfNodeType *type = find_type (self, value);

  preview (self, NULL);
  if (!type)
    return FALSE;

  CfLanding landing = cf_landing_at_point (cf_canvas_get_scene (self), type, NULL,
                                           cf_canvas_to_diagram (self, (CfPoint){ x, y }));
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (!cf_canvas_land (self, &landing, type))
    return FALSE;
  g_signal_emit_by_name (self, "node-added");
  return TRUE;
}

void
cf_canvas_init_drop (CfCanvas *self)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_STRING, GDK_ACTION_COPY);

  gtk_drop_target_set_preload (target, TRUE);
  g_signal_connect (target, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect (target, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (target, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
