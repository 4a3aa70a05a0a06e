#include "nodes/sql-cases.h"
#include "support/program.h"

#include <sqlite3.h>

#define ON(file, sql) " DatabaseQuery database=" file " sql=«" sql "»"
#define ENDLESS "with recursive r (n) as (select 1 union all select n + 1 from r) "
#define LOST "{'variables': {'error': {'nodeId': 'a', 'message': '/whole transaction back/'}}}"
#define CHILD(action)                                                                              \
  QUERY ("insert into t values (1); create table u (n references t on delete " action "); "        \
         "insert into u values (1)")

/* clang-format off */
static const SqlCase cases[] = {
  { "long-decimal",
    "a" QUERY ("create table v (d text); insert into v values ({{ 0.12345678901234567890123 }}); "
               "select d, 9e999 as huge, cast(x'ff' as text) as bad, {{ 'a\\0b' }} as nul from v"),
    "{'result': {'rows': [{'d': '0.12345678901234567890123', 'huge': 'Infinity', "
    "'bad': {'$binary': {'base64': '/w=='}}, 'nul': 'a\\u0000b'}]}}" },
  { "decimal-would-be-rounded",
    "a" QUERY ("insert into t values (1); create table v (d decimal); "
               "insert into v values ({{ 0.12345678901234567890123 }})"),
    "{'error': {'message': '/would round/'}}", "" },
  { "decimal-text-would-be-rounded",
    "a" QUERY ("create table v (d numeric); insert into v values ({{ '12345678901234567890123' }})"),
    "{'error': {'message': '/would round/'}}", "" },
  { "unbound", "a" QUERY ("insert into t values (?)"), "{'error': {'message': '/hole/'}}", "" },
  { "no-folder", "a" ON ("no/a.db", "select 1"),
    "{'error': {'message': '/could not be created/'}}" },
  { "other-scheme", "a" ON ("mysql://127.0.0.1/a", "select 1"),
    "{'error': {'message': '/begins with postgresql/'}}" },
  { "in-memory",
    "a" ON (":memory:", "create table m as select 7 as n") " >b\n"
    "b" ON (":memory:", "select * from m"),
    "{'result': {'rows': [{'n': 7}]}}" },
  { "replaced-file",
    "a" ADD (1) " >b\nb FileOperation operation=move path=a.db to=b.db >c\n"
    "c" QUERY ("create table t (n); insert into t values (2)") " >d\n"
    "d" ON ("b.db", "insert into t values (3); select * from t"),
    "{'result': {'rows': [{'n': 1}, {'n': 3}]}}", "2" },
  { "many-files",
    TRANSACTION (a, ">b after>d") "\nb" ADD (1) "\n"
    "d Loop items=$range(50) body>e done>f\ne" ON ("«{{ $item }}.db»", "select 1") "\nf" ADD (2),
    "{'error': null}", "1,2" },
  { "or-fail", "a" QUERY ("insert or fail into t values (1), (2), (1)"),
    "{'error': {'sqlState': '23505'}}", "" },
  { "restrict", "a" CHILD ("restrict") " >b\nb" QUERY ("delete from t"),
    "{'error': {'sqlState': '23503'}}", "1" },
  { "schema-changes-no-rows",
    "a" CHILD ("cascade") " >b\nb" QUERY ("drop table t; create virtual table f using fts5 (a); "
                                          "with one as (select 1) insert into f select * from one"),
    "{'result': {'changed': 1}}" },
  { "foreign-keys-among-others",
    "a" CHILD ("cascade") " >b\nb" QUERY ("pragma foreign_keys = off; delete from t"),
    "{'error': {'message': '/task of its own/'}}", "1" },
  { "foreign-keys-as-they-are", "a" QUERY ("PRAGMA Foreign_Keys = ON; insert into t values (1)"),
    "{'error': null}", "1" },
  { "foreign-keys-alone",
    "a" CHILD ("cascade") " >b\nb" QUERY ("pragma foreign_keys = off") " >c\n"
    "c" QUERY ("delete from t; select * from u") " >d\nd" QUERY ("pragma foreign_keys = on") " >e\n"
    TRANSACTION (e, ">f") KEEP_ERROR "f" QUERY ("pragma foreign_keys = off"),
    "{'variables': {'error': {'nodeId': 'f', 'message': '/task of its own/'}}}", "" },
  { "no-journal", "a" QUERY ("pragma main.journal_mode = OFF"),
    "{'error': {'message': '/could not be undone/'}}" },
  { "no-waiting-in-sqlite",
    "a" QUERY ("pragma busy_timeout = 60000") " >b\nb" QUERY ("pragma busy_timeout"),
    "{'result': {'rows': [{'timeout': 0}]}}" },
  { "or-rollback",
    TRANSACTION (a, ">b") KEEP_ERROR "b" ADD (1) " >c\n"
    "c" QUERY ("insert or rollback into t values (1)") " exception>d\n"
    "d" ADD (2) " exception>e\ne Log message=ignored",
    LOST, "" },
  { "interrupted-write",
    TRANSACTION (a, ">b after>e") KEEP_ERROR "b" ADD (1) " >c\n"
    "c" QUERY (ENDLESS "insert into t select max(n) from r") " @timeout=50ms exception>d\n"
    "d Log message=ignored\ne" ADD (2),
    LOST, "2" },
  { "interrupted-read",
    TRANSACTION (a, ">b") "\nb" ADD (1) " >c\n"
    "c" QUERY (ENDLESS "select max(n) from r") " @timeout=50ms exception>d\nd" ADD (2),
    "{'tries': 'a:try_success'}", "1,2" },
  { "two-spellings",
    "a Command program=ln arguments[1]=-s arguments[2]=a.db arguments[3]=link.db >b\n"
    TRANSACTION (b, ">c") "\nc" ADD (1) " >d\nd" ON ("./link.db", "insert into t values (2)"),
    "{'tries': 'b:try_success'}", "1,2" },
  { "write-that-looks-like-a-read",
    "a Parallel one>b two>e\n" TRANSACTION (b, ">c") "\nc" ADD (1) " >d\nd Delay duration=60ms\n"
    "e" QUERY ("with m as (select max(n) n from t) insert into t select n + 1 from m"),
    "{'error': null}", "1,2" },
  { "opposite-orders",
    "a Parallel one>b two>f\n"
    TRANSACTION (b, ">c") "\nc" ADD (1) " >d\nd Delay duration=5ms >e\ne" ON ("b.db", "select 1") "\n"
    TRANSACTION (f, ">g") KEEP_ERROR "g" ON ("b.db", "select 1") " >h\n"
    "h Delay duration=100ms >i\ni" ADD (2),
    "{'variables': {'error': {'message': '/same order/'}}}", "1" },
  { NULL },
};
/* clang-format on */

static gpointer
close_soon (gpointer other)
{
  g_usleep (200 * G_TIME_SPAN_MILLISECOND);
  sqlite3_close (other);
  return NULL;
}

static void
check_against_lock (const char *lock, const char *sketch)
{
  g_autoptr (Database) database = database_new_sqlite ();
  g_autofree char *path = g_build_filename (database->folder->path, "a.db", NULL);
  sqlite3 *other = NULL;

  sqlite3_open (path, &other);
  g_assert_cmpint (sqlite3_exec (other, lock, NULL, NULL, NULL), ==, SQLITE_OK);
  database_check (database, (SqlCase){ .sketch = "a" ADD (5) " @timeout=50ms",
                                       .report = "{'error': {'type': 'TimeoutException'}}" });

  GThread *closer = g_thread_new ("closer", close_soon, other);
  database_check (database, (SqlCase){ NULL, sketch, "{'error': null}", "1" });
  g_thread_join (closer);
}

static void
test_foreign_locks (void)
{
  static const char *const locks[] = { "begin exclusive", "begin immediate",
                                       "begin; select * from t" };

  for (guint i = 0; i < G_N_ELEMENTS (locks); i++)
    {
      check_against_lock (locks[i], "a" ADD (1));
      check_against_lock (locks[i], TRANSACTION (a, ">b") "\nb" ADD (1));
    }
}

static void
test_probe (void)
{
  g_autoptr (Database) database = database_new_sqlite ();

  folder_write (database->folder, "notes.txt", "These are notes, and no database.");
  database_check_probe (database, "database=a.db", "{'result': '/^SQLite 3.* opened “a.db”/'}");
  database_check_probe (database, "database=new.db", "{'result': '/does not exist yet/'}");
  g_assert_null (folder_read (database->folder, "new.db"));
  database_check_probe (database, "database=no/a.db", "{'error': {'message': '/not be opened/'}}");
  database_check_probe (database, "database=notes.txt",
                        "{'error': {'message': '/not a database/'}}");
}

static void
test_checks (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "a.catchflow",
                       "start Start >a\n"
                       "a DatabaseQuery database=a.db sql=«select '{{ 1 }}'» >b\n"
                       "b DatabaseQuery database=a.db sql=begin >c\n"
                       "c DatabaseInsert database=a.db table=t data={} onConflict=update");
  assert_catchflow (folder, "run a.catchflow",
                    "{'exit': 2, 'err': '/(?s)SQL quotes.*in a Try.*“keys”/'}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_sqlite_cases (cases);
  g_test_add_func ("/sqlite/foreign-locks", test_foreign_locks);
  g_test_add_func ("/sqlite/probe", test_probe);
  g_test_add_func ("/sqlite/checks", test_checks);
  return run_sql_tests ();
}
