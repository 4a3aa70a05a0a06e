#include "debug/history/censor.h"

#include "debug/session.h"
#include "model/check/credentials.h"
#include "model/environments.h"
#include "model/file/file.h"
#include "model/note.h"

typedef struct
{
  const CfRecording *recording;
  CfRedactor *redactor;
  CfValue definitions; /* each XML that has been met, to what it becomes */
} Censor;

static void
hide_text (Censor *self, char **text)
{
  g_autofree char *old = *text;
  *text = cf_redactor_hide_text (self->redactor, old);
}

static void
blank (CfParam *param)
{
  g_free (param->text);
  param->text = g_strdup (CF_REDACTED);
}

static void
learn_text (Censor *self, const char *text)
{
  g_auto (CfValue) secret = cf_string_new (text, -1);
  cf_redactor_add (self->redactor, secret);
}

/* Choices, counts and the like are left, or a password "postgres" would spoil the workflow. */
static void
censor_params (Censor *self, const CfNode *node, GArray *params)
{
  gboolean secret_rows = cf_node_has_secret_rows (node);

  for (guint i = 0; i < params->len; i++)
    {
      CfParam *param = &g_array_index (params, CfParam, i);
      const CfSetting *setting = node != NULL && node->type != NULL
                                     ? cf_node_type_find_setting (node->type, param->name)
                                     : NULL;
      g_auto (GStrv) credentials = cf_param_list_credentials (node, param, secret_rows);

      for (GStrv each = credentials; *each != NULL; each++)
        learn_text (self, *each);
      if (setting == NULL || setting->kind < CF_SETTING_BOOLEAN)
        hide_text (self, &param->text);
      if (setting != NULL && setting->rows != CF_ROWS_VARIABLES)
        hide_text (self, &param->key);
      g_clear_pointer (&param->kept, cf_kept_unref);
    }
}

/* Nothing is known of the values in an environment that the run did not use. */
static void
censor_environment (Censor *self, CfNamedEnvironment *environment)
{
  censor_params (self, NULL, environment->variables);
  g_clear_pointer (&environment->kept, cf_kept_unref);
  if (g_strcmp0 (environment->name, self->recording->environment) != 0)
    for (guint i = 0; i < environment->variables->len; i++)
      blank (&g_array_index (environment->variables, CfParam, i));
}

static void
censor_node (Censor *self, CfNode *node)
{
  censor_params (self, node, node->params);
  hide_text (self, &node->name);
  g_clear_pointer (&node->kept, cf_kept_unref);
  for (guint i = 0; i < node->wires->len; i++)
    g_clear_pointer (&g_array_index (node->wires, CfWire, i).kept, cf_kept_unref);
}

/* It learns as it goes, so only a second pass hides everything. Tests, comments and unknown XML
 * are left out, and text that is no workflow becomes empty. */
static CfValue
rewrite (Censor *self, CfValue xml)
{
  g_autoptr (CfWorkflow) workflow =
      cf_workflow_parse (xml.chars, xml.length, NULL, self->recording->registry, NULL);
  if (workflow == NULL)
    return CF_LITERAL ("");

  hide_text (self, &workflow->name);
  hide_text (self, &workflow->input);
  g_clear_pointer (&workflow->kept, cf_kept_unref);
  g_ptr_array_set_size (workflow->tests, 0);
  censor_params (self, NULL, workflow->variables);
  for (guint i = 0; i < workflow->environments->len; i++)
    censor_environment (self, workflow->environments->pdata[i]);
  for (guint i = 0; i < workflow->nodes->len; i++)
    censor_node (self, workflow->nodes->pdata[i]);
  for (guint i = 0; i < workflow->notes->len; i++)
    {
      hide_text (self, &g_array_index (workflow->notes, CfNote, i).text);
      g_clear_pointer (&g_array_index (workflow->notes, CfNote, i).kept, cf_kept_unref);
    }

  g_autofree char *text = cf_workflow_print (workflow);
  return cf_string_new (text, -1);
}

/* Borrowed. */
static CfValue
censor_definition (Censor *self, CfValue xml)
{
  if (cf_object_find (self->definitions, xml) == NULL)
    cf_object_put (&self->definitions, cf_value_ref (xml), rewrite (self, xml));
  return cf_object_lookup (self->definitions, xml);
}

/* An amendment's or a sub-workflow's XML; for other entries, something that is not text. */
static CfValue
get_definition (const CfEntry *entry)
{
  if (entry->event.kind == CF_EVENT_AMEND)
    return entry->event.outcome.value;
  return entry->event.outcome.kind == CF_OUTCOME_PART
             ? cf_object_get (entry->event.outcome.value, "xml")
             : CF_UNDEFINED;
}

void
cf_censor_gather (const CfRecording *recording, guint first, CfValue *definitions)
{
  for (guint i = first; i < recording->entries->len; i++)
    {
      CfValue xml = get_definition (&g_array_index (recording->entries, CfEntry, i));
      if (xml.type == CF_VALUE_STRING && cf_object_find (*definitions, xml) == NULL)
        cf_object_put (definitions, cf_value_ref (xml), CF_NULL);
    }
}

void
cf_censor_learn (const CfRecording *recording, CfValue earlier, CfRedactor *redactor)
{
  g_auto (CfValue) all =
      earlier.type == CF_VALUE_OBJECT ? cf_value_ref (earlier) : cf_object_new (1);

  cf_object_put (&all, cf_string_new (recording->xml, -1), CF_NULL);
  cf_censor_gather (recording, 0, &all);
  for (guint i = 0; i < all.length; i++)
    cf_value_unref (rewrite (&(Censor){ recording, redactor }, all.members[i].key));
}

/* The keys of any object but a task's output are the engine's own. */
static CfValue
censor_entry (Censor *self, const CfEntry *entry)
{
  CfValue value = entry->event.outcome.value;
  CfValue xml = get_definition (entry);
  gboolean is_output =
      entry->event.kind == CF_EVENT_SUPPLY
      || (entry->event.kind == CF_EVENT_TASK && entry->event.outcome.kind == CF_OUTCOME_DONE);

  if (value.type == CF_VALUE_STRING && xml.type == CF_VALUE_STRING)
    return cf_value_ref (censor_definition (self, xml));
  if (value.type != CF_VALUE_OBJECT || is_output)
    return cf_redactor_hide (self->redactor, value);

  CfValue hidden = cf_object_new (value.length);
  for (const CfMember *member = value.members; member < value.members + value.length; member++)
    cf_object_put (&hidden, cf_value_ref (member->key),
                   xml.type == CF_VALUE_STRING && cf_string_is (member->key, "xml")
                       ? cf_value_ref (censor_definition (self, xml))
                       : cf_redactor_hide (self->redactor, member->value));
  return hidden;
}

static void
censor_override (Censor *self, char **override)
{
  g_autofree char *old = *override;
  int name = (int) strcspn (old, "=");
  g_autofree char *text = cf_redactor_hide_text (self->redactor, old + name + (old[name] == '='));

  *override = g_strdup_printf ("%.*s=%s", name, old, text);
}

static CfRecording *
hide_all (const CfRecording *recording, CfRedactor *redactor)
{
  Censor self = { recording, redactor, cf_object_new (0) };
  CfRecording *copy = cf_recording_copy (recording);
  g_auto (CfValue) xml = cf_string_new (recording->xml, -1);

  g_clear_pointer (&copy->path, g_free);
  g_clear_pointer (&copy->secrets, cf_secrets_free);
  g_free (copy->xml);
  copy->xml = cf_value_dup_text (censor_definition (&self, xml));
  cf_value_replace (&copy->input, cf_redactor_hide (redactor, copy->input));
  for (GStrv each = copy->overrides; each != NULL && *each != NULL; each++)
    censor_override (&self, each);
  for (guint i = 0; i < copy->entries->len; i++)
    {
      CfEntry *entry = &g_array_index (copy->entries, CfEntry, i);
      cf_value_replace (&entry->event.outcome.value, censor_entry (&self, entry));
    }
  cf_value_unref (self.definitions);
  return copy;
}

CfRecording *
cf_censor_copy (const CfRecording *recording, GError **error)
{
  g_autoptr (CfSession) original =
      cf_session_open (cf_recording_copy (recording), (CfSessionOptions){ 0 }, error);
  if (original == NULL)
    return NULL;

  CfRun *run = cf_session_get_run (original);
  cf_censor_learn (recording, CF_UNDEFINED, cf_run_get_redactor (run));

  g_autoptr (CfRecording) copy = hide_all (recording, cf_run_get_redactor (run));
  g_autoptr (CfSession) trial =
      cf_session_open (cf_recording_copy (copy), (CfSessionOptions){ 0 }, NULL);
  if (trial != NULL && cf_run_get_status (cf_session_get_run (trial)) == cf_run_get_status (run)
      && cf_run_get_moment (cf_session_get_run (trial)) == cf_run_get_moment (run))
    return g_steal_pointer (&copy);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("This run goes another way once its secrets are hidden, so it cannot be "
                          "exported. Look at it on this machine."));
  return NULL;
}
