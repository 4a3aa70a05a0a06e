#include "app/assist/assist.h"

#include "app/secrets/keeper.h"
#include "app/window/private.h"
#include "model/curl/curl.h"

static void
report (CfWindow *self, CfCurl *curl)
{
  guint count = g_hash_table_size (curl->secrets);

  if (count > 0)
    cf_window_notify (self, g_dngettext (GETTEXT_PACKAGE, "Its credential was made a secret",
                                         "Its credentials were made secrets", count));
  if (curl->dropped->len == 0)
    return;

  g_ptr_array_add (curl->dropped, NULL);
  g_autofree char *names = g_strjoinv ("\n", (char **) curl->dropped->pdata);
  g_autofree char *text =
      g_strdup_printf (_ ("The request was added, but has no setting for:\n%s"), names);
  cf_window_alert (self, _ ("Part of the Command Was Left Out"), text);
}

/* Returns the id of the new node, or NULL if the canvas refused it. */
static char *
add_request (CfWindow *self, const CfCurl *curl)
{
  cf_editor_begin (self->editor, NULL);
  char *id = cf_canvas_add (self->canvas, curl->request->type)
                 ? g_strdup (cf_canvas_get_selected_node (self->canvas)->id)
                 : NULL;
  if (id)
    cf_edit_fill_from_curl (self->editor, id, curl);
  cf_editor_end (self->editor);
  return id;
}

static void
paste (CfWindow *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CfCurl) curl =
      cf_curl_parse (text, cf_editor_get_workflow (self->editor)->registry, &error);
  g_autofree char *id = curl ? add_request (self, curl) : NULL;
  if (error)
    cf_window_alert (self, _ ("Could Not Paste the Command"), error->message);
  if (!id)
    return;

  GHashTableIter secrets;
  gpointer name;
  gpointer value;
  g_hash_table_iter_init (&secrets, curl->secrets);
  while (g_hash_table_iter_next (&secrets, &name, &value))
    cf_secret_keeper_set_secret (cf_secret_keeper_get (self->editor), name, value);
  cf_canvas_reveal (self->canvas, id);
  report (self, curl);
}

static void
on_text_read (GObject *clipboard, GAsyncResult *result, gpointer window)
{
  g_autoptr (CfWindow) self = window;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && !self->exhibit)
    paste (self, text ? text : "");
}

static void
paste_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (self), NULL, on_text_read,
                                 g_object_ref (self));
}

void
cf_window_add_curl (CfWindow *self)
{
  static const GActionEntry actions[] = { { "paste-curl", paste_activated } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
