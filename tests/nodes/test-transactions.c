/* A Try's transaction, on both databases. */
#include "nodes/sql-cases.h"

#define FAIL " Throw message=no\n"
#define PAUSE " Delay duration=5ms"

/* clang-format off */
static const SqlCase cases[] = {
  { "commit", TRANSACTION (a, ">b") "\nb" ADD (1) " >c\nc" ADD (2), "{'error': null}", "1,2" },
  { "rollback-before-catch",
    TRANSACTION (a, ">b") " >d\nb" ADD (1) " >c\nc" FAIL "d" ADD (1) " >e\ne" ADD (2),
    "{'error': null, 'tries': 'a:catch_handled'}", "1,2" },
  { "failure-is-undone-alone",
    TRANSACTION (a, ">b") "\nb" ADD (1) " >c\n"
    "c" QUERY ("insert into t values (5), (1)") " exception>d\nd" ADD (2),
    "{'tries': 'a:try_success', 'handled': {'c': 1}}", "1,2" },
  { "savepoints",
    TRANSACTION (a, ">b") "\n" TRANSACTION (b, ">c after>f") "\n" TRANSACTION (c, ">d after>e") "\n"
    "d" ADD (1) "\ne" FAIL "f" ADD (2),
    "{'tries': 'c:try_success b:catch_handled a:try_success'}", "2" },
  { "retry",
    TRANSACTION (a, ">b") " >again\nagain Retry\nb" ADD ($ctx.attemptNumber) " >c\n"
    "c IfCondition condition=«$ctx.attemptNumber < 3» true>d\nd" FAIL,
    "{'error': null}", "3" },
  { "cancel",
    TRANSACTION (a, ">b") " finally>f\nb" ADD (1) " >c\nc Delay duration=1h\n"
    "f FinallyBlock >g\ng" ADD (2),
    "{'status': 'cancelled', 'tries': 'a:cancelled'}", "2", "c" },
  { "failed-commit",
    "a" QUERY ("create table u (n int references t deferrable initially deferred)") " >b\n"
    TRANSACTION (b, ">c after>e") KEEP_ERROR "c" ADD (1) " >d\nd" INSERT ("u", "{ n: 9 }") "\n"
    "e" ADD (2),
    "{'error': null, 'variables': {'error': {'nodeId': 'b', 'type': 'DatabaseException', "
    "'sqlState': '23503'}}}", "2" },
  { "branches-take-turns",
    TRANSACTION (a, ">p") "\np Parallel one>b two>f three>j\n"
    TRANSACTION (b, ">c") "\nc" ADD (1) " >d\nd Delay duration=80ms >e\ne" FAIL
    TRANSACTION (f, ">g") "\ng" ADD (2) " >h\nh" PAUSE " >i\ni" ADD (3) "\nj" ADD (4),
    "{'error': null}", "2,3,4" },
  { "passes-share-one",
    TRANSACTION (a, ">l") "\nl Loop items=$range(12) concurrency=12 body>b\n"
    TRANSACTION (b, ">c") "\nc" ADD ($item) " >d\nd" PAUSE " >e\n"
    TRANSACTION (e, ">f after>h") "\nf" ADD ($item + 100) " >g\ng" FAIL
    "h IfCondition condition=«$item % 3 > 0» true>i\ni" FAIL,
    "{'error': null}", "0,3,6,9" },
  { "passes-have-their-own",
    "a Loop items=$range(40) concurrency=40 body>b\n"
    TRANSACTION (b, ">c") "\nc" ADD ($item) " >d\nd" PAUSE " >e\n"
    "e IfCondition condition=«$item % 10 > 0» true>f\nf" FAIL,
    "{'error': null, 'handled': {'f': 36}}", "0,10,20,30" },
  { "unseen-from-outside",
    "a Parallel one>b two>e\n" TRANSACTION (b, ">c") "\nc" ADD (1) " >d\nd Delay duration=1h\n"
    "e Delay duration=300ms >f\nf" QUERY ("select * from t") " >g\n"
    "g StopWorkflow result=«{{ $prev }}»",
    "{'result': {'rows': []}}", "" },
  { "waiter-times-out",
    "a Parallel one>b two>e\n" TRANSACTION (b, ">c") "\nc" ADD (1) " >d\nd Delay duration=1h\n"
    "e Delay duration=500ms >f\nf" ADD (1) " @timeout=200ms",
    "{'error': {'type': 'TimeoutException', 'message': '/within 200ms.$/'}}", "" },
  { "waits-on-itself",
    TRANSACTION (a, ">b") "\nb" ADD (1) " >c\nc Throw message=no exception>w\n"
    "w WorkflowException >d\nd" QUERY ("select * from t") " >e\ne" ADD (1),
    "{'errors': [{'nodeId': 'c'}, {'nodeId': 'e', 'message': '/transaction around it/'}]}", "" },
  { "two-databases",
    "a DatabaseQuery database=b.db sql=«create table t (n)» >b\n"
    TRANSACTION (b, ">c after>f") "\nc" ADD (1) " >d\n"
    "d DatabaseInsert database=b.db table=t data=«{ n: 1 }» >e\ne" FAIL
    "f DatabaseQuery database=b.db sql=«select * from t»",
    "{'result': {'rows': []}}", "" },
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
