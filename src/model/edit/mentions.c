#include "model/edit/mentions.h"

static const CfSetting condition_setting = { .kind = CF_SETTING_EXPRESSION };

static void
rewrite (char **text, const CfSetting *setting, CfMention mention, CfMentionFunc func,
         gpointer data)
{
  g_autoptr (CfTemplate) template =
      *text && strchr (*text, '$') ? cf_setting_parse (setting, *text, NULL) : NULL;
  if (!template)
    return;

  g_autofree char *old = *text;
  GString *new = g_string_new (NULL);
  guint copied = 0;
  for (guint i = 0; i < cf_template_count_references (template); i++)
    {
      const CfReference *use = cf_template_get_reference (template, i);

      mention.root = use->root;
      mention.name = use->name;
      mention.text = old + use->start;
      mention.rest = old + use->end;
      g_autofree char *replacement = func (&mention, data);
      if (!replacement)
        continue;
      g_string_append_len (new, old + copied, use->start - copied);
      g_string_append (new, replacement);
      copied = (guint) (mention.rest - old);
    }
  *text = g_string_free (g_string_append (new, old + copied), FALSE);
}

void
cf_text_rewrite (char **text, const CfSetting *setting, CfMentionFunc func, gpointer data)
{
  rewrite (text, setting, (CfMention){ NULL }, func, data);
}

CfNode *
cf_node_rewrite (const CfNode *node, CfMentionFunc func, gpointer data)
{
  CfNode *copy = cf_node_copy (node);

  for (guint i = 0; i < copy->params->len; i++)
    {
      CfParam *param = &g_array_index (copy->params, CfParam, i);
      const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);
      CfMention mention = { node, param->name };

      if (!setting)
        continue;
      rewrite (&param->text, setting, mention, func, data);
      if (setting->rows == CF_ROWS_CASES && param->key && cf_template_is_condition (param->key))
        rewrite (&param->key, &condition_setting, mention, func, data);
    }
  return copy;
}

void
cf_node_read_mentions (const CfNode *node, CfMentionFunc func, gpointer data)
{
  cf_node_free (cf_node_rewrite (node, func, data));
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
