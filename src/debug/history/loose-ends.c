#include "debug/history/loose-ends.h"

#include "engine/insight.h"

/* `names` is an object that serves as an ordered set. */
static void
add_name (CfValue *names, const CfRun *run, CfValue name)
{
  if (name.type == CF_VALUE_STRING)
    cf_object_put (names, cf_redactor_hide (cf_run_get_redactor (run), name), CF_BOOLEAN (TRUE));
}

static GStrv
list_names (CfValue names)
{
  GStrv list = g_new0 (char *, names.length + 1);

  for (guint i = 0; i < names.length; i++)
    list[i] = cf_value_dup_text (names.members[i].key);
  return list;
}

CfLooseEnds *
cf_loose_ends_new (const CfRun *run)
{
  g_autoptr (GPtrArray) branches = cf_run_list_branches (run);
  g_auto (CfValue) tasks = cf_object_new (0);
  g_auto (CfValue) tries = cf_object_new (0);
  g_auto (CfValue) finallys = cf_object_new (0);

  for (guint i = 0; i < branches->len; i++)
    {
      CfPosition position = cf_step_get_position (branches->pdata[i]);
      g_auto (CfValue) scopes = cf_step_list_scopes (branches->pdata[i]);
      CfValue lost = CF_UNDEFINED;

      for (const CfValue *scope = scopes.items; scope < scopes.items + scopes.length; scope++)
        {
          if (cf_value_is_truthy (cf_object_get (*scope, "transaction")))
            lost = cf_object_get (*scope, "nodeName");
          add_name (&finallys, run,
                    cf_object_get (cf_object_get (*scope, "pendingFinally"), "nodeName"));
        }
      add_name (&tries, run, lost);
      if (position.is_in_flight && lost.type == CF_VALUE_UNDEFINED)
        add_name (&tasks, run, position.op->name);
    }
  return g_memdup2 (&(CfLooseEnds){ list_names (tasks), list_names (tries), list_names (finallys) },
                    sizeof (CfLooseEnds));
}

void
cf_loose_ends_free (CfLooseEnds *self)
{
  g_strfreev (self->tasks);
  g_strfreev (self->tries);
  g_strfreev (self->finallys);
  g_free (self);
}
