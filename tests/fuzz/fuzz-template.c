/* Parses and evaluates a template. The first byte chooses its kind, counting from "A". */
#include "expr/world.h"
#include "fuzz/target.h"
#include "value/json.h"

#define KINDS (CF_TEMPLATE_SQL + 1)
#define POLL_BUDGET 3

static void
check_references (const CfTemplate *template, const char *text)
{
  gsize length = strlen (text);

  for (guint i = 0; i < cf_template_count_references (template); i++)
    {
      const CfReference *reference = cf_template_get_reference (template, i);
      g_assert_cmpuint (reference->start, <, reference->end);
      g_assert_cmpuint (reference->end, <=, length);
    }
}

/* Lists may share their items, so printing one could cost far more than making it did. */
static void
check_result (CfValue value, guint *budget)
{
  if (value.type == CF_VALUE_STRING && value.length < G_MAXUINT16)
    {
      g_autofree char *json = cf_json_print (value, 0);
      g_auto (CfValue) again = CF_UNDEFINED;
      g_assert_true (cf_json_parse (json, -1, &again, NULL));
      g_assert_true (cf_value_equal (value, again));
    }
  for (guint i = 0; cf_value_is_container (value) && i<value.length && * budget> 0; i++)
    {
      --*budget;
      check_result (value.type == CF_VALUE_LIST ? value.items[i] : value.members[i].value, budget);
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  if (size == 0)
    return 0;

  g_autofree char *text = g_utf8_make_valid ((const char *) data + 1, (gssize) size - 1);
  g_autoptr (GError) error = NULL;
  g_autoptr (CfTemplate) template = cf_template_parse (text, data[0] % KINDS, &error);
  g_auto (CfValue) result = CF_UNDEFINED;
  g_auto (World) world;

  world_init (&world);
  world.stop_at_poll = POLL_BUDGET;
  cf_template_is_condition (text);
  if (template)
    check_references (template, text);
  if (template && world_run (&world, template, &result, &error))
    check_result (result, &(guint){ 100 });
  else
    g_assert_true (error && g_utf8_validate (error->message, -1, NULL));
  return 0;
}
