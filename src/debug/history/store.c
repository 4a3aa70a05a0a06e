#include "debug/history/store.h"

#include "debug/history/history.h"
#include "debug/history/sqlite.h"
#include "engine/host/module.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DATABASE "runs.db"
#define MAX_MEGABYTES (1 << 20)

struct CfStore
{
  const CfHistorySqlite *sqlite;
  gpointer database;
  char *path;
  int folder;
};

static const char schema[] =
    "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE;"
    "CREATE TABLE IF NOT EXISTS runs (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,"
    " workflow_id TEXT, workflow_name TEXT, path TEXT, environment TEXT, secrets TEXT,"
    " status TEXT NOT NULL, started INTEGER, ended INTEGER, steps INTEGER, handled INTEGER,"
    " failed_task_id TEXT, failed_task_name TEXT, message TEXT, marked INTEGER DEFAULT 0,"
    " whole INTEGER DEFAULT 1, restorable INTEGER DEFAULT 1, entries INTEGER DEFAULT 0,"
    " bytes INTEGER DEFAULT 0);"
    "CREATE INDEX IF NOT EXISTS unfinished ON runs (id) WHERE status = 'running';"
    "CREATE TABLE IF NOT EXISTS batches (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,"
    " first INTEGER NOT NULL, lines TEXT NOT NULL, PRIMARY KEY (run, first));"
    "PRAGMA user_version = " G_STRINGIFY (CF_HISTORY_VERSION) "; COMMIT";

static gboolean
explain (const CfStore *self, const GError *cause, GError **error)
{
  g_autofree char *path = g_filename_display_name (self->path);
  const char *advice = cause->code == G_IO_ERROR_BUSY
                           ? _ ("Another program keeps it locked: close that one.")
                       : cause->code == G_IO_ERROR_NO_SPACE ? _ ("Make room on its disk.")
                       : cause->code == G_IO_ERROR_INVALID_DATA
                           ? _ ("It is damaged: move it away, and a new one is begun.")
                           : _ ("Check that its disk has room and its folder can be written.");

  g_set_error (error, G_IO_ERROR, cause->code, _ ("The history “%s” cannot be used (%s). %s"), path,
               cause->message, advice);
  return FALSE;
}

static gboolean
explain_errno (const CfStore *self, GError **error)
{
  int number = errno;
  g_autoptr (GError) cause =
      g_error_new_literal (G_IO_ERROR, g_io_error_from_errno (number), g_strerror (number));

  return explain (self, cause, error);
}

gboolean
cf_store_query (CfStore *self, const char *sql, CfValue *parameters, guint count, CfValue *rows,
                GError **error)
{
  g_auto (CfValue) list = cf_list_new (count);
  g_autoptr (GError) cause = NULL;

  for (guint i = 0; i < count; i++)
    cf_list_append (&list, parameters[i]);
  if (rows != NULL)
    cf_value_replace (rows, cf_list_new (0));
  return self->sqlite->query (self->database, sql, list, rows, &cause)
         || explain (self, cause, error);
}

gboolean
cf_store_execute (CfStore *self, const char *sql, GError **error)
{
  return cf_store_query (self, sql, NULL, 0, NULL, error);
}

gint64
cf_row_get_number (CfValue row, const char *column)
{
  CfValue value = cf_object_get (row, column);
  return value.type == CF_VALUE_NUMBER ? (gint64) CLAMP (value.number, 0, 0x1p53) : 0;
}

char *
cf_row_dup_text (CfValue row, const char *column)
{
  CfValue value = cf_object_get (row, column);
  return cf_value_is_nullish (value) ? NULL : cf_value_dup_text (value);
}

/* Of a query whose one row has a column `n`; -1 on failure. */
static gint64
ask_number (CfStore *self, const char *sql, GError **error)
{
  g_auto (CfValue) rows = CF_UNDEFINED;

  if (!cf_store_query (self, sql, NULL, 0, &rows, error))
    return -1;
  return rows.length > 0 ? cf_row_get_number (rows.items[0], "n") : 0;
}

static gboolean
prepare (CfStore *self, GError **error)
{
  gint64 version = ask_number (self, "SELECT user_version AS n FROM pragma_user_version", error);

  if (version > CF_HISTORY_VERSION)
    {
      g_autofree char *path = g_filename_display_name (self->path);
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _ ("The history “%s” has format version %ld, and this Catchflow reads version "
                      "%d. Use a newer Catchflow."),
                   path, (long) version, CF_HISTORY_VERSION);
      return FALSE;
    }
  if (version != 0)
    return version > 0;

  /* SQLite does not wait for its turn to change the journal mode. */
  flock (self->folder, LOCK_EX);
  gboolean is_made = cf_store_execute (self, schema, error);
  flock (self->folder, LOCK_UN);
  return is_made;
}

/* SQLite gives its side files the database's mode. The file is not opened here, as closing it
 * would drop the locks of this process's other connections. */
static gboolean
make_private (CfStore *self, const char *folder)
{
  if (g_mkdir_with_parents (folder, S_IRWXU) != 0)
    return FALSE;
  self->folder = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  return self->folder >= 0 && fchmod (self->folder, S_IRWXU) == 0
         && (mknod (self->path, S_IFREG | S_IRUSR | S_IWUSR, 0) == 0 || errno == EEXIST)
         && chmod (self->path, S_IRUSR | S_IWUSR) == 0;
}

CfStore *
cf_store_open (GError **error)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "catchflow", "history", NULL);
  g_autoptr (CfStore) self = g_new0 (CfStore, 1);
  g_autoptr (GError) cause = NULL;

  self->folder = -1;
  self->path = g_build_filename (folder, DATABASE, NULL);
  self->sqlite = cf_module_find ("history", "cf_history_sqlite", error);
  if (self->sqlite == NULL || !(make_private (self, folder) || explain_errno (self, error)))
    return NULL;

  self->database = self->sqlite->open (self->path, &cause);
  if (!(self->database != NULL || explain (self, cause, error)) || !prepare (self, error)
      || !cf_store_execute (self, "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON", error))
    return NULL;
  return g_steal_pointer (&self);
}

void
cf_store_free (CfStore *self)
{
  if (self->database != NULL)
    self->sqlite->close (self->database);
  if (self->folder >= 0)
    close (self->folder);
  g_free (self->path);
  g_free (self);
}

gint64
cf_store_get_limit (void)
{
  const char *text = g_getenv ("CATCHFLOW_HISTORY_MEGABYTES");
  gint64 megabytes;

  if (text == NULL || !g_ascii_string_to_signed (text, 10, 1, MAX_MEGABYTES, &megabytes, NULL))
    megabytes = CF_HISTORY_MEGABYTES;
  return megabytes << 20;
}

gboolean
cf_store_prune (CfStore *self, const char *spared_id, GError **error)
{
  g_auto (CfValue) gone = CF_UNDEFINED;

  do
    {
      gint64 used = ask_number (self,
                                "SELECT (page_count - freelist_count) * page_size AS n FROM"
                                " pragma_page_count, pragma_freelist_count, pragma_page_size",
                                error);
      if (used <= cf_store_get_limit ())
        return used >= 0;
      if (!cf_store_query (self,
                           "DELETE FROM runs WHERE number = (SELECT number FROM runs WHERE status"
                           " != 'running' AND id != ?1 ORDER BY number LIMIT 1) RETURNING id",
                           CF_PARAMETERS (cf_string_new (spared_id, -1)), &gone, error))
        return FALSE;
    }
  while (gone.length > 0);
  return TRUE;
}

/* A checkpoint that is held up says so in its row, and is no error to SQLite. */
gboolean
cf_store_scrub (CfStore *self, GError **error)
{
  g_auto (CfValue) rows = CF_UNDEFINED;

  if (!cf_store_query (self, "PRAGMA wal_checkpoint (TRUNCATE)", NULL, 0, &rows, error))
    return FALSE;
  if (rows.length == 0 || cf_row_get_number (rows.items[0], "busy") == 0)
    return TRUE;

  g_autofree char *path = g_filename_display_name (self->path);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY,
               _ ("What was erased from the history “%s” may stay in its files until the other "
                  "programs that use it are closed."),
               path);
  return FALSE;
}

static char *
name_lock (const char *id)
{
  g_autofree char *safe = g_uri_escape_string (id, NULL, FALSE);
  return g_strconcat (safe, ".lock", NULL);
}

/* Locks of the open file, not of the process: a window sees its own runs as alive, and asking
 * takes no lock that could turn a resume away. */
int
cf_store_lock (CfStore *self, const char *id, GError **error)
{
  g_autofree char *name = name_lock (id);
  int lock = openat (self->folder, name, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);

  if (lock >= 0 && fcntl (lock, F_OFD_SETLK, &(struct flock){ .l_type = F_WRLCK }) == 0)
    return lock;
  if (errno == EAGAIN)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                 _ ("The run %s is still alive, so it cannot be resumed."), id);
  else
    explain_errno (self, error);
  if (lock >= 0)
    close (lock);
  return -1;
}

gboolean
cf_store_is_locked (CfStore *self, const char *id)
{
  g_autofree char *name = name_lock (id);
  int lock = openat (self->folder, name, O_RDONLY | O_CLOEXEC);
  struct flock holder = { .l_type = F_WRLCK };
  if (lock < 0)
    return errno != ENOENT;

  fcntl (lock, F_OFD_GETLK, &holder);
  close (lock);
  return holder.l_type != F_UNLCK;
}

void
cf_store_remove_lock (CfStore *self, const char *id)
{
  g_autofree char *name = name_lock (id);
  unlinkat (self->folder, name, 0);
}

/* The mark is the lock file's length. */
void
cf_store_mark_broken (CfStore *self, int lock)
{
  if (ftruncate (lock, 1) == 0 && fsync (lock) == 0)
    fsync (self->folder);
}

gboolean
cf_store_is_broken (CfStore *self, const char *id)
{
  g_autofree char *name = name_lock (id);
  struct stat status;

  return fstatat (self->folder, name, &status, 0) == 0 ? status.st_size > 0 : errno != ENOENT;
}
