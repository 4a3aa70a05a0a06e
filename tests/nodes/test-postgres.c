#include "nodes/sql-cases.h"

#define AT(url) " DatabaseQuery sql=«select 1 as n» database=«" url "»"
#define LOGIN " password=" POSTGRES_SERVER_PASSWORD
#define RETRY " retry.attempts=2 retry.delay=1ms"
/* A name that counts as another computer's, though the connection goes to this one. */
#define AS_HOST(name) "{{ $var.db }}?hostaddr=127.0.0.1&host=" name
/* Another spelling has connections of its own. */
#define END_OTHERS                                                                                 \
  " DatabaseQuery database=«{{ $var.db }}?application_name=other»" LOGIN                           \
  " sql=«select pg_terminate_backend(pid, 5000) from pg_stat_activity "                           \
  "where application_name = 'catchflow'»"
#define WITH_SETTING(setting) " database=«{{ $var.db }}?options=-c" setting "»" LOGIN
#define GERMAN WITH_SETTING ("datestyle%3DGerman")
#define SERIALIZABLE WITH_SETTING ("default_transaction_isolation%3Dserializable")
#define SLOW_COMMIT                                                                                \
  QUERY ("create function slow() returns trigger language plpgsql as "                             \
         "$$ begin perform pg_sleep(60); return null; end $$; create constraint trigger slow "     \
         "after insert on t initially deferred for each row execute function slow()")

/* clang-format off */
static const SqlCase cases[] = {
  { "types",
    "a" QUERY ("set local timezone = 'Asia/Kolkata'; "
               "select {{ 0.12345678901234567890123 }} as exact, 0.1::float8 + 0.2 as float, "
               "'nan'::numeric as nan, date '2025-03-15' as day, "
               "{{ { $date: '2025-03-15T09:45:22.123456Z' } }} as instant, "
               "timestamp '2025-03-15 09:45:22.5' as wall, 'infinity'::timestamp as never, "
               "{{ [[1, null], [3, 4]] }}::int[] as grid, {{ ['a,b', 'NULL', '', '\\\\'] }}::text[] as words, "
               "2 = any({{ [1, 2] }}) as found, {{ [1] }}::jsonb as doc, repeat('a', {{ 2 }}) as aa"),
    "{'result': {'rows': [{'exact': 0.12345678901234567890123, 'float': 0.30000000000000004, "
    "'nan': 'NaN', 'day': '2025-03-15', 'instant': '2025-03-15T09:45:22.123456Z', "
    "'wall': '2025-03-15T09:45:22.500', 'never': 'infinity', 'grid': [[1, null], [3, 4]], "
    "'words': ['a,b', 'NULL', '', '\\\\'], 'found': true, 'doc': [1], 'aa': 'aa'}]}}" },
  { "array-bounds", "a" QUERY ("select '[0:1][-1:-1]={' || '{1},{2}' || '}' as text, "
                               "array_fill(7, array[2], array[0]) as list"),
    "{'result': {'rows': [{'text': '/^.0:1/', 'list': [7, 7]}]}}" },
  { "lists-in-domains",
    "a" QUERY ("create domain doc as jsonb; create domain memo as doc; create domain raw as json; "
               "create domain note as text; create domain ids as int[]; create domain id as int; "
               "create extension citext; create type mood as enum ('ok'); create table d (doc doc, "
               "memo memo, raw raw, note note, word citext, ids ids, each id[], moods mood[])") " >b\n"
    "b" INSERT ("d", "{ doc: [], memo: [1], raw: [[]], note: ['a'], word: ['b'], ids: [1, 2], "
                     "each: [3], moods: ['ok'] }") " >c\n"
    "c" QUERY ("select doc, memo, raw, note, word, ids, each::int[], moods::text[], "
               "{{ [] }}::doc::text as cast, {{ ['1 day'] }}::interval[]::text as spans from d"),
    "{'result': {'rows': [{'doc': [], 'memo': [1], 'raw': [[]], 'note': '/^\\\\[.a.]$/', "
    "'word': '/^\\\\[.b.]$/', 'ids': [1, 2], 'each': [3], 'moods': ['ok'], 'cast': '[]', "
    "'spans': '/^{.1 day.}$/'}]}}" },
  { "empty-list-in-domain",
    "a" QUERY ("create domain doc as jsonb; select {{ [] }}::doc::text as doc"),
    "{'result': {'rows': [{'doc': '[]'}]}}" },
  { "scalars-in-domains",
    "a" QUERY ("create domain id as bigint; create domain flag as bool; create domain blob as bytea; "
               "create domain at as timestamptz; create domain doc as jsonb; "
               "create table d (id id, flag flag, blob blob, at at, doc doc); insert into d values "
               "({{ 7 }}, {{ true }}, {{ { $binary: { base64: 'AP8=', subType: '00' } } }}, "
               "{{ { $date: '2025-03-15T09:45:22Z' } }}, {{ { a: [] } }}) returning *"),
    "{'result': {'rows': [{'id': 7, 'flag': true, 'blob': {'$binary': {'base64': 'AP8='}}, "
    "'at': '2025-03-15T09:45:22.000Z', 'doc': {'a': []}}]}}" },
  { "listen",
    "a" QUERY ("listen news") " >b\n" TRANSACTION (b, ">c after>d") "\n"
    "c" QUERY ("do $$ begin listen more; end $$; "
               "select pg_notify('news', n::text) from generate_series(1, 1000) n") "\n"
    "d" QUERY ("select pg_listening_channels()"),
    "{'result': {'rows': []}}" },
  { "conflict-that-passes",
    "a" QUERY ("create sequence tries") " >b\n" TRANSACTION (b, ">c") " behavior=rethrow\n"
    "c" QUERY ("do $$ begin if nextval('tries') = 1 then raise serialization_failure; end if; "
               "end $$; insert into t values (1)") RETRY,
    "{'error': null}", "1" },
  { "no-columns", "a" QUERY ("select from generate_series(1, 2)"), "{'result': {'rows': [{}, {}]}}" },
  { "reset",
    "a DatabaseQuery sql=«discard all»" GERMAN " >b\n"
    "b DatabaseQuery sql=«select date '2025-03-15' as day»" GERMAN " >c\n"
    "c DatabaseQuery sql=«reset all; select date '2025-03-15' as day, {{ $prev.rows[0].day }} as was»"
    GERMAN,
    "{'result': {'rows': [{'day': '2025-03-15', 'was': '2025-03-15'}]}}" },
  { "nul", "a" QUERY ("select {{ 'a\\0b' }}"), "{'error': {'sqlState': '22021'}}" },
  { "schema", "a" INSERT ("public.t", "{ n: '1' }"), "{'error': null}", "1" },
  { "copy", "a" QUERY ("copy t from stdin") " exception>b\nb" ADD (1), "{'handled': {'a': 1}}", "1" },
  { "wrong-password", "a" AT ("{{ $var.db }}") " password=wrong-one",
    "{'error': {'type': 'UnauthorizedException', 'errorCode': 'DATABASE_FAILED', "
    "'sqlState': '28P01'}}" },
  { "no-password", "a" AT ("{{ $var.db }}"), "{'error': {'type': 'UnauthorizedException'}}" },
  { "password-in-address",
    "a" AT ("{{ $var.db.replace('@', ':' + $var.password + '@') }}") " >b\n"
    "b Log message=«<{{ $var.password }}>»",
    "{'error': null, 'log': ['/^(?!.*s3cret)/']}" },
  { "password-as-option",
    "a" AT ("{{ $var.db }}?password={{ $var.password }}") " >b\n"
    "b Log message=«<{{ $var.password }}>»",
    "{'error': null, 'log': ['/^(?!.*s3cret)/']}" },
  { "unescaped-password", "a" AT ("{{ $var.db.replace('@', ':left/right@') }}"),
    "{'error': {'message': '/^(?!.*(left|right)).*not of the form/'}}" },
  { "reused",
    "a" QUERY ("select pg_backend_pid() as id") " >b\n"
    "b" QUERY ("select pg_backend_pid() = {{ $prev.rows[0].id }} as same"),
    "{'result': {'rows': [{'same': true}]}}" },
  { "bounded",
    "a Loop items=$range(40) concurrency=40 body>b done>c collect=$prev.rows[0].id\n"
    "b" QUERY ("select pg_backend_pid() as id, pg_sleep(0.01)") "\n"
    "c StopWorkflow result=«{{ $prev.filter((id, i) => $prev.indexOf(id) == i).length }}»",
    "{'result': 10}" },
  { "surrounded-waits-for-another",
    "a Parallel one>b two>h\n" TRANSACTION (b, ">c") "\nc" ADD (1) " >d\n"
    "d Delay duration=500ms >e\ne Throw message=no exception>w\nw WorkflowException >f\n"
    "f" QUERY ("select pg_advisory_xact_lock(7); insert into t values (2)") "\n"
    "h" QUERY ("select pg_advisory_xact_lock(7), pg_sleep(2)"),
    "{'errors': [{'nodeId': 'e'}]}", "2" },
  { "dead-connection", "a" ADD (1) " >b\nb" END_OTHERS " >c\nc" ADD (2), "{'error': null}", "1,2" },
  { "dead-transaction",
    TRANSACTION (a, ">b after>f") KEEP_ERROR "b" ADD (1) " >c\nc" END_OTHERS " >d\n"
    "d" ADD (2) RETRY " exception>e\ne Log message=ignored\nf" ADD (3),
    "{'variables': {'error': {'nodeId': 'a', 'message': '/whole transaction back/'}}}", "3" },
  { "timeout-in-transaction",
    TRANSACTION (a, ">b") "\nb" ADD (1) " >c\n"
    "c" QUERY ("insert into t select 5 from pg_sleep(60)") " @timeout=200ms exception>d\nd" ADD (2),
    "{'tries': 'a:try_success'}", "1,2" },
  { "timeout-in-commit", "a" SLOW_COMMIT " >b\nb" ADD (1) " @timeout=300ms",
    "{'error': {'type': 'TimeoutException', 'message': '/within 300ms.$/'}}", "" },
  { NULL },
};
/* clang-format on */

static gpointer
kill_when_asleep (gpointer server)
{
  for (;;)
    {
      g_autofree char *sleepers = postgres_server_query (
          server, "select 1 from pg_stat_activity where wait_event = 'PgSleep'");

      if (*sleepers != '\0')
        break;
    }
  postgres_server_kill (server);
  return NULL;
}

static void
check_killed (const char *sketch, const char *report)
{
  g_autoptr (Database) database = database_new_postgres ();

  if (database == NULL)
    return;

  GThread *killer = g_thread_new ("killer", kill_when_asleep, database->server);
  database_check (database, (SqlCase){ NULL, sketch, report });
  g_thread_join (killer);
  database_check (database, (SqlCase){ NULL, "a" ADD (1),
                                       "{'error': {'type': 'DatabaseException', "
                                       "'sqlState': '08001', 'message': '/refused/'}}" });
  postgres_server_revive (database->server);
}

static void
test_killed_in_statement (void)
{
  check_killed ("a" QUERY ("insert into t select 1 from pg_sleep(60)"),
                "{'error': {'type': 'DatabaseException', 'message': '/was lost.$/'}}");
}

/* A second attempt would have ended with a refused connection. */
static void
test_killed_in_commit (void)
{
  check_killed ("a" SLOW_COMMIT " >b\nb" ADD (1) RETRY,
                "{'error': {'nodeId': 'b', 'message': '/outcome is unknown/'}}");
  check_killed ("a" SLOW_COMMIT " >b\n" TRANSACTION (b, ">c") " behavior=rethrow\nc" ADD (1),
                "{'error': {'nodeId': 'b', 'message': '/outcome is unknown/'}}");
}

static void
test_tls (void)
{
  g_autoptr (Database) database = database_new_postgres ();
  const char *refused = "{'error': {'message': '/could not be verified/'}}";

  if (database == NULL)
    return;
  database_check (database, (SqlCase){ NULL, "a" AT (AS_HOST ("test")) LOGIN, refused });
  database_check (database, (SqlCase){ NULL, "a" AT (AS_HOST ("test&sslmode=require")) LOGIN,
                                       "{'error': null}" });
  server_trust (database->server->server);
  database_check (database, (SqlCase){ NULL, "a" AT (AS_HOST ("test")) LOGIN, "{'error': null}" });
  database_check (database, (SqlCase){ NULL, "a" AT (AS_HOST ("other.test")) LOGIN, refused });
  server_trust (NULL);
}

/* Every connection is in a transaction that waits for a sub-workflow, which needs one more. */
static void
test_full_pool (void)
{
  g_autoptr (Database) database = database_new_postgres ();

  if (database == NULL)
    return;
  folder_write_sketch (database->folder, "child.catchflow",
                       "start Start >a\na" AT ("{{ $json.db }}") LOGIN);
  /* clang-format off */
  database_check (database, (SqlCase){ NULL,
    "a Loop items=$range(11) concurrency=11 body>b\n"
    TRANSACTION (b, ">c") " behavior=rethrow\nc" ADD ($item) " >d\n"
    "d SubWorkflow path=child.catchflow input=«{ db: {{ $var.db }} }»",
    "{'error': null}", "0,1,2,3,4,5,6,7,8,9,10" });
  /* clang-format on */
}

/* The sub-workflow changes a row that the transaction has seen. Only the Try can start anew. */
static void
test_not_serializable (void)
{
  g_autoptr (Database) database = database_new_postgres ();

  if (database == NULL)
    return;
  folder_write_sketch (database->folder, "child.catchflow",
                       "start Start >a\na DatabaseQuery database=«{{ $json.db }}»" LOGIN
                       " sql=«update t set n = 2 where n = 1»");
  /* clang-format off */
  database_check (database, (SqlCase){ NULL,
    "a" ADD (1) " >b\n" TRANSACTION (b, ">c") " >r\nr Retry\n"
    "c DatabaseQuery sql=«select * from t»" SERIALIZABLE " >d\n"
    "d SubWorkflow path=child.catchflow input=«{ db: {{ $var.db }} }» >e\n"
    "e DatabaseQuery sql=«update t set n = n + 10»" SERIALIZABLE " retry.attempts=2 retry.delay=9s\n"
    "@timeout=8s",
    "{'error': null}", "12" });
  /* clang-format on */
}

/* A sub-workflow that fails is tried again only if it has had no effect. */
static void
check_effect (const char *set_up, const char *sql, const char *report)
{
  g_autoptr (Database) database = database_new_postgres ();
  g_autofree char *child =
      g_strdup_printf ("start Start >a\na DatabaseQuery database=«{{ $json.db }}»" LOGIN
                       " sql=«%s» >b\nb Log message=ran >c\nc ImportText path=none",
                       sql);

  if (database == NULL)
    return;
  g_free (postgres_server_query (database->server, set_up));
  folder_write_sketch (database->folder, "child.catchflow", child);
  database_check (
      database,
      (SqlCase){ NULL, "a SubWorkflow path=child.catchflow input=«{ db: {{ $var.db }} }»" RETRY,
                 report });
}

static void
test_effects (void)
{
  check_effect ("", "select 1", "{'log': ['/ran/', '/ran/']}");
  check_effect ("create extension postgres_fdw; do $$ begin execute format('create server s "
                "foreign data wrapper postgres_fdw options (host %L, port %L, dbname %L)', "
                "'127.0.0.1', inet_server_port(), current_database()); end $$; "
                "create user mapping for public server s options (user '" POSTGRES_SERVER_USER
                "', password '" POSTGRES_SERVER_PASSWORD "'); "
                "create table near (n int); "
                "create foreign table far (n int) server s options (table_name 'near')",
                "insert into far values (1)", "{'log': ['/ran/']}");
  check_effect ("", "notify news", "{'log': ['/ran/']}");
  check_effect ("", "select pg_notify('news', 'a')", "{'log': ['/ran/']}");
}

/* What the first host said must not hide what the second did. */
static void
test_every_host_is_heard (void)
{
  g_autoptr (Database) database = database_new_postgres ();

  if (database == NULL)
    return;

  g_autofree char *sketch = g_strdup_printf (
      "a" AT ("postgresql://robot@test:%u,test:%u/postgres?hostaddr=127.0.0.1,127.0.0.1") LOGIN,
      server_pick_port (), database->server->port);
  database_check (
      database, (SqlCase){ NULL, sketch, "{'error': {'message': '/not be verified.*refused/'}}" });
}

static GSocketListener *
listen_silently (guint16 port)
{
  GSocketListener *listener = g_socket_listener_new ();
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string ("127.0.0.1", port);

  g_assert_true (g_socket_listener_add_address (listener, address, G_SOCKET_TYPE_STREAM,
                                                G_SOCKET_PROTOCOL_TCP, NULL, NULL, NULL));
  return listener;
}

static void
test_silent_server (void)
{
  g_autoptr (Database) database = database_new_sqlite ();
  guint16 port = server_pick_port ();
  G_GNUC_UNUSED g_autoptr (GSocketListener) listener = listen_silently (port);
  g_autofree char *sketch =
      g_strdup_printf ("a" AT ("postgresql://u@127.0.0.1:%u/a") " @timeout=100ms", port);

  database_check (database, (SqlCase){ NULL, sketch, "{'error': {'type': 'TimeoutException'}}" });
}

static void
test_next_host (void)
{
  g_autoptr (Database) database = database_new_postgres ();
  guint16 port = server_pick_port ();
  G_GNUC_UNUSED g_autoptr (GSocketListener) listener = listen_silently (port);
  g_autofree char *sketch = g_strdup_printf (
      "a" AT ("{{ $var.db.replace('@', '@127.0.0.1:%u,') }}?connect_timeout=2") LOGIN, port);

  if (database == NULL)
    return;
  database_check (database, (SqlCase){ NULL, sketch, "{'result': {'rows': [{'n': 1}]}}" });
  database_check (
      database, (SqlCase){ NULL, "a" AT ("{{ $var.db }}?connect_timeout=20") " password=wrong-one",
                           "{'error': {'type': 'UnauthorizedException', 'sqlState': '28P01'}}" });
}

static void
test_probe (void)
{
  g_autoptr (Database) database = database_new_postgres ();

  if (database == NULL)
    return;
  database_check_probe (database, ON_DATABASE, "{'result': '/^PostgreSQL .* “postgres”/'}");
  database_check_probe (database, "database=«{{ $var.db }}» password=wrong-one",
                        "{'error': {'type': 'UnauthorizedException'}}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/postgres/silent-server", test_silent_server);
  add_postgres_cases (cases);
  g_test_add_func ("/postgres/killed-in-statement", test_killed_in_statement);
  g_test_add_func ("/postgres/killed-in-commit", test_killed_in_commit);
  g_test_add_func ("/postgres/next-host", test_next_host);
  g_test_add_func ("/postgres/every-host-is-heard", test_every_host_is_heard);
  g_test_add_func ("/postgres/not-serializable", test_not_serializable);
  g_test_add_func ("/postgres/effects", test_effects);
  g_test_add_func ("/postgres/tls", test_tls);
  g_test_add_func ("/postgres/full-pool", test_full_pool);
  g_test_add_func ("/postgres/probe", test_probe);
  return run_sql_tests ();
}
