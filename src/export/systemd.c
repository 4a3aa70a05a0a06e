#include "export/family.h"

#include "model/policy.h"

#include <gio/gio.h>

#define SPARE_SECONDS 15

/* The parts of a calendar event. The ranges of numbers and the names of zones are for the server's
 * systemd to judge. */
#define PERIOD "(minute|hour|dai|week|month|quarter|year|(semi-?|bi-?)?annual)ly"
#define DAY "(mon(day)?|tue(sday)?|wed(nesday)?|thu(rsday)?|fri(day)?|sat(urday)?|sun(day)?)"
#define DAYS DAY "((,|-|\\.\\.)" DAY ")*,?"
#define NUMBERS "[0-9*][0-9.,/]*"
#define DATE NUMBERS "([-~]" NUMBERS "){1,2}"
#define TIME NUMBERS "(:" NUMBERS "){1,2}"
#define ZONE "(?!" DAY "\\b)[a-z][a-z0-9/_+-]*"

static gboolean
is_calendar_event (const char *text)
{
  return g_regex_match_simple ("^(" PERIOD "|" DAYS "( +" DATE ")?( +" TIME ")?|" DATE "( +" TIME
                               ")?|" TIME ")( " ZONE ")?\\z",
                               text, G_REGEX_CASELESS | G_REGEX_RAW, G_REGEX_MATCH_DEFAULT);
}

/* One word of a command line, in which systemd expands nothing. */
static char *
quote (const char *prefix, const char *text)
{
  GString *word = g_string_new (prefix);

  for (const guchar *c = (const guchar *) text; *c != '\0'; c++)
    if (*c == '%' || *c == '$')
      g_string_append_printf (word, "%c%c", *c, *c);
    else if (*c == '"' || *c == '\\' || g_ascii_iscntrl (*c) || *c >= 0x80)
      g_string_append_printf (word, "\\x%02x", *c);
    else
      g_string_append_c (word, (char) *c);
  return g_string_free (g_string_append_c (word, '"'), FALSE);
}

static char *
make_title (const CfWorkflow *workflow, const CfFamily *family)
{
  GString *title = g_string_new (workflow->name != NULL ? workflow->name : family->name);

  for (char *c = title->str; *c != '\0'; c++)
    if (g_ascii_iscntrl (*c) || *c == '\\')
      *c = ' ';
  g_string_replace (title, "%", "%%", 0);
  return g_string_free (title, FALSE);
}

static gboolean
list_secrets (const CfFamily *family, GString *credentials, GString *commands, GError **error)
{
  const char *name = family->name;

  for (GStrv secret = family->secrets; *secret != NULL; secret++)
    {
      if (!cf_id_is_valid (*secret))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("The secret “%s” cannot be a systemd credential. Name it with letters, "
                          "digits and _."),
                       *secret);
          return FALSE;
        }
      g_string_append_printf (credentials, "LoadCredential=%s:/etc/catchflow/%s/%s\n", *secret,
                              name, *secret);
      g_string_append_printf (commands, "systemd-ask-password %s: > /etc/catchflow/%s/%s\n",
                              *secret, name, *secret);
    }
  return TRUE;
}

static void
add (CfExport *export, const char *unit, const char *ending, const char *resource,
     const char *const *pairs)
{
  g_autofree char *name = g_strconcat (unit, ending, NULL);
  g_autofree char *text = cf_export_fill (resource, pairs);

  cf_export_add (export, name, text);
}

static gboolean
make (CfExport *export, const CfWorkflow *workflow, CfExportOptions options, GError **error)
{
  const char *schedule = options.schedule;
  if (schedule != NULL && !is_calendar_event (schedule))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                           _ ("The schedule must be a systemd calendar event, such as “daily” or "
                              "“Mon..Fri 02:30”."));
      return FALSE;
    }

  g_autoptr (CfFamily) family = cf_family_export (export, workflow, options.environment, error);
  g_autoptr (GString) credentials = g_string_new (NULL);
  g_autoptr (GString) commands = g_string_new (NULL);
  if (family == NULL || !list_secrets (family, credentials, commands, error))
    return FALSE;

  gint64 timeout;
  gint64 cleanup;
  cf_workflow_read_timeouts (workflow, &timeout, &cleanup, NULL);
  /* Start's Exception exit may be given the same time again. */
  g_autofree char *stop =
      cleanup > 0 ? g_strdup_printf ("%" G_GINT64_FORMAT, 2 * cleanup / 1000 + SPARE_SECONDS)
                  : g_strdup ("infinity");
  g_autofree char *service =
      cf_export_fill ("systemd/service.part", CF_NAMES ("@NAME@", family->name, "@STOP@", stop,
                                                        "@CREDENTIALS@", credentials->str));
  g_autofree char *unit = g_strconcat ("catchflow-", family->name, NULL);
  g_autofree char *title = make_title (workflow, family);
  g_autofree char *file = quote ("\"", family->entry);
  g_autofree char *environment =
      options.environment != NULL ? quote (" \"--env=", options.environment) : g_strdup ("");
  g_autofree char *timer = cf_export_fill (
      schedule != NULL ? "systemd/timer.part" : "systemd/no-timer.part", CF_NAMES ("@UNIT@", unit));
  const char *const *pairs =
      CF_NAMES ("@NAME@", family->name, "@UNIT@", unit, "@TITLE@", title, "@FILE@", file,
                "@ENVIRONMENT@", environment, "@SERVICE@", service, "@SCHEDULE@", schedule,
                "@SECRETS@", commands->str, "@TIMER@", timer);

  add (export, unit, ".service", "systemd/main.service", pairs);
  add (export, unit, "-resume.service", "systemd/resume.service", pairs);
  if (schedule != NULL)
    add (export, unit, ".timer", "systemd/main.timer", pairs);
  add (export, "README", ".md", "systemd/README.md", pairs);
  cf_family_note_local_paths (family, export,
                              _ ("It uses a local file, which is not exported. A relative path "
                                 "begins in the folder “workflow”."));
  export->next_steps = g_strdup (
      _ ("Copy that folder to the server, and run the commands of its README.md there, as root."));
  return TRUE;
}

const CfTarget cf_systemd_target = { "systemd",
                                     N_ ("A folder with a service and a timer, for one server"),
                                     make, N_ ("systemd Service") };
