#include "model/find.h"

#include "model/note.h"

static gboolean
contains (const char *text, const char *folded_needle)
{
  g_autofree char *folded = text ? g_utf8_casefold (text, -1) : NULL;
  return folded && strstr (folded, folded_needle);
}

static gboolean
node_contains (const CfNode *node, const char *needle)
{
  for (guint i = 0; i < node->params->len; i++)
    {
      const CfParam *param = &g_array_index (node->params, CfParam, i);
      if (contains (param->key, needle) || contains (param->text, needle))
        return TRUE;
    }
  for (guint i = 0; node->retries && i < CF_RETRY_FIELDS; i++)
    if (contains (node->retry[i], needle))
      return TRUE;
  return contains (node->id, needle) || contains (node->name, needle)
         || contains (node->timeout, needle);
}

static void
clear_match (gpointer match)
{
  g_free (((CfMatch *) match)->id);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const CfMatch *first = a;
  const CfMatch *second = b;

  if (first->y != second->y)
    return first->y < second->y ? -1 : 1;
  return (first->x > second->x) - (first->x < second->x);
}

GArray *
cf_workflow_search (const CfWorkflow *workflow, const char *text)
{
  g_autofree char *needle = g_utf8_casefold (text, -1);
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (CfMatch));

  g_array_set_clear_func (matches, clear_match);
  if (!*needle)
    return matches;

  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      const CfNode *node = workflow->nodes->pdata[i];
      if (node_contains (node, needle))
        g_array_append_vals (matches, &(CfMatch){ g_strdup (node->id), 0, node->x, node->y }, 1);
    }
  for (guint i = 0; i < workflow->notes->len; i++)
    {
      const CfNote *note = &g_array_index (workflow->notes, CfNote, i);
      if (contains (note->text, needle))
        g_array_append_vals (matches, &(CfMatch){ NULL, note->serial, note->x, note->y }, 1);
    }
  g_array_sort (matches, compare_places);
  return matches;
}
