#include "model/diff/diff.h"

#include "model/check/credentials.h"
#include "model/diff/facts.h"
#include "value/redact/redactor.h"

/* In characters: how much of a value is quoted, and how much of that may precede the change. */
#define EXCERPT_LENGTH 72
#define EXCERPT_LEAD 24

typedef struct
{
  const CfWorkflow *before;
  const CfWorkflow *after;
  GPtrArray *differences;
  CfRedactor *credentials; /* those written out in either */
  GHashTable *carriers;    /* the variables that a secret setting reads */
} Diff;

static void
free_difference (gpointer data)
{
  CfDifference *difference = data;

  g_free (difference->node);
  g_free (difference->exit);
  g_free (difference->subject);
  g_free (difference->message);
  g_free (difference);
}

/* Takes `message`. */
static CfDifference *
report (Diff *self, CfDifferenceKind kind, const CfFact *part, char *message)
{
  CfDifference *difference = g_new0 (CfDifference, 1);

  difference->kind = kind;
  difference->node = part->node ? g_strdup (part->node->id) : NULL;
  difference->subject = g_strdup (part->label);
  difference->message = message;
  g_ptr_array_add (self->differences, difference);
  return difference;
}

/* One line of `text`, from near where it parts from `other`. */
static char *
excerpt (const char *text, const char *other)
{
  const char *start = text;
  GString *line = g_string_new (NULL);

  if (g_utf8_strlen (text, -1) > EXCERPT_LENGTH)
    for (; *start && g_utf8_get_char (start) == g_utf8_get_char (other);
         other = g_utf8_next_char (other))
      start = g_utf8_next_char (start);
  for (guint i = 0; i < EXCERPT_LEAD && start > text; i++)
    start = g_utf8_prev_char (start);

  g_string_append (line, start > text ? "…" : "");
  for (guint i = 0; i < EXCERPT_LENGTH && *start; i++, start = g_utf8_next_char (start))
    g_string_append_unichar (line, *start == '\n' ? 0x21B5 : g_utf8_get_char (start));
  return g_string_free (g_string_append (line, *start ? "…" : ""), FALSE);
}

static void
learn_param (Diff *self, const CfNode *node, const CfParam *param, gboolean secret_rows)
{
  const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);
  g_auto (GStrv) written = cf_param_list_credentials (node, param, secret_rows);
  gboolean is_secret = (setting && setting->secret) || cf_name_suggests_credential (param->key);
  g_autoptr (CfTemplate) parsed =
      is_secret ? cf_template_parse (param->text, CF_TEMPLATE_TEXT, NULL) : NULL;

  for (char **text = written; *text; text++)
    {
      g_auto (CfValue) credential = cf_string_new (*text, -1);
      cf_redactor_add (self->credentials, credential);
    }
  for (guint i = 0; parsed && i < cf_template_count_references (parsed); i++)
    {
      const CfReference *use = cf_template_get_reference (parsed, i);
      if (use->root == CF_ROOT_VAR && use->name)
        g_hash_table_add (self->carriers, g_strdup (use->name));
    }
}

static void
learn_credentials (Diff *self, const CfWorkflow *workflow)
{
  for (guint i = 0; i < workflow->nodes->len; i++)
    {
      const CfNode *node = workflow->nodes->pdata[i];
      gboolean secret_rows = cf_node_has_secret_rows (node);
      for (guint k = 0; k < node->params->len; k++)
        learn_param (self, node, &g_array_index (node->params, CfParam, k), secret_rows);
    }
}

static gboolean
is_hidden (Diff *self, const CfFact *fact)
{
  if (!fact)
    return FALSE;

  g_autoptr (GArray) found = cf_redactor_find (self->credentials, fact->text, strlen (fact->text));
  return found || fact->hidden
         || (fact->variable && g_hash_table_contains (self->carriers, fact->variable));
}

static char *
describe_value (Diff *self, const CfFact *old, const CfFact *new)
{
  const char *label = (new ? new : old)->label;

  if (is_hidden (self, old) || is_hidden (self, new))
    return g_strdup_printf (!old   ? _ ("%s was added; its value is not shown.")
                            : !new ? _ ("%s was removed; its value is not shown.")
                                   : _ ("%s changed; its value is not shown."),
                            label);

  g_autofree char *was = old ? excerpt (old->text, new ? new->text : "") : NULL;
  g_autofree char *is = new ? excerpt (new->text, old ? old->text : "") : NULL;
  if (!old)
    return g_strdup_printf (_ ("%s was added: “%s”."), label, is);
  if (!new)
    return g_strdup_printf (_ ("%s was removed; it was “%s”."), label, was);
  return g_strdup_printf (_ ("%s changed from “%s” to “%s”."), label, was, is);
}

static const char *
name_target (const CfWorkflow *workflow, const CfFact *wire)
{
  const CfNode *node = cf_workflow_find (workflow, wire->text);
  return node ? cf_node_get_name (node) : wire->text;
}

static char *
describe_wire (Diff *self, const CfFact *old, const CfFact *new)
{
  if (!old)
    return g_strdup_printf (_ ("A wire was added from “%s” to “%s”."), new->label,
                            name_target (self->after, new));
  if (!new)
    return g_strdup_printf (_ ("The wire from “%s” to “%s” was removed."), old->label,
                            name_target (self->before, old));
  return g_strdup_printf (_ ("The wire from “%s” leads to “%s” instead of “%s”."), new->label,
                          name_target (self->after, new), name_target (self->before, old));
}

static void
compare_fact (Diff *self, const CfFact *part, const CfFact *old, const CfFact *new)
{
  const CfWire *wire = (new ? new : old)->wire;
  CfDifferenceKind kind = !old   ? CF_DIFFERENCE_ADDED
                          : !new ? CF_DIFFERENCE_REMOVED
                                 : CF_DIFFERENCE_CHANGED;

  if (old && new &&g_str_equal (old->text, new->text))
    return;
  report (self, kind, part, wire ? describe_wire (self, old, new) : describe_value (self, old, new))
      ->exit = wire ? g_strdup (wire->exit) : NULL;
}

static void
compare_row_order (Diff *self, const CfFact *old, const CfFact *new)
{
  /* For each table, the old place of its latest row, or G_MAXUINT once it is reported. */
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < new->facts->len; i++)
    {
      const CfFact *row = new->facts->pdata[i];
      const CfFact *twin = row->table ? cf_fact_find (old, row->key) : NULL;
      guint latest = twin ? GPOINTER_TO_UINT (g_hash_table_lookup (places, row->table)) : G_MAXUINT;

      if (latest == G_MAXUINT)
        continue;
      if (twin->place < latest)
        report (self, CF_DIFFERENCE_CHANGED, new,
                g_strdup_printf (_ ("The rows of %s are in another order."), row->table));
      g_hash_table_insert (places, (char *) row->table,
                           GUINT_TO_POINTER (twin->place < latest ? G_MAXUINT : twin->place));
    }
}

typedef void (*Compare) (Diff *self, const CfFact *within, const CfFact *old, const CfFact *new);

/* Calls `compare` for each pair, in which one may be NULL. */
static void
pair_up (Diff *self, const CfFact *old, const CfFact *new, Compare compare)
{
  for (guint i = 0; i < new->facts->len; i++)
    {
      const CfFact *fact = new->facts->pdata[i];
      compare (self, new, cf_fact_find (old, fact->key), fact);
    }
  for (guint i = 0; i < old->facts->len; i++)
    {
      const CfFact *fact = old->facts->pdata[i];
      if (!cf_fact_find (new, fact->key))
        compare (self, new, fact, NULL);
    }
}

static void
report_whole (Diff *self, const CfFact *part, gboolean added)
{
  char *message = !part->node ? g_strdup (added ? _ ("It was added.") : _ ("It was removed."))
                              : g_strdup_printf (added ? _ ("This node (%s) was added.")
                                                       : _ ("This node (%s) was removed."),
                                                 part->text);

  report (self, added ? CF_DIFFERENCE_ADDED : CF_DIFFERENCE_REMOVED, part, message)->whole = TRUE;
  for (guint i = 0; i < part->facts->len; i++)
    {
      const CfFact *fact = part->facts->pdata[i];
      /* What is new is spelled out, as it is what a reviewer has not seen. */
      if (fact->wire || (added && fact->place >= (part->node ? CF_FACTS_OF_IDENTITY : 0)))
        compare_fact (self, part, added ? NULL : fact, added ? fact : NULL);
    }
}

static void
compare_part (Diff *self, const CfFact *root, const CfFact *old, const CfFact *new)
{
  if (!old || !new)
    {
      report_whole (self, new ? new : old, new != NULL);
      return;
    }
  pair_up (self, old, new, compare_fact);
  compare_row_order (self, old, new);
}

GPtrArray *
cf_workflow_diff (const CfWorkflow *before, const CfWorkflow *after)
{
  g_autoptr (CfFact) old = cf_facts_new (before);
  g_autoptr (CfFact) new = cf_facts_new (after);
  g_autoptr (CfRedactor) credentials = cf_redactor_new ();
  g_autoptr (GHashTable) carriers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Diff self = { before, after, g_ptr_array_new_with_free_func (free_difference), credentials,
                carriers };

  learn_credentials (&self, before);
  learn_credentials (&self, after);
  pair_up (&self, old, new, compare_part);
  return self.differences;
}

void
cf_workflow_restore_removed (CfWorkflow *after, const CfWorkflow *before,
                             const GPtrArray *differences)
{
  for (guint i = 0; i < differences->len; i++)
    {
      const CfDifference *difference = differences->pdata[i];
      if (difference->kind != CF_DIFFERENCE_REMOVED || !difference->node)
        continue;

      const CfNode *old = cf_workflow_find (before, difference->node);
      CfNode *node = cf_workflow_find (after, difference->node);
      if (!node)
        {
          node = cf_node_copy (old);
          node->placed = FALSE;
          cf_workflow_add (after, node);
        }
      else if (difference->exit && !cf_node_get_target (node, difference->exit))
        cf_node_set_target (node, difference->exit, cf_node_get_target (old, difference->exit));
    }
}
