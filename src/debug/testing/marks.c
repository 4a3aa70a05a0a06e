#include "debug/testing/marks.h"

#include "debug/testing/answer.h"
#include "value/json.h"

struct CfMarks
{
  GTree *by_id; /* of CfTestItem, whose name is the key */
};

static void
free_mark (gpointer data)
{
  CfTestItem *mark = data;

  g_free (mark->name);
  g_free (mark->type);
  g_free (mark->text);
  g_free (mark);
}

static int
compare_ids (gconstpointer a, gconstpointer b, gpointer data)
{
  return strcmp (a, b);
}

CfMarks *
cf_marks_new (void)
{
  CfMarks *self = g_new (CfMarks, 1);

  self->by_id = g_tree_new_full (compare_ids, NULL, NULL, free_mark);
  return self;
}

static void
put (CfMarks *self, CfTestItemKind kind, const char *id, const char *type, const char *text)
{
  CfTestItem *mark = g_new (CfTestItem, 1);

  *mark = (CfTestItem){ kind, g_strdup (id), g_strdup (type), g_strdup (text) };
  g_tree_replace (self->by_id, mark->name, mark);
}

CfMarks *
cf_marks_copy (const CfMarks *self)
{
  CfMarks *copy = cf_marks_new ();

  for (GTreeNode *at = g_tree_node_first (self->by_id); at != NULL; at = g_tree_node_next (at))
    {
      const CfTestItem *mark = g_tree_node_value (at);
      put (copy, mark->kind, mark->name, mark->type, mark->text);
    }
  return copy;
}

void
cf_marks_free (CfMarks *self)
{
  g_tree_unref (self->by_id);
  g_free (self);
}

void
cf_marks_set_failure (CfMarks *self, const char *id, const char *type)
{
  put (self, CF_TEST_FAILURE, id, type, "");
}

gboolean
cf_marks_set_output (CfMarks *self, const char *id, const char *json, GError **error)
{
  g_auto (CfValue) output = CF_UNDEFINED;

  if (!cf_json_parse (json, -1, &output, error))
    return FALSE;
  put (self, CF_TEST_OUTPUT, id, NULL, json);
  return TRUE;
}

void
cf_marks_remove (CfMarks *self, const char *id)
{
  g_tree_remove (self->by_id, id);
}

const CfTestItem *
cf_marks_get (const CfMarks *self, const char *id)
{
  return g_tree_lookup (self->by_id, id);
}

guint
cf_marks_count (const CfMarks *self)
{
  return g_tree_nnodes (self->by_id);
}

GStrv
cf_marks_list (const CfMarks *self)
{
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (GTreeNode *at = g_tree_node_first (self->by_id); at != NULL; at = g_tree_node_next (at))
    g_strv_builder_add (ids, g_tree_node_key (at));
  return g_strv_builder_end (ids);
}

/* A Try still ends its transaction for real: tasks with no mark may have joined it. */
gboolean
cf_marks_substitute (const CfRequest *request, CfOutcome *outcome, gpointer marks)
{
  if (cf_marks_count (marks) == 0 || request->depth > 0
      || !cf_node_type_is_task (request->op->type))
    return FALSE;

  g_autofree char *id = cf_value_dup_text (request->op->id);
  const CfTestItem *mark = cf_marks_get (marks, id);
  if (mark != NULL)
    *outcome = cf_answer_give (mark->kind, cf_answer_read (mark, request->op), request);
  return mark != NULL;
}

GPtrArray *
cf_marks_list_failure_types (const CfNodeType *type)
{
  const char *const *others = CF_NAMES ("TimeoutException", "InterruptedException");
  const char *const *on_disk = CF_NAMES ("FileNotFoundException", "IOException", "FormatException");
  gboolean uses_files = g_strcmp0 (type->error_code, "FILE_FAILED") == 0;
  GPtrArray *types = g_ptr_array_new ();

  g_ptr_array_add (types, (gpointer) type->error_type);
  for (guint i = 0; uses_files && on_disk[i] != NULL; i++)
    if (!g_str_equal (on_disk[i], type->error_type))
      g_ptr_array_add (types, (gpointer) on_disk[i]);
  if (type->probe != NULL || type->timeout != NULL)
    g_ptr_array_add (types, (gpointer) "UnauthorizedException");
  for (guint i = 0; others[i] != NULL; i++)
    g_ptr_array_add (types, (gpointer) others[i]);
  return types;
}
