/* What the window shows during a run and after it. */
#include "app/diagram.h"
#include "app/window/private.h"
#include "support/run.h"
#include "support/web-server.h"

static gboolean
has_request (WebServer *web, const char *wanted)
{
  g_auto (CfValue) requests = web_server_take_requests (web);

  if (requests.length > 0)
    assert_matches (requests, wanted);
  return requests.length > 0;
}

static void
test_stop (Driver *driver)
{
  g_autoptr (WebServer) web = web_server_start ();
  /* The clean-up gets its answer only when the test makes the same request. */
  g_autofree char *sketch = g_strdup_printf ("start Start >t\n"
                                             "t TryBlock >wait catch>c\n"
                                             "wait HttpRequest url=%s/hang @timeout=0\n"
                                             "c CatchBlock finally>f\n"
                                             "f FinallyBlock >tidy\n"
                                             "tidy HttpRequest url=%s/gather/2 @timeout=0",
                                             web->url, web->url);

  driver_open_sketch (driver, sketch);
  driver_press ("F5");
  AWAIT (has_request (web, "['GET /hang']"));
  desktop_expect (RUN_BAR, "^Running");
  diagram_select (driver, "tidy");

  driver_click (driver->window, "Stop");
  AWAIT (has_request (web, "['GET /gather/2']"));
  desktop_expect (RUN_BAR, "(?s)^Stopping$.*^The Finally blocks are running");
  diagram_select (driver, "wait");

  g_free (server_fetch (web->port, "GET", "/gather/2"));
  desktop_expect (RUN_BAR, "^Cancelled");
  desktop_expect (RUN_BAR, "^Execution path of t: cancelled$");
  diagram_select (driver, "tidy");
  desktop_expect (INSPECTOR, "\"ok\": true");
}

static void
test_abandon (Driver *driver)
{
  driver_open_sketch (driver, "start Start >t\n"
                              "t TryBlock >wait catch>c\n"
                              "wait Delay duration=1h\n"
                              "c CatchBlock finally>f\n"
                              "f FinallyBlock >tidy\n"
                              "tidy Delay duration=1h");
  driver_press ("F5");
  desktop_expect (RUN_BAR, "^Running");

  CfPoint at = driver_locate (driver_find (driver->window, GTK_TYPE_LABEL, "Stop"));
  desktop_sendf ("mousemove %.0f %.0f click --repeat 2 --delay 30 1", at.x, at.y);
  desktop_expect (RUN_BAR, "(?s)^Stopping$.*^The Finally blocks are running");
  g_assert_cmpuint (driver->window->run.stops, ==, 1);

  driver_click (driver->window, "Abandon Clean-Up…");
  driver_await_dialog ("Abandon the Clean-Up?");
  desktop_photograph_both ("abandon");
  driver_answer (driver, "Abandon the Clean-Up?", "Keep Waiting");
  g_assert_cmpuint (driver->window->run.stops, ==, 1);
  driver_click (driver->window, "Abandon Clean-Up…");
  driver_answer (driver, "Abandon the Clean-Up?", "Abandon");
  desktop_expect (RUN_BAR, "^Cancelled");
}

static void
test_counts (Driver *driver)
{
  driver_open_sketch (driver, "start Start >each\n"
                              "each Loop items=$range(5) body>t\n"
                              "t TryBlock >odd catch>c\n"
                              "odd IfCondition condition=«$item % 2» true>reject\n"
                              "reject Throw message=«No {{ $item }}»\n"
                              "c CatchBlock behavior=continue");
  driver_run (driver);
  desktop_expect (RUN_BAR, "^Succeeded.*2 errors");
  desktop_expect (RUN_BAR, "^Execution path of t: 3 try_success, 2 catch_handled$");
  desktop_expect (RUN_BAR, "^Last handled failure:\nreject$");
  desktop_expect (RUN_BAR, "^No 3$");
  desktop_photograph_both ("run-handled");
}

static void
test_inspection (Driver *driver)
{
  driver_open_sketch (driver, "start Start >reject\n"
                              "reject Throw message=«<b>{{ $json.shop }}</b> is shut» "
                              "errorCode=«E{{ 6 * 7 }}» ");
  driver_fill (driver, "Run input", "{\"shop\": \"North\"}");
  driver_run (driver);
  diagram_select (driver, "reject");
  desktop_expect (INSPECTOR, "^Error\n(.*\n)?<b>North</b> is shut$");
  desktop_expect (INSPECTOR, "(?s)^Settings as evaluated$.*^E42$");
  g_assert_cmpint (diagram_get_look (driver, "reject"), ==, LOOK_RED);

  driver_click (driver->window, "Clear the Run");
  g_assert_cmpint (diagram_get_look (driver, "reject"), ==, LOOK_PLAIN);
}

static void
test_evaluated_settings (Driver *driver)
{
  driver_open_sketch (driver,
                      "start Start >say\n"
                      "say Command program=echo arguments[1]=a arguments[2]=«{{ 5 * 6 }}» >keep\n"
                      "keep WriteFile path=out.txt content=b >read\n"
                      "read ImportText path=out.txt format=text");
  driver_run (driver);
  diagram_select (driver, "say");
  desktop_expect (INSPECTOR, "^\\[\\s+\"a\",\\s+\"30\"\\s+]$");
  diagram_select (driver, "read");
  desktop_expect (INSPECTOR, "(?s)^Settings as evaluated$.*^out.txt$");

  /* Only CSV has one. */
  g_autofree char *shown = desktop_read (INSPECTOR);
  g_assert_null (strstr (shown, "header"));
}

static void
test_timeline_while_running (Driver *driver)
{
  driver_open_sketch (driver, "start Start >wait\nwait Delay duration=1h");
  driver_press ("F5");
  driver_find (driver->window, GTK_TYPE_LABEL, "Pause to look back");
  g_assert_false (gtk_widget_get_mapped (cf_controls_get (driver->window, "back")));
  driver_press ("shift+F5");
  driver_find (driver->window, GTK_TYPE_SCALE, "Timeline");
}

static void
test_retried (Driver *driver)
{
  driver_open_sketch (driver, "start Start >t\nt TryBlock >flaky catch>c after>each\n"
                              "flaky Delay duration=«{{ $ctx.attemptNumber > 1 ? 1 : 'soon' }}»\n"
                              "c CatchBlock >again\nagain Retry attempts=2\n"
                              "each Loop items=«['soon', 1]» body>wait\n"
                              "wait Delay duration={{$item}} exception>skip\nskip Log message=x");
  driver_run (driver);
  diagram_select (driver, "flaky");
  desktop_expect (INSPECTOR, "(?s)^Succeeded after 1 failure$.*^Earlier error$");
  g_assert_cmpint (diagram_get_look (driver, "flaky"), !=, LOOK_RED);
  desktop_photograph_both ("retried");

  /* The next item is no retry of the one that failed. */
  diagram_select (driver, "wait");
  desktop_expect (INSPECTOR, "(?s)^It failed earlier in the run.*^Earlier error$");
}

static void
test_short_list (Driver *driver)
{
  driver_open_sketch (
      driver,
      "start Start >few\n"
      "few Loop items=«$range(3).map(n => ({ a: n, b: n, c: n, d: -n }))» body>a done>many\n"
      "many Loop items=$range(99) body>b\n"
      "a Log message=a\nb Log message=b");
  driver_run (driver);
  diagram_select (driver, "few");
  desktop_expect (INSPECTOR, "\\A(?![\\s\\S]*Shortened)[\\s\\S]*\"d\": -2");
  desktop_photograph_both ("last-run");
  diagram_select (driver, "many");
  desktop_expect (INSPECTOR, "^Shortened here");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/window/stop-runs-finally", test_stop);
  driver_add_test ("/window/abandon", test_abandon);
  driver_add_test ("/window/try-in-loop", test_counts);
  driver_add_test ("/window/inspection", test_inspection);
  driver_add_test ("/window/running/evaluated-settings", test_evaluated_settings);
  driver_add_test ("/window/running/short-list", test_short_list);
  driver_add_test ("/window/running/retried", test_retried);
  driver_add_test ("/window/running/timeline", test_timeline_while_running);
  return driver_run_tests ();
}
