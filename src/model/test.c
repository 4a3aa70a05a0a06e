#include "model/test.h"

#include "model/kept.h"
#include "value/json.h"
#include "value/time.h"

const CfTestSpelling cf_test_spellings[CF_TEST_KINDS] = {
  [CF_TEST_INPUT] = { "input" },
  [CF_TEST_VARIABLE] = { "variable", "name" },
  [CF_TEST_CLOCK] = { "clock" },
  [CF_TEST_CANCEL] = { "cancel" },
  [CF_TEST_OUTPUT] = { "output", "node" },
  [CF_TEST_FAILURE] = { "failure", "node" },
  [CF_TEST_HANG] = { "hang", "node" },
  [CF_TEST_STATUS] = { "status" },
  [CF_TEST_PATH] = { "path" },
  [CF_TEST_EXPECT] = { "expect", "variable" },
  [CF_TEST_TIMEOUT] = { "timeout" },
};

static void
clear_item (gpointer data)
{
  CfTestItem *item = data;

  g_free (item->name);
  g_free (item->type);
  g_free (item->text);
  cf_kept_unref (item->kept);
}

CfTest *
cf_test_new (const char *name, const char *environment)
{
  CfTest *self = g_new0 (CfTest, 1);

  self->name = g_strdup (name ? name : "");
  self->environment = g_strdup (environment);
  self->items = g_array_new (FALSE, FALSE, sizeof (CfTestItem));
  g_array_set_clear_func (self->items, clear_item);
  return self;
}

CfTest *
cf_test_copy (const CfTest *self)
{
  CfTest *copy = cf_test_new (self->name, self->environment);

  copy->line = self->line;
  copy->kept = cf_kept_ref (self->kept);
  for (guint i = 0; i < self->items->len; i++)
    {
      const CfTestItem *item = &g_array_index (self->items, CfTestItem, i);
      CfTestItem *twin = cf_test_add (copy, item->kind, item->name, item->text);

      twin->type = g_strdup (item->type);
      twin->line = item->line;
      twin->kept = cf_kept_ref (item->kept);
    }
  return copy;
}

void
cf_test_free (CfTest *self)
{
  g_free (self->name);
  g_free (self->environment);
  g_array_unref (self->items);
  cf_kept_unref (self->kept);
  g_free (self);
}

CfTestItem *
cf_test_add (CfTest *self, CfTestItemKind kind, const char *name, const char *text)
{
  CfTestItem item = { kind, .text = g_strdup (text ? text : "") };

  if (cf_test_spellings[kind].attribute)
    item.name = g_strdup (name ? name : "");
  g_array_append_val (self->items, item);
  return &g_array_index (self->items, CfTestItem, self->items->len - 1);
}

gboolean
cf_test_item_is_answer (const CfTestItem *item)
{
  return item->kind >= CF_TEST_OUTPUT && item->kind <= CF_TEST_HANG;
}

#define SPACES " \t\r\n"

GStrv
cf_test_item_split_path (const CfTestItem *item)
{
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();
  g_auto (GStrv) words = g_strsplit_set (item->text, SPACES, -1);

  for (char **word = words; *word; word++)
    if (**word)
      g_strv_builder_add (ids, *word);
  return g_strv_builder_end (ids);
}

static void
rename_in_path (CfTestItem *item, const char *id, const char *new_id)
{
  g_autofree char *old = item->text;
  GString *text = g_string_new (NULL);

  for (const char *rest = old; *rest;)
    {
      gsize length = MAX (strcspn (rest, SPACES), 1);
      if (length == strlen (id) && strncmp (rest, id, length) == 0)
        g_string_append (text, new_id);
      else
        g_string_append_len (text, rest, (gssize) length);
      rest += length;
    }
  item->text = g_string_free (text, FALSE);
}

void
cf_test_rename_node (CfTest *self, const char *id, const char *new_id)
{
  for (guint i = 0; i < self->items->len; i++)
    {
      CfTestItem *item = &g_array_index (self->items, CfTestItem, i);

      if (item->kind == CF_TEST_PATH)
        rename_in_path (item, id, new_id);
      else if (cf_test_item_is_answer (item) && g_str_equal (item->name, id))
        {
          g_free (item->name);
          item->name = g_strdup (new_id);
        }
    }
}

static char *
check_json (const CfTestItem *item)
{
  const char *element = cf_test_spellings[item->kind].element;
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) value = CF_UNDEFINED;

  if (item->kind != CF_TEST_EXPECT && cf_text_is_blank (item->text))
    return NULL;
  if (!cf_json_parse (item->text, -1, &value, &error))
    return g_strdup_printf (_ ("<%s> must hold JSON (%s)."), element, error->message);
  if (item->kind == CF_TEST_FAILURE && value.type != CF_VALUE_OBJECT)
    return g_strdup (
        _ ("<failure> must be empty, or hold an object such as {\"message\": \"No\"}."));
  return NULL;
}

static char *
check_path (const CfTestItem *item, const CfWorkflow *workflow)
{
  g_auto (GStrv) ids = cf_test_item_split_path (item);

  for (char **id = ids; *id; id++)
    if (!cf_workflow_find (workflow, *id))
      return g_strdup_printf (_ ("The path names “%s”, but there is no such node. Correct the "
                                 "path, or save the test again."),
                              *id);
  return NULL;
}

static char *
check_word (CfTestItemKind kind, const char *word)
{
  g_autoptr (GDateTime) time =
      kind == CF_TEST_CLOCK ? g_date_time_new_from_iso8601 (word, NULL) : NULL;

  if (kind == CF_TEST_CLOCK && !time)
    return g_strdup (_ ("<clock> must hold a time such as 2025-03-15T09:45:22Z."));
  if (kind == CF_TEST_TIMEOUT && !cf_duration_parse (word, &(gint64){ 0 }, NULL))
    return g_strdup (_ ("<timeout> must hold a duration such as 30s."));
  if (kind == CF_TEST_CANCEL && !g_ascii_string_to_unsigned (word, 10, 0, G_MAXUINT, NULL, NULL))
    return g_strdup (_ ("<cancel> must hold a number of steps."));
  if (kind == CF_TEST_STATUS
      && !g_strv_contains (CF_NAMES ("succeeded", "failed", "cancelled", "timed_out"), word))
    return g_strdup (_ ("<status> must be succeeded, failed, cancelled or timed_out."));
  return NULL;
}

char *
cf_test_item_check (const CfTestItem *item, const CfWorkflow *workflow)
{
  const CfTestSpelling *spelling = &cf_test_spellings[item->kind];
  const CfNode *node = cf_workflow_find (workflow, item->name);

  if (spelling->attribute && cf_text_is_blank (item->name))
    return g_strdup_printf (_ ("<%s> needs the attribute “%s”."), spelling->element,
                            spelling->attribute);
  if (cf_test_item_is_answer (item) && !(node && cf_node_type_is_task (node->type)))
    return g_strdup_printf (_ ("<%s> names “%s”, but there is no such task. Remove it, or save "
                               "the test again."),
                            spelling->element, item->name);
  if (item->kind == CF_TEST_PATH)
    return check_path (item, workflow);
  if (item->kind == CF_TEST_INPUT || item->kind == CF_TEST_EXPECT || cf_test_item_is_answer (item))
    return check_json (item);

  g_autofree char *word = g_strstrip (g_strdup (item->text));
  return check_word (item->kind, word);
}

GPtrArray *
cf_tests_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) cf_test_free);
}

GPtrArray *
cf_tests_copy (const GPtrArray *tests)
{
  GPtrArray *copy = cf_tests_new ();

  for (guint i = 0; i < tests->len; i++)
    g_ptr_array_add (copy, cf_test_copy (tests->pdata[i]));
  return copy;
}

static gboolean
same_test (const CfTest *a, const CfTest *b)
{
  if (!g_str_equal (a->name, b->name) || g_strcmp0 (a->environment, b->environment) != 0
      || a->items->len != b->items->len || a->kept != b->kept)
    return FALSE;
  for (guint i = 0; i < a->items->len; i++)
    {
      const CfTestItem *p = &g_array_index (a->items, CfTestItem, i);
      const CfTestItem *q = &g_array_index (b->items, CfTestItem, i);
      if (p->kind != q->kind || g_strcmp0 (p->name, q->name) != 0
          || g_strcmp0 (p->type, q->type) != 0 || !g_str_equal (p->text, q->text)
          || p->kept != q->kept)
        return FALSE;
    }
  return TRUE;
}

gboolean
cf_tests_equal (const GPtrArray *a, const GPtrArray *b)
{
  if (a->len != b->len)
    return FALSE;
  for (guint i = 0; i < a->len; i++)
    if (!same_test (a->pdata[i], b->pdata[i]))
      return FALSE;
  return TRUE;
}
