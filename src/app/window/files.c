/* Opening and saving, and the question before unsaved work is closed. */
#include "app/desk/desk.h"
#include "app/examples.h"
#include "app/history/history.h"
#include "app/widgets/question.h"
#include "app/window/private.h"
#include "debug/history/run-file.h"
#include "model/file/file.h"
#include "nodes/registry.h"
#include "scene/layout/layout.h"

#define SUFFIX ".catchflow"

static gboolean
is_untouched (CfWindow *self)
{
  return !cf_window_get_path (self) && !self->run.runner && !cf_editor_can_undo (self->editor)
         && !cf_editor_can_redo (self->editor) && !cf_editor_is_modified (self->editor);
}

CfWindow *
cf_window_find_vacant (CfWindow *self)
{
  return is_untouched (self) ? self
                             : cf_window_new (gtk_window_get_application (GTK_WINDOW (self)));
}

const char *
cf_file_require_path (GFile *file, GError **error)
{
  const char *path = g_file_peek_path (file);

  if (!path)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("That place is not a folder on this computer. Choose one that is."));
  return path;
}

static void
refuse_to_open (CfWindow *self, const GError *error)
{
  cf_window_alert (self, _ ("Could Not Open the Workflow"), error->message);
}

CfEditor *
cf_window_load (CfWindow *self, const char *path, CfSource *source)
{
  g_autoptr (GError) error = NULL;
  CfWorkflow *workflow = cf_source_load (source, path, cf_nodes_get_registry (), &error);

  if (!workflow)
    {
      refuse_to_open (self, error);
      return NULL;
    }
  source->foreign = source->foreign && !cf_examples_include (source->digest);
  cf_layout_place_missing (workflow);
  return cf_editor_new (workflow);
}

void
cf_window_open (CfWindow *self, GFile *file)
{
  g_autoptr (GError) error = NULL;
  const char *path = cf_file_require_path (file, &error);

  if (!path)
    {
      refuse_to_open (self, error);
      return;
    }
  if (cf_application_raise (gtk_window_get_application (GTK_WINDOW (self)), path))
    return;
  if (cf_run_file_recognize (path))
    {
      cf_window_open_run_file (self, path);
      return;
    }

  g_auto (CfSource) source = { NULL };
  g_autoptr (CfEditor) editor = cf_window_load (self, path, &source);
  if (!editor)
    return;

  CfWindow *window = cf_window_find_vacant (self);
  cf_window_leave_welcome (window);
  cf_window_set_document (window, editor, &source);
  gtk_window_present (GTK_WINDOW (window));
  cf_window_offer_to_resume (window, path);
}

static gboolean
save_to (CfWindow *self, GFile *file)
{
  g_autoptr (GError) error = NULL;
  const char *path = cf_file_require_path (file, &error);

  if (path && cf_editor_save (self->editor, path, &error))
    {
      cf_window_note_saved (self);
      return TRUE;
    }

  g_autofree char *text = g_strdup_printf (
      "%s\n\n%s", error->message,
      _ ("Your changes are still in the window. Use Save As to keep them somewhere else."));
  cf_window_alert (self, _ ("Could Not Save the Workflow"), text);
  return FALSE;
}

GFile *
cf_window_take_choice (CfWindow *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);

  return response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                                         : NULL;
}

static void
on_open_chosen (CfWindow *self, int response)
{
  g_autoptr (GFile) file = cf_window_take_choice (self, response);

  if (file)
    cf_window_open (self, file);
}

static gboolean
on_save_chosen (CfWindow *self, int response)
{
  g_autoptr (GFile) file = cf_window_take_choice (self, response);
  return file && save_to (self, file);
}

static void
on_last_save_chosen (CfWindow *self, int response)
{
  if (on_save_chosen (self, response))
    cf_window_close (self);
}

/* Endings match in any letter case. With none, every file does. */
static void
add_filter (GtkFileChooser *chooser, const char *name, const char *const *endings)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  if (!endings)
    gtk_file_filter_add_pattern (filter, "*");
  for (; endings && *endings; endings++)
    gtk_file_filter_add_suffix (filter, *endings + strlen ("."));
  gtk_file_chooser_add_filter (chooser, filter);
}

static char *
suggest_file_name (CfWindow *self)
{
  if (cf_window_get_path (self))
    return g_filename_display_basename (cf_window_get_path (self));

  g_autofree char *name = cf_window_dup_name (self);
  return g_strconcat (g_strdelimit (name, G_DIR_SEPARATOR_S, '-'), SUFFIX, NULL);
}

static void
choose_file (CfWindow *self, GtkFileChooserAction action, gboolean runs_too, const char *title,
             GCallback chosen)
{
  gboolean saving = action == GTK_FILE_CHOOSER_ACTION_SAVE;

  if (self->chooser)
    return;
  self->chooser = gtk_file_chooser_native_new (title, GTK_WINDOW (self), action, NULL, NULL);

  GtkFileChooser *chooser = GTK_FILE_CHOOSER (self->chooser);
  if (!runs_too)
    add_filter (chooser, _ ("Workflows"), CF_NAMES (SUFFIX, ".json"));
  else
    add_filter (chooser, _ ("Workflows and Runs"), CF_NAMES (SUFFIX, ".json", CF_RUN_FILE_SUFFIX));
  add_filter (chooser, _ ("All Files"), NULL);
  if (cf_window_get_path (self))
    {
      g_autoptr (GFile) file = g_file_new_for_path (cf_window_get_path (self));
      g_autoptr (GFile) folder = g_file_get_parent (file);
      gtk_file_chooser_set_current_folder (chooser, folder, NULL);
    }
  if (saving)
    {
      g_autofree char *name = suggest_file_name (self);
      gtk_file_chooser_set_current_name (chooser, name);
    }

  g_signal_connect_object (chooser, "response", chosen, self, G_CONNECT_SWAPPED);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
cf_window_choose_workflow (CfWindow *self, const char *title, GCallback chosen)
{
  choose_file (self, GTK_FILE_CHOOSER_ACTION_OPEN, FALSE, title, chosen);
}

static void
save_elsewhere (CfWindow *self, gboolean then_close)
{
  choose_file (self, GTK_FILE_CHOOSER_ACTION_SAVE, FALSE, _ ("Save Workflow"),
               then_close ? G_CALLBACK (on_last_save_chosen) : G_CALLBACK (on_save_chosen));
}

static void
save_in_place (CfWindow *self, gboolean then_close)
{
  g_autoptr (GFile) file = g_file_new_for_path (cf_window_get_path (self));

  if (save_to (self, file) && then_close)
    cf_window_close (self);
}

static void
on_overwrite_answered (CfWindow *self, const char *response, GtkWindow *dialog)
{
  gboolean then_close = g_object_get_data (G_OBJECT (dialog), "then-close") != NULL;

  if (g_str_equal (response, "overwrite"))
    save_in_place (self, then_close);
  else if (g_str_equal (response, "save-as"))
    save_elsewhere (self, then_close);
}

static void
ask_to_overwrite (CfWindow *self, gboolean then_close)
{
  g_autofree char *name = g_filename_display_basename (cf_window_get_path (self));
  AdwMessageDialog *dialog = cf_question_new_with_cancel (self, _ ("Overwrite the Changed File?"),
                                                          NULL, G_CALLBACK (on_overwrite_answered));

  adw_message_dialog_format_body (
      dialog, _ ("Another program has changed “%s”. Saving over it loses those changes."), name);
  adw_message_dialog_add_responses (dialog, "overwrite", _ ("_Overwrite"), "save-as",
                                    _ ("Save _As…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "overwrite", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "close");
  g_object_set_data (G_OBJECT (dialog), "then-close", then_close ? self : NULL);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
save (CfWindow *self, gboolean then_close)
{
  if (!cf_window_get_path (self))
    save_elsewhere (self, then_close);
  else if (cf_window_look_at_file (self))
    ask_to_overwrite (self, then_close);
  else
    save_in_place (self, then_close);
}

static void
on_answered (CfWindow *self, const char *response)
{
  self->asking = FALSE;
  if (g_str_equal (response, "discard"))
    cf_window_close_unasked (self);
  else if (g_str_equal (response, "save"))
    save (self, TRUE);
}

void
cf_window_ask_to_save (CfWindow *self)
{
  if (self->asking)
    return;
  self->asking = TRUE;

  g_autofree char *name = cf_window_dup_name (self);
  AdwMessageDialog *dialog =
      cf_question_new_with_cancel (self, _ ("Save Changes?"), NULL, G_CALLBACK (on_answered));

  adw_message_dialog_format_body (
      dialog, _ ("“%s” has changes that will be lost unless you save them."), name);
  adw_message_dialog_add_responses (dialog, "discard", _ ("_Discard"), "save", _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
open_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose_file (self, GTK_FILE_CHOOSER_ACTION_OPEN, TRUE, _ ("Open Workflow"),
               G_CALLBACK (on_open_chosen));
}

static void
save_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (!cf_window_put_off (self, CF_COMMAND_SAVE))
    save (self, FALSE);
}

static void
save_as_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (!cf_window_put_off (self, CF_COMMAND_SAVE_AS))
    save_elsewhere (self, FALSE);
}

void
cf_window_add_file_actions (CfWindow *self)
{
  static const GActionEntry actions[] = {
    { "open", open_activated },
    { "save", save_activated },
    { "save-as", save_as_activated },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
