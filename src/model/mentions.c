#include "model/mentions.h"

/* Leaves `text` alone unless `func` gives a replacement. */
static void
visit_text (char **text, const CfSetting *setting, CfMention mention, CfMentionFunc func,
            gpointer data)
{
  const char *old = *text;
  g_autoptr (CfTemplate) template =
      old && strchr (old, '$') ? cf_setting_parse (setting, old, NULL) : NULL;
  GString *new = NULL;
  const char *copied = old;

  for (guint i = 0; template && i < cf_template_count_references (template); i++)
    {
      const CfReference *use = cf_template_get_reference (template, i);

      mention.root = use->root;
      mention.name = use->name;
      mention.text = old + use->start;
      mention.rest = old + use->end;
      g_autofree char *replacement = func (&mention, data);
      if (!replacement)
        continue;
      new = new ? new : g_string_new (NULL);
      g_string_append_len (new, copied, mention.text - copied);
      g_string_append (new, replacement);
      copied = mention.rest;
    }
  if (!new)
    return;
  g_string_append (new, copied);
  g_free (*text);
  *text = g_string_free (new, FALSE);
}

/* `params` are those of `node`, or of a copy. */
static void
visit_params (GArray *params, const CfNode *node, CfMentionFunc func, gpointer data)
{
  for (guint i = 0; i < params->len; i++)
    {
      CfParam *param = &g_array_index (params, CfParam, i);
      const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);
      CfMention mention = { node, param->name };

      if (!setting)
        continue;
      visit_text (&param->text, setting, mention, func, data);
      if (setting->rows == CF_ROWS_CASES && param->key && cf_template_is_condition (param->key))
        visit_text (&param->key, &cf_condition_setting, mention, func, data);
    }
}

void
cf_variable_rewrite (CfParam *variable, CfMentionFunc func, gpointer data)
{
  visit_text (&variable->text, &cf_variable_setting, (CfMention){ NULL }, func, data);
}

CfNode *
cf_node_rewrite (const CfNode *node, CfMentionFunc func, gpointer data)
{
  CfNode *copy = cf_node_copy (node);

  visit_params (copy->params, node, func, data);
  return copy;
}

void
cf_node_read_mentions (const CfNode *node, CfMentionFunc func, gpointer data)
{
  visit_params (node->params, node, func, data);
}

gboolean
cf_node_has_text (const CfNode *node, const char *text)
{
  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      if ((param->text && strstr (param->text, text)) || (param->key && strstr (param->key, text)))
        return TRUE;
    }
  return FALSE;
}

char *
cf_mention_spell_as (const CfMention *self, const char *root, const char *name)
{
  /* In `($output).a` the mention takes in the closing parenthesis, but not the opening one. */
  const char *gap = self->text + strspn (self->text, "$" G_CSET_a_2_z);
  return g_strdup_printf ("%s.%s%.*s", root, name, (int) strcspn (gap, "?.["), gap);
}
