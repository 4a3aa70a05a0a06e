#include "stage.h"

#include "support/run.h"
#include "task-check.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

Stage *
stage_new (StageSetter set)
{
  Stage *self = g_new (Stage, 1);

  *self = (Stage){ folder_new (), g_string_new (NULL), .lock = -1 };
  g_string_printf (self->variables, "$nowhere=127.0.0.1:%u", server_pick_port ());
  set (self);
  return self;
}

void
stage_free (Stage *self)
{
  if (self->lock >= 0)
    close (self->lock);
  g_clear_pointer (&self->web, web_server_free);
  g_clear_pointer (&self->mail, mail_server_free);
  g_clear_pointer (&self->mongo, mongo_server_free);
  g_clear_pointer (&self->postgres, postgres_server_free);
  g_string_free (self->variables, TRUE);
  folder_free (self->folder);
  g_free (self);
}

static void
declare (Stage *self, const char *name, const char *value)
{
  g_string_append_printf (self->variables, " $%s=%s", name, value);
}

void
stage_set_files (Stage *self)
{
  g_autofree char *locked = g_build_filename (self->folder->path, "locked", NULL);

  assert_shell (self->folder, "echo a > small; seq 1000000 > large.csv; truncate -s 1T endless");
  self->lock = open (locked, O_CREAT | O_WRONLY | O_CLOEXEC, 0600);
  g_assert_no_errno (flock (self->lock, LOCK_EX));

  folder_write_sketch (self->folder, "good.catchflow", "start Start");
  folder_write_sketch (self->folder, "bad.catchflow", "start Start >no\nno Throw message=No");
  folder_write_sketch (self->folder, "stuck.catchflow",
                       "start Start >wait\nwait Delay duration=1h");
}

static gboolean
has_request (Stage *self)
{
  g_auto (CfValue) requests = web_server_take_requests (self->web);
  g_autofree char *text = cf_value_dup_text (requests);

  return strstr (text, "/hang") != NULL;
}

void
stage_set_web (Stage *self)
{
  self->web = web_server_start ();
  self->has_call = has_request;
  declare (self, "api", self->web->url);
}

static gboolean
has_mail (Stage *self)
{
  g_auto (CfValue) mails = web_server_take_mails (self->web);

  return mails.length > 0;
}

/* The real server takes what is good, and the one that misbehaves takes the rest. */
void
stage_set_mail (Stage *self)
{
  self->mail = mail_server_start (MAIL_SERVER_STARTTLS);
  if (self->mail == NULL)
    return;
  stage_set_web (self);
  self->has_call = has_mail;
  declare (self, "real", self->mail->url);
  declare (self, "smtp", self->web->smtp_url);
}

static gboolean
has_update (Stage *self)
{
  cf_value_unref (mongo_server_command (
      self->mongo, "admin",
      "{'waitForFailPoint': 'failCommand', 'timesEntered': 1, 'maxTimeMS': 100000}"));
  return TRUE;
}

/* Every update is stuck. */
void
stage_set_mongo (Stage *self)
{
  self->mongo = mongo_server_start ();
  if (self->mongo == NULL)
    return;
  self->has_call = has_update;
  declare (self, "uri", self->mongo->uri);
  cf_value_unref (mongo_server_command (
      self->mongo, "admin",
      "{'configureFailPoint': 'failCommand', 'mode': 'alwaysOn', 'data': "
      "{'failCommands': ['update'], 'blockConnection': true, 'blockTimeMS': 3600000}}"));
}

#define ITEMS "create table items (id integer primary key)"
#define STUCK "create table stuck (id integer)"

void
stage_set_sqlite (Stage *self)
{
  assert_gives (self->folder, "DatabaseQuery database=a.db sql=«" ITEMS "»", "{}");
  assert_gives (self->folder, "DatabaseQuery database=a.db sql=«" STUCK "»", "{}");
  assert_gives (self->folder,
                "DatabaseQuery database=a.db sql=«create trigger hold before insert on stuck begin "
                "select (with recursive n (i) as (select 1 union all select i from n) "
                "select count (*) from n); end»",
                "{}");
}

static gboolean
has_sleeper (Stage *self)
{
  g_autofree char *found = postgres_server_query (
      self->postgres, "select pid from pg_stat_activity where wait_event = 'PgSleep'");

  return *found != '\0';
}

void
stage_set_postgres (Stage *self)
{
  self->postgres = postgres_server_start ();
  if (self->postgres == NULL)
    return;
  self->has_call = has_sleeper;
  declare (self, "url", self->postgres->url);
  g_free (postgres_server_query (
      self->postgres,
      ITEMS "; " STUCK "; create function hold () returns trigger language plpgsql "
            "as 'begin perform pg_sleep (3600); return new; end'; "
            "create trigger hold before insert on stuck for each row execute function hold ()"));
}

void
stage_kill_server (Stage *self)
{
  if (self->postgres != NULL)
    postgres_server_kill (self->postgres);
  else
    g_assert_no_errno (
        kill (self->mongo ? self->mongo->server->pid : self->web->server->pid, SIGKILL));
}
