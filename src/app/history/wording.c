/* Words for a recorded run. */
#include "app/history/parts.h"

char *
cf_describe_time (gint64 milliseconds)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (GDateTime) then = g_date_time_new_from_unix_local (milliseconds / 1000);

  if (!then)
    return g_strdup ("?");
  if (g_date_time_get_year (then) == g_date_time_get_year (now))
    /* Translators: a format for g_date_time_format(), as in "2 May, 03:00:12" */
    return g_date_time_format (then, _ ("%-d %b, %H:%M:%S"));
  /* Translators: the same with a year */
  return g_date_time_format (then, _ ("%-d %b %Y, %H:%M:%S"));
}

char *
cf_past_run_dup_name (const CfPastRun *run)
{
  /* One with no name goes by its id in the history. */
  if (run->workflow_name && g_strcmp0 (run->workflow_name, run->workflow_id) != 0)
    return cf_text_clip (run->workflow_name, CF_LINE_LENGTH);
  return run->path ? g_filename_display_basename (run->path) : g_strdup (_ ("Untitled Workflow"));
}

char *
cf_past_run_describe (const CfPastRun *run)
{
  g_autofree char *name = cf_past_run_dup_name (run);
  g_autofree char *time = cf_describe_time (run->started);

  /* Translators: a workflow's name, and when its run began */
  return g_strdup_printf (_ ("Run of “%s”, %s"), name, time);
}

void
cf_question_add_environment (AdwMessageDialog *self, const CfRecording *recording)
{
  const char *name = recording->environment;
  g_autofree char *text = g_strdup_printf (_ ("%s, as in that run"), name ? name : _ ("Default"));

  cf_question_add_fact (self, name ? CF_TONE_WARNING : CF_TONE_PLAIN, _ ("Environment"), text);
}
