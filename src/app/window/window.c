#include "app/application.h"
#include "app/assist/assist.h"
#include "app/debugger/panels.h"
#include "app/desk/desk.h"
#include "app/export/dialog.h"
#include "app/history/history.h"
#include "app/problems.h"
#include "app/widgets/common.h"
#include "app/widgets/text.h"
#include "app/window/private.h"
#include "nodes/registry.h"

G_DEFINE_FINAL_TYPE (CfWindow, cf_window, ADW_TYPE_APPLICATION_WINDOW)

void
cf_window_enable (CfWindow *self, const char *action, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), action)), enabled);
}

const char *
cf_window_get_path (CfWindow *self)
{
  return cf_editor_get_workflow (self->editor)->path;
}

char *
cf_workflow_dup_title (const CfWorkflow *workflow)
{
  if (workflow->name && *workflow->name)
    return cf_text_clip (workflow->name, CF_LINE_LENGTH);
  if (workflow->path)
    return g_filename_display_basename (workflow->path);
  return g_strdup (_ ("Untitled Workflow"));
}

char *
cf_window_dup_name (CfWindow *self)
{
  return cf_workflow_dup_title (cf_editor_get_workflow (self->editor));
}

void
cf_window_update_title (CfWindow *self)
{
  const char *path = cf_window_get_path (self);
  /* A window that holds nothing but a recorded run is named for that. */
  gboolean is_vacant = !path && !cf_editor_is_modified (self->editor);
  g_autofree char *name = cf_workflow_dup_title (
      cf_editor_get_workflow (is_vacant && self->exhibit ? self->exhibit : self->editor));
  g_autofree char *title =
      g_strconcat (cf_editor_is_modified (self->editor) ? "• " : "", name, NULL);
  g_autofree char *file = path ? g_filename_display_basename (path) : NULL;
  g_autofree char *place = path ? g_filename_display_name (path) : NULL;

  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->title, title);
  adw_window_title_set_subtitle (self->title, g_strcmp0 (file, name) == 0 ? NULL : file);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), place);
}

CfEditor *
cf_window_get_shown_editor (CfWindow *self)
{
  return self->exhibit ? self->exhibit : self->editor;
}

static void
update_editing (CfWindow *self)
{
  gboolean editable = !self->exhibit;

  cf_window_enable (self, "undo", editable && cf_editor_can_undo (self->editor));
  cf_window_enable (self, "redo", editable && cf_editor_can_redo (self->editor));
  cf_window_enable (self, "add-node", editable);
  cf_window_enable (self, "add-note", editable);
  cf_window_enable (self, "paste-curl", editable);
  gtk_widget_set_sensitive (GTK_WIDGET (self->palette), editable);
  gtk_widget_set_visible (self->hint,
                          editable && cf_editor_get_workflow (self->editor)->nodes->len <= 1);
}

static void
on_changed (CfWindow *self, CfChange change)
{
  self->may_discard = FALSE;
  self->controls.edited |= change != CF_CHANGE_LAYOUT;
  cf_window_update_title (self);
  update_editing (self);
  cf_window_update_draft (self);
  cf_breakpoints_follow_edit (self);
  cf_faults_follow_edit (self, change);
  if (change != CF_CHANGE_LAYOUT)
    cf_problems_show (self->editor, self->problems, self->problems_icon, self->problems_label);
}

static void
on_selection_changed (CfWindow *self)
{
  g_auto (GStrv) ids = cf_canvas_dup_selection (self->canvas);
  guint note = cf_canvas_get_selected_note (self->canvas);

  if (note)
    cf_inspector_select_note (self->inspector, note);
  else
    cf_inspector_select (self->inspector, (const char *const *) ids);
}

static void
on_node_activated (CfWindow *self)
{
  gtk_widget_show (GTK_WIDGET (self->inspector));
  cf_inspector_edit (self->inspector);
}

static void
show_diagram (CfWindow *self)
{
  cf_inspector_set_editor (self->inspector, cf_window_get_shown_editor (self));
  cf_inspector_set_read_only (self->inspector, self->exhibit != NULL);
  cf_canvas_set_editor (self->canvas, cf_window_get_shown_editor (self));
  cf_canvas_set_read_only (self->canvas, self->exhibit != NULL);
  cf_window_update_title (self);
  update_editing (self);
}

void
cf_window_set_exhibit (CfWindow *self, CfEditor *exhibit)
{
  g_set_object (&self->exhibit, exhibit);
  show_diagram (self);
  g_signal_emit_by_name (self, "diagram-changed");
}

void
cf_window_set_editor (CfWindow *self, CfEditor *editor)
{
  cf_window_unwatch_secrets (self);
  if (self->editor)
    g_signal_handlers_disconnect_by_data (self->editor, self);
  g_set_object (&self->editor, editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "saved", G_CALLBACK (cf_window_update_title), self,
                           G_CONNECT_SWAPPED);

  cf_window_watch_secrets (self);
  show_diagram (self);
  on_changed (self, CF_CHANGE_STRUCTURE);
}

static void
on_problem_activated (CfWindow *self, const char *id)
{
  g_action_group_activate_action (G_ACTION_GROUP (self), "reveal", g_variant_new_string (id));
  cf_inspector_show_settings (self->inspector);
}

void
cf_window_close (CfWindow *self)
{
  if (!self->may_discard && cf_window_put_off (self, CF_COMMAND_CLOSE))
    return;
  if (cf_editor_is_modified (self->editor) && !self->may_discard)
    cf_window_ask_to_save (self);
  else if (self->run.active)
    cf_window_close_after_run (self);
  else
    gtk_window_destroy (GTK_WINDOW (self));
}

void
cf_window_close_unasked (CfWindow *self)
{
  self->may_discard = TRUE;
  self->safety.keeps_draft = FALSE;
  cf_window_close (self);
}

static gboolean
cf_window_close_request (GtkWindow *window)
{
  cf_window_close (CF_WINDOW (window));
  return GDK_EVENT_STOP;
}

static void
cf_window_dispose (GObject *object)
{
  CfWindow *self = CF_WINDOW (object);

  cf_window_unwatch_secrets (self);
  if (self->editor)
    g_signal_handlers_disconnect_by_data (self->editor, self);
  g_clear_object (&self->editor);
  g_clear_object (&self->workspace);
  g_clear_pointer (&self->suspended, g_strfreev);
  g_clear_handle_id (&self->stop_pause, g_source_remove);
  g_clear_weak_pointer (&self->abandon_question);
  g_clear_object (&self->chooser);
  cf_window_drop_run (self);
  g_clear_object (&self->exhibit);
  g_clear_weak_pointer (&self->toast);
  G_OBJECT_CLASS (cf_window_parent_class)->dispose (object);
}

static void
cf_window_finalize (GObject *object)
{
  cf_controls_clear (CF_WINDOW (object));
  cf_faults_clear (CF_WINDOW (object));
  G_OBJECT_CLASS (cf_window_parent_class)->finalize (object);
}

static void
cf_window_class_init (CfWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cf_window_dispose;
  G_OBJECT_CLASS (class)->finalize = cf_window_finalize;
  GTK_WINDOW_CLASS (class)->close_request = cf_window_close_request;

  g_signal_new ("run-requested", CF_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0,
                g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_BOOLEAN);
  g_signal_new ("run-preparing", CF_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
  g_signal_new ("run-made", CF_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                CF_TYPE_RUNNER);
  g_signal_new ("runner-changed", CF_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("diagram-changed", CF_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);

  g_type_ensure (CF_TYPE_CANVAS);
  g_type_ensure (CF_TYPE_INSPECTOR);
  g_type_ensure (CF_TYPE_MESSAGE_LIST);
  g_type_ensure (CF_TYPE_PALETTE);
  g_type_ensure (CF_TYPE_RUN_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("window.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfWindow, title);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, recent_button);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, log_button);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, palette);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, canvas);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, hint);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, inspector);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, environment_button);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, environment_label);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, environment_menu);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, run_buttons);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, stop_content);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, run_bar);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, panels);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, panel_buttons);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, problems);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, log);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, problems_icon);
  gtk_widget_class_bind_template_child (widget_class, CfWindow, problems_label);
  gtk_widget_class_bind_template_callback (widget_class, cf_window_notify);
  gtk_widget_class_bind_template_callback (widget_class, on_node_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_problem_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_selection_changed);
}

/* GTK 4.8 has no media queries, and newer libadwaita warns of a style-hc.css. */
static void
follow_contrast (GtkWidget *self)
{
  cf_widget_set_style (self, "high-contrast",
                       adw_style_manager_get_high_contrast (adw_style_manager_get_default ()));
}

static void
cf_window_init (CfWindow *self)
{
  g_autoptr (CfEditor) editor = cf_editor_new_blank (cf_nodes_get_registry ());
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  /* So that a dialog blocks only the window that it belongs to. */
  gtk_window_group_add_window (group, GTK_WINDOW (self));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::high-contrast",
                           G_CALLBACK (follow_contrast), self, G_CONNECT_SWAPPED);
  follow_contrast (GTK_WIDGET (self));
  cf_window_add_canvas_actions (self);
  cf_window_add_pane_actions (self);
  cf_window_add_file_actions (self);
  cf_window_add_secret_actions (self);
  cf_window_add_run_actions (self);
  cf_window_add_keyboard (self); /* first, as the outline takes the keys of reshaping */
  cf_window_add_reshaping (self);
  cf_controls_init (self);
  cf_panels_init (self);
  cf_window_add_compare (self);
  cf_window_add_fixes (self);
  cf_window_add_curl (self);
  cf_window_add_history (self);
  cf_window_add_export (self);
  cf_faults_init (self);
  cf_window_add_arranging (self);
  cf_window_add_drafts (self);
  cf_window_add_outside_watch (self);
  cf_window_add_opening (self);
  cf_window_add_notifications (self);
  cf_window_remember_layout (self);
  cf_window_set_editor (self, editor);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->canvas));
}

CfWindow *
cf_window_new (GtkApplication *application)
{
  return g_object_new (CF_TYPE_WINDOW, "application", application, NULL);
}
