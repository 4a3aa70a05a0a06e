/* The Export dialog. */
#include "app/desk/desk.h"
#include "app/diagram.h"
#include "app/window/private.h"
#include "model/edit/edits.h"
#include "support/folder.h"

#define DIALOG "Export Dialog"
#define GUARDED                                                                                    \
  "start Start >t\n"                                                                               \
  "t TryBlock @name=Import >a catch>c\n"                                                           \
  "a ImportText @name=«Read <orders>» path=orders.txt\n"                                         \
  "c CatchBlock >l\n"                                                                              \
  "l Log @name=Report message=Failed"

static GtkWindow *
open_dialog (const char *target)
{
  driver_press ("ctrl+shift+e");

  GtkWindow *dialog = driver_await_dialog ("Export");
  if (target)
    driver_click (driver_find (dialog, GTK_TYPE_LIST_BOX, "Targets"), target);
  return dialog;
}

static char *
read_beside (Driver *driver, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (driver->path);
  return folder_read (&(Folder){ folder }, name);
}

static void
write_to (const char *place)
{
  driver_press ("alt+t ctrl+a");
  driver_type (place);
  driver_press ("Return");
}

static void
close_dialog (Driver *driver)
{
  driver_press ("Escape");
  desktop_focus (GTK_WINDOW (driver->window));
}

static void
test_systemd_by_keyboard (Driver *driver)
{
  driver_open_sketch (driver, GUARDED);
  cf_edit_set_setting (driver_get_editor (driver), "l", "message", "Not saved yet");

  GtkWindow *dialog = open_dialog (NULL);
  desktop_expect ("Text of the File", "ExecStart=");
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (dialog)), <=, 1024);
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (dialog)), <=, 600);
  driver_press ("alt+s");
  driver_type ("daily;");
  desktop_expect (DIALOG, "must be a systemd calendar event");
  driver_press ("BackSpace");
  desktop_expect ("Files", "\\.timer$");
  desktop_photograph_both ("export-systemd");

  write_to ("server");
  desktop_expect ("Next Steps", "^Exported “server”$");
  desktop_expect ("Next Steps", "^systemctl enable --now .*timer$");
  desktop_photograph_both ("export-steps");
  g_autofree char *base = g_path_get_basename (driver->path);
  g_autofree char *name = g_build_filename ("server/workflow", base, NULL);
  g_autofree char *shipped = read_beside (driver, name);
  g_assert_nonnull (strstr (shipped, "Not saved yet"));

  driver_press ("shift+Tab shift+Tab shift+Tab space");
  AWAIT (gdk_clipboard_get_content (gtk_widget_get_clipboard (GTK_WIDGET (dialog))));
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (dialog));
  g_auto (GValue) copied = G_VALUE_INIT;
  g_value_init (&copied, G_TYPE_STRING);
  g_assert_true (
      gdk_content_provider_get_value (gdk_clipboard_get_content (clipboard), &copied, NULL));
  g_assert_true (g_str_has_prefix (g_value_get_string (&copied), "systemctl start catchflow-"));
  gdk_clipboard_set_content (clipboard, NULL);
  close_dialog (driver);
}

static void
test_notes_lead_to_nodes (Driver *driver)
{
  driver_open_sketch (driver, GUARDED);
  driver_click (open_dialog (NULL), "Read <orders>");
  diagram_assert_selection (driver, "a");

  desktop_focus (GTK_WINDOW (driver->window));
  cf_edit_set_setting (driver_get_editor (driver), "t", "transaction", "true");
  GtkWindow *dialog = open_dialog ("Temporal Worker");
  desktop_expect (DIALOG, "^A transaction cannot span");
  desktop_photograph_both ("export-refused");
  write_to ("worker");
  driver_click (dialog, "Import");
  diagram_assert_selection (driver, "t");
  g_assert_null (read_beside (driver, "worker/README.md"));
}

static void
test_tab_order (Driver *driver)
{
  driver_open_sketch (driver, GUARDED);

  GtkWindow *dialog = open_dialog (NULL);
  driver_press ("Down");
  desktop_expect ("Files", "^package.json$");
  driver_press ("Up");
  desktop_expect ("Text of the File", "^ExecStart=.* run ");
  driver_press ("Tab Tab Down");
  desktop_expect ("Text of the File", "^ExecStart=.* resume ");
  driver_press ("Down Tab Page_Down");
  desktop_expect ("Text of the File", "^## After a failure$");

  GtkWidget *page = driver_find (dialog, GTK_TYPE_SCROLLED_WINDOW, "Text of the File");
  AWAIT (gtk_adjustment_get_value (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (page)))
         > 0);
  driver_press ("Tab Return");
  diagram_assert_selection (driver, "a");
}

static void
test_environment (Driver *driver)
{
  driver_write_known (driver->path, "<workflow version='1' id='w'><environment name='prod'/>"
                                    "<node id='s' type='Start'/></workflow>");
  driver_reopen (driver);

  GtkWindow *dialog = open_dialog (NULL);
  desktop_expect ("Text of the File", "--record \"workflow/");
  gtk_drop_down_set_selected (
      GTK_DROP_DOWN (driver_find (dialog, GTK_TYPE_DROP_DOWN, "Environment")), 1);
  desktop_expect ("Text of the File", "--env=prod");

  /* The file that is chosen outlives a change of options, even if it is the first. */
  GtkListBox *files = GTK_LIST_BOX (driver_find (dialog, GTK_TYPE_LIST_BOX, "Files"));
  gtk_list_box_select_row (files, gtk_list_box_get_row_at_index (files, 0));
  driver_press ("alt+s");
  driver_type ("daily");
  desktop_expect ("Files", "\\.timer$");
  g_assert_cmpint (gtk_list_box_row_get_index (gtk_list_box_get_selected_row (files)), ==, 0);
  close_dialog (driver);
}

static void
test_untitled_json (Driver *driver)
{
  g_autofree char *folder = g_path_get_dirname (driver->path);
  g_autofree char *path = g_build_filename (folder, "out.json", NULL);

  g_assert_true (g_file_set_contents (driver->path, "Mine", -1, NULL));
  GtkWindow *dialog = open_dialog (NULL);
  desktop_expect ("Files", "^workflow/main.catchflow$");
  driver_click (dialog, "JSON");
  write_to (driver->path);
  desktop_expect (DIALOG, "is in the way");
  desktop_photograph ("export-in-the-way");
  g_autofree char *mine = driver_read_file (driver);
  g_assert_cmpstr (mine, ==, "Mine");

  write_to (path);
  desktop_expect ("Next Steps", "^catchflow run '.*/out.json'$");
  close_dialog (driver);

  g_autoptr (GFile) file = g_file_new_for_path (path);
  cf_window_open (driver->window, file);
  g_assert_cmpstr (cf_editor_get_workflow (driver_get_editor (driver))->path, ==, path);
  g_auto (GStrv) recent = g_settings_get_strv (cf_settings_get (), "recent-files");
  g_assert_true (g_str_has_suffix (recent[0], "/out.json"));
}

static char *
export_svg (Driver *driver, GtkWindow *dialog, const char *name)
{
  write_to (name);
  desktop_expect ("Next Steps", "^xdg-open ");
  driver_press ("alt+a");
  driver_find (dialog, GTK_TYPE_ENTRY, "Write to");
  return read_beside (driver, name);
}

static void
test_picture (Driver *driver)
{
  driver_open_sketch (driver, GUARDED);
  driver_run (driver);

  GtkWindow *dialog = open_dialog ("SVG Drawing");
  GtkStack *preview = GTK_STACK (driver_find (dialog, GTK_TYPE_STACK, "Preview"));
  AWAIT (GTK_IS_PICTURE (gtk_stack_get_visible_child (preview)));
  desktop_photograph_both ("export-picture");

  g_autofree char *highlighted = export_svg (driver, dialog, "a.svg");
  driver_press ("alt+h");
  g_autofree char *plain = export_svg (driver, dialog, "b.svg");
  driver_press ("alt+d");
  g_autofree char *dark = export_svg (driver, dialog, "c.svg");
  g_assert_nonnull (strstr (plain, "Report"));
  g_assert_cmpstr (highlighted, !=, plain);
  g_assert_cmpstr (dark, !=, plain);
  close_dialog (driver);
}

static void
test_choosers (Driver *driver)
{
  driver_open_sketch (driver, "start Start");
  driver_check_leaks_now (); /* GTK's file chooser leaks */

  GtkWindow *dialog = open_dialog ("JSON");
  GtkEditable *place = GTK_EDITABLE (driver_find (dialog, GTK_TYPE_ENTRY, "Write to"));
  g_autofree char *suggested = g_strdup (gtk_editable_get_text (place));
  driver_click (dialog, "Choose a Folder");

  GtkFileChooser *chooser = GTK_FILE_CHOOSER (driver_await_dialog ("Choose a Folder"));
  gtk_editable_set_text (place, "/elsewhere/other.json");
  AWAIT (gtk_widget_is_sensitive (gtk_window_get_default_widget (GTK_WINDOW (chooser))));
  driver_press ("alt+s");
  AWAIT (!g_str_has_prefix (gtk_editable_get_text (place), "/elsewhere"));
  g_autofree char *folder = g_path_get_dirname (suggested);
  g_autofree char *wanted = g_build_filename (folder, "other.json", NULL);
  g_assert_cmpstr (gtk_editable_get_text (place), ==, wanted);
  desktop_focus (dialog);
  close_dialog (driver);

  driver_press ("ctrl+o");
  driver_await_dialog ("Open Workflow");
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_file_info_set_display_name (info, "a.json");
  g_assert_true (gtk_filter_match (
      GTK_FILTER (gtk_file_chooser_get_filter (GTK_FILE_CHOOSER (driver->window->chooser))), info));
  driver_press ("Escape");
  AWAIT (!driver->window->chooser);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/export/systemd-by-keyboard", test_systemd_by_keyboard);
  driver_add_test ("/window/export/notes-lead-to-nodes", test_notes_lead_to_nodes);
  driver_add_test ("/window/export/tab-order", test_tab_order);
  driver_add_test ("/window/export/environment", test_environment);
  driver_add_test ("/window/export/untitled-json", test_untitled_json);
  driver_add_test ("/window/export/picture", test_picture);
  driver_add_test ("/window/export/choosers", test_choosers);
  return driver_run_tests ();
}
