/* --fail, --mock, test and explore. */
#include "support/program.h"
#include "support/run.h"
#include "support/sketch.h"

static const char guarded[] = "start Start >t\n"
                              "t TryBlock >a catch>c after>if\n"
                              "a WriteFile path=made.txt content=x >keep\n"
                              "keep VariableAssignment set[got]=«{{ $prev }}»\n"
                              "c CatchBlock >say finally>f\n"
                              "say Log message=«{{ $error.type }} {{ $error.errorCode }}»\n"
                              "f FinallyBlock\n"
                              "if IfCondition condition=$json.again true>if";

static void
assert_nothing_written (Folder *folder)
{
  g_autofree char *made = folder_read (folder, "made.txt");
  g_assert_null (made);
}

static void
test_marks (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "w", guarded);
  assert_catchflow (
      folder, "run w --json --fail a",
      "{'exit': 0, 'err': '/IOException FILE_FAILED/', 'json': {'handled': {'a': 1}}}");
  assert_catchflow (folder, "run w --fail a=TimeoutException",
                    "{'err': '/TimeoutException TIMEOUT/'}");
  assert_catchflow (folder, "run w --json --trace --mock 'a=[\"x=y\"]'",
                    "{'json': {'variables': {'got': ['x=y']}}}");
  assert_catchflow (folder, "run w --fail nobody", "{'exit': 2, 'err': '/No node has/'}");
  assert_catchflow (folder, "run w --fail t", "{'exit': 2, 'err': '/not a task/'}");
  assert_catchflow (folder, "run w --mock a={", "{'exit': 2, 'err': '/must be JSON/'}");
  assert_catchflow (folder, "run w --mock a", "{'exit': 2, 'err': '/a=JSON/'}");
  assert_nothing_written (folder);
}

static void
test_marks_stay_outside (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "child", guarded);
  folder_write_sketch (folder, "w",
                       "start Start >call\ncall SubWorkflow path=child >a\na ImportText path=none");
  assert_catchflow (folder, "run w --json --mock a=7", "{'exit': 0, 'json': {'result': 7}}");
  g_autofree char *made = folder_read (folder, "made.txt");
  g_assert_cmpstr (made, ==, "x");
}

static void
test_transaction (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "w",
                       "start Start >t\nt TryBlock transaction=true >a catch>c after>count\n"
                       "a DatabaseQuery database=d.db sql=«create table x (y)» >b\n"
                       "b DatabaseQuery database=d.db sql=«insert into x values (1)»\n"
                       "c CatchBlock\n"
                       "count DatabaseQuery database=d.db sql=«select name from sqlite_master»");
  assert_catchflow (folder, "run w --json --trace --mock a=1 --mock b=2 --mock count=3",
                    "{'exit': 0, 'json': {'tries': [{'executionPath': 'try_success'}]}}");
  g_autofree char *database = folder_read (folder, "d.db");
  g_assert_null (database);
  assert_catchflow (folder, "run w --json --fail b", "{'json': {'result': {'rows': []}}}");
  assert_catchflow (folder, "run w --json --mock b=1",
                    "{'json': {'result': {'rows': [{'name': 'x'}]}}}");
}

static void
write_with_tests (Folder *folder, const char *name, const char *tests)
{
  g_autofree char *plain = sketch_to_xml (guarded);
  g_autofree char *ending = g_strconcat (tests, "</workflow>", NULL);
  g_autoptr (GString) xml = g_string_new (plain);

  g_string_replace (xml, "</workflow>", ending, 1);
  folder_write (folder, name, xml->str);
}

static void
test_tests (void)
{
  g_autoptr (Folder) folder = folder_new ();

  write_with_tests (folder, "good",
                    "<test name='fails'><failure node='a'/><path>start t a c say f if</path></test>"
                    "<test name='slow'><hang node='a'/><timeout>9h</timeout>"
                    "<status>timed_out</status></test>");
  write_with_tests (folder, "bad",
                    "<test name='&lt;/x> &amp;'><output node='a'>{\"n\": [1, 2]}</output>"
                    "<status>failed</status><path>start t a c</path>"
                    "<expect variable='got'>{\"n\": [1, 3]}</expect></test>"
                    "<test name='endless'><input>{\"again\": true}</input></test>"
                    "<test name='stuck'><hang node='a'/></test>"
                    "<test name='stale'><output node='gone'/></test>");
  assert_catchflow (
      folder, "test good",
      "{'exit': 0, 'err': '', 'out': '/(?s)2 passed, 0 failed.*exit “true” of “if”/'}");
  assert_catchflow (
      folder, "test good bad --junit out.xml",
      "{'exit': 1, 'out': '/(?s)is succeeded, not failed.*Step 4 of the path is “keep”, "
      "not “c”.*got.n.1. is 2, not 3.*given up.*for ever at “a”.*no such task/'}");

  g_autofree char *junit = folder_read (folder, "out.xml");
  g_assert_nonnull (strstr (junit, "name=\"bad\" tests=\"4\" failures=\"4\""));
  g_assert_null (strstr (junit, "</x>"));
  assert_catchflow (folder, "test good absent", "{'exit': 2, 'out': '/2 passed/'}");
  assert_catchflow (folder, "check bad", "{'exit': 0, 'out': '/“gone”.*WARN_TEST/'}");
  assert_catchflow (folder, "run bad --mock a=1", "{'exit': 0}");
  assert_nothing_written (folder);
}

static void
test_explore (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "w", guarded);
  assert_catchflow (folder, "explore w --json",
                    "{'exit': 0, 'err': '', 'json': {'failures': [{'node': 'a', 'reached': true, "
                    "'status': 'succeeded', 'handledBy': 'c', 'finallys': ['f']}]}}");
  assert_catchflow (folder, "explore w", "{'exit': 0, 'out': '/a +succeeded +c +f/'}");
  assert_catchflow (folder, "explore w --mock keep=1", "{'exit': 2, 'out': ''}");
  assert_catchflow (folder, "explore w --env none", "{'exit': 2, 'out': ''}");
  assert_nothing_written (folder);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/failing/marks", test_marks);
  g_test_add_func ("/failing/marks-stay-outside", test_marks_stay_outside);
  g_test_add_func ("/failing/transaction", test_transaction);
  g_test_add_func ("/failing/tests", test_tests);
  g_test_add_func ("/failing/explore", test_explore);
  return g_test_run ();
}
