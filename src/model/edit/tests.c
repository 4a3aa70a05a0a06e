/* Edits of a workflow's tests. */
#include "model/edit/editor-private.h"
#include "model/edit/edits.h"

/* Puts `test`, or nothing, in place of the one at `index`, or after the last. */
static void
splice (CfEditor *editor, guint index, const CfTest *test)
{
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  CfWorkflow *workflow = cf_editor_peek (edit);
  GPtrArray *draft = cf_tests_copy (workflow->tests);

  if (index < draft->len)
    g_ptr_array_remove_index (draft, index);
  if (test)
    g_ptr_array_insert (draft, (int) MIN (index, draft->len), cf_test_copy (test));
  cf_edit_apply (edit, cf_swap_new_tests (&workflow->tests, draft));
}

void
cf_edit_add_test (CfEditor *editor, const CfTest *test)
{
  splice (editor, G_MAXUINT, test);
}

void
cf_edit_remove_test (CfEditor *editor, guint index)
{
  splice (editor, index, NULL);
}
