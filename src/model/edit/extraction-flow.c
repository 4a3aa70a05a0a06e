/* Whether the flow through a piece would be the same in a run of its own. */
#include "model/edit/extraction.h"
#include "model/test.h"

static gboolean
is_in_transaction (const CfPiece *piece)
{
  for (const CfScope *scope = piece->scope; scope->parent; scope = scope->parent)
    if (cf_node_setting_is (scope->opener, "transaction", "true"))
      return TRUE;
  return FALSE;
}

static gboolean
check_step (const CfPiece *piece, const CfNode *node, GError **error)
{
  CfRole role = cf_node_get_role (node);
  gboolean jumps = role == CF_ROLE_BREAK || role == CF_ROLE_CONTINUE;

  if (role == CF_ROLE_STOP
      || (role == CF_ROLE_CATCH && cf_node_setting_is (node, "behavior", "stop")))
    return cf_edit_refuse (
        error, _ ("“%s” would stop only the sub-workflow. Leave it out of the selection."),
        cf_node_get_name (node));
  if (jumps && !cf_piece_find_around (piece, node, CF_ROLE_LOOP, TRUE))
    return cf_edit_refuse (error, _ ("“%s” needs its Loop. Select that too, or leave it out."),
                           cf_node_get_name (node));
  if (node->type && node->type->joins_transactions && is_in_transaction (piece))
    return cf_edit_refuse (error,
                           _ ("“%s” would leave the transaction around it. Select the whole Try."),
                           cf_node_get_name (node));
  return TRUE;
}

/* The call has one Exception exit, so all that fail outward must do so in one way. */
static gboolean
find_handler (CfExtraction *self, GError **error)
{
  const CfPiece *piece = self->piece;
  gboolean settled = FALSE;

  for (guint i = 0; i < piece->nodes->len; i++)
    {
      const CfNode *node = piece->nodes->pdata[i];
      const CfNode *target =
          cf_workflow_find (piece->workflow, cf_node_get_target (node, "exception"));
      gboolean nested = cf_structure_get_scope (piece->structure, node) != piece->scope;

      if (cf_piece_has (piece, target) || (nested && !target)
          || !g_strv_contains (cf_node_type_get_exits (node->type), "exception"))
        continue;
      if (nested || (settled && target != self->handler))
        return cf_edit_refuse (error,
                               _ ("A sub-workflow has one Exception exit, but “%s” fails another "
                                  "way than the rest. Wire their Exception exits alike."),
                               cf_node_get_name (node));
      self->handler = target;
      settled = TRUE;
    }
  return TRUE;
}

static gboolean
check_tests (const CfPiece *piece, GError **error)
{
  for (guint i = 0; i < piece->workflow->tests->len; i++)
    {
      const CfTest *test = piece->workflow->tests->pdata[i];

      for (guint k = 0; k < test->items->len; k++)
        {
          const CfTestItem *item = &g_array_index (test->items, CfTestItem, k);
          const CfNode *node = cf_workflow_find (piece->workflow, item->name);

          if (cf_test_item_is_answer (item) && cf_piece_has (piece, node))
            return cf_edit_refuse (
                error, _ ("A saved test gives the answer of “%s”. Remove that test first."),
                cf_node_get_name (node));
        }
    }
  return TRUE;
}

gboolean
cf_extraction_check_flow (CfExtraction *self, CfEditor *editor, GError **error)
{
  const CfPiece *piece = self->piece;
  const GPtrArray *problems = cf_editor_get_problems (editor);

  for (guint i = 0; i < problems->len; i++)
    {
      const CfProblem *problem = problems->pdata[i];
      const CfNode *node = cf_workflow_find (piece->workflow, problem->node);

      if (problem->severity == CF_SEVERITY_ERROR && cf_piece_has (piece, node))
        return cf_edit_refuse (error, _ ("Mend “%s” first: %s"), cf_node_get_name (node),
                               problem->message);
    }
  for (guint i = 0; i < piece->nodes->len; i++)
    if (!check_step (piece, piece->nodes->pdata[i], error))
      return FALSE;
  return find_handler (self, error) && check_tests (piece, error);
}
