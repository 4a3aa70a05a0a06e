/* The commands that edit the diagram and move about in it. */
#include "app/window/private.h"
#include "nodes/registry.h"

#define ZOOM_STEP 1.25

static void
on_zoom_changed (CfWindow *self)
{
  g_autofree char *percent =
      g_strdup_printf (_ ("%.0f%%"), cf_canvas_get_zoom (self->canvas) * 100);
  gtk_button_set_label (self->zoom_button, percent);
}

static void
undo_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cf_editor_undo (CF_WINDOW (self)->editor);
}

static void
redo_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cf_editor_redo (CF_WINDOW (self)->editor);
}

static void
delete_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cf_canvas_delete_selection (CF_WINDOW (self)->canvas);
}

static void
select_all_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cf_canvas_select_all (CF_WINDOW (self)->canvas);
}

static void
add_node_activated (GSimpleAction *action, GVariant *name, gpointer self)
{
  const CfNodeType *type =
      cf_registry_find (cf_nodes_get_registry (), g_variant_get_string (name, NULL));

  gtk_widget_grab_focus (GTK_WIDGET (CF_WINDOW (self)->canvas));
  if (type && cf_canvas_add (CF_WINDOW (self)->canvas, type))
    cf_inspector_begin (CF_WINDOW (self)->inspector);
}

static void
add_note_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cf_canvas_add_note (CF_WINDOW (self)->canvas);
}

/* An id that names no node stands for the workflow itself. */
static void
reveal_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CfWindow *self = window;
  const char *id = g_variant_get_string (parameter, NULL);

  gtk_widget_show (GTK_WIDGET (self->inspector));
  if (!cf_workflow_find (cf_editor_get_workflow (cf_window_get_shown_editor (self)), id))
    {
      cf_canvas_select_none (self->canvas);
      return;
    }
  double zoom = cf_canvas_get_zoom (self->canvas);
  if (zoom < CF_LEGIBLE_ZOOM)
    cf_canvas_zoom_by (self->canvas, CF_LEGIBLE_ZOOM / zoom);
  cf_canvas_reveal (self->canvas, id);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static void
search_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_show (GTK_WIDGET (CF_WINDOW (self)->palette));
  cf_palette_start_search (CF_WINDOW (self)->palette);
}

static void
zoom_in_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cf_canvas_zoom_by (CF_WINDOW (self)->canvas, ZOOM_STEP);
}

static void
zoom_out_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cf_canvas_zoom_by (CF_WINDOW (self)->canvas, 1 / ZOOM_STEP);
}

static void
zoom_reset_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  CfCanvas *canvas = CF_WINDOW (self)->canvas;
  cf_canvas_zoom_by (canvas, 1 / cf_canvas_get_zoom (canvas));
}

static void
zoom_fit_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cf_canvas_zoom_to_fit (CF_WINDOW (self)->canvas);
}

void
cf_window_add_canvas_actions (CfWindow *self)
{
  static const GActionEntry actions[] = {
    { "undo", undo_activated },
    { "redo", redo_activated },
    { "delete", delete_activated },
    { "select-all", select_all_activated },
    { "add-node", add_node_activated, "s" },
    { "add-note", add_note_activated },
    { "reveal", reveal_activated, "s" },
    { "search", search_activated },
    { "zoom-in", zoom_in_activated },
    { "zoom-out", zoom_out_activated },
    { "zoom-reset", zoom_reset_activated },
    { "zoom-fit", zoom_fit_activated },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (self->canvas, "notify::zoom", G_CALLBACK (on_zoom_changed), self,
                           G_CONNECT_SWAPPED);
  on_zoom_changed (self);
}
