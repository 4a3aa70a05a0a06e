/* The secrets that a workflow reads in the chosen environment. It never shows their values. */
#include "app/secrets/pages.h"

#include "app/application.h"
#include "app/secrets/keeper.h"
#include "app/widgets/question.h"
#include "model/secret-names.h"

struct _CfSecretsPage
{
  AdwPreferencesPage parent_instance;

  AdwPreferencesGroup *group;
  GtkLabel *notice;
  GtkListBox *list;
  GtkLabel *placeholder;

  CfEditor *editor;
  GCancellable *fetching;
};

G_DEFINE_FINAL_TYPE (CfSecretsPage, cf_secrets_page, ADW_TYPE_PREFERENCES_PAGE)

static void
on_answered (CfSecretsPage *self, const char *response, AdwMessageDialog *dialog)
{
  const char *name = g_object_get_data (G_OBJECT (dialog), "secret");
  GtkWidget *entry = adw_message_dialog_get_extra_child (dialog);

  /* Or the text would lose the focus only after its entry is freed, and GTK would use that. */
  gtk_window_set_focus (GTK_WINDOW (dialog), NULL);
  if (g_str_equal (response, "go"))
    cf_secret_keeper_set_secret (cf_secret_keeper_get (self->editor), name,
                                 entry ? gtk_editable_get_text (GTK_EDITABLE (entry)) : NULL);
}

static AdwMessageDialog *
build_question (CfSecretsPage *self, const char *name, const char *heading, const char *verb)
{
  AdwMessageDialog *dialog =
      cf_question_new_with_cancel (self, heading, NULL, G_CALLBACK (on_answered));
  const char *environment = cf_secret_keeper_get_environment (cf_secret_keeper_get (self->editor));

  adw_message_dialog_format_body (
      dialog, _ ("This holds for every workflow that reads %s in the environment “%s”."), name,
      environment ? environment : _ ("Default"));
  adw_message_dialog_add_response (dialog, "go", verb);
  g_object_set_data_full (G_OBJECT (dialog), "secret", g_strdup (name), g_free);
  return dialog;
}

static void
on_typed (GtkEditable *entry, AdwMessageDialog *dialog)
{
  adw_message_dialog_set_response_enabled (dialog, "go", *gtk_editable_get_text (entry) != '\0');
}

static void
set_activated (GtkWidget *self, const char *action, GVariant *name)
{
  AdwMessageDialog *dialog =
      build_question (CF_SECRETS_PAGE (self), g_variant_get_string (name, NULL),
                      _ ("Set the Secret"), _ ("_Store"));
  GtkWidget *entry = g_object_new (GTK_TYPE_PASSWORD_ENTRY, "show-peek-icon", TRUE,
                                   "activates-default", TRUE, NULL);

  cf_widget_set_label (entry, _ ("Value"));
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_typed), dialog, 0);
  on_typed (GTK_EDITABLE (entry), dialog);
  adw_message_dialog_set_extra_child (dialog, entry);
  adw_message_dialog_set_response_appearance (dialog, "go", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "go");
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

static void
remove_activated (GtkWidget *self, const char *action, GVariant *name)
{
  AdwMessageDialog *dialog =
      build_question (CF_SECRETS_PAGE (self), g_variant_get_string (name, NULL),
                      _ ("Remove the Secret?"), _ ("_Remove"));

  adw_message_dialog_set_response_appearance (dialog, "go", ADW_RESPONSE_DESTRUCTIVE);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
add_button (GtkBox *row, GtkWidget *button, const char *action, const char *name)
{
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_box_append (row, button);
}

static void
add_buttons (GtkBox *row, const char *name, CfSecretSource source)
{
  if (source == CF_SECRET_MISSING)
    add_button (row, gtk_button_new_with_label (_ ("Set…")), "secrets.set", name);
  if (source != CF_SECRET_KEYRING)
    return;

  g_autofree char *label = g_strdup_printf (_ ("Remove “%s”"), name);
  GtkWidget *remove = g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic",
                                    "has-frame", FALSE, "tooltip-text", label, NULL);
  cf_widget_set_label (remove, label);
  add_button (row, remove, "secrets.remove", name);
  add_button (row, gtk_button_new_with_label (_ ("Replace…")), "secrets.set", name);
}

static void
add_row (CfSecretsPage *self, const char *name, const CfSecrets *secrets)
{
  static const char *const sources[] = {
    [CF_SECRET_MISSING] = N_ ("Not set"),
    [CF_SECRET_VARIABLE] = N_ ("From an environment variable, which comes before the keyring"),
    [CF_SECRET_CREDENTIAL] = N_ ("From a systemd credential, which comes before the keyring"),
    [CF_SECRET_KEYRING] = N_ ("In the keyring"),
  };
  CfSecretSource source = cf_secrets_get_source (secrets, name);
  gboolean unknown = source == CF_SECRET_MISSING && cf_secrets_get_keyring_fault (secrets);
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));
  GtkBox *texts = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                                "hexpand", TRUE, NULL);
  GtkWidget *icon = gtk_image_new ();

  cf_image_set_tone (GTK_IMAGE (icon),
                     source == CF_SECRET_MISSING ? CF_TONE_WARNING : CF_TONE_SUCCESS);
  gtk_box_append (texts, cf_label_new (name, "code"));
  gtk_box_append (texts, cf_label_new (unknown ? _ ("Not available") : _ (sources[source]),
                                       "caption dim-label"));
  gtk_box_append (row, icon);
  gtk_box_append (row, GTK_WIDGET (texts));
  add_buttons (row, name, source);
  gtk_list_box_append (
      self->list, g_object_new (GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "child", row, NULL));
}

static void
show_notice (CfSecretsPage *self, const char *fault, gboolean complete)
{
  g_autofree char *text =
      fault ? g_strjoin (" ", fault,
                         _ ("Without it, start Catchflow with each secret in an environment "
                            "variable: CATCHFLOW_SECRET_ followed by its name."),
                         NULL)
            : NULL;

  if (!fault && !complete)
    text = g_strdup (_ ("The workflow cannot run until all its secrets are set."));
  cf_label_show (self->notice, text);
}

static void
on_fetched (GObject *source, GAsyncResult *result, gpointer page)
{
  gboolean complete = FALSE;
  g_autoptr (CfSecrets) secrets = cf_secret_keeper_fetch_finish (result, &complete);
  if (!secrets)
    return;

  CfSecretsPage *self = page;
  const char *environment = cf_secret_keeper_get_environment (cf_secret_keeper_get (self->editor));
  g_auto (GStrv) names =
      cf_workflow_list_secrets (cf_editor_get_workflow (self->editor), environment);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0));)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; names[i]; i++)
    add_row (self, names[i], secrets);
  gtk_label_set_text (self->placeholder,
                      _ ("This workflow reads no secrets. Type a password into a node’s settings, "
                         "or write {{ $secret.NAME }} in any of them."));
  show_notice (self, cf_secrets_get_keyring_fault (secrets), complete);
}

static void
stop_fetching (CfSecretsPage *self)
{
  g_cancellable_cancel (self->fetching);
  g_clear_object (&self->fetching);
}

static void
refresh (CfSecretsPage *self)
{
  CfSecretKeeper *keeper = cf_secret_keeper_get (self->editor);
  const char *environment = cf_secret_keeper_get_environment (keeper);
  g_autofree char *title =
      g_markup_printf_escaped (_ ("Secrets for “%s”"), environment ? environment : _ ("Default"));

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  adw_preferences_group_set_title (self->group, title);
  stop_fetching (self);
  self->fetching = g_cancellable_new ();
  cf_secret_keeper_fetch (keeper, self->fetching, on_fetched, self);
}

AdwPreferencesPage *
cf_secrets_page_new (CfEditor *editor)
{
  CfSecretsPage *self = g_object_new (CF_TYPE_SECRETS_PAGE, NULL);

  self->editor = g_object_ref (editor);
  g_signal_connect_object (cf_secret_keeper_get (editor), "changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (refresh), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (stop_fetching), NULL);
  return ADW_PREFERENCES_PAGE (self);
}

static void
cf_secrets_page_finalize (GObject *object)
{
  g_object_unref (CF_SECRETS_PAGE (object)->editor);
  G_OBJECT_CLASS (cf_secrets_page_parent_class)->finalize (object);
}

static void
cf_secrets_page_class_init (CfSecretsPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cf_secrets_page_finalize;
  gtk_widget_class_install_action (widget_class, "secrets.set", "s", set_activated);
  gtk_widget_class_install_action (widget_class, "secrets.remove", "s", remove_activated);
  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("secrets-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CfSecretsPage, group);
  gtk_widget_class_bind_template_child (widget_class, CfSecretsPage, notice);
  gtk_widget_class_bind_template_child (widget_class, CfSecretsPage, list);
  gtk_widget_class_bind_template_child (widget_class, CfSecretsPage, placeholder);
}

static void
cf_secrets_page_init (CfSecretsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
