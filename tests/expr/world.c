#include "expr/world.h"

#include "value/json.h"

const char world_json[] =
    "{\"n\": 5, \"price\": 12.5, \"name\": \"Zoë\", \"none\": null, \"empty\": \"\","
    " \"list\": [3, 1, 2], \"big\": 9007199254740993, \"hole\": \"{{ $json.n }}\","
    " \"customer\": {\"tier\": \"gold\", \"tags\": [\"a\", \"b\"]},"
    " \"rows\": [{\"k\": \"x\", \"v\": 2}, {\"k\": \"y\", \"v\": 1}, {\"k\": \"x\", \"v\": 1}]}";

static CfValue
read_root (CfEnvironment *environment, CfRoot root)
{
  World *self = (World *) environment;

  if (root == CF_ROOT_JSON)
    return cf_value_ref (self->json);
  if (root == CF_ROOT_VAR || root == CF_ROOT_OUTPUT)
    return cf_value_ref (self->variables);
  return root == CF_ROOT_NOW ? CF_LITERAL (WORLD_NOW) : CF_NUMBER (root);
}

static CfValue
read_slot (CfEnvironment *environment, CfRoot root, guint slot)
{
  World *self = (World *) environment;
  const char *name = cf_template_get_reference (self->template, slot)->name;

  return cf_value_ref (cf_object_get (self->variables, name));
}

static guint64
draw_random (CfEnvironment *environment)
{
  World *self = (World *) environment;
  return self->random_state += G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
}

static gboolean
should_stop (CfEnvironment *environment)
{
  World *self = (World *) environment;
  return ++self->polls == self->stop_at_poll;
}

void
world_init (World *self)
{
  *self = (World){
    .environment = { read_root, read_slot, draw_random, should_stop },
    .variables = CF_OBJECT ({ CF_LITERAL ("api"), CF_LITERAL ("http://127.0.0.1:8080/v1") },
                            { CF_LITERAL ("total"), CF_NUMBER (7) }),
  };
  g_assert_true (cf_json_parse (world_json, -1, &self->json, NULL));
}

void
world_clear (World *self)
{
  cf_value_clear (&self->json);
  cf_value_clear (&self->variables);
}

gboolean
world_run (World *self, const CfTemplate *template, CfValue *result, GError **error)
{
  self->template = template;
  for (guint i = 0; i < cf_template_count_references (template); i++)
    cf_template_get_reference (template, i)->slot = i;
  return cf_template_evaluate (
      template, cf_template_is_plain (template) ? NULL : &self->environment, result, error);
}

char *
world_describe (World *self, const char *text, CfTemplateKind kind)
{
  static const char *const codes[] = { "SYNTAX", "MALFORMED", "KEY", "NULL", "FAILED", "STOPPED" };
  g_autoptr (GError) error = NULL;
  g_autoptr (CfTemplate) template = cf_template_parse (text, kind, &error);
  g_auto (CfValue) result = CF_UNDEFINED;

  if (template && world_run (self, template, &result, &error))
    return result.type == CF_VALUE_UNDEFINED ? g_strdup ("undefined") : cf_json_print (result, 0);

  g_assert_cmpuint (error->domain, ==, CF_EXPR_ERROR);
  g_assert_true (g_utf8_validate (error->message, -1, NULL));
  return g_strdup_printf ("%s: %s", codes[error->code], error->message);
}

void
world_check (const char *text, CfTemplateKind kind, const char *expected)
{
  g_auto (World) world;

  world_init (&world);
  g_autofree char *found = world_describe (&world, text, kind);
  if (g_ascii_isupper (*expected) ? g_pattern_match_simple (expected, found)
                                  : g_str_equal (expected, found))
    return;

  g_test_message ("%.200s gave %.200s, not %s", text, found, expected);
  g_test_fail ();
}

typedef struct
{
  CfTemplateKind kind;
  const Case *cases;
} Table;

static void
check_table (gconstpointer data)
{
  const Table *table = data;

  for (const Case *row = table->cases; row->text; row++)
    world_check (row->text, table->kind, row->expected);
}

void
world_add_cases (const char *path, CfTemplateKind kind, const Case *cases)
{
  g_test_add_data_func_full (path, g_memdup2 (&(Table){ kind, cases }, sizeof (Table)), check_table,
                             g_free);
}
