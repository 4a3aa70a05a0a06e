/* The examples that run as they are. */
#include "examples/stage.h"

static void
test_first_run (void)
{
  g_autoptr (Stage) stage = stage_new ("first-run");

  stage_expect (stage, NULL, "{'result': {'total': 4.5}, 'handled': {'prices': 1}}");
  folder_write (stage->folder, "prices.json", "{\"Tea\": 5}");
  stage_expect (stage, "{'item': 'Tea', 'quantity': 3}",
                "{'result': {'total': 15}, 'tries': [{'executionPath': 'try_success'}]}");
}

static void
test_audit_outcome (void)
{
  g_autoptr (Stage) stage = stage_new ("audit-outcome");

  stage_expect (stage, NULL, "{'status': 'succeeded', 'result': {'outcome': 'succeeded'}}");
  stage_expect (stage, "{'invoice': 'INV-7', 'lines': [1, 2], 'total': 4}",
                "{'result': {'outcome': 'failed'}, 'handled': {'refuse': 1}}");
  stage_expect_rows (stage, "SELECT workflow, invoice, outcome, reason FROM audit_log",
                     "[['wf_audit_outcome', 'INV-1042', 'succeeded', null],"
                     " ['wf_audit_outcome', 'INV-7', 'failed', '/do not add up/']]");
}

static void
test_friendly_error (void)
{
  g_autoptr (Stage) stage = stage_new ("friendly-error");

  stage_expect (stage, NULL, "{'result': {'ok': true, 'stock': 42}}");
  stage_expect (stage, "{'product': 'Salt'}",
                "{'result': {'ok': false, 'message': 'Sorry, we could not look that up.'}}");
  stage_expect_rows (stage, "SELECT run, type, trace, product FROM error_log",
                     "[['/^exec_/', 'KeyNotFoundException', '/^at Find the product/', 'Salt']]");

  stage_set (stage, "database", "no/such/folder.sqlite");
  g_autoptr (GSubprocess) child = stage_start (stage, "{'product': 'Salt'}");
  expect (catchflow_finish (child, NULL),
          "{'exit': 0, 'err': '/Could not log “.*stock.*”: .*folder.sqlite/',"
          " 'json': {'result': {'ok': false}, 'handled': {'answer': 1, 'prepare': 1}}}");
}

static void
test_load_csv (void)
{
  g_autoptr (Stage) stage = stage_new ("load-csv");

  stage_expect (stage, NULL,
                "{'status': 'succeeded', 'result': {'loaded': 4, 'failures': ["
                " {'record': 3, 'sku': 'COF-01', 'reason': '/price_is_a_number/'},"
                " {'record': 5, 'sku': 'HON-01', 'reason': '/name_is_given/'}]}}");

  folder_write (stage->folder, "good.csv", "sku,name,price\nCOF-01,Coffee,9\nTEA-01,Tea,4.75\n");
  stage_set (stage, "file", "good.csv");
  stage_expect (stage, NULL, "{'result': {'loaded': 2, 'failures': []}}");
  stage_expect_rows (stage, "SELECT sku, price FROM products ORDER BY sku",
                     "[['COC-01', '3.8'], ['COF-01', '9.0'], ['JAM-01', '2.9'],"
                     " ['TEA-01', '4.75'], ['TEA-02', '5.2']]");

  stage_set (stage, "file", "missing.csv");
  stage_expect (stage, NULL, "{'status': 'failed', 'failedTaskId': 'read'}");
}

static void
test_temporary_folder (void)
{
  g_autoptr (Stage) stage = stage_new ("temporary-folder");
  g_autoptr (Folder) temporary = folder_new ();
  const char *list[] = { "tar", "--list", "--file=stock.tar.gz", NULL };
  g_autofree char *packed = NULL;

  g_setenv ("TMPDIR", temporary->path, TRUE);
  stage_expect (stage, NULL, "{'status': 'succeeded', 'result': {'archive': 'stock.tar.gz'}}");
  g_assert_true (g_spawn_sync (stage->folder->path, (char **) list, NULL, G_SPAWN_SEARCH_PATH, NULL,
                               NULL, &packed, NULL, NULL, NULL));
  g_assert_nonnull (strstr (packed, "stock.csv"));
  g_assert_nonnull (strstr (packed, "label.txt"));

  stage_set (stage, "archive", "no/such/folder.tar.gz");
  stage_expect (stage, NULL,
                "{'status': 'failed', 'errors': [{'type': 'CommandException'}], 'path': ['start',"
                " 'scratch', 'guard', 'copy', 'label', 'pack', 'recover', 'warn', 'always',"
                " 'remove', 'failed']}");
  g_setenv ("TMPDIR", g_get_tmp_dir (), TRUE);

  g_autoptr (GDir) left = g_dir_open (temporary->path, 0, NULL);
  g_assert_null (g_dir_read_name (left));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/examples/first-run", test_first_run);
  g_test_add_func ("/examples/audit-outcome", test_audit_outcome);
  g_test_add_func ("/examples/friendly-error", test_friendly_error);
  g_test_add_func ("/examples/load-csv", test_load_csv);
  g_test_add_func ("/examples/temporary-folder", test_temporary_folder);
  return g_test_run ();
}
