#include "drivers/sql/pool.h"

#define MAX_RESULT_MEGABYTES 256

CfSqlJob *
cf_sql_job_new (CfTask *task, void (*conclude) (CfSqlJob *job))
{
  CfSqlJob *self = g_new (CfSqlJob, 1);

  *self = (CfSqlJob){
    .task = task,
    .pool = cf_sql_pool_get (task),
    .transactions = cf_task_get_transactions (task),
    .conclude = conclude,
    .place = { self },
  };
  return self;
}

void
cf_sql_job_free (CfSqlJob *self)
{
  if (self->cancel_handler != 0)
    g_signal_handler_disconnect (cf_task_get_cancellable (self->task), self->cancel_handler);
  if (self->database != NULL)
    self->database->jobs--;
  cf_sql_job_forget_failure (self);
  cf_sql_result_clear (&self->result);
  cf_value_unref (self->statements);
  g_free (self->address);
  g_free (self);
}

gboolean
cf_sql_job_fail (CfSqlJob *self, CfRetryAdvice advice, const char *state, const char *format, ...)
{
  va_list arguments;

  if (self->cause != NULL)
    return FALSE;

  va_start (arguments, format);
  self->cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  self->failure.advice = advice;
  if (state != NULL && g_str_is_ascii (state))
    self->failure.details = CF_OBJECT ({ CF_LITERAL ("sqlState"), cf_string_new (state, -1) });
  return FALSE;
}

gboolean
cf_sql_job_fail_as_lost (CfSqlJob *self)
{
  return cf_sql_job_fail (self, CF_RETRY_CANNOT_HELP, "40000",
                          _ ("the database rolled the whole transaction back after an earlier "
                             "failure, so its Try must be run again from the start"));
}

gboolean
cf_sql_job_fail_as_surrounded (CfSqlJob *self)
{
  return cf_sql_job_fail (self, CF_RETRY_CANNOT_HELP, "40P01",
                          _ ("it would wait for a transaction around it, which it is no part of. "
                             "Move the task into that Try’s own lane, or after the Try"));
}

gboolean
cf_sql_job_fail_as_stopped (CfSqlJob *self)
{
  return cf_sql_job_fail (self, CF_RETRY_MAY_HELP, "57014", _ ("it was stopped"));
}

void
cf_sql_job_forget_failure (CfSqlJob *self)
{
  g_clear_pointer (&self->cause, g_free);
  cf_value_unref (self->failure.details);
  self->failure = (CfFailure){ 0 };
}

gboolean
cf_sql_job_admit_cell (CfSqlJob *self, gsize bytes)
{
  self->result.bytes += bytes + sizeof (CfMember) + sizeof (CfBuffer);
  return self->result.bytes <= (gsize) MAX_RESULT_MEGABYTES << 20
         || cf_sql_job_fail (self, CF_RETRY_CANNOT_HELP, "54000",
                             _ ("its result is larger than %d MB. Read it in parts, with LIMIT"),
                             MAX_RESULT_MEGABYTES);
}

gboolean
cf_sql_statement_begins_with (CfValue statement, const char *const *words)
{
  CfValue text = statement.items[0];

  for (; *words != NULL; words++)
    if (text.length >= strlen (*words)
        && g_ascii_strncasecmp (text.chars, *words, strlen (*words)) == 0)
      return TRUE;
  return FALSE;
}

GSource *
cf_sql_start_timer (guint milliseconds, GSourceFunc function, gpointer data)
{
  GSource *timer = g_timeout_source_new (milliseconds);

  g_source_set_callback (timer, function, data, NULL);
  g_source_attach (timer, g_main_context_get_thread_default ());
  return timer;
}

void
cf_sql_clear_source (GSource **source)
{
  if (*source != NULL)
    g_source_destroy (*source);
  g_clear_pointer (source, g_source_unref);
}
