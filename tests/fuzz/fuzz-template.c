/* Parses and evaluates a template. The first byte chooses its kind, counting from "A". */
#include "expr/fault.h"
#include "expr/parse/pieces.h"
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

static void
check_place (const char *text, gsize place)
{
  g_assert_true (place <= strlen (text) && g_utf8_validate (text, (gssize) place, NULL));
}

/* The editor colours and completes the text at these places. */
static void
check_editing (const char *text, gboolean bare, const GError *error)
{
  g_autoptr (GArray) pieces = cf_pieces_scan (text, bare);
  CfCaret caret = cf_caret_find (text, bare, strlen (text));

  for (guint i = 0; i < pieces->len; i++)
    {
      const CfPiece *piece = &g_array_index (pieces, CfPiece, i);
      g_assert_cmpuint (piece->start, <=, piece->end);
      check_place (text, piece->start);
      check_place (text, piece->end);
    }
  g_assert_true (caret.receiver <= caret.dot && caret.dot <= caret.word);
  check_place (text, caret.word);
  if (error && cf_expr_error_get_offset (error) >= 0)
    check_place (text, cf_expr_error_get_offset (error));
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
  for (guint i = 0; cf_value_is_container (value) && *budget > 0 && i < value.length; i++)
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

  CfTemplateKind kind = (guint8) (data[0] - 'A') % KINDS;
  g_autofree char *text = g_utf8_make_valid ((const char *) data + 1, (gssize) size - 1);
  g_autoptr (GError) error = NULL;
  g_autoptr (CfTemplate) template = cf_template_parse (text, kind, &error);
  g_auto (CfValue) result = CF_UNDEFINED;
  g_auto (World) world;

  world_init (&world);
  world.stop_at_poll = POLL_BUDGET;
  cf_template_is_condition (text);
  check_editing (text, kind == CF_TEMPLATE_EXPRESSION, error);
  if (template)
    check_references (template, text);
  if (template && world_run (&world, template, &result, &error))
    check_result (result, &(guint){ 100 });
  else
    g_assert_true (error && g_utf8_validate (error->message, -1, NULL));
  return 0;
}
