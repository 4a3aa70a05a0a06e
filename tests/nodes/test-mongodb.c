#include "task-check.h"

#include "support/mongo-server.h"
#include "support/program.h"
#include "support/run.h"
#include "value/json.h"

#define LOGIN " uri=«{{ $var.uri }}» password=" MONGO_SERVER_PASSWORD " "
#define TASK " MongoDB" LOGIN
#define RETRY " retry.attempts=2 retry.delay=1ms"
#define OID "{'$oid': '65f000000000000000000001'}"
#define FOREVER 600000

static MongoServer *server;

static char *
sketch_with_server (const char *nodes)
{
  return g_strdup_printf ("$uri=%s\nstart Start >m\nm%s", server->uri, nodes);
}

/* The first of `nodes` has the id m. */
static void
expect_with (const char *nodes, RunOptions options, const char *wanted)
{
  g_autofree char *sketch = sketch_with_server (nodes);
  g_auto (CfValue) report = run_sketch (sketch, options);
  g_autofree char *text = cf_json_print (report, 0);

  g_test_message ("%s", nodes);
  assert_matches (report, wanted);
  g_assert_null (strstr (text, MONGO_SERVER_PASSWORD));
}

static void
expect (const char *nodes, const char *wanted)
{
  expect_with (nodes, (RunOptions){ 0 }, wanted);
}

static void
assert_stored (const char *collection, const char *wanted)
{
  g_auto (CfValue) documents = mongo_server_read (server, collection);

  assert_matches (documents, wanted);
}

static void
fail_next (const char *command, guint times, const char *how)
{
  g_autofree char *request =
      g_strdup_printf ("{'configureFailPoint': 'failCommand', 'mode': {'times': %u}, "
                       "'data': {'failCommands': ['%s'], %s}}",
                       times, command, how);

  cf_value_unref (mongo_server_command (server, "admin", request));
}

static void
test_operations (void)
{
#define ORDERS TASK "collection=orders operation="
  expect (ORDERS "insert document=«[{ _id: 1, n: 1 }, { _id: 2, n: 1 }, { n: 1 }]»",
          "{'result': {'changed': 3, 'documents': [{'_id': 1}, {'_id': 2}, "
          "{'_id': {'$oid': '/^[0-9a-f]{24}$/'}}]}}");
  expect (ORDERS "insert document=[]", "{'result': {'changed': 0, 'documents': []}}");
  expect (ORDERS "update filter={n:1} document={a:1}", "{'result': {'changed': 1}}");
  expect (ORDERS "update filter={} document={'b.c':2} many=true", "{'result': {'changed': 3}}");
  expect (ORDERS "update filter={_id:9} document={a:9}", "{'result': {'changed': 0}}");
  expect (ORDERS "update filter=«{ _id: {{ 9 }} }» document={a:9} upsert=true",
          "{'result': {'changed': 1}}");
  assert_stored ("orders",
                 "[{'n': 1, 'a': 1, 'b': {'c': 2}}, {'a': null}, {}, {'_id': 9, 'a': 9}]");
  expect (ORDERS "find filter=«{ a: { $gte: {{ 1 }} } }»",
          "{'result': {'changed': 0, 'documents': [{'_id': 1}, {'_id': 9}]}}");
  expect (ORDERS "count", "{'result': {'changed': 0, 'documents': 4}}");
  expect (ORDERS "delete filter={n:1}", "{'result': {'changed': 1}}");
  expect (ORDERS "delete filter={n:1} many=true", "{'result': {'changed': 2}}");
  expect (ORDERS "insert document=[{_id:8},{_id:9},{_id:10}]" RETRY,
          "{'error': {'type': 'DatabaseException', 'errorCode': 'DATABASE_FAILED', "
          "'message': '/duplicate key.*before that: 1/'}}");
  assert_stored ("orders", "[{'_id': 9}, {'_id': 8}]");
}

static void
test_values (void)
{
  g_autofree char *input = g_strdelimit (
      g_strdup ("{'_id': " OID ", 'none': null, 'yes': true, 'small': -5, 'half': 0.5, "
                "'long': 9223372036854775807, 'round': 1234567890123456800, "
                "'decimal': 0.1234567890123456789012345, 'text': 'é\\u0000x', "
                "'old': {'$date': '1960-01-02T03:04:05.678Z'}, "
                "'far': {'$date': {'$numberLong': '9000000000000000'}}, "
                "'bytes': {'$binary': {'base64': 'AP8=', 'subType': '80'}}, "
                "'nan': {'$numberDouble': 'NaN'}, 'nested': [{'$ne': [1]}, {}]}"),
      "'", '"');

#define VALUES TASK "collection=values operation="
  expect_with (VALUES
               "insert document=«{{ $json }}» >f\n"
               "f" VALUES "find filter=«{ _id: {{ $objectId('65f000000000000000000001') }}, "
               "old: { $lt: {{ $mongoDate('1961-01-01') }}, $type: 'date' }, "
               "long: { $type: 'long' }, decimal: { $type: 'decimal' }, "
               "bytes: { $type: 'binData' } }» >g\n"
               "g" VALUES "count filter=«{ _id: { $in: {{ $prev.documents.map(d => d._id) }} }, "
               "old: {{ $prev.documents[0].old }} }» >s\n"
               "s StopWorkflow result=«{{ [$output.f.documents[0] === $json, $prev.documents] }}»",
               (RunOptions){ .input = input }, "{'result': [true, 1]}");
  assert_stored ("values", "[{'_id': " OID ", 'round': 1234567890123456800, "
                           "'decimal': {'$numberDecimal': '0.1234567890123456789012345'}}]");
  expect_with (VALUES "insert document=«{{ $json }}»",
               (RunOptions){ .input = "{\"a\": 0.12345678901234567890123456789012345678}" },
               "{'error': {'message': '/34 digits/'}}");
  expect (VALUES "insert document=«{ a: { $binary: { base64: '!' } } }»",
          "{'error': {'message': '/not a valid .binary/'}}");
  expect (VALUES "insert document=«{{ $range(101).reduce(a => ({ a }), 1) }}» >n\n"
                 "n" VALUES "insert document=«{{ { a: { a: $prev.documents[0] } } }}»",
          "{'error': {'message': '/nested more than/'}}");
}

static void
test_data_stays_data (void)
{
#define USERS TASK "collection=users operation="
  expect (USERS "insert document=«[{ name: 'ann' }, { name: 'bo' }]»", "{'error': null}");
  expect (USERS "delete many=true filter=«{ name: {{ { $ne: '' } }} }»",
          "{'result': {'changed': 0}}");
  expect (USERS "delete filter=«{ name: { $in: {{ [{ $regularExpression: { pattern: '.', "
                "options: '' } }] }} } }»",
          "{'error': {'type': 'DatabaseException'}}");
  expect (USERS "delete filter=«{ age: {{ $json.age }} }»",
          "{'error': {'type': 'ArgumentNullException'}}");
  expect (USERS "delete filter=«{{ $json }}»", "{'error': {'message': '/came out empty/'}}");
  expect (USERS "delete filter=«{ $or: [{ a: 1 }, {{ $json }}] }»",
          "{'error': {'message': '/came out empty/'}}");
  expect (USERS "«{{ 'delete' }}»", "{'error': {'message': '/needs a filter/'}}");
  expect (USERS "count filter=«{{ $json }}»", "{'result': {'documents': 2}}");
  expect (USERS "update filter={} document=«{{ { $unset: { name: 1 } } }}»",
          "{'error': {'message': '/not operators/'}}");
  expect (USERS "update filter={} document=«{{ { copy: '$name' } }}»", "{'error': null}");
  assert_stored ("users", "[{'name': 'ann', 'copy': '$name'}, {'name': 'bo'}]");
}

static void
test_check (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (
      folder, "a.xml",
      "start Start >m\nm MongoDB uri=mongodb://127.0.0.1/a collection=a operation=Delete");
  assert_catchflow (folder, "check a.xml", "{'out': '/needs a “filter”/'}");
}

static void
test_limits (void)
{
#define LARGE TASK "collection=large operation="
  expect (LARGE "insert document=«{ a: {{ 'x'.repeat(17e6) }} }»",
          "{'error': {'message': '/larger than/'}}");
  expect (LARGE "insert document=«{{ $range(5).map(_id => ({ _id, a: 'x'.repeat(14e6) })) }}» >f\n"
                "f" LARGE "find",
          "{'error': {'nodeId': 'f', 'message': '/more than 64 MB/'}}");
}

static void
test_login (void)
{
  g_autofree char *refused =
      g_strdup_printf (" MongoDB uri=mongodb://127.0.0.1:%u/shop collection=a operation=insert "
                       "document={} @timeout=20s",
                       server_pick_port ());
  g_autofree char *hosts = g_strdup_printf (
      " MongoDB uri=mongodb://robot:%s@127.0.0.1:%u,127.0.0.1:%u/shop collection=a operation=count "
      "exception>l\nl Log message=«is %s»",
      MONGO_SERVER_PASSWORD, server_pick_port (), server_pick_port (), MONGO_SERVER_PASSWORD);

  expect (" MongoDB uri=«{{ $var.uri }}» password=wrong-one collection=a operation=count",
          "{'error': {'type': 'UnauthorizedException', 'errorCode': 'DATABASE_FAILED'}}");
  expect (" MongoDB uri=«{{ $var.uri.replace('robot@', '') }}» collection=a operation=insert "
          "document={}",
          "{'error': {'type': 'UnauthorizedException'}}");
  expect (refused, "{'error': {'type': 'DatabaseException', 'message': '/refused(?!.*unknown)/'}}");
  expect (hosts, "{'log': ['/^is /']}");
  expect (" MongoDB uri=«{{ $var.uri }}?w=0» collection=a operation=count",
          "{'error': {'message': '/hide failures/'}}");
}

static void
expect_probe (const char *settings, const char *wanted)
{
  g_autofree char *task =
      g_strdup_printf ("MongoDB collection=a operation=count %s\n$uri=%s", settings, server->uri);
  g_auto (CfValue) report = run_probe (task, (RunOptions){ 0 });

  assert_matches (report, wanted);
}

static void
test_probe (void)
{
  expect_probe (LOGIN, "{'result': '/^Connected to the database “shop”/'}");
  expect_probe ("uri=«{{ $var.uri.replace('robot@', '') }}»",
                "{'error': {'type': 'UnauthorizedException'}}");
}

static double
count_connections (void)
{
  g_auto (CfValue) status = mongo_server_command (server, "admin", "{'serverStatus': 1}");

  return cf_object_get (cf_object_get (status, "connections"), "totalCreated").number;
}

static void
test_reuse (void)
{
  double before = count_connections ();

  expect (" Loop items=$range(40) concurrency=4 body>i\n"
          "i" TASK "collection=reuse operation=insert document={}",
          "{'error': null}");
  g_assert_cmpfloat (count_connections () - before, <=, 4 + 1);
}

static void
test_timeout (void)
{
  mongo_server_stall (server, "insert", FOREVER);
  expect (TASK "collection=late operation=insert document={} @timeout=3s" RETRY,
          "{'error': {'type': 'TimeoutException', 'message': '/outcome .* is unknown/'}}");
  assert_stored ("late", "[]");
  mongo_server_restart (server);

  mongo_server_stall (server, "find", FOREVER);
  expect (TASK "collection=late operation=find @timeout=3s" RETRY, "{'result': {'documents': []}}");
  mongo_server_restart (server);
}

/* A write that is abandoned before it was sent never is. */
static void
test_unsent (void)
{
  mongo_server_stall (server, "ping", 1000);
  expect_with (TASK "collection=unsent operation=insert document={}",
               (RunOptions){ .cancel_at = "m" },
               "{'status': 'cancelled', 'error': {'message': '/^(?!.*unknown)/'}}");
  g_usleep (2 * G_TIME_SPAN_SECOND);
  assert_stored ("unsent", "[]");
}

static void
await_operation (const char *filter)
{
  g_autofree char *command = g_strdup_printf ("{'currentOp': 1, %s}", filter);

  for (;; g_usleep (20 * G_TIME_SPAN_MILLISECOND))
    {
      g_auto (CfValue) reply = mongo_server_command (server, "admin", command);

      if (cf_object_get (reply, "inprog").length > 0)
        return;
    }
}

static GSubprocess *
start_stalled_insert (Folder *folder)
{
  g_autofree char *sketch = sketch_with_server (
      " TryBlock >i catch>c\ni" TASK "collection=stalled operation=insert document={}" RETRY "\n"
      "c CatchBlock behavior=rethrow finally>f\nf FinallyBlock >l\nl Log message=tidied");

  folder_write_sketch (folder, "a.xml", sketch);
  mongo_server_stall (server, "insert", FOREVER);
  GSubprocess *child = catchflow_start (folder, "run --json a.xml");
  await_operation ("'command.insert': 'stalled'");
  return child;
}

static void
test_killed (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autoptr (GSubprocess) child = start_stalled_insert (folder);

  mongo_server_restart (server);
  g_auto (CfValue) ended = catchflow_finish (child, NULL);
  assert_matches (ended, "{'exit': 1, 'err': '/^(?!.*mongoc).*tidied/', 'json': {'error': "
                         "{'type': 'DatabaseException', 'message': '/outcome is unknown/'}}}");
}

/* The stall picks the workflow's login by its appName, and so spares the test's own. */
static void
test_shutdown_in_login (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *sketch = sketch_with_server (
      " MongoDB uri=«{{ $var.uri }}?appName=late» password=" MONGO_SERVER_PASSWORD
      " collection=login operation=insert document={} retry.attempts=2000 retry.delay=50ms "
      "retry.factor=1");

  folder_write_sketch (folder, "a.xml", sketch);
  fail_next ("saslContinue", 1, "'appName': 'late', 'blockConnection': true, 'blockTimeMS': 60000");
  g_autoptr (GSubprocess) child = catchflow_start (folder, "run --json a.xml");
  await_operation ("'appName': 'late', 'command.saslContinue': {'$exists': true}");
  mongo_server_restart_gently (server);

  g_auto (CfValue) ended = catchflow_finish (child, NULL);
  assert_matches (ended, "{'exit': 0, 'json': {'result': {'changed': 1}}}");
}

/* The workflow waits for a file, with an idle connection, while the server restarts. */
static void
test_replaced (void)
{
#define REVIVED TASK "collection=revived operation=insert document={}"
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *sketch = sketch_with_server (
      REVIVED " >w\nw ImportText path=go.txt retry.attempts=2000 retry.delay=50ms retry.factor=1 "
              "retry.on=FILE_FAILED >n\nn" REVIVED);
  g_auto (CfValue) stored = CF_UNDEFINED;

  folder_write_sketch (folder, "a.xml", sketch);
  g_autoptr (GSubprocess) child = catchflow_start (folder, "run --json a.xml");
  while (stored.length == 0)
    cf_value_replace (&stored, mongo_server_read (server, "revived"));
  mongo_server_restart (server);
  folder_write (folder, "go.txt", "go");

  g_auto (CfValue) ended = catchflow_finish (child, NULL);
  assert_matches (ended, "{'exit': 0, 'json': {'result': {'changed': 1}}}");
}

static void
test_cancel (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autoptr (GSubprocess) child = start_stalled_insert (folder);

  g_subprocess_send_signal (child, SIGINT);
  g_auto (CfValue) ended = catchflow_finish (child, NULL);
  assert_matches (ended, "{'exit': 130, 'err': '/tidied/', 'json': {'status': 'cancelled', "
                         "'error': {'message': '/outcome .* is unknown/'}}}");
}

static void
test_tls (void)
{
#define COUNT_AT(uri)                                                                              \
  " MongoDB uri=«" uri "» password=" MONGO_SERVER_PASSWORD " collection=none operation=count"
  const char *refused = "{'error': {'type': 'DatabaseException', 'message': '/could not be "
                        "verified.*SSL_CERT_FILE/'}}";
  g_autofree char *with_authority = g_strdup_printf (
      COUNT_AT ("{{ $var.uri }}?tls=true&tlsCAFile=%s/cert.pem"), server->server->folder);

  expect (COUNT_AT ("{{ $var.uri }}?tls=true") " retry.attempts=2 retry.delay=1h", refused);
  expect (with_authority, "{'result': {'documents': 0}}");
  server_trust (server->server);
  expect (COUNT_AT ("{{ $var.uri }}?tls=true"), "{'result': {'documents': 0}}");
  expect (COUNT_AT ("{{ $var.uri.replace('127.0.0.1', 'localhost') }}?tls=true"), refused);
  server_trust (NULL);
}

/* The server sends 101 documents at first, and the rest on request. */
static void
test_batches (void)
{
#define BATCHES TASK "collection=batches operation="
  expect (BATCHES "find", "{'result': {'documents': []}}");
  expect (BATCHES "insert document=«{{ $range(300).map(n => ({ _id: n })) }}» >f\n"
                  "f" BATCHES "find >s\ns StopWorkflow result=«{{ $prev.documents.length }}»",
          "{'result': 300}");
  fail_next ("getMore", 1, "'errorCode': 43");
  expect (BATCHES "find", "{'error': {'type': 'DatabaseException'}}");
}

static void
test_passing_failures (void)
{
#define PASSING TASK "collection=passing operation="
  expect (PASSING "insert document=«{{ $range(102).map(n => ({ n })) }}»", "{'error': null}");
  fail_next ("getMore", 1, "'errorCode': 43");
  expect (PASSING "find" RETRY, "{'error': null}");
  fail_next ("getMore", 1, "'errorCode': 134");
  expect (PASSING "find" RETRY, "{'error': null}");
  fail_next ("saslContinue", 1, "'closeConnection': true");
  expect (PASSING "insert document={}" RETRY, "{'error': null}");
}

static void
test_write_concern (void)
{
  fail_next ("insert", 1, "'writeConcernError': {'code': 64, 'errmsg': 'too few copies'}");
  expect (TASK "collection=concern operation=insert document={}" RETRY,
          "{'error': {'message': '/too few copies.*outcome is unknown/'}}");
  assert_stored ("concern", "[{}]");
}

/* The library would only warn, and go on without TLS. */
static void
test_unknown_option (void)
{
  const char *refused = "{'error': {'message': '/Nothing was sent.*option/'}}";

  expect (COUNT_AT ("{{ $var.uri }}?tsl=true"), refused);
  expect (COUNT_AT ("{{ $var.uri }}?tls=true&tls=false"), refused);
  expect (COUNT_AT ("{{ $var.uri }}?retryWrites=true&w=majority&appName=a&authSource=shop"),
          "{'error': null}");
  expect (COUNT_AT ("{{ $var.uri }}?maxConnecting=2&serverMonitoringMode=poll&timeoutMS=9000"
                    "&uuidRepresentation=standard"),
          "{'error': null}");
  expect (COUNT_AT ("{{ $var.uri }}?tsl=true&maxConnecting=2"), refused);
}

static void
test_no_shared_memory (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *sketch = sketch_with_server (
      TASK
      "collection=none operation=count >c\n"
      "c Command program=sh arguments[1]=-c arguments[2]=«! grep shm/mongoc /proc/$PPID/maps»");

  folder_write_sketch (folder, "a.xml", sketch);
  g_autoptr (GSubprocess) child =
      catchflow_start_in_shell (folder, "unset MONGOC_DISABLE_SHM; exec \"$@\"", "run a.xml");
  g_auto (CfValue) ended = catchflow_finish (child, NULL);
  assert_matches (ended, "{'exit': 0}");
}

static void
run_test (gconstpointer test)
{
  if (server == NULL)
    server = mongo_server_start ();
  if (server != NULL)
    ((GTestFunc) test) ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/mongodb/check", test_check);
  g_test_add_data_func ("/mongodb/operations", test_operations, run_test);
  g_test_add_data_func ("/mongodb/values", test_values, run_test);
  g_test_add_data_func ("/mongodb/data-stays-data", test_data_stays_data, run_test);
  g_test_add_data_func ("/mongodb/login", test_login, run_test);
  g_test_add_data_func ("/mongodb/tls", test_tls, run_test);
  g_test_add_data_func ("/mongodb/batches", test_batches, run_test);
  g_test_add_data_func ("/mongodb/passing-failures", test_passing_failures, run_test);
  g_test_add_data_func ("/mongodb/write-concern", test_write_concern, run_test);
  g_test_add_data_func ("/mongodb/unknown-option", test_unknown_option, run_test);
  g_test_add_data_func ("/mongodb/no-shared-memory", test_no_shared_memory, run_test);
  g_test_add_data_func ("/mongodb/probe", test_probe, run_test);
  g_test_add_data_func ("/mongodb/reuse", test_reuse, run_test);
  g_test_add_data_func ("/mongodb/unsent", test_unsent, run_test);
  g_test_add_data_func ("/mongodb/timeout", test_timeout, run_test);
  g_test_add_data_func ("/mongodb/killed", test_killed, run_test);
  g_test_add_data_func ("/mongodb/shutdown-in-login", test_shutdown_in_login, run_test);
  g_test_add_data_func ("/mongodb/replaced", test_replaced, run_test);
  g_test_add_data_func ("/mongodb/cancel", test_cancel, run_test);
  g_test_add_data_func ("/mongodb/limits", test_limits, run_test);

  int status = g_test_run ();
  g_clear_pointer (&server, mongo_server_free);
  return status;
}
