/* Checks what no node type defines: timeouts, <retry>, and XML that a run would pass over. */
#include "model/check/checker.h"
#include "model/environments.h"
#include "model/kept.h"
#include "model/policy.h"

void
cf_check_markup (CfChecker *self, CfSite site, const CfParam *param)
{
  if (!param->kept || g_strcmp0 (param->kept->text, param->text) != 0)
    return;
  for (const CfKeptItem *item = NULL; (item = cf_kept_next (param->kept, CF_KEPT_IN_TEXT, item));)
    if (item->name)
      {
        cf_checker_error (self, "VAL_SETTING", site,
                          _ ("“%s” holds the XML element <%s>, which is no part of its text. Write "
                             "< as &lt;, or put the text in <![CDATA[ ]]>."),
                          param->name, item->name);
        return;
      }
}

/* Unknown XML is welcome, unless it looks like a slip that would silently change a run. */
static void
check_unknown (CfChecker *self, CfSite site, const CfKept *kept, CfKeptPlace place,
               const char *const *known)
{
  for (const CfKeptItem *item = NULL; (item = cf_kept_next (kept, place, item));)
    {
      CfSuggestion spelling = { item->name };
      if (!item->name || strchr (item->name, ':'))
        continue;
      for (guint i = 0; known[i]; i++)
        cf_suggestion_consider (&spelling, known[i]);
      if (g_strcmp0 (spelling.best, item->name) == 0)
        cf_checker_error (self, "VAL_SETTING", site,
                          _ ("<%s> is given more than once. Keep only one."), item->name);
      else if (spelling.best)
        cf_checker_warn (self, "WARN_IGNORED_XML", site,
                         _ ("“%s” means nothing here and is ignored. Did you mean “%s”?"),
                         item->name, spelling.best);
    }
}

static void
check_duration (CfChecker *self, const CfNode *node, const CfSetting *setting, const char *text)
{
  g_autoptr (GError) error = NULL;
  gint64 milliseconds = 0;

  if (!cf_policy_read_duration (setting, text, &milliseconds, &error))
    cf_checker_error (self, "VAL_SETTING", (CfSite){ node, setting->name }, "%s.", error->message);
}

static void
check_retry (CfChecker *self, const CfNode *node)
{
  const char *names[CF_RETRY_FIELDS + 1] = { NULL };
  g_auto (CfPolicy) policy = { 0 };

  if (node->type && !cf_node_type_is_task (node->type))
    {
      cf_checker_error (
          self, "VAL_SETTING", (CfSite){ node },
          _ ("Only a task can have a <retry>. Remove it; to repeat the body of a Try, "
             "put a Retry node in its Catch."));
      cf_checker_offer (self, CF_FIX_REMOVE_RETRY, node, NULL, NULL);
    }
  for (CfRetryField field = 0; field < CF_RETRY_FIELDS; field++)
    {
      g_autoptr (GError) error = NULL;
      names[field] = cf_retry_settings[field].name;
      if (!cf_policy_read_retry (field, node->retry[field], &policy, &error))
        cf_checker_error (self, "VAL_SETTING", (CfSite){ node, names[field] }, _ ("To retry, %s."),
                          error->message);
    }
  check_unknown (self, (CfSite){ node }, cf_kept_get_part (node->kept, CF_KEPT_RETRY),
                 CF_KEPT_ATTRIBUTE, names);
}

void
cf_check_node_extras (CfChecker *self, const CfNode *node)
{
  if (!node->type || cf_node_type_takes_timeout (node->type))
    check_duration (self, node, &cf_timeout_setting, node->timeout);
  else if (!cf_text_is_blank (node->timeout))
    {
      cf_checker_error (
          self, "VAL_SETTING", (CfSite){ node, cf_timeout_setting.name },
          _ ("Only a task or a Try can have a timeout. Remove it, or put this node in a Try."));
      cf_checker_offer (self, CF_FIX_REMOVE_TIMEOUT, node, NULL, NULL);
    }
  if (node->retries)
    check_retry (self, node);
  check_unknown (self, (CfSite){ node }, node->kept, CF_KEPT_ATTRIBUTE, CF_NAMES ("timeout"));
  check_unknown (self, (CfSite){ node }, node->kept, CF_KEPT_CHILD,
                 CF_NAMES ("param", "exit", "retry"));
}

void
cf_check_extras (CfChecker *self)
{
  const CfWorkflow *workflow = self->workflow;

  check_duration (self, NULL, &cf_run_timeout_setting, workflow->timeout);
  check_duration (self, NULL, &cf_cleanup_timeout_setting, workflow->cleanup_timeout);
  check_unknown (self, (CfSite){ NULL }, workflow->kept, CF_KEPT_ATTRIBUTE,
                 CF_NAMES ("timeout", "cleanupTimeout"));
  check_unknown (self, (CfSite){ NULL }, workflow->kept, CF_KEPT_CHILD,
                 CF_NAMES ("variable", "environment"));
  for (guint i = 0; i < workflow->environments->len; i++)
    {
      const CfNamedEnvironment *environment = workflow->environments->pdata[i];
      check_unknown (self, (CfSite){ .line = environment->line, .environment = environment->name },
                     environment->kept, CF_KEPT_CHILD, CF_NAMES ("variable"));
    }
  for (guint i = 0; i < workflow->nodes->len; i++)
    cf_check_node_extras (self, workflow->nodes->pdata[i]);
}
