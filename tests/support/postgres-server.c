#include "support/postgres-server.h"

#include <glob.h>
#include <pwd.h>
#include <sys/wait.h>

#define START_SECONDS 60

/* Debian keeps the server's programs off the PATH. */
static char *
find_program (const char *name)
{
  g_autofree char *pattern = g_strconcat ("/usr/lib/postgresql/*/bin/", name, NULL);
  glob_t found = { 0 };
  char *path = glob (pattern, 0, NULL, &found) == 0 ? g_strdup (found.gl_pathv[found.gl_pathc - 1])
                                                    : g_find_program_in_path (name);

  globfree (&found);
  return path;
}

/* PostgreSQL refuses to run as root. */
static void
spawn (PostgresServer *self, const char *program, const char *arguments)
{
  g_autofree char *path = find_program (program);
  g_autofree char *command = g_strdup_printf (
      "setpriv %s--pdeathsig QUIT %s -D data %s",
      geteuid () == 0 ? "--reuid nobody --regid nogroup --clear-groups " : "", path, arguments);
  g_auto (GStrv) argv = g_strsplit (command, " ", -1);

  server_start (self->server, (const char *const *) argv);
}

static int
await_exit (PostgresServer *self)
{
  int status = -1;

  waitpid (self->server->pid, &status, 0);
  self->server->pid = 0;
  return status;
}

static void
hand_over (PostgresServer *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->server->folder, name, NULL);

  if (geteuid () == 0)
    g_assert_cmpint (chown (path, getpwnam ("nobody")->pw_uid, (gid_t) -1), ==, 0);
}

static gboolean
run_psql (PostgresServer *self, const char *sql, char **out, char **complaint)
{
  g_autofree char *psql = find_program ("psql");
  const char *argv[] = { psql, "-XqAt", "-c", sql, self->url, NULL };
  const char *environment[] = { "PGPASSWORD=" POSTGRES_SERVER_PASSWORD, "PGSSLMODE=disable",
                                "PGCLIENTENCODING=UTF8", NULL };
  int status = -1;

  g_spawn_sync (NULL, (char **) argv, (char **) environment, 0, NULL, NULL, out, complaint, &status,
                NULL);
  return status == 0;
}

void
postgres_server_revive (PostgresServer *self)
{
  gint64 deadline = g_get_monotonic_time () + START_SECONDS * G_TIME_SPAN_SECOND;
  g_autofree char *arguments = g_strdup_printf (
      "-h 127.0.0.1 -p %u -F -c unix_socket_directories= -c shared_buffers=16MB -c ssl=on "
      "-c ssl_cert_file=../cert.pem -c ssl_key_file=../key.pem",
      self->port);

  spawn (self, "postgres", arguments);
  server_await_port (self->server, self->port);
  for (;; g_usleep (20 * G_TIME_SPAN_MILLISECOND))
    {
      g_autofree char *out = NULL;
      g_autofree char *complaint = NULL;

      if (run_psql (self, "select", &out, &complaint))
        return;
      if (g_get_monotonic_time () > deadline)
        g_error ("PostgreSQL does not answer: %s", complaint);
    }
}

PostgresServer *
postgres_server_start (void)
{
  g_autofree char *initdb = find_program ("initdb");

  if (initdb == NULL)
    {
      g_test_skip ("PostgreSQL is not installed");
      return NULL;
    }

  PostgresServer *self = g_new0 (PostgresServer, 1);
  self->server = server_new ();
  self->port = server_pick_port ();
  self->url =
      g_strdup_printf ("postgresql://" POSTGRES_SERVER_USER "@127.0.0.1:%u/postgres", self->port);

  g_autofree char *password = g_build_filename (self->server->folder, "password", NULL);
  g_assert_true (g_file_set_contents (password, POSTGRES_SERVER_PASSWORD, -1, NULL));
  server_make_certificate (self->server);
  hand_over (self, ".");
  hand_over (self, "password");
  hand_over (self, "cert.pem");
  hand_over (self, "key.pem");

  spawn (
      self, "initdb",
      "--no-sync --no-locale -E UTF8 -A scram-sha-256 --pwfile password -U " POSTGRES_SERVER_USER);
  if (await_exit (self) != 0)
    g_error ("initdb failed; see %s/server.log", self->server->folder);
  postgres_server_revive (self);
  return self;
}

void
postgres_server_kill (PostgresServer *self)
{
  if (self->server->pid == 0)
    return;
  kill (self->server->pid, SIGQUIT);
  await_exit (self);
}

void
postgres_server_free (PostgresServer *self)
{
  postgres_server_kill (self);
  server_free (self->server);
  g_free (self->url);
  g_free (self);
}

char *
postgres_server_query (PostgresServer *self, const char *sql)
{
  g_autofree char *complaint = NULL;
  char *out = NULL;

  if (!run_psql (self, sql, &out, &complaint))
    g_error ("psql failed on “%s”: %s", sql, complaint);
  return g_strchomp (out);
}

void
postgres_server_clear (PostgresServer *self)
{
  g_free (postgres_server_query (self, "drop schema public cascade; create schema public"));
}
