/* The tutorial, from a blank window to a failed run and its mail. */
#include "app/diagram.h"
#include "support/mail-server.h"
#include "support/run.h"
#include "support/web-server.h"

static void
draw_reading (Driver *driver)
{
  diagram_drop (driver, "Import text", diagram_beside (driver, "start", 1, 0));
  driver_fill (driver, "File", "orders.csv");
  diagram_wire (driver, "start", "success", "importText");

  diagram_drop (driver, "Condition", diagram_beside (driver, "importText", 1, 0));
  driver_fill (driver, "Condition", "$output.importText.length > 0");
  diagram_wire (driver, "importText", "success", "condition");

  diagram_drop (driver, "Log", diagram_beside (driver, "condition", 0, 1.5));
  driver_fill (driver, "Message", "No orders today");
  diagram_wire (driver, "condition", "false", "log");
}

static void
draw_request (Driver *driver, WebServer *web)
{
  g_autofree char *url = g_strconcat (web->url, "/status/503", NULL);

  diagram_drop (driver, "Try", diagram_beside (driver, "condition", 1.2, 0));
  g_assert_cmpstr (driver_get_target (driver, "try", "catch"), ==, "catch");
  g_assert_cmpstr (driver_get_target (driver, "catch", "finally"), ==, "finally");
  diagram_wire (driver, "condition", "true", "try");

  diagram_drop (driver, "HTTP request", diagram_beside (driver, "try", 1, 0));
  g_assert_cmpstr (driver_get_target (driver, "try", "success"), ==, "httpRequest");
  driver_fill (driver, "Name", "Send orders");
  driver_pick (driver, "Method", "POST");
  driver_fill (driver, "URL", url);
  driver_fill (driver, "JSON body", "{{ $output.importText }}");

  diagram_select (driver, "catch");
  driver_pick (driver, "Behavior", "rethrow");

  diagram_drop (driver, "Log", diagram_beside (driver, "finally", 1, 0));
  driver_fill (driver, "Message", "Done with {{ $output.importText.length }} orders");
}

static void
draw_alert (Driver *driver, MailServer *mail)
{
  diagram_drop (driver, "Workflow Exception", diagram_beside (driver, "importText", 0, 4));
  diagram_wire (driver, "importText", "exception", "workflowException");
  diagram_wire (driver, "try", "exception", "workflowException");
  g_assert_cmpstr (driver_get_target (driver, "importText", "exception"), ==, "workflowException");
  g_assert_cmpstr (driver_get_target (driver, "try", "exception"), ==, "workflowException");

  diagram_drop (driver, "E-Mail Out", diagram_beside (driver, "workflowException", 1, 0));
  driver_fill (driver, "Server", mail->url);
  driver_fill (driver, "User", MAIL_SERVER_USER);
  driver_fill (driver, "Password", "{{ $secret.SMTP }}");
  driver_fill (driver, "From", "robot@example.org");
  driver_fill (driver, "To", "me@example.org");
  driver_fill (driver, "Subject", "{{ $output.workflowException.failedTaskName }} failed");
  driver_fill (driver, "Text", "{{ $output.workflowException.exceptionMessage }}");
  diagram_wire (driver, "workflowException", "success", "emailOut");
}

static void
save_and_reopen (Driver *driver)
{
  driver_choose_file (driver, "ctrl+s", "Save Workflow", driver->path);
  AWAIT (!cf_editor_is_modified (driver_get_editor (driver)));
  driver_press ("ctrl+w");
  AWAIT (driver->window == NULL);

  driver_new_window (driver);
  driver_choose_file (driver, "ctrl+o", "Open Workflow", driver->path);
  AWAIT (driver_get_node (driver, "emailOut"));
}

static void
assert_mail (MailServer *mail, guint count, const char *wanted)
{
  g_assert_cmpuint (mail_server_count (mail), ==, count);

  g_auto (CfValue) newest = mail_server_read (mail);
  assert_matches (newest, wanted);
}

static void
assert_refused_by_service (WebServer *web, MailServer *mail, guint mails)
{
  web_server_assert_requests (web, "['POST /status/503']");
  assert_mail (mail, mails, "{'Subject': 'Send orders failed', 'Text': '/503/'}");
}

static void
expect_failed_request (void)
{
  desktop_expect (RUN_BAR, "^Failed");
  desktop_expect (RUN_BAR, "^Failed task:\nSend orders$");
  desktop_expect (RUN_BAR, "^Execution path of Try: unhandled$");
}

static void
check_command_line (Driver *driver)
{
  const char *program = g_test_get_filename (G_TEST_BUILT, "src", "cli", "catchflow", NULL);
  g_autoptr (GSubprocess) process =
      desktop_spawn ((const char *[]){ program, "run", "--json", "--trace", driver->path, NULL });
  g_autofree char *json = desktop_finish (process, 1);
  g_auto (CfValue) report = parse_json (json);
  g_autofree char *message =
      cf_value_dup_text (cf_object_get (cf_object_get (report, "error"), "message"));
  g_autofree char *literal = g_regex_escape_string (message, -1);

  assert_matches (report,
                  "{'status': 'failed', 'error': {'message': '/503/'},"
                  " 'failedTaskName': 'Send orders', 'tries': [{'executionPath': 'unhandled'}],"
                  " 'path': ['start', 'importText', 'condition', 'try', 'sendOrders', 'catch', "
                  "'finally', 'log2',"
                  " 'workflowException', 'emailOut']}");
  desktop_expect (RUN_BAR, literal);
}

/* The program itself, which shares nothing with this process but the file. */
static void
check_designer (Driver *driver)
{
  g_autoptr (GSubprocess) process = driver_spawn_designer (driver->path);

  desktop_sendf ("search --sync --onlyvisible --name orders windowfocus --sync");
  driver_press ("F5");
  expect_failed_request ();
  g_subprocess_send_signal (process, SIGTERM);
  g_free (desktop_finish (process, 0));
}

static void
test_story (Driver *driver)
{
  g_autoptr (MailServer) mail = mail_server_start (MAIL_SERVER_STARTTLS);
  if (!mail)
    return;
  g_autoptr (WebServer) web = web_server_start ();
  g_autofree char *orders = g_build_filename (driver->files->folder, "orders.csv", NULL);

  draw_reading (driver);
  draw_request (driver, web);
  draw_alert (driver, mail);
  save_and_reopen (driver);
  desktop_expect ("Problems", "^No problems$");
  desktop_photograph ("tutorial");

  /* The file is not there yet. */
  driver_run (driver);
  desktop_expect (RUN_BAR, "^Failed task:\nImport text$");
  desktop_expect (RUN_BAR, "orders\\.csv");
  assert_mail (mail, 1, "{'Subject': 'Import text failed', 'Text': '/orders.csv/'}");
  g_assert_cmpint (diagram_get_look (driver, "importText"), ==, LOOK_RED);
  g_assert_cmpint (diagram_get_look (driver, "sendOrders"), ==, LOOK_FADED);

  g_assert_true (g_file_set_contents (orders, "id,item\n1,Kettle\n2,Teapot\n", -1, NULL));
  driver_run (driver);
  expect_failed_request ();
  assert_refused_by_service (web, mail, 2);
  g_assert_cmpint (diagram_get_look (driver, "sendOrders"), ==, LOOK_RED);
  g_assert_cmpint (diagram_get_look (driver, "log"), ==, LOOK_FADED);
  g_assert_cmpint (diagram_get_look (driver, "importText"), ==, LOOK_PLAIN);
  g_assert_cmpint (diagram_get_look (driver, "log2"), ==, LOOK_PLAIN);
  g_assert_cmpint (diagram_get_look (driver, "emailOut"), ==, LOOK_PLAIN);

  driver_click (driver_find (driver->window, GTK_TYPE_WIDGET, RUN_BAR), "Send orders");
  diagram_assert_selection (driver, "sendOrders");
  desktop_expect (INSPECTOR, "Teapot");

  check_command_line (driver);
  assert_refused_by_service (web, mail, 3);

  driver_press ("ctrl+w");
  AWAIT (driver->window == NULL);
  check_designer (driver);
  assert_refused_by_service (web, mail, 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("CATCHFLOW_SECRET_SMTP", MAIL_SERVER_PASSWORD, TRUE);
  driver_add_test ("/window/story", test_story);
  return driver_run_tests ();
}
