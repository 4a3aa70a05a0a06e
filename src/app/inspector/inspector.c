#include "app/inspector/inspector.h"

#include "app/application.h"
#include "app/inspector/form.h"
#include "app/inspector/parts.h"
#include "app/inspector/values-pane.h"
#include "app/inspector/visit.h"
#include "app/widgets/palette.h"

struct _CfInspector
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *title;
  GtkWidget *switcher;
  GtkStack *pages;
  GtkViewport *settings;
  GtkViewport *visit;
  CfValuesPane *values;

  CfEditor *editor;
  CfRunner *runner;
  CfForm *form;         /* NULL for a note, or several nodes */
  gboolean prefers_run; /* the page to turn to, where a node has both */
  gboolean turning;
};

G_DEFINE_FINAL_TYPE (CfInspector, cf_inspector, GTK_TYPE_BOX)

static const CfNode *
find_node (CfInspector *self, const char *id)
{
  return id ? cf_workflow_find (cf_editor_get_workflow (self->editor), id) : NULL;
}

static void
fill_page (GtkViewport *page, GtkWidget *content)
{
  /* Or GTK would move the focus to a field of the new content, and typing would change that. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (page)))
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (page)), NULL);
  gtk_viewport_set_child (page, content);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (page)), 0);
}

static void
turn_to (CfInspector *self, const char *page)
{
  self->turning = TRUE;
  gtk_stack_set_visible_child_name (self->pages, page);
  self->turning = FALSE;
}

static void
on_page_turned (CfInspector *self)
{
  if (!self->turning)
    self->prefers_run = g_strcmp0 (gtk_stack_get_visible_child_name (self->pages), "run") == 0;
}

static void
show_visit (CfInspector *self, gboolean may_turn)
{
  gboolean has_run = self->runner && self->form;
  const char *id = self->form ? cf_form_get_id (self->form) : NULL;
  const CfNode *node = find_node (self, id);
  g_auto (CfValue) visit = has_run ? cf_runner_inspect (self->runner, id) : CF_UNDEFINED;
  const CfNodePicture *picture =
      has_run && id ? g_hash_table_lookup (cf_runner_get_picture (self->runner)->nodes, id) : NULL;

  gtk_widget_set_visible (self->switcher, has_run);
  fill_page (self->visit, has_run ? cf_visit_view_new (visit, picture, node) : NULL);
  if (may_turn)
    turn_to (self,
             self->prefers_run && node && visit.type != CF_VALUE_UNDEFINED ? "run" : "settings");
}

static void
show_content (CfInspector *self, const char *icon, const char *title, GtkWidget *content)
{
  g_autofree char *clipped = cf_text_clip (title, CF_LINE_LENGTH);

  gtk_image_set_from_icon_name (self->icon, icon);
  gtk_label_set_text (self->title, clipped);
  if (self->form)
    cf_form_retire (self->form);
  self->form = CF_IS_FORM (content) ? CF_FORM (content) : NULL;
  fill_page (self->settings, NULL);
  cf_values_pane_set_form (self->values, self->editor, self->form);
  fill_page (self->settings, content);
  show_visit (self, TRUE);
}

static void
show_node (CfInspector *self, const CfNode *node)
{
  g_autofree char *icon = cf_node_type_dup_icon_name (node->type);
  CfForm *form = cf_node_form_new (self->editor, node);

  show_content (self, icon, node->type ? _ (node->type->title) : node->type_name,
                GTK_WIDGET (form));
}

static void
show_workflow (CfInspector *self)
{
  show_content (self, "cf-workflow-symbolic", _ ("Workflow"),
                GTK_WIDGET (cf_workflow_form_new (self->editor)));
}

static void
show_several (CfInspector *self, guint count)
{
  g_autofree char *title = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u node selected", "%u nodes selected", count), count);

  show_content (self, "cf-parallel-symbolic", title,
                cf_label_new (_ ("Drag to move them together, or select one alone to edit it."),
                              "dim-label"));
  gtk_widget_set_valign (gtk_viewport_get_child (self->settings), GTK_ALIGN_START);
}

void
cf_inspector_select (CfInspector *self, const char *const *ids)
{
  guint count = g_strv_length ((GStrv) ids);

  if (self->form && cf_form_is_writing (self->form))
    return;
  if (self->form && count <= 1 && g_strcmp0 (cf_form_get_id (self->form), ids[0]) == 0)
    return;

  const CfNode *node = find_node (self, ids[0]);
  if (count > 1)
    show_several (self, count);
  else if (node)
    show_node (self, node);
  else
    show_workflow (self);
}

void
cf_inspector_select_note (CfInspector *self, guint serial)
{
  show_content (self, "cf-note-symbolic", _ ("Note"), cf_note_form_new (self->editor, serial));
}

static void
on_changed (CfInspector *self, CfChange change)
{
  if (!self->form || cf_form_is_writing (self->form) || change == CF_CHANGE_LAYOUT)
    return;

  const char *id = cf_form_get_id (self->form);
  if (id && !find_node (self, id))
    show_workflow (self);
  else
    cf_form_refresh (self->form);
}

void
cf_inspector_set_editor (CfInspector *self, CfEditor *editor)
{
  if (self->editor)
    g_signal_handlers_disconnect_by_data (self->editor, self);
  g_set_object (&self->editor, editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  show_workflow (self);
}

void
cf_inspector_set_runner (CfInspector *self, CfRunner *runner)
{
  gboolean typing = gtk_widget_get_focus_child (GTK_WIDGET (self->settings)) != NULL;

  g_set_object (&self->runner, runner);
  cf_values_pane_set_runner (self->values, runner);
  self->prefers_run = TRUE;
  show_visit (self, !typing);
}

void
cf_inspector_set_read_only (CfInspector *self, gboolean read_only)
{
  gtk_widget_set_sensitive (GTK_WIDGET (self->settings), !read_only);
}

void
cf_inspector_commit (CfInspector *self)
{
  if (self->form)
    cf_form_commit_name (self->form);
}

void
cf_inspector_show_settings (CfInspector *self)
{
  turn_to (self, "settings");
}

void
cf_inspector_edit (CfInspector *self)
{
  cf_inspector_show_settings (self);
  gtk_widget_child_focus (gtk_viewport_get_child (self->settings), GTK_DIR_TAB_FORWARD);
}

/* The first that must be given, or else a plain step's first if that is one to type in. */
static const CfSetting *
find_first_need (const CfNodeType *type)
{
  const CfSetting *first = type->settings;

  for (const CfSetting *setting = first; setting && setting->name; setting++)
    if (setting->required && !setting->fallback)
      return setting;
  return first && type->role == CF_ROLE_STEP && first->kind < CF_SETTING_BOOLEAN ? first : NULL;
}

void
cf_inspector_begin (CfInspector *self)
{
  const CfNode *node = self->form ? find_node (self, cf_form_get_id (self->form)) : NULL;
  const CfSetting *need = node && node->type ? find_first_need (node->type) : NULL;

  cf_inspector_show_settings (self);
  if (need && gtk_widget_get_visible (GTK_WIDGET (self)))
    cf_form_focus (self->form, need->name);
}

static void
cf_inspector_dispose (GObject *object)
{
  CfInspector *self = CF_INSPECTOR (object);

  if (self->form)
    cf_form_retire (self->form);
  self->form = NULL;
  self->turning = TRUE;
  g_clear_object (&self->editor);
  g_clear_object (&self->runner);
  G_OBJECT_CLASS (cf_inspector_parent_class)->dispose (object);
}

static void
cf_inspector_class_init (CfInspectorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cf_inspector_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("inspector.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfInspector, icon);
  gtk_widget_class_bind_template_child (widget_class, CfInspector, title);
  gtk_widget_class_bind_template_child (widget_class, CfInspector, switcher);
  gtk_widget_class_bind_template_child (widget_class, CfInspector, pages);
  gtk_widget_class_bind_template_child (widget_class, CfInspector, settings);
  gtk_widget_class_bind_template_child (widget_class, CfInspector, visit);
  gtk_widget_class_bind_template_callback (widget_class, on_page_turned);
}

static void
cf_inspector_init (CfInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->values = cf_values_pane_new (self->settings);
  gtk_box_append (GTK_BOX (gtk_stack_get_child_by_name (self->pages, "settings")),
                  GTK_WIDGET (self->values));
}
