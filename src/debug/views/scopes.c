#include "debug/views/scopes.h"

#include "debug/views/preview.h"
#include "engine/insight.h"
#include "engine/step.h"

static const struct
{
  const char *kind;
  const char *icon;
  const char *title;
} kinds[] = {
  { "try", "try", N_ ("Try") },
  { "catch", "catch", N_ ("Catch") },
  { "finally", "finally", N_ ("Finally") },
  { "handler", "exception", N_ ("Workflow Exception") },
  { "pass", "loop" },
  { "branch", "parallel" },
  { "call", "workflow", N_ ("Sub-workflow") },
  { "start", "start", N_ ("Workflow") },
};

static char *
dup_field (CfValue scope, const char *key)
{
  CfValue field = cf_object_get (scope, key);
  return field.type != CF_VALUE_UNDEFINED ? cf_value_preview_bare (field, NULL) : NULL;
}

/* "pass 2" or "branch left"; NULL for any other scope. */
static char *
name_fork (CfValue scope)
{
  g_autofree char *exit = dup_field (scope, "exit");
  CfValue index = cf_object_get (scope, "index");

  if (index.type == CF_VALUE_NUMBER)
    return g_strdup_printf (_ ("pass %u"), (guint) index.number + 1);
  return exit ? g_strdup_printf (_ ("branch %s"), exit) : NULL;
}

static char *
describe_scope (CfValue scope, const char *title, CfRedactor *redactor)
{
  g_autofree char *fork = name_fork (scope);
  GString *detail = g_string_new (title ? _ (title) : fork);
  CfValue attempt = cf_object_get (scope, "attempt");
  CfValue item = cf_object_get (scope, "item");

  if (attempt.type == CF_VALUE_NUMBER && attempt.number > 1)
    g_string_append_printf (detail, _ (", attempt %u"), (guint) attempt.number);
  if (cf_value_is_truthy (cf_object_get (scope, "transaction")))
    g_string_append (detail, _ (", transaction open"));
  if (item.type != CF_VALUE_UNDEFINED)
    {
      g_autofree char *preview = cf_value_preview (item, redactor);
      g_string_append_printf (detail, ": %s", preview);
    }
  return g_string_free (detail, FALSE);
}

static void
clear_line (gpointer data)
{
  CfScopeLine *line = data;

  g_free (line->name);
  g_free (line->detail);
  g_free (line->pending_finally);
}

GArray *
cf_branch_list_scopes (const CfStep *step, CfRedactor *redactor)
{
  g_auto (CfValue) scopes = cf_step_list_scopes (step);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (CfScopeLine));

  g_array_set_clear_func (lines, clear_line);
  for (guint i = 0; i < scopes.length; i++)
    {
      CfValue scope = scopes.items[i];
      guint kind = 0;

      while (kind + 1 < G_N_ELEMENTS (kinds)
             && !cf_string_is (cf_object_get (scope, "kind"), kinds[kind].kind))
        kind++;
      CfScopeLine line = { kinds[kind].icon, dup_field (scope, "nodeName"),
                           describe_scope (scope, kinds[kind].title, redactor),
                           dup_field (cf_object_get (scope, "pendingFinally"), "nodeName") };
      g_array_append_val (lines, line);
    }
  return lines;
}

char *
cf_branch_describe (const CfStep *step)
{
  g_auto (CfValue) scopes = cf_step_list_scopes (step);
  CfPosition position = cf_step_get_position (step);
  g_autofree char *node = cf_value_preview_bare (position.op->name, NULL);
  GString *text = g_string_new (NULL);

  for (guint i = scopes.length; i-- > 0;)
    {
      g_autofree char *fork = name_fork (scopes.items[i]);
      g_autofree char *name = fork ? dup_field (scopes.items[i], "nodeName") : NULL;

      if (fork)
        g_string_append_printf (text, "%s, %s: ", name, fork);
    }
  g_string_append_printf (text, position.is_waiting ? _ ("%s (waiting)") : "%s", node);
  return g_string_free (text, FALSE);
}

/* A branch that has only just begun is compared with the one whose turn it was. */
CfValue
cf_branch_recall_variables (CfSession *session, const CfRun *view, const CfStep *step)
{
  g_autoptr (CfRun) past = cf_session_copy_moment (session, cf_run_get_moment (view) - 1);
  if (!past)
    return CF_UNDEFINED;

  g_autoptr (GPtrArray) branches = cf_run_list_branches (past);
  CfPosition position = cf_step_get_position (step);
  CfStep *earlier = cf_run_get_current (past);

  for (guint i = 0; i < branches->len; i++)
    if (cf_step_get_position (branches->pdata[i]).branch == position.branch)
      earlier = branches->pdata[i];
  if (cf_step_get_position (earlier).call_depth != position.call_depth)
    return CF_UNDEFINED;
  return cf_step_read_root (earlier, CF_ROOT_VAR);
}
