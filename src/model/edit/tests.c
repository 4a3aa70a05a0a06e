/* Edits of a workflow's tests. */
#include "model/edit/editor-private.h"
#include "model/edit/edits.h"

/* Takes `draft`. */
static void
replace_tests (CfEditor *editor, GPtrArray *draft)
{
  g_autoptr (CfEdit) edit = cf_edit_open (editor, NULL, NULL);
  cf_edit_apply (edit, cf_swap_new_tests (&cf_editor_peek (edit)->tests, draft));
}

void
cf_edit_add_test (CfEditor *editor, const CfTest *test)
{
  GPtrArray *draft = cf_tests_copy (cf_editor_get_workflow (editor)->tests);

  g_ptr_array_add (draft, cf_test_copy (test));
  replace_tests (editor, draft);
}

void
cf_edit_remove_test (CfEditor *editor, guint index)
{
  GPtrArray *draft = cf_tests_copy (cf_editor_get_workflow (editor)->tests);

  if (index < draft->len)
    g_ptr_array_remove_index (draft, index);
  replace_tests (editor, draft);
}
