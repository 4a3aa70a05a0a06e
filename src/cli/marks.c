#include "cli/marks.h"

#include "cli/command.h"

/* A sentence about what is wrong with NODE[=TYPE] or NODE=JSON, or NULL. */
static char *
add_mark (CfMarks *marks, const CfProgram *program, const char *text, gboolean fails)
{
  if (!g_utf8_validate (text, -1, NULL))
    return g_strdup (_ ("The text must be UTF-8."));

  const char *equals = strchr (text, '=');
  const char *value = equals != NULL ? equals + 1 : NULL;
  g_autofree char *id = g_strndup (text, strcspn (text, "="));
  g_autoptr (GError) error = NULL;
  const CfOp *op = cf_program_find (program, id);

  if (op == NULL)
    return g_strdup_printf (_ ("No node has the id “%s”."), id);
  if (!cf_node_type_is_task (op->type))
    return g_strdup_printf (_ ("“%s” is not a task: its type is %s."), id, op->type->name);
  if (cf_text_is_blank (value) && (value != NULL || !fails))
    return g_strdup_printf (fails ? _ ("Give an error type after “%s=”.") : _ ("Write %s=JSON."),
                            id);
  if (fails)
    cf_marks_set_failure (marks, id, value);
  else if (!cf_marks_set_output (marks, id, value, &error))
    return g_strdup_printf (_ ("The output of “%s” must be JSON (%s)."), id, error->message);
  return NULL;
}

static gboolean
add_marks (CfMarks *marks, const CfProgram *program, char **texts, gboolean fails)
{
  for (guint i = 0; texts != NULL && texts[i] != NULL; i++)
    {
      g_autofree char *fault = add_mark (marks, program, texts[i], fails);
      if (fault != NULL)
        {
          cf_complain ("%s: %s", fails ? "--fail" : "--mock", fault);
          return FALSE;
        }
    }
  return TRUE;
}

/* Failures come last, so that one --fail can be added to a line that mocks every task. */
CfMarks *
cf_load_marks (const CfProgram *program, char **failures, char **mocks)
{
  g_autoptr (CfMarks) marks = cf_marks_new ();

  if (!add_marks (marks, program, mocks, FALSE) || !add_marks (marks, program, failures, TRUE))
    return NULL;
  return g_steal_pointer (&marks);
}
