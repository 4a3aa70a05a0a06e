/* The form for a node, made from its type's definition. */
#include "app/inspector/form.h"
#include "app/inspector/parts.h"
#include "debug/trial/trial.h"
#include "model/policy.h"

#define MAX_STRAYS 20

static const CfSetting name_setting = {
  .title = N_ ("Name"),
  .help = N_ ("Shown on its card and when it fails."),
};

static const CfSetting id_setting = {
  .title = N_ ("Id"),
  .kind = CF_SETTING_NAME,
  .help = N_ ("How expressions and the file refer to this node."),
};

static const CfSetting retries_setting = {
  .title = N_ ("Retry on failure"),
  .kind = CF_SETTING_BOOLEAN,
  .help = N_ ("Tries the task again before its failure counts."),
  .fixed = TRUE,
};

/* The parts that depend on more than one field. */
typedef struct
{
  CfEditor *editor;
  GtkWidget *retry;
  GtkWidget *trial;
  GtkBox *outputs;
  char *outputs_id;
} Extras;

static void
free_extras (gpointer data, GClosure *closure)
{
  Extras *extras = data;

  g_free (extras->outputs_id);
  g_free (extras);
}

static GtkBox *
new_column (int spacing)
{
  return GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, spacing));
}

static CfSlotKind
get_slot_kind (const CfSetting *setting)
{
  return setting->rows == CF_ROWS_NONE ? CF_SLOT_SETTING : CF_SLOT_ROWS;
}

/* Test Connection stands below the last of its settings that is never folded away. */
static const CfSetting *
find_probe_place (const CfNodeType *type)
{
  const CfSetting *place = NULL;

  for (const CfSetting *setting = type->settings; type->probe && setting->name; setting++)
    if (!place || (setting->connection && !setting->advanced))
      place = setting;
  return place;
}

static void
add_settings (CfForm *form, CfEditor *editor, const CfNodeType *type)
{
  GtkBox *box = new_column (CF_FORM_SPACING);

  for (const CfSetting *setting = type->settings; setting && setting->name; setting++)
    {
      cf_form_add (form, box, setting, get_slot_kind (setting), 0);
      if (setting == find_probe_place (type))
        cf_form_put (box, cf_probe_row_new (editor, form));
    }
  gtk_widget_set_visible (GTK_WIDGET (box), cf_node_type_count_settings (type) > 0);
  gtk_box_append (GTK_BOX (form), GTK_WIDGET (box));
}

/* What the file gives but the type does not define is shown, so that it can be removed. */
static void
add_strays (CfForm *form, const CfNode *node)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < node->params->len && g_hash_table_size (seen) < MAX_STRAYS; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);

      if (!param->name || !*param->name
          || (node->type && cf_node_type_find_setting (node->type, param->name)))
        continue;

      const char *name = g_intern_string (param->name);
      CfSetting stray = {
        .name = name,
        .title = name,
        .kind = CF_SETTING_VALUE,
        .help = N_ ("Empty this setting to remove it."),
        .rows = param->key ? CF_ROWS_NAMES : CF_ROWS_NONE,
      };
      if (g_hash_table_add (seen, (gpointer) name))
        cf_form_add (form, GTK_BOX (form), &stray, get_slot_kind (&stray), 0);
    }
}

static void
add_policy (CfForm *form, const CfNode *node, Extras *extras)
{
  gboolean is_task = node->type && cf_node_type_is_task (node->type);
  CfSetting timeout = cf_timeout_setting;

  if (node->type && node->type->timeout)
    {
      timeout.fallback = node->type->timeout;
      timeout.example = NULL;
    }
  if (is_task)
    gtk_box_append (GTK_BOX (form), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  if (is_task || cf_node_get_role (node) == CF_ROLE_TRY || node->timeout)
    cf_form_add (form, GTK_BOX (form), &timeout, CF_SLOT_TIMEOUT, 0);
  if (!is_task && !node->retries)
    return;

  extras->retry = GTK_WIDGET (new_column (CF_FORM_SPACING));
  cf_form_add (form, GTK_BOX (form), &retries_setting, CF_SLOT_RETRIES, 0);
  gtk_box_append (GTK_BOX (form), extras->retry);
  for (CfRetryField field = 0; field < CF_RETRY_FIELDS; field++)
    cf_form_add (form, GTK_BOX (extras->retry), &cf_retry_settings[field], CF_SLOT_RETRY,
                 (int) field);
}

static void
add_output (GtkBox *box, const char *id, const char *field, const char *help)
{
  g_autofree char *path = g_strjoin (".", "$output", id, field, NULL);
  GtkWidget *label = cf_label_new (path, "code");
  GtkBox *pair = new_column (2);

  g_autoptr (PangoAttrList) unhyphenated = pango_attr_list_new ();
  pango_attr_list_insert (unhyphenated, pango_attr_insert_hyphens_new (FALSE));
  gtk_label_set_attributes (GTK_LABEL (label), unhyphenated);
  gtk_label_set_selectable (GTK_LABEL (label), TRUE);
  gtk_box_append (pair, label);
  gtk_box_append (pair, cf_label_new (help ? _ (help) : NULL, "caption dim-label"));
  gtk_box_append (box, GTK_WIDGET (pair));
}

static void
show_outputs (Extras *extras, const CfNode *node)
{
  g_free (extras->outputs_id);
  extras->outputs_id = g_strdup (node->id);
  cf_gtk_box_clear (extras->outputs);
  gtk_box_append (extras->outputs, cf_label_new (_ ("Output"), "heading"));
  add_output (extras->outputs, node->id, NULL, node->type->output_help);
  for (const CfOutputField *field = node->type->outputs; field && field->name; field++)
    add_output (extras->outputs, node->id, field->name, field->help);
}

static GtkWidget *
build_trial_button (const CfNodeType *type)
{
  gboolean is_task = cf_node_type_is_task (type);
  GtkWidget *button =
      gtk_button_new_with_label (is_task ? _ ("Run This Step for Real") : _ ("Run This Step"));

  gtk_widget_set_halign (button, GTK_ALIGN_START);
  gtk_widget_set_tooltip_text (
      button, is_task ? _ ("Does this task’s real work once, on the last run’s values")
                      : _ ("Tries this node alone, on the last run’s values"));
  return button;
}

static void
on_refreshed (CfForm *form, Extras *extras)
{
  const CfNode *node =
      cf_workflow_find (cf_editor_get_workflow (extras->editor), cf_form_get_id (form));

  if (extras->trial)
    {
      gtk_actionable_set_action_target (GTK_ACTIONABLE (extras->trial), "s", node->id);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (extras->trial), "win.run-step");
    }
  if (extras->retry)
    gtk_widget_set_visible (extras->retry, node->retries);
  if (extras->outputs && g_strcmp0 (extras->outputs_id, node->id) != 0)
    show_outputs (extras, node);
}

CfForm *
cf_node_form_new (CfEditor *editor, const CfNode *node)
{
  CfForm *form = cf_form_new (editor, node->id);
  GtkBox *box = GTK_BOX (form);
  Extras *extras = g_new0 (Extras, 1);

  extras->editor = editor;
  g_signal_connect_data (form, "refreshed", G_CALLBACK (on_refreshed), extras, free_extras, 0);

  cf_form_add (form, box, &name_setting, CF_SLOT_NAME, 0);
  if (node->type)
    {
      gtk_box_prepend (box, cf_label_new (_ (node->type->help), "dim-label"));
      add_settings (form, editor, node->type);
    }
  if (cf_node_get_role (node) == CF_ROLE_PARALLEL)
    gtk_box_append (box, cf_branch_list_new (editor, form));
  add_strays (form, node);
  if (cf_trial_suits (node))
    {
      extras->trial = build_trial_button (node->type);
      gtk_box_append (box, extras->trial);
    }
  add_policy (form, node, extras);
  gtk_box_append (box, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  cf_form_add (form, box, &id_setting, CF_SLOT_ID, 0);
  if (node->type && node->type->output_help)
    {
      extras->outputs = new_column (8);
      gtk_box_append (box, GTK_WIDGET (extras->outputs));
    }
  cf_form_refresh (form);
  return form;
}
