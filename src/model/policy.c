#include "model/policy.h"

#include <float.h>

const CfSetting cf_timeout_setting = {
  "timeout",
  N_ ("Timeout"),
  CF_SETTING_DURATION,
  N_ ("How long one attempt may take before it fails with a TimeoutException. 0 is no limit."),
  .example = "30s",
  .fixed = TRUE,
};

const CfSetting cf_run_timeout_setting = {
  "timeout",
  N_ ("Run timeout"),
  CF_SETTING_DURATION,
  N_ ("How long the whole run may take. Each pending Finally still runs afterwards."),
  .example = "5m",
  .fixed = TRUE,
};

const CfSetting cf_cleanup_timeout_setting = {
  "cleanupTimeout",
  N_ ("Clean-up timeout"),
  CF_SETTING_DURATION,
  N_ ("How long the Finally blocks may take once a run is stopped or out of time."),
  .fallback = "60s",
  .fixed = TRUE,
};

const CfSetting cf_retry_settings[CF_RETRY_FIELDS] = {
  [CF_RETRY_ATTEMPTS] = { "attempts", N_ ("Attempts"), CF_SETTING_COUNT,
                          N_ ("How often the task is tried, counting the first time."),
                          .fallback = "3", .fixed = TRUE },
  [CF_RETRY_DELAY] = { "delay", N_ ("Delay"), CF_SETTING_DURATION,
                       N_ ("The wait before the second attempt."), .fallback = "1s",
                       .fixed = TRUE },
  [CF_RETRY_FACTOR] = { "factor", N_ ("Factor"), CF_SETTING_TEXT,
                        N_ ("Each wait is this many times as long as the one before."),
                        .fallback = "2", .fixed = TRUE, .advanced = TRUE },
  [CF_RETRY_MAX_DELAY] = { "maxDelay", N_ ("Longest delay"), CF_SETTING_DURATION,
                           N_ ("The waits stop growing here."), .fallback = "1m", .fixed = TRUE,
                           .advanced = TRUE },
  [CF_RETRY_JITTER] = { "jitter", N_ ("Jitter"), CF_SETTING_TEXT,
                        N_ ("The share of each wait that is left to chance, from 0 to 1."),
                        .fallback = "0.1", .fixed = TRUE, .advanced = TRUE },
  [CF_RETRY_ON] = { "on", N_ ("Retry on"), CF_SETTING_TEXT,
                    N_ ("Error types, error codes or HTTP statuses, with commas between them. Left "
                        "empty, a failure is retried when that is safe and may help."),
                    .example = "TimeoutException, 503", .fixed = TRUE },
};

static gboolean
read_whole (const CfSetting *setting, const char *text, gint64 *number, GError **error)
{
  g_auto (CfValue) value = cf_string_new (text, -1);
  if (!cf_setting_convert (setting, &value, error))
    return FALSE;
  *number = (gint64) value.number;
  return TRUE;
}

gboolean
cf_policy_read_duration (const CfSetting *setting, const char *text, gint64 *milliseconds,
                         GError **error)
{
  if (cf_text_is_blank (text))
    text = setting->fallback;
  *milliseconds = 0;
  return !text || read_whole (setting, text, milliseconds, error);
}

static gboolean
read_fraction (const char *text, double least, double most, double *number)
{
  char *end = NULL;
  *number = g_ascii_strtod (text, &end);
  return cf_text_is_blank (end) && *number >= least && *number <= most;
}

/* NULL if an item is not one word. */
static GStrv
split_words (const char *text)
{
  g_auto (GStrv) items = g_strsplit (text, ",", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (char **item = items; *item; item++)
    {
      if (strpbrk (g_strstrip (*item), " \t\r\n{};|"))
        return NULL;
      if (**item)
        g_strv_builder_add (builder, *item);
    }
  g_auto (GStrv) words = g_strv_builder_end (builder);
  return words[0] ? g_steal_pointer (&words) : NULL;
}

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, CF_EXPR_ERROR, CF_EXPR_ERROR_FAILED, message);
  return FALSE;
}

gboolean
cf_policy_read_retry (CfRetryField field, const char *text, CfPolicy *policy, GError **error)
{
  const CfSetting *setting = &cf_retry_settings[field];
  gint64 attempts = 0;

  if (cf_text_is_blank (text))
    text = setting->fallback;
  switch (field)
    {
    case CF_RETRY_ATTEMPTS:
      if (!read_whole (setting, text, &attempts, error))
        return FALSE;
      policy->attempts = (guint) attempts;
      return TRUE;
    case CF_RETRY_DELAY:
      return read_whole (setting, text, &policy->delay, error);
    case CF_RETRY_MAX_DELAY:
      return read_whole (setting, text, &policy->max_delay, error);
    case CF_RETRY_FACTOR:
      return read_fraction (text, 1, DBL_MAX, &policy->factor)
             || refuse (error, _ ("“factor” must be a number, 1 or more"));
    case CF_RETRY_JITTER:
      return read_fraction (text, 0, 1, &policy->jitter)
             || refuse (error, _ ("“jitter” must be a number from 0 to 1"));
    default:
      g_strfreev (policy->on);
      policy->on = text ? split_words (text) : NULL;
      return !text || policy->on
             || refuse (error, _ ("“on” must be error types, error codes or HTTP statuses with "
                                  "commas between them"));
    }
}

gboolean
cf_policy_read (const CfNode *node, CfPolicy *policy, GError **error)
{
  const char *timeout = node->timeout;

  *policy = (CfPolicy){ .attempts = 1, .factor = 1 };
  if (cf_text_is_blank (timeout) && node->type)
    timeout = node->type->timeout;
  if (!cf_policy_read_duration (&cf_timeout_setting, timeout, &policy->timeout, error))
    return FALSE;
  for (CfRetryField field = 0; node->retries && field < CF_RETRY_FIELDS; field++)
    if (!cf_policy_read_retry (field, node->retry[field], policy, error))
      return FALSE;
  return TRUE;
}

void
cf_policy_clear (CfPolicy *policy)
{
  g_clear_pointer (&policy->on, g_strfreev);
}

gboolean
cf_workflow_read_timeouts (const CfWorkflow *workflow, gint64 *timeout, gint64 *cleanup_timeout,
                           GError **error)
{
  return cf_policy_read_duration (&cf_run_timeout_setting, workflow->timeout, timeout, error)
         && cf_policy_read_duration (&cf_cleanup_timeout_setting, workflow->cleanup_timeout,
                                     cleanup_timeout, error);
}
