#include "app/widgets/palette.h"

#include "app/application.h"
#include "app/widgets/common.h"
#include "app/widgets/text.h"
#include "nodes/registry.h"

#define DRAG_HOTSPOT 20

struct _CfPalette
{
  GtkBox parent_instance;
  GtkEditable *search;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (CfPalette, cf_palette, GTK_TYPE_BOX)

char *
cf_node_type_dup_icon_name (const CfNodeType *type)
{
  return g_strdup_printf ("cf-%s-symbolic", type && type->icon ? type->icon : "unknown");
}

static const CfNodeType *
get_row_type (GtkListBoxRow *row)
{
  return g_object_get_data (G_OBJECT (row), "type");
}

static gboolean
is_named (CfPalette *self, const CfNodeType *type)
{
  return g_str_match_string (gtk_editable_get_text (self->search), _ (type->title), TRUE);
}

gboolean
cf_node_type_matches (const CfNodeType *type, const char *search)
{
  g_autofree char *words = g_strjoin (" ", _ (type->title), type->name, _ (type->help),
                                      type->keywords ? _ (type->keywords) : NULL, NULL);

  return g_str_match_string (search, words, TRUE);
}

static gboolean
is_match (GtkListBoxRow *row, gpointer palette)
{
  return cf_node_type_matches (get_row_type (row),
                               gtk_editable_get_text (CF_PALETTE (palette)->search));
}

static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  CfCategory category = get_row_type (row)->category;

  if (before && get_row_type (before)->category == category)
    gtk_list_box_row_set_header (row, NULL);
  else if (!gtk_list_box_row_get_header (row))
    gtk_list_box_row_set_header (
        row, cf_label_new (cf_category_get_title (category), "category caption-heading dim-label"));
}

GtkWidget *
cf_node_type_build_face (const CfNodeType *type)
{
  g_autofree char *icon = cf_node_type_dup_icon_name (type);
  GtkWidget *face = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);

  gtk_box_append (GTK_BOX (face), gtk_image_new_from_icon_name (icon));
  gtk_box_append (GTK_BOX (face), gtk_label_new (_ (type->title)));
  return face;
}

static void
on_drag_begin (GtkListBoxRow *row, GdkDrag *drag)
{
  GtkWidget *card = cf_node_type_build_face (get_row_type (row));

  gtk_widget_add_css_class (card, "dragged-node");
  gtk_drag_icon_set_child (GTK_DRAG_ICON (gtk_drag_icon_get_for_drag (drag)), card);
  gdk_drag_set_hotspot (drag, DRAG_HOTSPOT, DRAG_HOTSPOT);
}

static GtkWidget *
build_row (const CfNodeType *type)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", cf_node_type_build_face (type),
                                 "tooltip-text", _ (type->help), NULL);
  g_autoptr (GdkContentProvider) name = gdk_content_provider_new_typed (G_TYPE_STRING, type->name);
  GtkEventController *source =
      g_object_new (GTK_TYPE_DRAG_SOURCE, "content", name, "actions", GDK_ACTION_COPY, NULL);

  g_object_set_data (G_OBJECT (row), "type", (gpointer) type);
  cf_widget_set_label (row, _ (type->title));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", type->name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.add-node");
  g_signal_connect_swapped (source, "drag-begin", G_CALLBACK (on_drag_begin), row);
  gtk_widget_add_controller (row, source);
  return row;
}

static void
on_search_changed (CfPalette *self)
{
  gtk_list_box_invalidate_filter (self->list);
}

static void
on_search_stopped (CfPalette *self)
{
  gtk_editable_set_text (self->search, "");
}

/* Enter adds the first match, where one by title comes before all others. */
static void
on_search_activated (CfPalette *self)
{
  GtkListBoxRow *best = NULL;
  GtkListBoxRow *row = NULL;

  if (!*gtk_editable_get_text (self->search))
    return;
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)); i++)
    {
      if (is_named (self, get_row_type (row)))
        break;
      if (!best && is_match (row, self))
        best = row;
    }
  best = row ? row : best;
  if (!best)
    return;
  on_search_stopped (self);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.add-node", "s", get_row_type (best)->name);
}

void
cf_palette_start_search (CfPalette *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
cf_palette_class_init (CfPaletteClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("palette.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfPalette, search);
  gtk_widget_class_bind_template_child (widget_class, CfPalette, list);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
}

static void
cf_palette_init (CfPalette *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (CfCategory category = CF_CATEGORY_TASKS; category <= CF_CATEGORY_DATA; category++)
    for (CfRegistry type = cf_nodes_get_registry (); *type; type++)
      if ((*type)->category == category)
        gtk_list_box_append (self->list, build_row (*type));
  gtk_list_box_set_filter_func (self->list, is_match, self, NULL);
  gtk_list_box_set_header_func (self->list, update_header, NULL, NULL);
}
