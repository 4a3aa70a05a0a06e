#include "app/application.h"

#include "app/desk/desk.h"
#include "app/history/history.h"
#include "app/safety/safety.h"
#include "app/window/shortcuts.h"
#include "app/window/window.h"
#include "config.h"

#include <glib-unix.h>
#include <glib/gi18n-lib.h>

/* These win over the widget that has the focus. Keys that a text field needs are in window.ui and
 * window/reshaping.c. */
static const struct
{
  const char *action;
  const char *keys[4];
} accelerators[] = {
  { "app.new", { "<Control>n" } },
  { "app.quit", { "<Control>q" } },
  { "app.shortcuts", { "<Control>question" } },
  { "window.close", { "<Control>w" } },
  { "win.open", { "<Control>o" } },
  { "win.history", { "<Control>h" } },
  { "win.save", { "<Control>s" } },
  { "win.save-as", { "<Control><Shift>s" } },
  { "win.export", { "<Control><Shift>e" } },
  { "win.run", { "F5" } },
  { "win.debug", { "<Control>F5" } },
  { "win.stop", { "<Shift>F5" } },
  { "win.continue", { "F5" } },
  { "win.pause", { "F6" } },
  { "win.outline", { "F7" } },
  { "win.problems", { "F8" } },
  { "win.toggle-breakpoint", { "F9" } },
  { "win.edit-breakpoint", { "<Shift>F9" } },
  { "win.step-over", { "F10" } },
  { "win.step-into", { "F11" } },
  { "win.step-out", { "<Shift>F11" } },
  { "win.run-to", { "<Control>F10" } },
  { "win.try-again", { "<Control>r" } },
  { "win.step-back", { "<Alt>Left" } },
  { "win.step-forward", { "<Alt>Right" } },
  { "win.present", { "<Alt>End" } },
  { "win.show-variables", { "<Control><Shift>v" } },
  { "win.search", { "<Control><Shift>f" } },
  { "win.find", { "<Control>f" } },
  { "win.find-next", { "<Control>g" } },
  { "win.find-previous", { "<Control><Shift>g" } },
  { "win.tidy", { "<Control>l" } },
  { "win.collapse", { "<Control>bracketleft" } },
  { "win.show-minimap", { "<Control>m" } },
  { "win.quick-add", { "<Control>k" } },
  { "win.show-palette", { "<Control><Shift>F9" } },
  { "win.show-inspector", { "<Control>F9" } },
  { "win.zoom-in", { "<Control>plus", "<Control>equal", "<Control>KP_Add" } },
  { "win.zoom-out", { "<Control>minus", "<Control>KP_Subtract" } },
  { "win.zoom-reset", { "<Control>0" } },
  { "win.zoom-fit", { "<Control>9" } },
};

static CfWindow *
present_new_window (GtkApplication *application)
{
  CfWindow *window = cf_window_new (application);
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
for_each_window (GtkApplication *application, void (*close_window) (CfWindow *window))
{
  g_autolist (GtkWindow) windows = g_list_copy_deep (gtk_application_get_windows (application),
                                                     (GCopyFunc) (GCallback) g_object_ref, NULL);
  for (GList *link = windows; link; link = link->next)
    if (CF_IS_WINDOW (link->data))
      close_window (link->data);
}

static void
new_activated (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  GtkWindow *active = gtk_application_get_active_window (application);

  if (!CF_IS_WINDOW (active) || !cf_window_leave_welcome (CF_WINDOW (active)))
    present_new_window (application);
}

static void
quit_activated (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  for_each_window (application, cf_window_close);
}

static void
shortcuts_activated (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  cf_shortcuts_show (application);
}

static void
about_activated (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  GtkWidget *about = g_object_new (
      ADW_TYPE_ABOUT_WINDOW, "application-name", g_get_application_name (), "application-icon",
      CF_APP_ID, "version", CF_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
      _ ("Draw a workflow, run it, and see where it failed."), "transient-for",
      gtk_application_get_active_window (application), NULL);
  gtk_window_present (GTK_WINDOW (about));
}

/* Even a signal lets the pending Finally blocks run. The same signal again ends the program. */
static gboolean
on_signal (gpointer application)
{
  for_each_window (application, cf_window_close_keeping_draft);
  return G_SOURCE_REMOVE;
}

static void
on_startup (GtkApplication *application)
{
  static const GActionEntry actions[] = {
    { "new", new_activated },
    { "quit", quit_activated },
    { "shortcuts", shortcuts_activated },
    { "about", about_activated },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  for (guint i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (application, accelerators[i].action,
                                           accelerators[i].keys);
  gtk_window_set_default_icon_name (CF_APP_ID);
  cf_application_add_presence (application);
  g_unix_signal_add (SIGINT, on_signal, application);
  g_unix_signal_add (SIGTERM, on_signal, application);
}

static void
on_activate (GtkApplication *application)
{
  CfWindow *window = present_new_window (application);

  cf_window_show_welcome (window);
  cf_window_offer_to_resume (window, NULL);
  cf_window_offer_drafts (window);
}

static void
on_open (GtkApplication *application, GFile **files, int count, const char *hint)
{
  CfWindow *window = NULL;

  for (int i = 0; i < count; i++)
    {
      const char *path = g_file_peek_path (files[i]);

      if (!window && path && cf_application_raise (application, path))
        continue;
      window = window ? window : present_new_window (application);
      cf_window_open (window, files[i]);
    }
  if (window)
    cf_window_offer_drafts (window);
}

AdwApplication *
cf_application_new (void)
{
  /* Each launch is a process of its own, because runs read secrets from its environment. */
  AdwApplication *self =
      adw_application_new (CF_APP_ID, G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);

  g_application_set_option_context_parameter_string (G_APPLICATION (self), _ ("[FILE…]"));
  g_signal_connect (self, "startup", G_CALLBACK (on_startup), NULL);
  g_signal_connect (self, "activate", G_CALLBACK (on_activate), NULL);
  g_signal_connect (self, "open", G_CALLBACK (on_open), NULL);
  return self;
}
