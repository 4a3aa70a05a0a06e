/* The examples that need servers. Slack is the stand-in of web-server.mjs. */
#include "examples/stage.h"
#include "support/mail-server.h"
#include "support/mongo-server.h"
#include "support/postgres-server.h"
#include "support/web-server.h"

static guint16 shop_port;
static WebServer *slack;
static MongoServer *mongo;

static void
set_secret (const char *name, const char *value)
{
  g_autofree char *variable = g_strconcat ("CATCHFLOW_SECRET_", name, NULL);
  g_setenv (variable, value, TRUE);
}

static void
set_webhook (const char *answer)
{
  g_autofree char *url = g_strdup_printf ("%s/services/T0/B0/%s", slack->url, answer);
  set_secret ("SLACK_WEBHOOK", url);
}

static void
point_at_shop (Stage *stage, const char *variable, const char *path)
{
  g_autofree char *url = g_strdup_printf ("http://127.0.0.1:%u%s", shop_port, path);
  stage_set (stage, variable, url);
}

static CfValue
take_requests (void)
{
  return server_fetch_json (shop_port, "/take");
}

/* With the right secrets, and nothing left over from another test. */
static Stage *
prepare (const char *example)
{
  cf_value_unref (take_requests ());
  cf_value_unref (web_server_take_chats (slack));
  set_secret ("API_TOKEN", "shop-token");
  set_webhook ("good");
  return stage_new (example);
}

/* NULL if the test is skipped. */
static Stage *
prepare_with_mongo (const char *example)
{
  if (mongo == NULL)
    mongo = mongo_server_start ();
  if (mongo == NULL)
    return NULL;

  Stage *stage = prepare (example);
  cf_value_unref (mongo_server_command (
      mongo, "shop", "{'delete': 'orders', 'deletes': [{'q': {}, 'limit': 0}]}"));
  stage_set (stage, "mongo", mongo->uri);
  set_secret ("MONGO_PASSWORD", MONGO_SERVER_PASSWORD);
  return stage;
}

static void
use_mail (Stage *stage, const MailServer *mail)
{
  stage_set (stage, "smtp", mail->url);
  stage_set (stage, "mailUser", MAIL_SERVER_USER);
  set_secret ("MAIL_PASSWORD", MAIL_SERVER_PASSWORD);
}

/* Cancels the run once the shop has had that many requests from it. */
static void
cancel_after (Stage *stage, const char *input, guint requests)
{
  g_autoptr (GSubprocess) child = stage_start (stage, input);

  for (guint seen = 0; seen < requests; g_usleep (10 * G_TIME_SPAN_MILLISECOND))
    {
      g_auto (CfValue) arrived = take_requests ();
      seen += arrived.length;
      g_assert_nonnull (g_subprocess_get_identifier (child));
    }
  g_subprocess_send_signal (child, SIGINT);
  expect (catchflow_finish (child, NULL), "{'exit': 130}");
}

#define ACQUIRE "{'line': 'POST /slots/acquire'}"
#define RELEASE "{'line': 'POST /slots/release', 'body': {'slot': 7}}"

static void
test_release_slot (void)
{
  g_autoptr (Stage) stage = prepare_with_mongo ("release-slot");
  if (stage == NULL)
    return;
  point_at_shop (stage, "api", "");

  stage_expect (stage, "{'jobId': 'J-1'}", "{'result': {'finished': true}}");
  expect (take_requests (), "[" ACQUIRE ", {'line': 'POST /jobs/J-1/run'}, " RELEASE "]");

  stage_expect (stage, "{'jobId': 'broken'}", "{'result': {'finished': false}}");
  expect (take_requests (), "[" ACQUIRE ", {'line': 'POST /jobs/broken/run'}, " RELEASE "]");

  cancel_after (stage, "{'jobId': 'endless'}", 2);
  expect (take_requests (), "[" RELEASE "]");
  expect (mongo_server_read (mongo, "job_errors"), "[{'jobId': 'broken', 'message': '/500/'}]");
}

static void
test_enrich_with_default (void)
{
  g_autoptr (Stage) stage = prepare_with_mongo ("enrich-with-default");
  if (stage == NULL)
    return;
  point_at_shop (stage, "api", "");

  stage_expect (stage, "{'customerId': 'C-1'}", "{'result': {'score': 712}}");
  stage_expect (stage, "{'customerId': 'unknown'}",
                "{'status': 'succeeded', 'result': {'score': -1}}");
  expect (mongo_server_read (mongo, "enrichment_errors"),
          "[{'customerId': 'unknown', 'type': 'HttpRequestException', 'message': '/404/'}]");
}

static void
test_take_payment (void)
{
  g_autoptr (Stage) stage = prepare_with_mongo ("take-payment");
  if (stage == NULL)
    return;
  point_at_shop (stage, "api", "");

  stage_expect (stage, NULL, "{'status': 'failed', 'failedTaskId': 'begin'}");
  g_autofree char *sample = folder_read (stage->folder, "samples/order.json");
  stage_expect (stage, sample, "{'result': {'ship': true, 'chargeId': 'ch_1'}}");
  expect (take_requests (), "[{'body': {'amount': 12.5, 'token': 'test-card'}}]");

  cancel_after (stage, "{'orderId': 'B', 'amount': 1, 'paymentToken': 'endless'}", 1);
  stage_expect (stage, "{'orderId': 'C', 'amount': 1, 'paymentToken': 'declined'}",
                "{'result': {'ship': false, 'payment': 'failed'}}");
  expect (web_server_take_chats (slack), "[{'text': '/^Order C .*HttpRequestException.*402/'}]");

  set_webhook ("no_service");
  stage_expect (stage, "{'orderId': 'D', 'amount': 1, 'paymentToken': 'declined'}",
                "{'status': 'failed', 'error': {'nodeId': 'alert', 'cause': {'statusCode': 402}}}");
  expect (mongo_server_read (mongo, "orders"),
          "[{'_id': 'A-17', 'payment': 'succeeded', 'chargeId': 'ch_1'},"
          " {'_id': 'B', 'payment': 'unknown'}, {'_id': 'C', 'payment': 'failed'},"
          " {'_id': 'D', 'payment': 'failed', 'chargeId': null}]");
}

static void
test_route_by_error (void)
{
  g_autoptr (MailServer) mail = mail_server_start (MAIL_SERVER_STARTTLS);
  g_autoptr (Stage) stage = mail != NULL ? prepare_with_mongo ("route-by-error") : NULL;
  if (stage == NULL)
    return;
  point_at_shop (stage, "api", "");
  use_mail (stage, mail);

  stage_expect (stage, "{'orderId': 'A'}",
                "{'result': {'shipment': 'on its way'}, 'tries': [{'attempts': 1}]}");
  stage_expect (stage, "{'orderId': 'flaky'}",
                "{'result': {'shipment': 'on its way'}, 'tries': [{'attempts': 2}]}");
  stage_expect (stage, "{'orderId': 'down'}",
                "{'status': 'failed', 'error': {'statusCode': 503}, 'tries': [{'attempts': 3}]}");
  stage_expect (stage, "{'orderId': 'endless'}", "{'status': 'succeeded'}");
  stage_expect (stage, "{'orderId': 'odd'}", "{'status': 'succeeded'}");
  set_secret ("API_TOKEN", "expired-token");
  stage_expect (stage, "{'orderId': 'A'}", "{'status': 'succeeded'}");

  expect (web_server_take_chats (slack), "[{'text': '/slow.*order endless/'}]");
  expect (mongo_server_read (mongo, "unexpected_errors"),
          "[{'type': 'KeyNotFoundException', 'stackTrace': '/^at Keep its state/'}]");
  g_assert_cmpuint (mail_server_count (mail), ==, 1);
  expect (mail_server_read (mail), "{'Subject': '/refused our token/', 'Text': '/401/'}");
}

static void
test_stop_on_critical (void)
{
  g_autoptr (Stage) stage = prepare_with_mongo ("stop-on-critical");
  if (stage == NULL)
    return;

  stage_expect (stage, "{'orderId': 'A', 'amount': 12.5}", "{'result': {'booked': 'A'}}");
  stage_expect (stage, "{'orderId': 'B', 'amount': -1}",
                "{'status': 'failed', 'errors': [{'nodeId': 'book'}]}");
  expect (web_server_take_chats (slack), "[{'text': '/^Critical: order B .*DatabaseException/'}]");
  set_webhook ("no_service");
  stage_expect (stage, "{'orderId': 'C', 'amount': -1}",
                "{'status': 'failed', 'failedTaskId': 'book', 'handled': {'alert': 1}}");

  stage_expect_rows (stage, "SELECT * FROM ledger", "[['A', '12.5']]");
  expect (mongo_server_read (mongo, "failed_orders"),
          "[{'orderId': 'B', 'type': 'DatabaseException'}, {'orderId': 'C'}]");
  expect (mongo_server_read (mongo, "orders"),
          "[{'_id': 'A', 'status': 'booked'}, {'_id': 'B', 'status': 'failed'},"
          " {'_id': 'C', 'status': 'failed'}]");
}

static void
test_import_and_mail (void)
{
  g_autoptr (MailServer) mail = mail_server_start (MAIL_SERVER_STARTTLS);
  if (mail == NULL)
    return;
  g_autoptr (Stage) stage = prepare ("import-and-mail");
  use_mail (stage, mail);

  stage_expect (stage, NULL, "{'status': 'succeeded'}");
  expect (mail_server_read (mail), "{'To': [{'Address': 'purchasing@example.org'}],"
                                   " 'Text': '/order:\\\\s+Coffee .3 left.\\\\s+Honey .0 left/'}");

  folder_write (stage->folder, "samples/stock.csv", "product,stock,minimum\nTea,42,10\n");
  stage_expect (stage, NULL, "{'status': 'succeeded', 'path': ['start', 'read', 'low']}");

  stage_set (stage, "file", "missing.csv");
  stage_expect (stage, NULL, "{'status': 'failed', 'failedTaskType': 'Import text'}");
  g_assert_cmpuint (mail_server_count (mail), ==, 2);
  expect (mail_server_read (mail),
          "{'To': [{'Address': 'admin@example.org'}], 'Subject': '/failed at Read the stock/',"
          " 'Text': '/was handled.\\\\s+Task: read .Import text.\\\\s+Reason: .*missing.csv/'}");
}

#define PAGES "{'line': '/^GET .*customers$/'}, {'line': '/from=2/'}"
#define EVENT(outcome) "{'line': 'POST /events', 'body': {'outcome': '" outcome "'}}"

static void
test_nightly_sync (void)
{
  g_autoptr (PostgresServer) postgres = postgres_server_start ();
  if (postgres == NULL)
    return;
  g_autoptr (Stage) stage = prepare ("nightly-sync");
  stage_set (stage, "database", postgres->url);
  set_secret ("DATABASE_PASSWORD", POSTGRES_SERVER_PASSWORD);
  set_secret ("TICKET_TOKEN", "ticket-token");
  point_at_shop (stage, "api", "");
  point_at_shop (stage, "tickets", "/tickets");
  point_at_shop (stage, "events", "/events");

  for (guint night = 0; night < 2; night++)
    {
      stage_expect (stage, NULL, "{'status': 'succeeded', 'result': {'synced': 3}}");
      expect (take_requests (), "[" PAGES ", " EVENT ("try_success") "]");
    }

  point_at_shop (stage, "api", "/faulty");
  stage_expect (stage, NULL, "{'status': 'failed', 'errors': [{'sqlState': '23502'}]}");
  expect (take_requests (),
          "[" PAGES ", {'line': 'POST /tickets', 'body': {'type': 'DatabaseException',"
          " 'title': 'Nightly sync failed at Add or update'}}, " EVENT ("unhandled") "]");

  g_autofree char *rows = postgres_server_query (postgres, "SELECT * FROM customers ORDER BY id");
  g_assert_cmpstr (rows, ==, "1|Tea room|120.5\n2|Bakery|0\n3|Canteen|-14.25");
}

static Server *
start_shop (void)
{
  Server *shop = server_new ();
  shop_port = server_pick_port ();

  g_autofree char *script = g_test_build_filename (G_TEST_DIST, "tests/examples/shop.mjs", NULL);
  g_autofree char *port = g_strdup_printf ("%u", shop_port);
  server_start (shop, (const char *[]){ "node", script, port, NULL });
  server_await_port (shop, shop_port);
  return shop;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/examples/release-slot", test_release_slot);
  g_test_add_func ("/examples/enrich-with-default", test_enrich_with_default);
  g_test_add_func ("/examples/take-payment", test_take_payment);
  g_test_add_func ("/examples/route-by-error", test_route_by_error);
  g_test_add_func ("/examples/stop-on-critical", test_stop_on_critical);
  g_test_add_func ("/examples/import-and-mail", test_import_and_mail);
  g_test_add_func ("/examples/nightly-sync", test_nightly_sync);

  g_autoptr (Server) shop = start_shop ();
  slack = web_server_start ();
  int status = g_test_run ();
  web_server_free (slack);
  g_clear_pointer (&mongo, mongo_server_free);
  return status;
}
