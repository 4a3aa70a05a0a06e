/* GtkShortcutsWindow would shuffle the groups, and cannot shrink to fit a small screen. */
#include "app/window/shortcuts.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

/* A title alone begins a group. */
static const struct
{
  const char *title;
  const char *action; /* whose keys the application knows */
  const char *keys;
} lines[] = {
  { N_ ("Workflow") },
  { N_ ("New"), "app.new" },
  { N_ ("Open"), "win.open" },
  { N_ ("Save"), "win.save" },
  { N_ ("Save as"), "win.save-as" },
  { N_ ("Export"), "win.export" },
  { N_ ("History of runs"), "win.history" },
  { N_ ("Run"), "win.run" },
  { N_ ("Stop"), "win.stop" },
  { N_ ("Close window"), "window.close" },
  { N_ ("Quit"), "app.quit" },

  { N_ ("Steps") },
  { N_ ("Add a node here"), "win.quick-add" },
  { N_ ("Cut"), .keys = "<Control>x" },
  { N_ ("Copy"), .keys = "<Control>c" },
  { N_ ("Paste"), .keys = "<Control>v" },
  { N_ ("Duplicate"), .keys = "<Control>d" },
  { N_ ("Wrap in Try"), .keys = "<Control>t" },
  { N_ ("Unwrap"), .keys = "<Control><Shift>t" },
  { N_ ("Extract to a sub-workflow"), .keys = "<Control>e" },

  { N_ ("Editing") },
  { N_ ("Undo"), .keys = "<Control>z" },
  { N_ ("Redo"), .keys = "<Control><Shift>z" },
  { N_ ("Search nodes"), "win.search" },
  { N_ ("Name the selected node"), .keys = "F2" },
  { N_ ("Follow a wire back or on"), .keys = "<Control>Left <Control>Right" },
  { N_ ("Select the node above or below"), .keys = "<Control>Up <Control>Down" },
  { N_ ("Menu of the selected node"), .keys = "<Shift>F10" },
  { N_ ("Complete an expression"), .keys = "<Control>space" },
  { N_ ("Insert a value in a setting"), .keys = "<Alt>Down" },
  { N_ ("Select all"), .keys = "<Control>a" },
  { N_ ("Delete"), .keys = "Delete" },

  { N_ ("Arranging and Finding") },
  { N_ ("Tidy up"), "win.tidy" },
  { N_ ("Collapse or expand a frame"), "win.collapse" },
  { N_ ("Find"), "win.find" },
  { N_ ("Next match"), "win.find-next" },
  { N_ ("Previous match"), "win.find-previous" },
  { N_ ("Minimap"), "win.show-minimap" },

  { N_ ("Moving About") },
  { N_ ("Go to the outline"), "win.outline" },
  { N_ ("Go to the problems"), "win.problems" },
  { N_ ("Back to the diagram, or select nothing"), .keys = "Escape" },
  { N_ ("Edit a node, or wire an exit in the outline"), .keys = "Return" },
  { N_ ("Select several nodes in the outline"), .keys = "<Shift>Up <Shift>Down" },
  { N_ ("Move the selection, or else the view"), .keys = "Left Right Up Down" },
  { N_ ("Main menu"), .keys = "F10" },
  { N_ ("Keyboard shortcuts"), "app.shortcuts" },

  { N_ ("View") },
  { N_ ("Zoom in"), "win.zoom-in" },
  { N_ ("Zoom out"), "win.zoom-out" },
  { N_ ("Actual size"), "win.zoom-reset" },
  { N_ ("Zoom to fit"), "win.zoom-fit" },
  { N_ ("Palette"), "win.show-palette" },
  { N_ ("Inspector"), "win.show-inspector" },

  { N_ ("Debugging") },
  { N_ ("Debug"), "win.debug" },
  { N_ ("Continue"), "win.continue" },
  { N_ ("Pause"), "win.pause" },
  { N_ ("Set or remove a breakpoint"), "win.toggle-breakpoint" },
  { N_ ("Breakpoint condition"), "win.edit-breakpoint" },
  { N_ ("Step over"), "win.step-over" },
  { N_ ("Step into"), "win.step-into" },
  { N_ ("Step out"), "win.step-out" },
  { N_ ("Run to the selected node"), "win.run-to" },
  { N_ ("Try a failed step again"), "win.try-again" },
  { N_ ("Step back"), "win.step-back" },
  { N_ ("Step forward"), "win.step-forward" },
  { N_ ("Return to the present"), "win.present" },
  { N_ ("Go to the variables"), "win.show-variables" },
};

static GtkWidget *
build_row (const char *title, const char *keys)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", title, NULL);
  GtkWidget *label = gtk_shortcut_label_new (keys);

  gtk_widget_set_valign (label, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (row, label);
  return GTK_WIDGET (row);
}

void
cf_shortcuts_show (GtkApplication *application)
{
  AdwPreferencesWindow *window = g_object_new (
      ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Keyboard Shortcuts"), "transient-for",
      gtk_application_get_active_window (application), "destroy-with-parent", TRUE, NULL);
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
  AdwPreferencesGroup *group = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_auto (GStrv) bound =
          lines[i].action ? gtk_application_get_accels_for_action (application, lines[i].action)
                          : NULL;

      if (bound || lines[i].keys)
        adw_preferences_group_add (
            group, build_row (_ (lines[i].title), bound ? bound[0] : lines[i].keys));
      else
        {
          group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (lines[i].title), NULL);
          adw_preferences_page_add (page, group);
        }
    }
  gtk_widget_add_css_class (GTK_WIDGET (page), "shortcuts");
  adw_preferences_window_add (window, page);
  gtk_window_present (GTK_WINDOW (window));
}
