#include "app/widgets/value-tree.h"

#include "app/widgets/lists.h"

#define NAME_WIDTH 24

struct _CfValueTree
{
  AdwBin parent_instance;
  GtkWidget *view;
  GtkSingleSelection *selection;
  CfOutline *root;
  const CfRowAction *action;
  GHashTable *open; /* the places of the rows that are expanded */
};

G_DEFINE_FINAL_TYPE (CfValueTree, cf_value_tree, ADW_TYPE_BIN)

static CfOutline *
get_outline (GtkTreeListRow *row)
{
  g_autoptr (CfOutline) outline = row ? gtk_tree_list_row_get_item (row) : NULL;
  return outline; /* its parent holds it */
}

static GtkTreeListRow *
get_selected (CfValueTree *self)
{
  return gtk_single_selection_get_selected_item (self->selection);
}

static const char *
get_place (GtkTreeListRow *row)
{
  return row ? cf_outline_get_row (get_outline (row))->place : NULL;
}

static gboolean
takes_paths (CfValueTree *self)
{
  return self->action && self->action->takes_paths;
}

static gboolean
has_action (CfValueTree *self, GtkTreeListRow *row)
{
  if (row && takes_paths (self))
    return cf_outline_get_row (get_outline (row))->path != NULL;
  return self->action && row && gtk_tree_list_row_get_depth (row) == 0;
}

static void
copy_value (CfValueTree *self, GtkTreeListRow *row)
{
  g_autofree char *text = cf_outline_dup_value (get_outline (row));

  if (text)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (self->view), text);
}

static void
copy_path (CfValueTree *self, GtkTreeListRow *row)
{
  const char *path = cf_outline_get_row (get_outline (row))->path;

  if (path)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (self->view), path);
}

static void
act (CfValueTree *self, GtkTreeListRow *row)
{
  g_autoptr (CfOutline) outline = gtk_tree_list_row_get_item (row);

  g_signal_emit_by_name (self, "acted", outline);
}

typedef struct
{
  CfValueTree *tree;
  GtkListItem *item;
  GtkWidget *name, *mark, *text;
  GtkWidget *act, *copy, *copy_path;
} Line;

static void
on_clicked (GtkWidget *button, Line *line)
{
  CfValueTree *self = line->tree;

  gtk_single_selection_set_selected (self->selection, gtk_list_item_get_position (line->item));
  if (button == line->act)
    act (self, get_selected (self));
  else
    (button == line->copy ? copy_value : copy_path) (self, get_selected (self));
}

static void
dress_button (GtkWidget *button, const char *icon, const char *title)
{
  gtk_button_set_icon_name (GTK_BUTTON (button), icon);
  gtk_widget_set_tooltip_text (button, title);
  cf_widget_set_label (button, title);
}

static GtkWidget *
add_button (GtkBox *box, Line *line)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "css-classes", (const char *[]){ "flat", "small", NULL },
                    "can-focus", FALSE, NULL);

  g_signal_connect (button, "clicked", G_CALLBACK (on_clicked), line);
  gtk_box_append (box, button);
  return button;
}

static GdkContentProvider *
on_drag_prepare (GtkDragSource *source, double x, double y, Line *line)
{
  GtkTreeListRow *row = gtk_list_item_get_item (line->item);

  if (!takes_paths (line->tree) || !has_action (line->tree, row))
    return NULL;

  g_autoptr (GdkPaintable) icon = gtk_widget_paintable_new (line->name);
  gtk_drag_source_set_icon (source, icon, 0, 0);
  return gdk_content_provider_new_typed (CF_TYPE_OUTLINE, get_outline (row));
}

static void
on_setup (CfValueTree *self, GtkListItem *item)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkDragSource *source = gtk_drag_source_new ();
  Line *line = g_new (Line, 1);

  *line = (Line){ self, item };
  line->name = cf_cell_add (box, NULL, "name", NAME_WIDTH);
  line->mark = cf_cell_add (box, _ ("changed"), "tag accent", -1);
  line->text = cf_cell_add (box, NULL, "code", 0);
  line->act = add_button (box, line);
  line->copy = add_button (box, line);
  line->copy_path = add_button (box, line);
  dress_button (line->copy, "edit-copy-symbolic", _ ("Copy Value"));
  dress_button (line->copy_path, "cf-variables-symbolic", _ ("Copy Expression"));
  g_signal_connect (source, "prepare", G_CALLBACK (on_drag_prepare), line);
  gtk_widget_add_controller (GTK_WIDGET (box), GTK_EVENT_CONTROLLER (source));
  g_object_set_data_full (G_OBJECT (item), "line", line, g_free);
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_TREE_EXPANDER, "child", box, NULL));
}

static void
on_expanded (GtkTreeListRow *row, GParamSpec *spec, CfValueTree *self)
{
  if (!get_outline (row))
    return;
  if (gtk_tree_list_row_get_expanded (row))
    g_hash_table_add (self->open, g_strdup (get_place (row)));
  else
    g_hash_table_remove (self->open, get_place (row));
}

static void
on_bind (CfValueTree *self, GtkListItem *item)
{
  const Line *line = g_object_get_data (G_OBJECT (item), "line");
  GtkTreeListRow *row = gtk_list_item_get_item (item);
  const CfOutlineRow *words = cf_outline_get_row (get_outline (row));

  gtk_tree_expander_set_list_row (GTK_TREE_EXPANDER (gtk_list_item_get_child (item)), row);
  gtk_label_set_text (GTK_LABEL (line->name), words->name);
  gtk_label_set_text (GTK_LABEL (line->text), words->text);
  gtk_widget_set_tooltip_text (line->text, words->is_fault ? words->text : NULL);
  cf_widget_set_style (line->text, "dim-label", words->is_summary && !words->is_fault);
  cf_widget_set_style (line->text, "code", !words->is_expected);
  cf_widget_set_style (line->text, "caption", words->is_expected);
  cf_widget_set_style (line->text, "error", words->is_fault);
  gtk_widget_set_visible (line->mark, words->changed);
  gtk_widget_set_visible (line->copy, words->text && !words->is_fault && !takes_paths (self));
  gtk_widget_set_visible (line->copy_path, words->path && !takes_paths (self));
  gtk_widget_set_visible (line->act, has_action (self, row));
  if (self->action)
    dress_button (line->act, self->action->icon, _ (self->action->title));
  g_signal_handlers_disconnect_by_func (row, on_expanded, self);
  g_signal_connect_object (row, "notify::expanded", G_CALLBACK (on_expanded), self, 0);
}

static void
on_activate (CfValueTree *self, guint position)
{
  g_autoptr (GtkTreeListRow) row = g_list_model_get_item (G_LIST_MODEL (self->selection), position);

  if (gtk_tree_list_row_is_expandable (row))
    gtk_tree_list_row_set_expanded (row, !gtk_tree_list_row_get_expanded (row));
  else if (has_action (self, row) && self->action->keys[0] == GDK_KEY_Return)
    act (self, row);
}

static gboolean
on_key_pressed (CfValueTree *self, guint key, guint code, GdkModifierType state)
{
  GtkTreeListRow *row = get_selected (self);

  state &= gtk_accelerator_get_default_mod_mask ();
  if (!row)
    return FALSE;
  if (state & GDK_CONTROL_MASK && gdk_keyval_to_lower (key) == GDK_KEY_c)
    (state & GDK_SHIFT_MASK ? copy_path : copy_value) (self, row);
  else if (!state && (key == GDK_KEY_Left || key == GDK_KEY_Right))
    gtk_tree_list_row_set_expanded (row, key == GDK_KEY_Right);
  else if (!state && has_action (self, row)
           && (key == self->action->keys[0] || key == self->action->keys[1]))
    act (self, row);
  else
    return FALSE;
  return TRUE;
}

static GListModel *
list_rows_under (gpointer outline, gpointer data)
{
  return g_list_model_get_n_items (outline) > 0 ? g_object_ref (outline) : NULL;
}

/* Opens the rows that were open, and returns the position of the one at `selected`. */
static guint
restore (CfValueTree *self, GListModel *rows, const char *selected)
{
  guint position = GTK_INVALID_LIST_POSITION;

  for (guint i = 0; i < g_list_model_get_n_items (rows); i++)
    {
      g_autoptr (GtkTreeListRow) row = g_list_model_get_item (rows, i);

      if (g_hash_table_contains (self->open, get_place (row)))
        gtk_tree_list_row_set_expanded (row, TRUE);
      if (g_strcmp0 (get_place (row), selected) == 0)
        position = i;
    }
  return position;
}

void
cf_value_tree_show (CfValueTree *self, CfOutline *root, const CfRowAction *action)
{
  g_autofree char *selected = g_strdup (get_place (get_selected (self)));
  g_autoptr (CfOutline) old = g_steal_pointer (&self->root);
  gboolean had_focus = gtk_widget_get_focus_child (self->view) != NULL;

  if (old)
    cf_outline_drop (old);
  self->root = root ? root : cf_outline_new (NULL);
  self->action = action;

  g_autoptr (GListModel) rows = G_LIST_MODEL (gtk_tree_list_model_new (
      g_object_ref (G_LIST_MODEL (self->root)), FALSE, FALSE, list_rows_under, NULL, NULL));
  /* The old rows stay whole until the view has let go of them. */
  g_autoptr (GListModel) old_rows = gtk_single_selection_get_model (self->selection);
  guint position = restore (self, rows, selected);

  if (old_rows)
    g_object_ref (old_rows);
  if (had_focus)
    gtk_root_set_focus (gtk_widget_get_root (self->view), NULL);
  gtk_single_selection_set_model (self->selection, rows);
  gtk_single_selection_set_selected (self->selection, position);
  if (had_focus)
    cf_value_tree_focus (self);
}

void
cf_value_tree_drop (CfValueTree *self)
{
  if (self->root)
    cf_outline_drop (self->root);
}

void
cf_value_tree_open (CfValueTree *self, const char *name)
{
  g_hash_table_add (self->open, g_strconcat ("\n", name, NULL));
}

void
cf_value_tree_focus (CfValueTree *self)
{
  if (!get_selected (self))
    gtk_single_selection_set_selected (self->selection, 0);
  for (GtkWidget *row = gtk_widget_get_first_child (self->view); row;
       row = gtk_widget_get_next_sibling (row))
    if (gtk_tree_expander_get_list_row (GTK_TREE_EXPANDER (gtk_widget_get_first_child (row)))
        == get_selected (self))
      gtk_widget_grab_focus (row);
}

CfValueTree *
cf_value_tree_new (const char *label, const char *placeholder)
{
  CfValueTree *self = g_object_new (CF_TYPE_VALUE_TREE, NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), self);
  self->selection =
      g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  self->view = gtk_list_view_new (GTK_SELECTION_MODEL (self->selection), factory);
  gtk_widget_add_css_class (self->view, "values");
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activate), self);
  cf_widget_watch_keys (self->view, GTK_PHASE_CAPTURE, G_CALLBACK (on_key_pressed), self);
  adw_bin_set_child (ADW_BIN (self),
                     cf_list_frame_new (GTK_LIST_VIEW (self->view), label, placeholder));
  return self;
}

static void
cf_value_tree_finalize (GObject *object)
{
  CfValueTree *self = CF_VALUE_TREE (object);

  cf_value_tree_drop (self);
  g_clear_object (&self->root);
  g_hash_table_unref (self->open);
  G_OBJECT_CLASS (cf_value_tree_parent_class)->finalize (object);
}

static void
cf_value_tree_class_init (CfValueTreeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cf_value_tree_finalize;
  g_signal_new ("acted", CF_TYPE_VALUE_TREE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                CF_TYPE_OUTLINE);
}

static void
cf_value_tree_init (CfValueTree *self)
{
  self->open = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}
