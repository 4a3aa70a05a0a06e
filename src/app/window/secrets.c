/* The environment selector, and the commands that must wait for the keyring. */
#include "app/secrets/keeper.h"
#include "app/secrets/pages.h"
#include "app/widgets/common.h"
#include "app/widgets/text.h"
#include "app/window/private.h"
#include "model/environments.h"
#include "model/secret-names.h"

#define ENVIRONMENT_LENGTH 24 /* of the name on its button, which never shrinks */

static void
add_choice (GMenu *menu, const char *title, const char *name)
{
  /* In a menu, a lone underscore marks a mnemonic. */
  g_autoptr (GString) label = g_string_new (title);
  g_string_replace (label, "_", "__", 0);

  g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "win.environment", "s", name);
  g_menu_append_item (menu, item);
}

static void
fill_menu (GtkMenuButton *button, gpointer window)
{
  CfWindow *self = window;
  const GPtrArray *environments = cf_editor_get_workflow (self->editor)->environments;

  g_menu_remove_all (self->environment_menu);
  add_choice (self->environment_menu, _ ("Default"), "");
  for (guint i = 0; i < environments->len; i++)
    {
      const CfNamedEnvironment *environment = environments->pdata[i];
      add_choice (self->environment_menu, environment->name, environment->name);
    }
}

static void
show_environment (CfWindow *self)
{
  const char *name = cf_secret_keeper_get_environment (cf_secret_keeper_get (self->editor));
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self), "environment");
  g_autofree char *shown = cf_text_clip (name ? name : _ ("Default"), ENVIRONMENT_LENGTH);

  g_simple_action_set_state (G_SIMPLE_ACTION (action), g_variant_new_string (name ? name : ""));
  gtk_label_set_text (self->environment_label, shown);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->environment_button),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, shown, -1);
  cf_widget_set_style (self->environment_button, "named", name != NULL);
}

static void
environment_changed (GSimpleAction *action, GVariant *value, gpointer self)
{
  const char *name = g_variant_get_string (value, NULL);
  cf_secret_keeper_set_environment (cf_secret_keeper_get (CF_WINDOW (self)->editor),
                                    *name ? name : NULL);
}

static void
show_page (CfWindow *self, const char *name)
{
  AdwPreferencesWindow *dialog = g_object_new (
      ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Environments and Secrets"), "transient-for", self,
      "destroy-with-parent", TRUE, "search-enabled", FALSE, NULL);

  cf_secret_keeper_commit (cf_secret_keeper_get (self->editor));
  adw_preferences_window_add (dialog, cf_environments_page_new (self->editor));
  adw_preferences_window_add (dialog, cf_secrets_page_new (self->editor));
  adw_preferences_window_set_visible_page_name (dialog, name);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
page_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_page (self, g_action_get_name (G_ACTION (action)));
}

gboolean
cf_window_put_off (CfWindow *self, CfWindowCommand command)
{
  CfSecretKeeper *keeper = cf_secret_keeper_get (self->editor);

  self->put_off |= command;
  cf_secret_keeper_commit (keeper);
  if (cf_secret_keeper_is_busy (keeper) || !(self->put_off & command))
    return TRUE;
  self->put_off &= ~command;
  return FALSE;
}

static void
on_settled (CfWindow *self)
{
  guint commands = self->put_off;

  self->put_off = 0;
  if (commands & CF_COMMAND_SAVE)
    g_action_group_activate_action (G_ACTION_GROUP (self), "save", NULL);
  if (commands & CF_COMMAND_RUN)
    cf_window_begin_run (self, self->wants_debugging);
  if (commands & CF_COMMAND_CONTINUE)
    g_action_group_activate_action (G_ACTION_GROUP (self), "continue-failed", NULL);
  if (commands & CF_COMMAND_SAVE_AS)
    g_action_group_activate_action (G_ACTION_GROUP (self), "save-as", NULL);
  else if (commands & CF_COMMAND_CLOSE)
    cf_window_close (self);
}

/* The rest of the work is still worth saving, but no run may use the password from before. */
static void
on_failed (CfWindow *self, const char *message)
{
  self->put_off &= CF_COMMAND_SAVE | CF_COMMAND_SAVE_AS;
  cf_window_alert (self, _ ("Could Not Change the Secret"), message);
}

static void
on_fetched (GObject *source, GAsyncResult *result, gpointer window)
{
  gboolean complete = FALSE;
  g_autoptr (CfSecrets) secrets = cf_secret_keeper_fetch_finish (result, &complete);
  if (!secrets)
    return;

  CfWindow *self = window;
  g_clear_object (&self->fetching);
  if (complete)
    self->use_secrets (self, secrets);
  else
    show_page (self, "secrets");
}

static void
stop_fetching (CfWindow *self)
{
  g_cancellable_cancel (self->fetching);
  g_clear_object (&self->fetching);
}

/* Secrets that were asked for in one environment must not start a run in another. */
static void
on_changed (CfWindow *self)
{
  stop_fetching (self);
  show_environment (self);
}

void
cf_window_fetch_secrets (CfWindow *self, void (*use) (CfWindow *self, const CfSecrets *secrets))
{
  CfSecretKeeper *keeper = cf_secret_keeper_get (self->editor);
  g_auto (GStrv) names = cf_workflow_list_secrets (cf_editor_get_workflow (self->editor),
                                                   cf_secret_keeper_get_environment (keeper));

  stop_fetching (self);
  if (!names[0])
    {
      use (self, NULL);
      return;
    }
  self->use_secrets = use;
  self->fetching = g_cancellable_new ();
  cf_secret_keeper_fetch (keeper, self->fetching, on_fetched, self);
}

void
cf_window_watch_secrets (CfWindow *self)
{
  CfSecretKeeper *keeper = cf_secret_keeper_get (self->editor);

  g_signal_connect_swapped (keeper, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (keeper, "failed", G_CALLBACK (on_failed), self);
  g_signal_connect_swapped (keeper, "settled", G_CALLBACK (on_settled), self);
  g_signal_connect_swapped (self->editor, "changed", G_CALLBACK (on_changed), self);
  show_environment (self);
}

void
cf_window_unwatch_secrets (CfWindow *self)
{
  stop_fetching (self);
  if (self->editor)
    g_signal_handlers_disconnect_by_data (cf_secret_keeper_get (self->editor), self);
}

void
cf_window_add_secret_actions (CfWindow *self)
{
  static const GActionEntry actions[] = {
    { "environment", NULL, "s", "''", environment_changed },
    { "environments", page_activated },
    { "secrets", page_activated },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  gtk_menu_button_set_create_popup_func (self->environment_button, fill_menu, self, NULL);
}
