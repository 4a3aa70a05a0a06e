#include "drivers/postgres/login.h"

#define SYSTEM_AUTHORITIES "/etc/ssl/certs/ca-certificates.crt"

static const char *
get_option (const PQconninfoOption *options, const char *keyword, const char *variable)
{
  for (; options->keyword != NULL; options++)
    if (g_str_equal (options->keyword, keyword) && options->val != NULL && *options->val != '\0')
      return options->val;
  return g_getenv (variable);
}

static gboolean
are_local (const char *list)
{
  g_auto (GStrv) hosts = g_strsplit (list != NULL ? list : "", ",", -1);

  for (char **host = hosts; *host != NULL; host++)
    {
      g_autoptr (GInetAddress) address = g_inet_address_new_from_string (*host);

      if (address != NULL ? !g_inet_address_get_is_loopback (address)
                          : **host != '/' && g_ascii_strcasecmp (*host, "localhost") != 0)
        return FALSE;
    }
  return TRUE;
}

static void
add_option (GString *login, const char *keyword, const char *value)
{
  g_string_append_printf (login, "%s='", keyword);
  for (; *value != '\0'; value++)
    {
      if (*value == '\'' || *value == '\\')
        g_string_append_c (login, '\\');
      g_string_append_c (login, *value);
    }
  g_string_append (login, "' ");
}

/* By itself libpq would settle for no TLS, or for anybody's certificate. */
static void
add_tls (GString *login, const PQconninfoOption *options)
{
  const char *mode = get_option (options, "sslmode", "PGSSLMODE");
  const char *authorities = g_getenv ("SSL_CERT_FILE");
  g_autofree char *own = g_build_filename (g_get_home_dir (), ".postgresql", "root.crt", NULL);

  if (mode == NULL
      && (!are_local (get_option (options, "host", "PGHOST"))
          || !are_local (get_option (options, "hostaddr", "PGHOSTADDR"))
          || get_option (options, "service", "PGSERVICE") != NULL))
    {
      mode = "verify-full";
      add_option (login, "sslmode", mode);
    }
  if (mode == NULL || !g_str_has_prefix (mode, "verify-")
      || get_option (options, "sslrootcert", "PGSSLROOTCERT") != NULL)
    return;
  if (authorities != NULL && *authorities != '\0')
    add_option (login, "sslrootcert", authorities);
  else if (!g_file_test (own, G_FILE_TEST_EXISTS))
    add_option (login, "sslrootcert", SYSTEM_AUTHORITIES);
}

/* With a bare @ or / in a password, libpq takes a part of it for the server, and would show it. */
static gboolean
has_stray_at (const char *address)
{
  const char *rest = strstr (address, "//") + strlen ("//");
  const char *at = rest + strcspn (rest, "@/");

  if (*at == '@')
    rest = at + 1;
  return memchr (rest, '@', strcspn (rest, "=")) != NULL;
}

char *
cf_postgres_describe_login (CfSqlJob *job)
{
  g_autofree char *password = cf_task_dup_text (job->task, "password");
  PQconninfoOption *options =
      has_stray_at (job->address) ? NULL : PQconninfoParse (job->address, NULL);

  /* libpq's own complaint quotes the address, password and all. */
  if (options == NULL)
    {
      cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, NULL,
                       _ ("the address is not of the form postgresql://user@host:port/name, or has "
                          "an unknown option. Give the password in “password”"));
      return NULL;
    }

  GString *login = g_string_new ("fallback_application_name=catchflow keepalives_idle=30 ");
  for (const PQconninfoOption *option = options; option->keyword != NULL; option++)
    if (option->val != NULL)
      add_option (login, option->keyword, option->val);
  if (password != NULL && *password != '\0')
    add_option (login, "password", password);
  add_tls (login, options);
  PQconninfoFree (options);
  return g_string_free (login, FALSE);
}

typedef struct
{
  CfSqlJob *job;
  void (*done) (CfSqlJob *job, PGconn *handle);
  char *login;
  PGconn *handle;
} Attempt;

static void
free_attempt (gpointer data)
{
  Attempt *self = data;

  PQfinish (self->handle);
  g_free (self->login);
  g_free (self);
}

static void
ignore_notice (void *data, const char *message)
{
}

static gboolean
await_socket (PGconn *handle, gushort events, GCancellable *cancellable)
{
  GPollFD polled[2] = { { PQsocket (handle), events } };
  gboolean is_cancellable = g_cancellable_make_pollfd (cancellable, &polled[1]);

  while (g_poll (polled, 1 + is_cancellable, -1) < 0)
    continue;
  if (is_cancellable)
    g_cancellable_release_fd (cancellable);
  return !g_cancellable_is_cancelled (cancellable);
}

int
cf_postgres_count_rows (PGconn *handle, const char *sql, GCancellable *cancellable)
{
  int rows = 0;

  if (!PQsendQuery (handle, sql))
    return -1;
  for (;;)
    {
      while (PQisBusy (handle))
        if (!await_socket (handle, G_IO_IN, cancellable) || !PQconsumeInput (handle))
          return -1;

      PGresult *result = PQgetResult (handle);
      if (result == NULL)
        return rows;
      rows = PQresultStatus (result) == PGRES_FATAL_ERROR ? -1 : PQntuples (result);
      PQclear (result);
    }
}

static gboolean
has_time_limit (PGconn *handle)
{
  PQconninfoOption *options = PQconninfo (handle);
  const char *seconds =
      options != NULL ? get_option (options, "connect_timeout", "PGCONNECT_TIMEOUT") : NULL;
  gboolean is_limited = seconds != NULL && g_ascii_strtoll (seconds, NULL, 10) > 0;

  PQconninfoFree (options);
  return is_limited;
}

static gboolean
await_login (PGconn *handle, GCancellable *cancellable)
{
  PostgresPollingStatusType status = PGRES_POLLING_WRITING;

  /* Only libpq's blocking calls heed connect_timeout, and so go on from a silent host to the next.
   * Unlike PQconnectdb(), this one keeps the verbosity. */
  if (has_time_limit (handle))
    PQreset (handle);
  else
    while (
        (status == PGRES_POLLING_READING || status == PGRES_POLLING_WRITING)
        && await_socket (handle, status == PGRES_POLLING_READING ? G_IO_IN : G_IO_OUT, cancellable))
      status = PQconnectPoll (handle);
  return PQstatus (handle) == CONNECTION_OK;
}

gboolean
cf_postgres_connect (const char *login, GCancellable *cancellable, PGconn **handle)
{
  *handle = PQconnectStart (login);
  PQsetNoticeProcessor (*handle, ignore_notice, NULL);
  PQsetErrorVerbosity (*handle, PQERRORS_VERBOSE);
  return PQstatus (*handle) != CONNECTION_BAD && await_login (*handle, cancellable)
         && cf_postgres_count_rows (*handle, CF_POSTGRES_SET_UP, cancellable) >= 0;
}

static void
connect_to_server (GTask *work, gpointer source, gpointer data, GCancellable *cancellable)
{
  Attempt *self = data;

  g_task_return_boolean (work, cf_postgres_connect (self->login, cancellable, &self->handle)
                                   && PQsetnonblocking (self->handle, 1) == 0);
}

/* libpq gives a line for each address that it tried, and indents its hints. */
static char *
list_complaints (const char *message)
{
  g_auto (GStrv) lines = g_strsplit (message, "\n", -1);
  GString *list = g_string_new (NULL);

  for (char **line = lines; *line != NULL; line++)
    if (**line != '\0' && **line != '\t')
      g_string_append_printf (list, "%s%s", list->len > 0 ? "; " : "", *line);
  return g_string_free (list, FALSE);
}

/* A failed login has no result to ask: its state shows only in the verbose message. */
static void
explain (CfSqlJob *job, PGconn *handle)
{
  g_autofree char *whole = g_utf8_make_valid (PQerrorMessage (handle), -1);
  g_autofree char *message = list_complaints (whole);
  g_auto (GStrv) parts = g_regex_split_simple (":  ([0-9A-Z]{5}): (.*)", whole, 0, 0);
  gboolean is_refusal = g_strv_length (parts) >= 3;
  const char *state = is_refusal ? parts[1] : "08001";

  if (g_str_has_prefix (state, "28") || PQconnectionNeedsPassword (handle))
    {
      job->failure.type = "UnauthorizedException";
      cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, is_refusal ? state : "28000",
                       _ ("the server rejected the login (%s)"),
                       is_refusal ? parts[2] : _ ("it needs a password"));
    }
  else if (!is_refusal && (strstr (message, "certificate") || strstr (message, "support SSL")))
    cf_sql_job_fail (job, CF_RETRY_CANNOT_HELP, state,
                     _ ("the server could not be verified (%s). Name its authority’s certificate "
                        "file in SSL_CERT_FILE, or choose an sslmode in the address"),
                     message);
  else
    cf_sql_job_fail (job, CF_RETRY_MAY_HELP, state, "%s", is_refusal ? parts[2] : message);
}

/* After a cancel the worker may still be at it, so the handle is left alone. */
static void
conclude (GObject *source, GAsyncResult *work, gpointer data)
{
  Attempt *self = data;
  g_autoptr (GError) error = NULL;
  PGconn *handle = NULL;

  if (g_task_propagate_boolean (G_TASK (work), &error))
    handle = g_steal_pointer (&self->handle);
  else if (error != NULL)
    cf_sql_job_fail_as_stopped (self->job);
  else
    explain (self->job, self->handle);
  self->done (self->job, handle);
}

void
cf_postgres_log_in (CfSqlJob *job, const char *login, void (*done) (CfSqlJob *job, PGconn *handle))
{
  Attempt *self = g_new (Attempt, 1);
  g_autoptr (GTask) work = g_task_new (NULL, cf_task_get_cancellable (job->task), conclude, self);

  *self = (Attempt){ job, done, g_strdup (login) };
  g_task_set_task_data (work, self, free_attempt);
  g_task_set_return_on_cancel (work, TRUE);
  g_task_run_in_thread (work, connect_to_server);
}
