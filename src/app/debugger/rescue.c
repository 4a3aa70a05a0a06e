/* Changing the course of a paused run: with edited settings, and by deciding a failure's fate. */
#include "app/window/private.h"

#include "app/debugger/output-dialog.h"
#include "app/problems.h"
#include "app/widgets/question.h"
#include "model/file/file.h"
#include "value/json.h"

static void
on_answered (CfWindow *window, const char *response)
{
  if (g_str_equal (response, "keep"))
    window->controls.edited = FALSE;
}

static gboolean
deliver_document (CfWindow *window, GError **error)
{
  g_autofree char *xml = cf_workflow_print (cf_editor_get_workflow (window->editor));
  CfEvent event = { CF_EVENT_AMEND, .outcome.value = cf_string_new (xml, -1) };

  return cf_runner_deliver (window->run.runner, event, error);
}

gboolean
cf_rescue_amend (CfWindow *window)
{
  if (!window->controls.edited || window->run.origin)
    return TRUE;

  g_autoptr (GError) error = NULL;

  if (cf_problems_check (window->editor, &error) && deliver_document (window, &error))
    {
      window->controls.edited = FALSE;
      return TRUE;
    }

  g_autofree char *reason = cf_text_clip (error->message, CF_PARAGRAPH_LENGTH);
  g_autofree char *body = g_strdup_printf (
      _ ("%s\n\nThe run is still paused. Mend or undo the edits, or keep them for the next run."),
      reason);
  AdwMessageDialog *dialog = cf_question_new_with_cancel (
      window, _ ("This Run Cannot Take the Edits"), body, G_CALLBACK (on_answered));

  adw_message_dialog_add_response (dialog, "keep", _ ("_Keep for the Next Run"));
  gtk_window_present (GTK_WINDOW (dialog));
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

static void
supply (CfWindow *window, const char *id, const char *json)
{
  CfEvent event = { CF_EVENT_SUPPLY };

  if (cf_window_is_paused (window) && cf_rescue_amend (window)
      && cf_json_parse (json, -1, &event.outcome.value, NULL))
    decide (window, &event);
}

static void
supply_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cf_output_dialog_show (
      window,
      (CfOutputQuestion){ _ ("Supply an Output"),
                          _ ("The run goes on as if the step had succeeded with this JSON."),
                          _ ("_Supply"), "{}", .use = supply });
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
