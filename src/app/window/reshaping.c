/* The commands that reshape the flow, with their menus and keys. */
#include "app/application.h"
#include "app/widgets/common.h"
#include "app/widgets/question.h"
#include "app/window/private.h"
#include "model/edit/reshape.h"
#include "scene/edit/landing.h"
#include "scene/edit/room.h"

#define COLUMN (CF_CARD_WIDTH + CF_COLUMN_GAP)

/* Ends the open step, in which `id` arrived unless there is an `error`. */
static void
settle (CfWindow *self, const char *id, const GError *error)
{
  g_autofree char *own = g_strdup (id);

  if (own)
    cf_make_room (self->editor, own);
  cf_editor_end (self->editor);
  if (own)
    cf_canvas_reveal (self->canvas, own);
  else
    cf_window_notify (self, error->message);
}

static void
wrap (CfWindow *self)
{
  g_auto (GStrv) ids = cf_canvas_dup_whole_selection (self->canvas);
  g_autoptr (GError) error = NULL;

  cf_editor_begin (self->editor, NULL);
  const char *try =
      cf_edit_wrap (self->editor, (const char *const *) ids, COLUMN, CF_LANE_HEIGHT, &error);
  settle (self, try, error);
}

static void
unwrap (CfWindow *self)
{
  g_auto (GStrv) ids = cf_canvas_dup_selection (self->canvas);
  g_autoptr (GError) error = NULL;
  gboolean stranded = FALSE;

  if (!cf_edit_unwrap (self->editor, (const char *const *) ids, &stranded, &error))
    cf_window_notify (self, error->message);
  else if (stranded)
    cf_window_notify (
        self, _ ("The steps of the Catch and Finally no longer run. Wire them in or delete them."));
}

static void
wire_exceptions (CfWindow *self)
{
  CfRect bounds = cf_scene_get_bounds (cf_canvas_get_scene (self->canvas));
  g_autoptr (GError) error = NULL;
  guint count = 0;
  g_autofree char *id = g_strdup (cf_edit_wire_exceptions (
      self->editor, (int) cf_snap (cf_rect_right (bounds)),
      (int) cf_snap (cf_rect_bottom (bounds) + CF_ROW_GAP), &count, &error));
  g_autofree char *done = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Wired %u Exception exit", "Wired %u Exception exits", count),
      count);

  cf_canvas_reveal (self->canvas, id);
  cf_window_notify (self, id ? done : error->message);
}

static void
on_named (CfWindow *self, const char *response, AdwMessageDialog *dialog)
{
  g_auto (GStrv) ids = cf_canvas_dup_whole_selection (self->canvas);
  g_autoptr (GError) error = NULL;
  const char *name =
      gtk_editable_get_text (GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog)));

  if (!g_str_equal (response, "extract") || self->exhibit)
    return;
  cf_editor_begin (self->editor, NULL);
  const char *id = cf_edit_extract (self->editor, (const char *const *) ids, name, COLUMN, &error);
  const CfNode *call = cf_workflow_find (cf_editor_get_workflow (self->editor), id);

  if (call)
    {
      g_autofree char *done =
          g_strdup_printf (_ ("The steps are now in “%s”"), cf_node_get_setting (call, "path"));
      cf_window_notify (self, done);
      if (cf_node_get_target (call, "success"))
        cf_make_room (self->editor, cf_node_get_target (call, "success"));
    }
  settle (self, call ? call->id : NULL, error);
}

static void
on_name_changed (GtkEditable *entry, AdwMessageDialog *dialog)
{
  adw_message_dialog_set_response_enabled (dialog, "extract",
                                           !cf_text_is_blank (gtk_editable_get_text (entry)));
}

static void
extract (CfWindow *self)
{
  g_auto (GStrv) ids = cf_canvas_dup_whole_selection (self->canvas);
  g_autoptr (GError) error = NULL;
  gboolean changes_result = FALSE;

  if (!cf_extraction_check (self->editor, (const char *const *) ids, &changes_result, &error))
    {
      cf_window_alert (self, _ ("Cannot Extract These Steps"), error->message);
      return;
    }

  g_autofree char *body = g_strjoin (
      "\n\n",
      _ ("The selected steps move to a new file beside this one. If one of them fails, the error "
         "names the sub-workflow, with the step as its cause."),
      changes_result ? _ ("The result of this workflow may change: its last output will be what "
                          "the sub-workflow hands back, with the present one in it as “prev”.")
                     : NULL,
      NULL);
  AdwMessageDialog *dialog = cf_question_new_with_cancel (self, _ ("Extract to Sub-Workflow"), body,
                                                          G_CALLBACK (on_named));
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Name"),
                                   "activates-default", TRUE, NULL);

  cf_widget_set_label (entry, _ ("Name"));
  adw_message_dialog_set_extra_child (dialog, entry);
  adw_message_dialog_add_response (dialog, "extract", _ ("_Extract"));
  adw_message_dialog_set_response_appearance (dialog, "extract", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "extract");
  on_name_changed (GTK_EDITABLE (entry), dialog);
  g_signal_connect (entry, "changed", G_CALLBACK (on_name_changed), dialog);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

/* The keys work only while the diagram has the focus, since text fields need them too. */
static const struct
{
  const char *name;
  const char *keys;
  gboolean needs_selection;
  void (*on_canvas) (CfCanvas *canvas);
  void (*on_window) (CfWindow *window);
} commands[] = {
  { "quick-add", NULL, FALSE, cf_canvas_search },
  { "cut", "<Control>x", TRUE, cf_canvas_cut },
  { "copy", "<Control>c", TRUE, cf_canvas_copy },
  { "paste", "<Control>v", FALSE, cf_canvas_paste },
  { "duplicate", "<Control>d", TRUE, cf_canvas_duplicate },
  { "wrap", "<Control>t", TRUE, NULL, wrap },
  { "unwrap", "<Control><Shift>t", TRUE, NULL, unwrap },
  { "extract", "<Control>e", TRUE, NULL, extract },
  { "wire-exceptions", NULL, FALSE, NULL, wire_exceptions },
};

static void
on_activated (GAction *action, GVariant *parameter, CfWindow *self)
{
  guint i = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (action), "command"));

  if (commands[i].on_canvas)
    commands[i].on_canvas (self->canvas);
  else
    commands[i].on_window (self);
}

/* Of several nodes, it is the edit that tells. */
static gboolean
can_unwrap (CfWindow *self, const CfNode *node)
{
  return !node || cf_editor_find_try (self->editor, node);
}

static void
update_actions (CfWindow *self)
{
  const CfNode *node = self->exhibit ? NULL : cf_canvas_get_selected_node (self->canvas);
  gboolean selected =
      node ? cf_node_get_role (node) != CF_ROLE_START : cf_canvas_has_selection (self->canvas);

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    cf_window_enable (self, commands[i].name,
                      (!self->exhibit || commands[i].on_canvas == cf_canvas_copy)
                          && (selected || !commands[i].needs_selection)
                          && (commands[i].on_window != unwrap || can_unwrap (self, node)));
}

static void
add_section (GMenu *menu, GtkBuilder *builder, const char *name)
{
  g_menu_append_section (menu, NULL, G_MENU_MODEL (gtk_builder_get_object (builder, name)));
}

static void
add_keys (GtkWidget *widget)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *name = g_strconcat ("win.", commands[i].name, NULL);

      if (commands[i].keys)
        cf_widget_add_shortcut (widget, GTK_PHASE_BUBBLE, commands[i].keys,
                                gtk_named_action_new (name));
    }
}

void
cf_window_add_reshaping (CfWindow *self)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (CF_RESOURCE ("reshaping.ui"));
  g_autoptr (GMenu) edit = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (commands[i].name, NULL);

      g_object_set_data (G_OBJECT (action), "command", GUINT_TO_POINTER (i));
      g_signal_connect (action, "activate", G_CALLBACK (on_activated), self);
      g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
    }
  add_keys (GTK_WIDGET (self->canvas));
  add_keys (gtk_stack_get_child_by_name (self->panels, "outline"));

  /* A single card's menu is long as it is. */
  add_section (edit, builder, "clipboard");
  add_section (edit, builder, "blocks");
  g_menu_append_submenu (cf_canvas_get_card_menu (self->canvas), _ ("_Edit"), G_MENU_MODEL (edit));
  add_section (cf_canvas_get_group_menu (self->canvas), builder, "clipboard");
  add_section (cf_canvas_get_group_menu (self->canvas), builder, "blocks");
  add_section (cf_canvas_get_ground_menu (self->canvas), builder, "ground");

  g_signal_connect_object (self->canvas, "selection-changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->canvas, "content-changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "diagram-changed", G_CALLBACK (update_actions), NULL);
  update_actions (self);
}
