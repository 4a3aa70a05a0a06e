/* The document and another file as one read-only diagram, with the differences marked and listed.
 */
#include "app/assist/assist.h"

#include "app/window/private.h"
#include "model/diff/diff.h"
#include "model/file/file.h"
#include "scene/layout/layout.h"

#define LAYER "run-compare"

typedef struct
{
  GtkWidget *banner;
  GtkLabel *title;
  CfMessageList *list;
  CfEditor *shown; /* the window's exhibit while it is a comparison, else NULL */
} Compare;

static const struct
{
  const char *tag;
  const char *icon;
  CfColor color;
  CfTone tone;
} looks[] = {
  [CF_DIFFERENCE_ADDED] = { N_ ("+ Added"), "list-add-symbolic", CF_COLOR_SUCCESS,
                            CF_TONE_SUCCESS },
  [CF_DIFFERENCE_CHANGED] = { N_ ("Changed"), "document-edit-symbolic", CF_COLOR_WARNING,
                              CF_TONE_WARNING },
  [CF_DIFFERENCE_REMOVED] = { N_ ("− Removed"), "list-remove-symbolic", CF_COLOR_ERROR,
                              CF_TONE_ERROR },
};

static Compare *
get_compare (CfWindow *window)
{
  return g_object_get_data (G_OBJECT (window), "compare");
}

void
cf_window_end_compare (CfWindow *window)
{
  Compare *self = get_compare (window);
  CfEditor *shown = g_steal_pointer (&self->shown);

  if (!shown)
    return;
  if (gtk_stack_get_visible_child (window->panels) == GTK_WIDGET (self->list))
    cf_window_show_panel (window, "");
  gtk_widget_hide (self->banner);
  gtk_widget_hide (GTK_WIDGET (self->list));
  cf_canvas_set_decor (window->canvas, LAYER, NULL);
  if (window->exhibit == shown)
    cf_window_set_exhibit (window, NULL);
}

static CfDecor *
mark (const GPtrArray *differences)
{
  static const char *const signs[] = {
    [CF_DIFFERENCE_ADDED] = "+", [CF_DIFFERENCE_CHANGED] = "~", [CF_DIFFERENCE_REMOVED] = "−"
  };
  CfDecor *decor = cf_decor_new ();

  /* Backwards, so that a node's coming or going has the last word. */
  for (guint i = differences->len; i-- > 0;)
    {
      const CfDifference *difference = differences->pdata[i];
      CfDifferenceKind kind =
          difference->whole || difference->exit ? difference->kind : CF_DIFFERENCE_CHANGED;

      if (difference->exit)
        {
          cf_decor_trace (decor, difference->node, difference->exit, looks[kind].color);
          cf_decor_sign_wire (decor, difference->node, difference->exit, signs[kind]);
        }
      else if (difference->node)
        {
          cf_decor_set_tint (decor, difference->node, looks[kind].color);
          cf_decor_set_tag (decor, difference->node, _ (looks[kind].tag), looks[kind].color);
        }
    }
  return decor;
}

static void
list (Compare *self, const GPtrArray *differences, const char *file)
{
  g_autofree char *title =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u difference from %s",
                                    "%u differences from %s", differences->len),
                       differences->len, file);

  gtk_label_set_text (self->title, title);
  cf_message_list_clear (self->list);
  for (guint i = 0; i < MIN (differences->len, CF_MAX_MESSAGES); i++)
    {
      const CfDifference *difference = differences->pdata[i];

      cf_message_list_add (self->list, looks[difference->kind].tone, difference->subject,
                           difference->message, difference->node ? difference->node : "");
      cf_message_list_set_icon (self->list, looks[difference->kind].icon);
    }
  gtk_widget_show (self->banner);
  gtk_widget_show (GTK_WIDGET (self->list));
}

static void
compare_with (CfWindow *window, const char *path)
{
  Compare *self = get_compare (window);
  const CfWorkflow *document = cf_editor_get_workflow (window->editor);
  g_autoptr (GError) error = NULL;
  g_autofree char *xml = cf_workflow_print (document);
  g_autoptr (CfWorkflow) other = cf_workflow_load (path, document->registry, &error);
  g_autoptr (CfWorkflow) both =
      other ? cf_workflow_parse (xml, -1, document->path, document->registry, &error) : NULL;

  cf_window_end_compare (window);
  if (!both)
    {
      cf_window_alert (window, _ ("Could Not Compare"), error->message);
      return;
    }

  g_autoptr (GPtrArray) differences = cf_workflow_diff (other, both);
  g_autofree char *name = g_filename_display_basename (path);
  if (differences->len == 0 || window->run.active)
    {
      cf_window_notify (window, differences->len == 0 ? _ ("No differences, layout aside")
                                                      : _ ("Stop the run, then compare again"));
      return;
    }

  if (window->toast)
    adw_toast_dismiss (window->toast);
  cf_window_show_runner (window, NULL, NULL);
  cf_workflow_restore_removed (both, other, differences);
  cf_layout_place_missing (both);
  list (self, differences, g_strcmp0 (path, document->path) == 0 ? _ ("the saved file") : name);
  cf_window_show_panel (window, "differences");
  cf_canvas_set_decor (window->canvas, LAYER, mark (differences));

  g_autoptr (CfEditor) exhibit = cf_editor_new (g_steal_pointer (&both));
  self->shown = exhibit;
  cf_window_set_exhibit (window, exhibit);
}

static void
saved_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *path = cf_window_get_path (window);

  if (path)
    compare_with (window, path);
  else
    cf_window_notify (window, _ ("This workflow has not been saved yet"));
}

static void
on_chosen (CfWindow *window, int response)
{
  g_autoptr (GFile) file = cf_window_take_choice (window, response);
  g_autoptr (GError) error = NULL;
  const char *path = file ? cf_file_require_path (file, &error) : NULL;

  if (path)
    compare_with (window, path);
  else if (error)
    cf_window_alert (window, _ ("Could Not Compare"), error->message);
}

static void
other_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cf_window_choose_workflow (window, _ ("Compare With"), G_CALLBACK (on_chosen));
}

static void
end_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cf_window_end_compare (window);
  gtk_widget_grab_focus (GTK_WIDGET (CF_WINDOW (window)->canvas));
}

static void
on_diagram_changed (CfWindow *window)
{
  if (window->exhibit != get_compare (window)->shown)
    cf_window_end_compare (window);
}

static void
on_activated (CfWindow *window, const char *id)
{
  gtk_widget_activate_action (GTK_WIDGET (window), "win.reveal", "s", id);
}

static GtkWidget *
make_banner (GtkLabel *title)
{
  GtkBox *banner = g_object_new (GTK_TYPE_BOX, "spacing", 8, "visible", FALSE, "css-classes",
                                 CF_NAMES ("exhibit-banner"), NULL);

  cf_widget_set_label (banner, _ ("Comparison"));
  gtk_box_append (banner, gtk_image_new_from_icon_name ("view-dual-symbolic"));
  gtk_box_append (banner, GTK_WIDGET (title));
  gtk_box_append (banner, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Back to Editing"),
                                        "action-name", "win.end-compare", NULL));
  return GTK_WIDGET (banner);
}

void
cf_window_add_compare (CfWindow *window)
{
  static const GActionEntry actions[] = {
    { "compare-saved", saved_activated },
    { "compare", other_activated },
    { "end-compare", end_activated },
  };
  GtkWidget *neighbour = cf_controls_get (window, "banner");
  Compare *self = g_new0 (Compare, 1);

  g_object_set_data_full (G_OBJECT (window), "compare", self, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  self->title = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "hexpand", TRUE,
                              "xalign", 0.0, "css-classes", CF_NAMES ("heading"), NULL);
  self->banner = make_banner (self->title);
  gtk_widget_insert_after (self->banner, gtk_widget_get_parent (neighbour), neighbour);

  self->list = g_object_new (CF_TYPE_MESSAGE_LIST, "visible", FALSE, NULL);
  cf_widget_set_label (self->list, _ ("Difference List"));
  cf_window_add_panel (window, "differences", _ ("Differences"), GTK_WIDGET (self->list));
  g_signal_connect_swapped (self->list, "activated", G_CALLBACK (on_activated), window);
  g_signal_connect (window, "diagram-changed", G_CALLBACK (on_diagram_changed), NULL);
  g_signal_connect (window, "run-preparing", G_CALLBACK (cf_window_end_compare), NULL);
}
