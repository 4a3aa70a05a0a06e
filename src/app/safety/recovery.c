/* Offers the drafts that an earlier start left behind. */
#include "app/desk/desk.h"
#include "app/history/parts.h"
#include "nodes/registry.h"

typedef struct
{
  CfDraft *draft;
  CfWorkflow *workflow;
  CfSource source;
  GPtrArray *rest; /* the drafts to offer next */
} Offer;

static void offer_next (CfWindow *self, GPtrArray *drafts);

static void
clear_offer (Offer *offer)
{
  g_clear_pointer (&offer->draft, cf_draft_free);
  g_clear_pointer (&offer->workflow, cf_workflow_free);
  g_clear_pointer (&offer->rest, g_ptr_array_unref);
  cf_source_clear (&offer->source);
}

static void
free_offer (gpointer offer)
{
  clear_offer (offer);
  g_free (offer);
}

static CfWindow *
restore (CfWindow *self, Offer *offer)
{
  CfWindow *window = cf_application_find_window (gtk_window_get_application (GTK_WINDOW (self)),
                                                 offer->workflow->path);
  g_autoptr (CfEditor) editor = cf_editor_new (g_steal_pointer (&offer->workflow));

  if (!window || window->run.runner || cf_editor_is_modified (window->editor))
    window = cf_window_find_vacant (self);
  cf_draft_remove (window->safety.draft);
  cf_draft_free (window->safety.draft);
  window->safety.draft = g_steal_pointer (&offer->draft);

  cf_editor_mark_unsaved (editor);
  cf_window_leave_welcome (window);
  cf_window_set_document (window, editor, &offer->source);
  cf_window_look_at_file (window);
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
on_answered (GtkWindow *dialog, const char *response, Offer *offer)
{
  CfWindow *self = CF_WINDOW (gtk_window_get_transient_for (dialog));

  if (self && offer->rest)
    {
      if (g_str_equal (response, "discard"))
        cf_draft_remove (offer->draft);
      else if (g_str_equal (response, "restore"))
        self = restore (self, offer);
      offer_next (self, offer->rest);
    }
  /* A click keeps the dialog alive, and another start must not find the draft locked. */
  clear_offer (offer);
}

static char *
describe (const CfWorkflow *workflow, gint64 seconds)
{
  g_autofree char *name = cf_workflow_dup_title (workflow);
  g_autofree char *time = cf_describe_time (seconds * 1000);

  return g_strdup_printf (_ ("“%s” had changes that were never saved. The last was on %s."), name,
                          time);
}

static void
offer_next (CfWindow *self, GPtrArray *drafts)
{
  if (drafts->len == 0)
    return;

  Offer *offer = g_new0 (Offer, 1);
  g_autoptr (GError) error = NULL;
  gint64 seconds = 0;

  offer->rest = g_ptr_array_ref (drafts);
  offer->draft = g_ptr_array_steal_index (drafts, 0);
  offer->workflow =
      cf_draft_read (offer->draft, cf_nodes_get_registry (), &offer->source, &seconds, &error);

  g_autofree char *place = g_filename_display_name (cf_draft_get_path (offer->draft));
  g_autofree char *body =
      offer->workflow
          ? describe (offer->workflow, seconds)
          : g_strdup_printf (_ ("%s\n\nWhat is left of it is in %s."), error->message, place);
  AdwMessageDialog *dialog = cf_question_new (
      self, offer->workflow ? _ ("Restore Unsaved Work?") : _ ("Could Not Read Unsaved Work"), body,
      G_CALLBACK (on_answered), offer, free_offer);

  adw_message_dialog_add_responses (dialog, "close", _ ("_Later"), "discard", _ ("_Discard"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  if (offer->workflow)
    {
      adw_message_dialog_add_response (dialog, "restore", _ ("_Restore"));
      adw_message_dialog_set_response_appearance (dialog, "restore", ADW_RESPONSE_SUGGESTED);
    }
  adw_message_dialog_set_default_response (dialog, offer->workflow ? "restore" : "close");
  cf_question_present (dialog);
}

void
cf_window_offer_drafts (CfWindow *self)
{
  g_autoptr (GPtrArray) drafts = g_ptr_array_new_with_free_func ((GDestroyNotify) cf_draft_free);

  for (CfDraft *draft; (draft = cf_draft_claim ());)
    g_ptr_array_add (drafts, draft);
  offer_next (self, drafts);
}
