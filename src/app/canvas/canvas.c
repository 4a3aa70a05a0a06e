#include "app/canvas/private.h"

#include <adwaita.h>

G_DEFINE_FINAL_TYPE (CfCanvas, cf_canvas, GTK_TYPE_WIDGET)

enum
{
  PROP_ZOOM = 1,
};

void
cf_canvas_refuse (CfCanvas *self, const char *reason)
{
  g_signal_emit_by_name (self, "refused", reason);
}

void
cf_canvas_activate_node (CfCanvas *self)
{
  g_signal_emit_by_name (self, "node-activated");
}

void
cf_canvas_notify_selection (CfCanvas *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "selection-changed");
}

void
cf_canvas_forget_scene (CfCanvas *self)
{
  g_clear_pointer (&self->scene, cf_scene_free);
  cf_canvas_forget_painted (self);
}

CfScene *
cf_canvas_get_scene (CfCanvas *self)
{
  if (self->scene || !self->editor)
    return self->scene;

  CfNesting *nesting = cf_nesting_new (cf_editor_get_workflow (self->editor),
                                       cf_editor_get_structure (self->editor));
  cf_nesting_fold (nesting);
  if (self->drag.moved)
    {
      cf_nesting_shift (nesting, self->drag.moved, self->drag.by);
      cf_nesting_shift_notes (nesting, self->selected_notes, self->drag.by);
    }
  self->scene = cf_scene_new (nesting, cf_editor_get_problems (self->editor));
  cf_scene_set_picture (self->scene, self->picture);
  return self->scene;
}

static void
on_changed (CfCanvas *self, guint change)
{
  self->fitting = FALSE;
  cf_canvas_cancel_drag (self);
  if (change == CF_CHANGE_SETTINGS && self->scene)
    {
      cf_scene_set_problems (self->scene, cf_editor_get_problems (self->editor));
      cf_canvas_repaint (self, (CfRect){ 0 });
    }
  else
    cf_canvas_forget_scene (self);
  cf_canvas_prune_selection (self);
  g_signal_emit_by_name (self, "content-changed", change == CF_CHANGE_SETTINGS);
}

void
cf_canvas_set_editor (CfCanvas *self, CfEditor *editor)
{
  cf_canvas_cancel_drag (self);
  cf_canvas_forget_scene (self);
  if (self->editor)
    g_signal_handlers_disconnect_by_data (self->editor, self);
  g_set_object (&self->editor, editor);
  if (editor)
    g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  cf_canvas_select_node (self, NULL, FALSE);
  cf_canvas_zoom_to_fit (self);
  g_signal_emit_by_name (self, "content-changed", FALSE);
}

void
cf_canvas_set_read_only (CfCanvas *self, gboolean read_only)
{
  self->read_only = read_only;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
cf_canvas_set_picture (CfCanvas *self, CfPicture *picture)
{
  g_autoptr (CfPicture) old = self->picture;

  self->picture = picture ? cf_picture_ref (picture) : NULL;
  if (picture == old)
    return;
  if (self->scene)
    cf_scene_set_picture (self->scene, picture);
  cf_canvas_forget_painted (self);
  g_signal_emit_by_name (self, "content-changed", FALSE);
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CfCanvas *self = CF_CANVAS (widget);

  cf_canvas_keep_view (self);
  g_signal_emit_by_name (self, "view-changed");
  if (self->popover)
    gtk_popover_present (GTK_POPOVER (self->popover));
}

static void
system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (cf_canvas_parent_class)->system_setting_changed (widget, setting);
  g_clear_pointer (&CF_CANVAS (widget)->painter, cf_painter_free);
  gtk_widget_queue_draw (widget);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_double (value, CF_CANVAS (object)->zoom);
}

static void
dispose (GObject *object)
{
  CfCanvas *self = CF_CANVAS (object);

  cf_canvas_cancel_drag (self);
  cf_canvas_forget_scene (self);
  if (self->editor)
    g_signal_handlers_disconnect_by_data (self->editor, self);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_clear_object (&self->editor);
  g_clear_pointer (&self->picture, cf_picture_unref);
  g_clear_pointer (&self->painter, cf_painter_free);
  G_OBJECT_CLASS (cf_canvas_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  CfCanvas *self = CF_CANVAS (object);

  g_tree_unref (self->decor);
  g_object_unref (self->card_menu);
  g_object_unref (self->group_menu);
  g_object_unref (self->ground_menu);
  g_hash_table_unref (self->selected_nodes);
  g_hash_table_unref (self->selected_wires);
  g_hash_table_unref (self->selected_notes);
  G_OBJECT_CLASS (cf_canvas_parent_class)->finalize (object);
}

static void
cf_canvas_class_init (CfCanvasClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->get_property = get_property;
  object_class->dispose = dispose;
  object_class->finalize = finalize;
  widget_class->snapshot = cf_canvas_snapshot;
  widget_class->size_allocate = size_allocate;
  widget_class->query_tooltip = cf_canvas_query_tooltip;
  widget_class->system_setting_changed = system_setting_changed;

  g_object_class_install_property (object_class, PROP_ZOOM,
                                   g_param_spec_double ("zoom", NULL, NULL, 0, G_MAXDOUBLE, 1,
                                                        G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  g_signal_new ("selection-changed", CF_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("node-activated", CF_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("node-added", CF_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("refused", CF_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
  g_signal_new ("view-changed", CF_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("content-changed", CF_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  g_signal_new ("dot-clicked", CF_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);

  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
cf_canvas_init (CfCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->zoom = 1;
  self->selected_nodes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->selected_wires = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->selected_notes = g_hash_table_new (NULL, NULL);

  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  cf_widget_set_label (self, _ ("Diagram"));
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);

  cf_canvas_init_view (self);
  cf_canvas_init_pointer (self);
  cf_canvas_init_keys (self);
  cf_canvas_init_drop (self);
  cf_canvas_init_decor (self);
  cf_canvas_init_menus (self);
}
