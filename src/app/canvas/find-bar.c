#include "app/canvas/find-bar.h"

#include "app/application.h"
#include "app/canvas/private.h"
#include "model/find.h"

#define LAYER "run-find" /* so named that a recorded run's diagram shows it too */
#define REFRESH_MS 200

struct _CfFindBar
{
  GtkBox parent_instance;

  GtkWidget *entry;
  GtkLabel *count;

  CfCanvas *canvas;
  GArray *matches; /* CfMatch */
  guint refresh;   /* a timer, while they are stale */
};

G_DEFINE_FINAL_TYPE (CfFindBar, cf_find_bar, GTK_TYPE_BOX)

static gboolean
is_open (CfFindBar *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self));
}

static const char *
get_text (CfFindBar *self)
{
  return is_open (self) ? gtk_editable_get_text (GTK_EDITABLE (self->entry)) : "";
}

/* The match that is selected, or -1. */
static int
get_current (CfFindBar *self)
{
  const CfNode *node = cf_canvas_get_selected_node (self->canvas);
  guint note = cf_canvas_get_selected_note (self->canvas);

  for (guint i = 0; i < self->matches->len; i++)
    {
      const CfMatch *match = &g_array_index (self->matches, CfMatch, i);
      if (match->id ? node && g_str_equal (match->id, node->id) : match->note == note)
        return (int) i;
    }
  return -1;
}

static void
show_count (CfFindBar *self)
{
  if (!is_open (self) || !self->matches)
    return;

  guint count = self->matches->len;
  int current = get_current (self);
  g_autofree char *text =
      current >= 0
          ? g_strdup_printf (_ ("%d of %u"), current + 1, count)
          : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u match", "%u matches", count), count);

  if (!*get_text (self))
    gtk_label_set_text (self->count, "");
  else
    gtk_label_set_text (self->count, count > 0 ? text : _ ("No matches"));
}

static void
search (CfFindBar *self)
{
  CfDecor *decor = cf_decor_new ();

  g_clear_pointer (&self->matches, g_array_unref);
  self->matches =
      cf_workflow_search (cf_editor_get_workflow (self->canvas->editor), get_text (self));
  for (guint i = 0; i < self->matches->len; i++)
    {
      const CfMatch *match = &g_array_index (self->matches, CfMatch, i);

      if (match->id)
        cf_decor_set_tint (decor, match->id, CF_COLOR_WARNING);
      else
        cf_decor_set_note_tint (decor, match->note, CF_COLOR_WARNING);
    }
  if (self->matches->len == 0)
    g_clear_pointer (&decor, cf_decor_free);
  cf_canvas_set_decor (self->canvas, LAYER, decor);
  /* Only now, since the marks count as a change and ask for another search. */
  g_clear_handle_id (&self->refresh, g_source_remove);
  show_count (self);
}

static void
go_to (CfFindBar *self, guint index)
{
  const CfMatch *match = &g_array_index (self->matches, CfMatch, index);
  CfCanvas *canvas = self->canvas;
  const CfNote *note = cf_notes_find (cf_editor_get_workflow (canvas->editor)->notes, match->note);
  CfRect rect =
      note ? cf_note_measure (note) : cf_scene_get_card (cf_canvas_get_scene (canvas), match->id);

  if (canvas->zoom < CF_LEGIBLE_ZOOM / 2)
    cf_canvas_zoom_by (canvas, CF_LEGIBLE_ZOOM / canvas->zoom);

  /* The middle of the view is clear of this bar and of the minimap. */
  CfRect view = cf_canvas_get_view (canvas);
  CfPoint from = cf_rect_center (view);
  CfPoint to = cf_rect_center (rect);
  if (!cf_rect_encloses (view, cf_scene_get_bounds (cf_canvas_get_scene (canvas))))
    cf_canvas_pan (canvas, (from.x - to.x) * canvas->zoom, (from.y - to.y) * canvas->zoom);
  if (note)
    cf_canvas_select_note (canvas, match->note, FALSE);
  else
    cf_canvas_select_node (canvas, match->id, FALSE);
}

static void
on_text_changed (CfFindBar *self)
{
  search (self);
  if (self->matches->len > 0)
    go_to (self, MAX (0, get_current (self)));
}

void
cf_find_bar_open (CfFindBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (self->entry);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
  search (self);
}

void
cf_find_bar_step (CfFindBar *self, int by)
{
  if (!is_open (self))
    cf_find_bar_open (self);
  if (self->refresh)
    search (self);

  int count = (int) self->matches->len;
  int current = get_current (self);
  if (count > 0)
    go_to (self, (current < 0 && by < 0 ? count - 1 : current + by + count) % count);
}

static gboolean
refresh (gpointer self)
{
  CF_FIND_BAR (self)->refresh = 0;
  search (self);
  return G_SOURCE_REMOVE;
}

static void
on_content_changed (CfFindBar *self)
{
  if (is_open (self) && !self->refresh)
    self->refresh = g_timeout_add (REFRESH_MS, refresh, self);
}

static void
step_activated (GtkWidget *self, const char *action, GVariant *by)
{
  cf_find_bar_step (CF_FIND_BAR (self), g_variant_get_int32 (by));
}

static void
on_enter (CfFindBar *self)
{
  cf_find_bar_step (self, 1);
}

static void
close_bar (CfFindBar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  search (self);
}

static void
dispose (GObject *object)
{
  CfFindBar *self = CF_FIND_BAR (object);

  g_clear_handle_id (&self->refresh, g_source_remove);
  if (self->canvas)
    g_signal_handlers_disconnect_by_data (self->canvas, self);
  g_clear_object (&self->canvas);
  g_clear_pointer (&self->matches, g_array_unref);
  G_OBJECT_CLASS (cf_find_bar_parent_class)->dispose (object);
}

static void
cf_find_bar_class_init (CfFindBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("find-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfFindBar, entry);
  gtk_widget_class_bind_template_child (widget_class, CfFindBar, count);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_enter);
  gtk_widget_class_bind_template_callback (widget_class, close_bar);
  gtk_widget_class_install_action (widget_class, "find.step", "i", step_activated);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, GDK_SHIFT_MASK, "find.step",
                                       "i", -1);
}

static void
cf_find_bar_init (CfFindBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
cf_find_bar_new (CfCanvas *canvas)
{
  CfFindBar *self = g_object_new (CF_TYPE_FIND_BAR, NULL);

  self->canvas = g_object_ref (canvas);
  g_signal_connect_swapped (canvas, "content-changed", G_CALLBACK (on_content_changed), self);
  g_signal_connect_swapped (canvas, "selection-changed", G_CALLBACK (show_count), self);
  return GTK_WIDGET (self);
}
