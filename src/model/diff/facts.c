#include "model/diff/facts.h"

#include "model/check/credentials.h"
#include "model/environments.h"
#include "model/kept.h"
#include "model/policy.h"
#include "model/test.h"

void
cf_fact_free (CfFact *self)
{
  g_clear_pointer (&self->by_key, g_hash_table_unref);
  g_clear_pointer (&self->facts, g_ptr_array_unref);
  g_free (self->key);
  g_free (self->label);
  g_free (self->text);
  g_free (self);
}

const CfFact *
cf_fact_find (const CfFact *self, const char *key)
{
  return g_hash_table_lookup (self->by_key, key);
}

static CfFact *
open_part (CfFact *self)
{
  self->facts = g_ptr_array_new_with_free_func ((GDestroyNotify) cf_fact_free);
  self->by_key = g_hash_table_new (g_str_hash, g_str_equal);
  return self;
}

/* Takes `label`. Facts of one kind and name are told apart by their order. */
static CfFact *
add (CfFact *part, const char *kind, const char *name, char *label, const char *text)
{
  CfFact *fact = g_new0 (CfFact, 1);
  g_autofree char *first_key = g_strdup_printf ("0 %s %s", kind, name);
  CfFact *first = g_hash_table_lookup (part->by_key, first_key);

  fact->key = g_strdup_printf ("%u %s %s", first ? ++first->namesakes : 0, kind, name);
  fact->label = label;
  fact->text = g_strdup (text);
  fact->place = part->facts->len;
  g_ptr_array_add (part->facts, fact);
  g_hash_table_insert (part->by_key, fact->key, fact);
  return fact;
}

static gboolean
is_sole_reference (const char *text)
{
  return g_regex_match_simple ("^\\s*(Bearer )?\\{\\{\\s*\\$[\\w.]+\\s*\\}\\}\\s*$", text, 0, 0);
}

static gboolean
may_hold_credential (const CfNode *node, const CfParam *param, gboolean secret_rows)
{
  g_auto (GStrv) known = cf_param_list_credentials (node, param, secret_rows);

  return (known[0] || cf_name_suggests_credential (param->name)
          || cf_name_suggests_credential (param->key) || cf_text_suggests_credential (param->text)
          || (param->key && secret_rows))
         && !is_sole_reference (param->text);
}

static void
add_field (CfFact *part, const char *label, const char *text)
{
  if (!cf_text_is_blank (text))
    add (part, "field", label, g_strdup (label), text)->hidden =
        may_hold_credential (NULL, &(CfParam){ .text = (char *) text }, FALSE);
}

/* Nothing is known of what it holds, so none of it is shown. Comments do not count. */
static void
add_unknown (CfFact *part, const CfKept *kept, const char *within)
{
  for (guint i = 0; kept && i < kept->items->len; i++)
    {
      const CfKeptItem *item = &g_array_index (kept->items, CfKeptItem, i);
      if (!item->name)
        continue;

      g_autofree char *name = g_strjoin (" ", item->name, within, NULL);
      char *label = item->place == CF_KEPT_ATTRIBUTE
                        ? g_strdup_printf (_ ("Unknown attribute “%s”"), item->name)
                        : g_strdup_printf (_ ("Unknown element <%s>"), item->name);
      add (part, item->place == CF_KEPT_ATTRIBUTE ? "attribute" : "element", name, label, item->xml)
          ->hidden = TRUE;
    }
}

/* The one way in which the order of variables tells on a run. `later` are yet to be set. */
static void
add_early_reads (CfFact *part, const CfParam *variable, GHashTable *later)
{
  g_autoptr (CfTemplate) parsed = cf_setting_parse (&cf_variable_setting, variable->text, NULL);

  for (guint i = 0; parsed && i < cf_template_count_references (parsed); i++)
    {
      const CfReference *use = cf_template_get_reference (parsed, i);
      if (use->root == CF_ROOT_VAR && use->name && g_hash_table_contains (later, use->name))
        add (part, "early", variable->name,
             g_strdup_printf (_ ("A use in “%s” of a variable declared after it"), variable->name),
             use->name);
    }
}

static void
add_variables (CfFact *part, const GArray *variables)
{
  g_autoptr (GHashTable) later = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < variables->len; i++)
    g_hash_table_add (later, g_array_index (variables, CfParam, i).name);
  for (guint i = 0; i < variables->len; i++)
    {
      const CfParam *variable = &g_array_index (variables, CfParam, i);
      CfFact *fact = add (part, "variable", variable->name,
                          g_strdup_printf (_ ("Variable “%s”"), variable->name), variable->text);

      fact->variable = variable->name;
      fact->hidden = may_hold_credential (NULL, variable, FALSE);
      add_unknown (part, variable->kept, fact->key);
      g_hash_table_remove (later, variable->name);
      add_early_reads (part, variable, later);
    }
}

static void
add_param (CfFact *part, const CfNode *node, const CfParam *param, gboolean secret_rows)
{
  const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);
  const char *title = setting ? _ (setting->title) : param->name;
  g_autofree char *name = g_strjoin ("\n", param->name, param->key, NULL);

  if (!param->key && cf_text_is_blank (param->text))
    return;

  char *label = !param->key   ? g_strdup (title)
                : *param->key ? g_strdup_printf (_ ("Row “%s” of %s"), param->key, title)
                              : g_strdup_printf (_ ("A row of %s"), title);
  CfFact *fact = add (part, "param", name, label, param->text);
  fact->variable = setting && setting->rows == CF_ROWS_VARIABLES ? param->key : NULL;
  fact->table = param->key ? title : NULL;
  /* In a list of arguments, any one may be the password that the one before announces. */
  fact->hidden = may_hold_credential (node, param, secret_rows)
                 || (param->key && !*param->key && param > (CfParam *) (gpointer) node->params->data
                     && cf_name_suggests_credential (param[-1].text));
  add_unknown (part, param->kept, fact->key);
}

static void
add_node (CfFact *root, const CfNode *node)
{
  const char *type = node->type ? _ (node->type->title) : node->type_name;
  CfFact *part = open_part (add (root, "node", node->id, g_strdup (cf_node_get_name (node)), type));

  part->node = node;
  add_field (part, _ ("Type"), node->type_name);
  add_field (part, _ ("Name"), cf_node_get_name (node));
  gboolean secret_rows = cf_node_has_secret_rows (node);
  for (guint i = 0; i < node->params->len; i++)
    add_param (part, node, &g_array_index (node->params, CfParam, i), secret_rows);
  add_field (part, _ ("Timeout"), node->timeout);
  add_field (part, _ ("Retrying"), node->retries ? _ ("on") : NULL);
  for (CfRetryField field = 0; field < CF_RETRY_FIELDS; field++)
    {
      g_autofree char *label = g_strdup_printf (_ ("Retry “%s”"), cf_retry_settings[field].name);
      add_field (part, label, node->retry[field]);
    }
  for (guint i = 0; i < node->wires->len; i++)
    {
      const CfWire *wire = &g_array_index (node->wires, CfWire, i);
      CfFact *fact = add (part, "wire", wire->exit, g_strdup (wire->exit), wire->to);

      fact->wire = wire;
      add_unknown (part, wire->kept, fact->key);
    }
  add_unknown (part, node->kept, NULL);
  add_unknown (part, cf_kept_get_part (node->kept, CF_KEPT_RETRY), "retry");
}

static void
add_test_item (CfFact *part, const CfTestItem *item)
{
  const char *element = cf_test_spellings[item->kind].element;
  gboolean answer = cf_test_item_is_answer (item);
  g_autofree char *text =
      answer ? g_strjoin (" ", element, item->text, item->type, NULL) : g_strdup (item->text);
  char *label = answer       ? g_strdup_printf (_ ("An answer of “%s”"), item->name)
                : item->name ? g_strdup_printf (_ ("<%s> of “%s”"), element, item->name)
                             : g_strdup_printf ("<%s>", element);

  if (item->kind == CF_TEST_PATH)
    {
      g_auto (GStrv) ids = cf_test_item_split_path (item);
      g_free (text);
      text = g_strjoinv (" ", ids);
    }

  CfFact *fact = add (part, answer ? "answer" : element, item->name ? item->name : "", label, text);
  fact->variable = answer ? NULL : item->name;
  fact->hidden = may_hold_credential (NULL, &(CfParam){ .name = item->name, .text = text }, FALSE);
  add_unknown (part, item->kept, fact->key);
}

static void
add_test (CfFact *root, const CfTest *test)
{
  CfFact *part = open_part (
      add (root, "test", test->name, g_strdup_printf (_ ("Test “%s”"), test->name), NULL));

  add_field (part, _ ("Environment"), test->environment);
  for (guint i = 0; i < test->items->len; i++)
    add_test_item (part, &g_array_index (test->items, CfTestItem, i));
  add_unknown (part, test->kept, NULL);
}

static void
add_environment (CfFact *root, const CfNamedEnvironment *environment)
{
  char *label = g_strdup_printf (_ ("Environment “%s”"), environment->name);
  CfFact *part = open_part (add (root, "environment", environment->name, label, NULL));

  add_variables (part, environment->variables);
  add_unknown (part, environment->kept, NULL);
}

CfFact *
cf_facts_new (const CfWorkflow *workflow)
{
  CfFact *root = open_part (g_new0 (CfFact, 1));
  CfFact *own = open_part (add (root, "workflow", "", g_strdup (_ ("Workflow")), NULL));
  g_autoptr (GPtrArray) nodes = g_ptr_array_sized_new (workflow->nodes->len);

  add_field (own, _ ("Id"), workflow->id);
  add_field (own, _ ("Name"), workflow->name);
  add_field (own, _ ("Timeout"), workflow->timeout);
  add_field (own, _ ("Clean-up timeout"), workflow->cleanup_timeout);
  add_field (own, _ ("Run input"), workflow->input);
  add_variables (own, workflow->variables);
  add_unknown (own, workflow->kept, NULL);
  add_unknown (own, cf_kept_get_part (workflow->kept, CF_KEPT_INPUT), "input");

  for (guint i = 0; i < workflow->environments->len; i++)
    add_environment (root, workflow->environments->pdata[i]);
  g_ptr_array_extend (nodes, workflow->nodes, NULL, NULL);
  g_ptr_array_sort (nodes, cf_nodes_compare);
  for (guint i = 0; i < nodes->len; i++)
    add_node (root, nodes->pdata[i]);
  for (guint i = 0; i < workflow->tests->len; i++)
    add_test (root, workflow->tests->pdata[i]);
  return root;
}
