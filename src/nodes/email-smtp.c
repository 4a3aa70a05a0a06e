#include "drivers/driver.h"
#include "model/workflow.h"

static const char *
get_recipients (const CfNode *node)
{
  const char *found = cf_node_get_setting (node, "to");

  if (found == NULL)
    found = cf_node_get_setting (node, "cc");
  return found != NULL ? found : cf_node_get_setting (node, "bcc");
}

static char *
summarize (const CfNode *node)
{
  const char *recipients = get_recipients (node);

  return recipients != NULL ? g_strdup_printf (_ ("To %s"), recipients) : NULL;
}

static char *
check (const CfNode *node)
{
  if (get_recipients (node) != NULL)
    return NULL;
  return g_strdup (_ ("The mail has no recipient. Give an address in “to”, “cc” or “bcc”."));
}

static void
perform (CfTask *task)
{
  cf_driver_perform (task, "network", "cf_mail_perform");
}

static void
probe (CfTask *task)
{
  cf_driver_perform (task, "network", "cf_mail_probe");
}

static const CfSetting settings[] = {
  { "server", N_ ("Server"), CF_SETTING_URL,
    N_ ("An smtp:// address, which turns to TLS whenever the server offers it, or an smtps:// one, "
        "which begins with TLS."),
    .example = "smtp://mail.example.org:587", .required = TRUE, .connection = TRUE },
  { "user", N_ ("User"), CF_SETTING_TEXT,
    N_ ("The name to log in with. A login needs TLS, unless the server is on this computer."),
    .connection = TRUE },
  { "password", N_ ("Password"), CF_SETTING_TEXT,
    N_ ("The password to log in with. Use a secret, so that it stays out of the workflow file."),
    .example = "{{ $secret.MAIL_PASSWORD }}", .secret = TRUE, .connection = TRUE },
  { "from", N_ ("From"), CF_SETTING_HEADER, N_ ("The sender’s address, with or without a name."),
    .example = "Orders <orders@example.org>", .required = TRUE },
  { "to", N_ ("To"), CF_SETTING_HEADER,
    N_ ("Addresses with commas between them, or a list. If the server refuses one, nobody gets the "
        "mail."),
    .example = "sales@example.org, Support <help@example.org>" },
  { "cc", N_ ("Cc"), CF_SETTING_HEADER, N_ ("Addresses that get a copy."), .advanced = TRUE },
  { "bcc", N_ ("Bcc"), CF_SETTING_HEADER,
    N_ ("Addresses that get a copy, unseen by the other recipients."), .advanced = TRUE },
  { "subject", N_ ("Subject"), CF_SETTING_HEADER, N_ ("One line, in any language.") },
  { "body", N_ ("Text"), CF_SETTING_TEXT, N_ ("The message as plain text."), .multiline = TRUE },
  { "html", N_ ("HTML"), CF_SETTING_HTML,
    N_ ("The message as HTML, instead of the text or beside it. Inserted values are escaped."),
    .example = "<p>Order <b>{{ $json.id }}</b> has shipped.</p>", .multiline = TRUE,
    .advanced = TRUE },
  { "attachments", N_ ("Attachments"), CF_SETTING_PATH,
    N_ ("Files to attach, each under the name that the recipient will see. With * as the name, a "
        "file keeps its own."),
    .rows = CF_ROWS_NAMES, .key_title = N_ ("Name"), .value_title = N_ ("File"), .advanced = TRUE },
  { NULL },
};

const CfNodeType cf_email_smtp_node = {
  .name = "EmailSmtp",
  .title = N_ ("E-Mail Out"),
  .help = N_ ("Sends a mail through an SMTP server."),
  .icon = "mail",
  .keywords = N_ ("email smtp send message alert notify attachment"),
  .category = CF_CATEGORY_TASKS,
  .settings = settings,
  .output_help = N_ ("Identifies the mail that the server accepted."),
  .outputs = CF_OUTPUTS ({ "messageId", N_ ("The mail’s Message-ID header.") }),
  .summarize = summarize,
  .check = check,
  .perform = perform,
  .probe = probe,
  .error_type = "MailException",
  .error_code = "MAIL_FAILED",
  .timeout = "30s",
};
