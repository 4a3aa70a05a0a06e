/* What queries and inserts do alike on both databases. */
#include "nodes/sql-cases.h"

#define PEOPLE                                                                                     \
  "a" QUERY ("create table p (id integer primary key, name text default 'nobody')") " >b\n"
#define READ_PEOPLE "z" QUERY ("select * from p order by id")
#define ENDLESS "with recursive r (n) as (select 1 union all select n + 1 from r) "

/* clang-format off */
static const SqlCase cases[] = {
  { "parameters",
    "a" QUERY ("select {{ \"x'); drop table t; --\" }} = 'x' as same, {{ 2 }} + {{ 0.5 }} as sum, "
               "{{ 'é😀' }} as word, {{ '' }} as empty, {{ $json.none }} as none"),
    "{'result': {'rows': [{'sum': 2.5, 'word': 'é😀', 'empty': '', 'none': null}], 'changed': 0}}",
    "" },
  { "several-statements",
    "a" QUERY ("insert into t values (1), ({{ 2 }}); create table u (n int); "
               "update t set n = {{ 3 }} where n = 2 returning n;"),
    "{'result': {'rows': [{'n': 3}], 'changed': 3}}", "1,3" },
  { "several-statements-fail-together",
    "a" QUERY ("insert into t values (1); insert into t values (1)"),
    "{'error': {'type': 'DatabaseException', 'errorCode': 'DATABASE_FAILED', 'sqlState': '23505'}}",
    "" },
  { "comments-first",
    "a" QUERY ("/* a */ insert into t values (1); /* b */ update t set n = 2"),
    "{'result': {'changed': 2}}", "2" },
  { "no-rows", "a" QUERY ("select * from t"), "{'result': {'rows': [], 'changed': 0}}" },
  { "no-table", "a" QUERY ("select * from nowhere"), "{'error': {'message': '/nowhere/'}}" },
  { "vacuum", "a" QUERY ("vacuum") " >b\nb" ADD (1), "{'error': null}", "1" },
  { "repeated-columns", "a" QUERY ("select 1 as n, 2 as n, 3 as n_2, 4 as n"),
    "{'result': {'rows': [{'n': 1, 'n_3': 2, 'n_2': 3, 'n_4': 4}]}}" },
  { "values",
    "a" QUERY ("create table v (yes boolean, no boolean, big bigint, low bigint, cents numeric, "
               "doc json, list json, bytes bytea, nothing_ bytea, at text)") " >b\n"
    "b" INSERT ("v", "{ yes: true, no: false, big: 9007199254740993, low: -9223372036854775808, "
                "cents: 19.99, doc: { a: [1, null, 9007199254740993] }, list: [1, 'a'], "
                "bytes: { $binary: { base64: 'AP8=' } }, nothing_: { $binary: { base64: '' } }, "
                "at: { $date: 0 } }") " >c\n"
    "c" QUERY ("select * from v") " >d\n"
    "d" INSERT ("v", "{{ $prev.rows }}") " >e\n"
    "e" QUERY ("select * from v where big = {{ 9007199254740993 }} limit 1 offset 1"),
    "{'result': {'rows': [{'yes': true, 'no': false, 'big': 9007199254740993, "
    "'low': -9223372036854775808, 'cents': 19.99, 'doc': {'a': [1, null, 9007199254740993]}, "
    "'list': [1, 'a'], 'bytes': {'$binary': {'base64': 'AP8=', 'subType': '00'}}, "
    "'nothing_': {'$binary': {'base64': ''}}, 'at': '1970-01-01T00:00:00.000Z'}]}}" },
  { "bad-bytes", "a" QUERY ("select {{ { $binary: { base64: 'no!' } } }}"),
    "{'error': {'message': '/padded base64/'}}" },
  { "too-large",
    "a" QUERY (ENDLESS "select {{ 'x'.repeat(1000000) }} from r") " exception>b\n"
    "b VariableAssignment set[error]=«{{ $error }}» >c\nc" ADD (1),
    "{'variables': {'error': {'message': '/larger than 256 MB/'}}}", "1" },
  { "timeout", "a" QUERY (ENDLESS "insert into t select max(n) from r") " @timeout=300ms",
    "{'error': {'type': 'TimeoutException', 'message': '/within 300ms.$/'}}", "" },
  { "cancel", "a" ADD (1) " >b\nb" QUERY (ENDLESS "insert into t select max(n) from r"),
    "{'status': 'cancelled', 'error': {'message': '/^(?!.*unknown)/'}}", "1", "b" },
  { "insert/different-keys",
    PEOPLE "b" INSERT ("p", "[{ id: 1, name: 'A' }, { id: 2 }, { name: 'C', id: 3 }]") " >z\n"
    READ_PEOPLE,
    "{'result': {'rows': [{'name': 'A'}, {'name': 'nobody'}, {'id': 3, 'name': 'C'}]}}" },
  { "insert/many", "a" INSERT ("t", "{{ $range(1234).map(n => ({ n })) }}"),
    "{'result': {'changed': 1234}}" },
  { "insert/none", "a" INSERT ("t", "[]"), "{'result': {'changed': 0}}", "" },
  { "insert/all-or-none", "a" INSERT ("t", "{{ $range(1234).map(n => ({ n: n % 1200 })) }}"),
    "{'error': {'sqlState': '23505'}}", "" },
  { "insert/no-object", "a" INSERT ("t", "[{ n: 1 }, 2]"),
    "{'error': {'message': '/row 2 is a number/'}}", "" },
  { "insert/quoted-names",
    "a" QUERY ("create table \"a \"\"b\" (\"select\" int, \"x\"\"); --\" int)") " >b\n"
    "b" INSERT ("a \"b", "{ select: 1, 'x\"); --': 2 }"),
    "{'result': {'changed': 1}}" },
  { "insert/skip",
    "a" ADD (1) " >b\nb" INSERT ("t", "[{ n: 1 }, { n: 2 }, { n: 2 }]") " onConflict=skip",
    "{'result': {'changed': 1}}", "1,2" },
  { "insert/update",
    PEOPLE "b" INSERT ("p", "[{ id: 1, name: 'A' }, { id: 1, name: 'B' }, { id: 1 }]")
    " onConflict=update keys=id >z\n" READ_PEOPLE,
    "{'result': {'rows': [{'id': 1, 'name': 'B'}]}}" },
  { NULL },
};
/* clang-format on */

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_sqlite_cases (cases);
  add_postgres_cases (cases);
  return run_sql_tests ();
}
