#include "app/driver.h"

#include "app/application.h"
#include "app/desk/desk.h"
#include "app/window/private.h"
#include "support/sketch.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#define SMALL_WIDTH 1024
#define SMALL_HEIGHT 600

static GtkApplication *application;

void
driver_new_window (Driver *self)
{
  g_set_weak_pointer (&self->window, cf_window_new (application));
  gtk_window_set_default_size (GTK_WINDOW (self->window), DESKTOP_WIDTH, DESKTOP_HEIGHT);
  gtk_window_present (GTK_WINDOW (self->window));
  desktop_focus (GTK_WINDOW (self->window));
}

void
driver_shrink (Driver *self)
{
  GtkWidget *window = GTK_WIDGET (self->window);

  gtk_window_set_default_size (GTK_WINDOW (window), SMALL_WIDTH, SMALL_HEIGHT);
  AWAIT (gtk_widget_get_width (window) <= SMALL_WIDTH
         && gtk_widget_get_height (window) <= SMALL_HEIGHT);
  desktop_settle ();
}

void
driver_restart (Driver *self)
{
  GtkApplication *owner = gtk_window_get_application (GTK_WINDOW (self->window));

  cf_window_close_unasked (self->window);
  AWAIT (self->window == NULL);
  g_application_activate (G_APPLICATION (owner));
  g_set_weak_pointer (&self->window, gtk_application_get_windows (owner)->data);
}

GSubprocess *
driver_spawn_designer (const char *path)
{
  return desktop_spawn (CF_NAMES (
      g_test_get_filename (G_TEST_BUILT, "src", "app", "catchflow-designer", NULL), path));
}

static void
forget_settings (void)
{
  g_autoptr (GSettingsSchema) schema = NULL;

  g_object_get (cf_settings_get (), "settings-schema", &schema, NULL);
  g_auto (GStrv) keys = g_settings_schema_list_keys (schema);
  for (guint i = 0; keys[i]; i++)
    g_settings_reset (cf_settings_get (), keys[i]);
}

static void
run_test (gconstpointer test)
{
  Driver self = { .files = server_new () };

  self.path = g_build_filename (self.files->folder, "orders.catchflow", NULL);
  forget_settings ();
  driver_new_window (&self);
  ((void (*) (Driver *)) test) (&self);

  if (self.window)
    cf_window_close_unasked (self.window);
  AWAIT (self.window == NULL);
  server_free (self.files);
  g_free (self.path);
}

void
driver_add_test (const char *name, void (*test) (Driver *driver))
{
  g_test_add_data_func (name, (gconstpointer) test, run_test);
}

int
driver_run_tests (void)
{
  g_autoptr (GError) error = NULL;

  desktop_start ();
  application = GTK_APPLICATION (cf_application_new ());
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  /* Nothing may depend on how soon one event follows another. */
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, "gtk-double-click-time", 0, NULL);

  int status = g_test_run ();
  desktop_stop ();
  return status;
}

void
driver_write_known (const char *path, const char *xml)
{
  g_autofree char *digest = cf_digest_text (xml, strlen (xml));

  g_assert_true (g_file_set_contents (path, xml, -1, NULL));
  g_assert_true (cf_digest_make_known (digest, NULL));
}

void
driver_open_sketch (Driver *self, const char *sketch)
{
  g_autofree char *xml = sketch_to_xml (sketch);
  g_autoptr (GFile) file = g_file_new_for_path (self->path);

  driver_write_known (self->path, xml);
  cf_window_open (self->window, file);
  desktop_settle ();
}

void
driver_reopen (Driver *self)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);

  cf_window_close_unasked (self->window);
  AWAIT (self->window == NULL);
  driver_new_window (self);
  cf_window_open (self->window, file);
}

char *
driver_read_file (Driver *self)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (self->path, &text, NULL, NULL));
  return text;
}

CfEditor *
driver_get_editor (Driver *self)
{
  return self->window->editor;
}

const CfNode *
driver_get_node (Driver *self, const char *id)
{
  return cf_workflow_find (cf_editor_get_workflow (driver_get_editor (self)), id);
}

const char *
driver_get_target (Driver *self, const char *id, const char *exit)
{
  g_assert_nonnull (driver_get_node (self, id));
  return cf_node_get_target (driver_get_node (self, id), exit);
}

void
driver_press (const char *keys)
{
  desktop_sendf ("key %s", keys);
}

void
driver_type (const char *text)
{
  desktop_send ((const char *[]){ "type", "--delay", "1", "--", text, NULL });
}

void
driver_enter (const char *text)
{
  driver_type (text);
  driver_press ("Return");
}

static gboolean
has_label (GtkWidget *widget, const char *label)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (widget);

  if (GTK_IS_LABEL (widget))
    return g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), label);
  if (!gtk_test_accessible_has_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL))
    return FALSE;

  g_autofree char *difference =
      gtk_test_accessible_check_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, label);
  return difference == NULL;
}

static GtkWidget *
search (GtkWidget *widget, GType type, const char *label)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type) && has_label (widget, label))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = search (child, type, label);
  return found;
}

static void
scroll_to (GtkWidget *widget)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;

  if (!viewport || gtk_widget_get_native (viewport) != gtk_widget_get_native (widget)
      || !gtk_widget_compute_bounds (widget, gtk_viewport_get_child (GTK_VIEWPORT (viewport)),
                                     &bounds))
    return;
  gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)),
                             bounds.origin.y, bounds.origin.y + 2 * bounds.size.height);
}

GtkWidget *
driver_find (gpointer within, GType type, const char *label)
{
  GtkWidget *widget = NULL;

  for (gint64 since = g_get_monotonic_time (); !(widget = search (within, type, label));)
    desktop_turn (since, label);
  desktop_settle ();
  scroll_to (widget);
  desktop_settle ();
  return widget;
}

CfPoint
driver_locate (GtkWidget *widget)
{
  return desktop_locate (widget, (CfPoint){ gtk_widget_get_width (widget) / 2.0,
                                            gtk_widget_get_height (widget) / 2.0 });
}

static void
click (GtkWidget *widget)
{
  CfPoint at = driver_locate (widget);
  desktop_sendf ("mousemove %.0f %.0f click 1", at.x, at.y);
}

void
driver_click (gpointer within, const char *label)
{
  click (driver_find (within, GTK_TYPE_WIDGET, label));
}

/* A list forgets a press that outlasts a double click. */
void
driver_click_row (gpointer within, const char *label)
{
  g_object_set (gtk_settings_get_default (), "gtk-double-click-time", 60000, NULL);
  driver_click (within, label);
  g_object_set (gtk_settings_get_default (), "gtk-double-click-time", 0, NULL);
}

void
driver_fill (Driver *self, const char *label, const char *text)
{
  GtkWidget *inspector = GTK_WIDGET (self->window->inspector);
  gboolean is_view = search (inspector, GTK_TYPE_TEXT_VIEW, label) != NULL;

  click (driver_find (inspector, is_view ? GTK_TYPE_TEXT_VIEW : GTK_TYPE_ENTRY, label));
  driver_press ("ctrl+a");
  driver_type (text);
}

void
driver_pick (Driver *self, const char *label, const char *option)
{
  GtkWidget *drop_down = driver_find (self->window->inspector, GTK_TYPE_DROP_DOWN, label);

  click (drop_down);
  /* Its last child is the list, where the one before shows the present choice. */
  driver_click (gtk_widget_get_last_child (drop_down), option);
  AWAIT (!gtk_widget_get_mapped (gtk_widget_get_last_child (drop_down)));
}

static GtkWindow *
find_dialog (const char *title)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link; link = link->next)
    {
      const char *name = ADW_IS_MESSAGE_DIALOG (link->data)
                             ? adw_message_dialog_get_heading (link->data)
                             : gtk_window_get_title (link->data);
      if (gtk_widget_get_mapped (link->data) && g_strcmp0 (name, title) == 0)
        return link->data;
    }
  return NULL;
}

GtkWindow *
driver_await_dialog (const char *title)
{
  for (gint64 since = g_get_monotonic_time (); !find_dialog (title);)
    desktop_turn (since, title);
  desktop_focus (find_dialog (title));
  return find_dialog (title);
}

int
driver_measure_dialog (const char *title)
{
  return gtk_widget_get_width (GTK_WIDGET (driver_await_dialog (title)));
}

static void
leave_dialog (Driver *self, const char *title)
{
  AWAIT (!find_dialog (title));
  if (self->window)
    desktop_focus (GTK_WINDOW (self->window));
}

void
driver_answer (Driver *self, const char *title, const char *button)
{
  driver_click (driver_await_dialog (title), button);
  leave_dialog (self, title);
}

/* GTK's file chooser leaks, with stacks too short to suppress. So leaks are looked for just before
 * the first one opens, instead of at exit. */
void
driver_check_leaks_now (void)
{
#ifdef __SANITIZE_ADDRESS__
  __lsan_do_leak_check ();
#endif
}

void
driver_choose_file (Driver *self, const char *keys, const char *title, const char *path)
{
  driver_check_leaks_now ();
  driver_press (keys);

  GtkFileChooser *chooser = GTK_FILE_CHOOSER (driver_await_dialog (title));
  gboolean saving = gtk_file_chooser_get_action (chooser) == GTK_FILE_CHOOSER_ACTION_SAVE;
  GtkWidget *accept = gtk_window_get_default_widget (GTK_WINDOW (chooser));

  /* Pasted, since the chooser completes what is typed at a pace of its own. */
  gdk_clipboard_set_text (gtk_widget_get_clipboard (accept), path);
  driver_press (saving ? "ctrl+a" : "ctrl+l");
  driver_press ("ctrl+v");
  GtkEditable *entry = GTK_EDITABLE (gtk_window_get_focus (GTK_WINDOW (chooser)));
  AWAIT (g_str_equal (gtk_editable_get_text (entry), path) && gtk_widget_is_sensitive (accept));
  driver_press ("Return");
  leave_dialog (self, title);

  /* GTK leaks in a program that starts while another holds the clipboard. */
  gdk_clipboard_set_content (gdk_display_get_clipboard (gdk_display_get_default ()), NULL);
}

void
driver_await_end (Driver *self)
{
  AWAIT (self->window->run.runner && !self->window->run.active);
  desktop_settle ();
}

void
driver_run (Driver *self)
{
  driver_press ("F5");
  driver_await_end (self);
}
