#include "drivers/sql/pool.h"

/* Past this many, one that is not in use is closed for each that is opened. */
#define KEPT_DATABASES 32

static void
free_connection (gpointer data)
{
  CfSqlConnection *self = data;

  g_clear_pointer (&self->link, self->database->driver->close);
  g_array_unref (self->levels);
  g_free (self);
}

static void
free_database (gpointer data)
{
  CfSqlDatabase *self = data;

  g_ptr_array_unref (self->connections);
  g_free (self->identity);
  g_free (self->address);
  g_free (self);
}

static gpointer
create_pool (void)
{
  CfSqlPool *self = g_new0 (CfSqlPool, 1);

  self->databases = g_ptr_array_new_with_free_func (free_database);
  return self;
}

static void
destroy_pool (gpointer data)
{
  CfSqlPool *self = data;

  cf_sql_clear_source (&self->timer);
  g_ptr_array_unref (self->databases);
  g_free (self);
}

CfSqlPool *
cf_sql_pool_get (CfTask *task)
{
  static const CfShared shared = { create_pool, destroy_pool };

  return cf_task_get_shared (task, &shared);
}

/* The connection that holds that transaction, or with 0 any transaction. */
CfSqlConnection *
cf_sql_database_find_holder (const CfSqlDatabase *database, double id)
{
  for (guint i = 0; i < database->connections->len; i++)
    {
      CfSqlConnection *connection = database->connections->pdata[i];

      if (connection->levels->len > 0
          && (id == 0 || cf_sql_connection_get_level (connection, 0) == id))
        return connection;
    }
  return NULL;
}

static gboolean
is_in_memory (const CfSqlDatabase *database)
{
  return g_str_equal (database->identity, CF_SQL_IN_MEMORY);
}

static void
make_room (GPtrArray *databases)
{
  for (guint i = 0; databases->len >= KEPT_DATABASES && i < databases->len; i++)
    {
      const CfSqlDatabase *database = databases->pdata[i];

      if (database->jobs == 0 && cf_sql_database_find_holder (database, 0) == NULL
          && !is_in_memory (database))
        g_ptr_array_remove_index (databases, i);
    }
}

/* Between transactions a path may come to name another file, so only then is it looked up anew. */
static CfSqlDatabase *
find_database (CfSqlJob *job, const CfSqlDriver *driver)
{
  GPtrArray *databases = job->pool->databases;
  CfSqlDatabase *database;

  for (guint i = 0; driver->has_one_writer && i < databases->len; i++)
    {
      database = databases->pdata[i];
      if (cf_sql_database_find_holder (database, 0) != NULL
          && g_str_equal (database->address, job->address))
        return database;
    }

  g_autofree char *identity = driver->identify (job);
  if (identity == NULL)
    return NULL;
  for (guint i = 0; i < databases->len; i++)
    {
      database = databases->pdata[i];
      if (!g_str_equal (database->identity, identity))
        continue;
      g_free (database->address);
      database->address = g_strdup (job->address);
      return database;
    }

  make_room (databases);
  database = g_new (CfSqlDatabase, 1);
  *database = (CfSqlDatabase){ driver, g_steal_pointer (&identity), g_strdup (job->address),
                               g_ptr_array_new_with_free_func (free_connection) };
  g_ptr_array_add (databases, database);
  return database;
}

gboolean
cf_sql_pool_find_database (CfSqlJob *job, const CfSqlDriver *driver)
{
  job->database = find_database (job, driver);
  if (job->database == NULL)
    return FALSE;
  job->database->jobs++;
  return TRUE;
}

CfSqlConnection *
cf_sql_database_add_connection (CfSqlDatabase *self)
{
  CfSqlConnection *connection = g_new (CfSqlConnection, 1);

  *connection = (CfSqlConnection){ self, .levels = g_array_new (FALSE, FALSE, sizeof (double)) };
  g_ptr_array_add (self->connections, connection);
  return connection;
}

gboolean
cf_sql_job_is_surrounded (const CfSqlJob *self)
{
  for (guint i = 0; i < self->transactions->first_own; i++)
    if (cf_sql_database_find_holder (self->database, self->transactions->ids.items[i].number)
        != NULL)
      return TRUE;
  return FALSE;
}

static CfSqlConnection *
block (GArray *blockers, const CfSqlConnection *connection, guint level)
{
  if (blockers != NULL)
    g_array_append_val (blockers, g_array_index (connection->levels, double, level));
  return NULL;
}

/* Work done while another branch's savepoint is open would be rolled back with that. */
static CfSqlConnection *
take_turn (const CfTransactions *open, CfSqlConnection *connection, GArray *blockers)
{
  for (guint i = 1; i < connection->levels->len; i++)
    if (open->first_own + i >= open->ids.length
        || open->ids.items[open->first_own + i].number
               != cf_sql_connection_get_level (connection, i))
      return block (blockers, connection, i);
  return connection->job == NULL ? connection : NULL;
}

static CfSqlConnection *
find_spare (CfSqlDatabase *database, GArray *blockers)
{
  const GPtrArray *connections = database->connections;
  gboolean all_held = TRUE;

  for (guint i = 0; i < connections->len; i++)
    {
      CfSqlConnection *connection = connections->pdata[i];

      if (connection->levels->len == 0 && connection->job == NULL)
        return connection;
      all_held &= connection->levels->len > 0;
    }
  if (connections->len < database->driver->max_connections)
    return cf_sql_database_add_connection (database);
  for (guint i = 0; all_held && i < connections->len; i++)
    block (blockers, connections->pdata[i], 0);
  return NULL;
}

CfSqlConnection *
cf_sql_pool_choose (CfSqlJob *job, GArray *blockers)
{
  const CfTransactions *open = job->transactions;
  CfSqlDatabase *database = job->database;
  gboolean joins = open->first_own < open->ids.length;
  CfSqlConnection *holder =
      joins ? cf_sql_database_find_holder (database, open->ids.items[open->first_own].number)
            : NULL;

  if (holder != NULL)
    return take_turn (open, holder, blockers);

  holder = database->driver->has_one_writer ? cf_sql_database_find_holder (database, 0) : NULL;
  if (holder != NULL && (joins || job->needs_lock || is_in_memory (database)))
    return block (blockers, holder, 0);
  return find_spare (database, blockers);
}
