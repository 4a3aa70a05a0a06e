#include "drivers/driver.h"
#include "nodes/summary.h"

static char *
summarize (const CfNode *node)
{
  g_autofree char *channel = cf_summarize_setting (node, "channel");

  return channel != NULL ? g_strdup_printf (_ ("To %s"), channel)
                         : cf_summarize_setting (node, "message");
}

static char *
check (const CfNode *node)
{
  gboolean has_webhook = cf_node_get_setting (node, "webhook") != NULL;
  gboolean has_token = cf_node_get_setting (node, "token") != NULL;
  gboolean has_channel = cf_node_get_setting (node, "channel") != NULL;

  if (!has_webhook && !has_token)
    return g_strdup (_ ("Give a “webhook”, or a “token” and a “channel”."));
  if (!has_webhook && !has_channel)
    return g_strdup (_ ("A token needs a “channel” to post to."));
  if (!has_token && has_channel)
    return g_strdup (_ ("A webhook always posts to its own channel. Remove “channel”, or use a "
                        "token."));
  return NULL;
}

static void
perform (CfTask *task)
{
  cf_driver_perform (task, "network", "cf_slack_perform");
}

static void
probe (CfTask *task)
{
  cf_driver_perform (task, "network", "cf_slack_probe");
}

static const CfSetting settings[] = {
  { "webhook", N_ ("Webhook"), CF_SETTING_URL,
    N_ ("The address of an incoming webhook. Anyone who has it can post, so use a secret."),
    .example = "{{ $secret.SLACK_WEBHOOK }}", .one_of = "login", .secret = TRUE,
    .connection = TRUE },
  { "token", N_ ("Token"), CF_SETTING_TEXT,
    N_ ("Instead of a webhook: the token of a Slack app with the chat:write scope."),
    .example = "{{ $secret.SLACK_TOKEN }}", .one_of = "login", .secret = TRUE, .connection = TRUE },
  { "channel", N_ ("Channel"), CF_SETTING_TEXT,
    N_ ("With a token: the name or ID of a channel that the app has joined."),
    .example = "#alerts" },
  { "message", N_ ("Message"), CF_SETTING_SLACK,
    N_ ("Text in Slack’s markup. Inserted values are escaped, so they cannot mention anyone."),
    .example = "*Payment failed:* {{ $error.message }}", .required = TRUE, .multiline = TRUE },
  { "apiUrl", N_ ("API address"), CF_SETTING_URL,
    N_ ("Where the token is sent. Change it for GovSlack, or for a stand-in."),
    .fallback = "https://slack.com/api", .connection = TRUE, .advanced = TRUE },
  { NULL },
};

static CfEffectKind
refine_effect (const CfNode *node, const CfSetting *setting, CfEffectKind usual)
{
  gboolean unused = g_str_equal (setting->name, "apiUrl") && !cf_node_get_setting (node, "token");
  return unused ? CF_EFFECT_NONE : usual;
}

const CfNodeType cf_slack_node = {
  .name = "SlackNode",
  .title = N_ ("Slack"),
  .help = N_ ("Posts a message to a Slack channel, and waits if Slack asks it to slow down."),
  .icon = "chat",
  .keywords = N_ ("chat message post alert notify channel webhook"),
  .category = CF_CATEGORY_TASKS,
  .settings = settings,
  .summarize = summarize,
  .check = check,
  .refine_effect = refine_effect,
  .perform = perform,
  .probe = probe,
  .error_type = "SlackException",
  .error_code = "SLACK_FAILED",
  .timeout = "30s",
};
