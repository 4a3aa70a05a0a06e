/* Changing the course of a paused run: with edited settings, and by deciding a failure's fate. */
#include "app/window/private.h"

#include "app/application.h"
#include "app/text.h"
#include "model/file/file.h"
#include "value/json.h"

static GtkWidget *
make_question (CfWindow *window, const char *heading, const char *body, const char *yes,
               GCallback on_yes)
{
  GtkWidget *widget = adw_message_dialog_new (GTK_WINDOW (window), heading, body);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (widget);

  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "yes", yes, NULL);
  g_signal_connect_object (dialog, "response::yes", on_yes, window, G_CONNECT_SWAPPED);
  return widget;
}

static void
ignore_edits (CfWindow *window)
{
  window->controls.edited = FALSE;
}

gboolean
cf_rescue_amend (CfWindow *window)
{
  if (!window->controls.edited || window->run.origin)
    return TRUE;

  g_autofree char *xml = cf_workflow_print (cf_editor_get_workflow (window->editor));
  CfEvent event = { CF_EVENT_AMEND, .outcome.value = cf_string_new (xml, -1) };
  g_autoptr (GError) error = NULL;

  if (cf_runner_deliver (window->run.runner, event, &error))
    {
      window->controls.edited = FALSE;
      return TRUE;
    }

  g_autofree char *reason = cf_text_clip (error->message, CF_PARAGRAPH_LENGTH);
  g_autofree char *body = g_strdup_printf (
      _ ("%s\n\nThe run is still paused. Mend or undo the edits, or keep them for the next run."),
      reason);
  gtk_window_present (
      GTK_WINDOW (make_question (window, _ ("This Run Cannot Take the Edits"), body,
                                 _ ("_Keep for the Next Run"), G_CALLBACK (ignore_edits))));
  return FALSE;
}

/* Someone who was stepping goes on stepping. */
static void
decide (CfWindow *window, const CfEvent *decision)
{
  CfStride stride = window->controls.stride;
  cf_controls_go (window, stride == CF_STRIDE_OUT ? CF_STRIDE_OVER : stride, decision);
}

static void
try_again_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  decide (window, &(CfEvent){ CF_EVENT_TRY_AGAIN });
}

static void
let_fail_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  decide (window, NULL);
}

static gboolean
read_output (GtkWidget *dialog, CfValue *output, GError **error)
{
  g_autofree char *text = NULL;

  g_object_get (g_object_get_data (G_OBJECT (dialog), "buffer"), "text", &text, NULL);
  return cf_json_parse (text, -1, output, error);
}

static void
check_output (GtkWidget *dialog)
{
  g_auto (CfValue) output = CF_UNDEFINED;
  g_autoptr (GError) error = NULL;

  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (dialog), "yes",
                                           read_output (dialog, &output, &error));

  g_autofree char *fault = error ? g_strdup_printf (_ ("In %s"), error->message) : NULL;
  gtk_label_set_text (g_object_get_data (G_OBJECT (dialog), "fault"), fault ? fault : "");
}

static void
supply (CfWindow *window, const char *response, GtkWidget *dialog)
{
  g_auto (CfValue) output = CF_UNDEFINED;

  if (!cf_window_is_paused (window) || !read_output (dialog, &output, NULL)
      || !cf_rescue_amend (window))
    return;
  decide (window, &(CfEvent){ CF_EVENT_SUPPLY, .outcome.value = cf_value_steal (&output) });
}

static void
supply_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GtkBuilder) form = gtk_builder_new_from_resource (CF_RESOURCE ("supply.ui"));
  GObject *buffer = gtk_builder_get_object (form, "buffer");
  GtkWidget *view = GTK_WIDGET (gtk_builder_get_object (form, "view"));
  GtkWidget *dialog =
      make_question (window, _ ("Supply an Output"),
                     _ ("The run goes on as if the step had succeeded with this JSON."),
                     _ ("_Supply"), G_CALLBACK (supply));

  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (dialog),
                                      GTK_WIDGET (gtk_builder_get_object (form, "form")));
  adw_message_dialog_set_response_appearance (ADW_MESSAGE_DIALOG (dialog), "yes",
                                              ADW_RESPONSE_SUGGESTED);
  g_object_set_data (G_OBJECT (dialog), "buffer", buffer);
  g_object_set_data (G_OBJECT (dialog), "fault", gtk_builder_get_object (form, "fault"));
  g_signal_connect_object (buffer, "changed", G_CALLBACK (check_output), dialog, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (view);
  g_signal_emit_by_name (view, "select-all", TRUE);
}

void
cf_rescue_update (CfWindow *window)
{
  CfPosition position = cf_controls_get_position (window);
  gboolean failed = cf_window_is_paused (window) && !cf_runner_is_in_past (window->run.runner)
                    && position.error.type != CF_VALUE_UNDEFINED;
  gboolean mendable = failed && position.can_try_again;

  gtk_widget_set_visible (cf_controls_get (window, "rescue"), failed);
  cf_window_enable (window, "let-fail", failed);
  cf_window_enable (window, "try-again", mendable);
  cf_window_enable (window, "supply", mendable && position.op->onward && !position.op->inward);
}

void
cf_rescue_init (CfWindow *window)
{
  static const GActionEntry actions[] = {
    { "try-again", try_again_activated },
    { "supply", supply_activated },
    { "let-fail", let_fail_activated },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
