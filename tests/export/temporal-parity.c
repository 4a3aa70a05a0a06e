/* The same workflows here and on Temporal, with their whole reports compared. */
#include "temporal-rig.h"

#include "support/generator.h"
#include "support/simulation.h"
#include "support/sketch.h"
#include "support/text.h"
#include "value/json.h"

#define GENERATED 100
#define MIN_STEPS 8
#define TIMINGS 40

typedef struct
{
  char *name;
  char *sketch;
  char *status;
  char *input;
  char *cancel_at;
} Case;

static void
free_case (gpointer data)
{
  Case *self = data;

  g_free (self->name);
  g_free (self->sketch);
  g_free (self->status);
  g_free (self->input);
  g_free (self->cancel_at);
  g_free (self);
}

/* Nodes share a branch if nothing between them runs side by side. The passes of a concurrent Loop
 * cannot be told apart in a path, so there, as in a Workflow Exception, each node is its own. */
static void
name_branches (const CfWorkflow *workflow, const char *id, const char *branch, GHashTable *names)
{
  const CfNode *node = cf_workflow_find (workflow, id);
  gboolean forks = g_str_equal (node->type->name, "Parallel");

  if (g_str_equal (node->type->name, "WorkflowException"))
    branch = NULL;
  if (!g_hash_table_insert (names, node->id, (gpointer) (branch != NULL ? branch : node->id)))
    return;
  for (guint i = 0; i < node->wires->len; i++)
    {
      const CfWire *wire = &g_array_index (node->wires, CfWire, i);
      gboolean is_inward = !g_strv_contains (CF_NAMES ("done", "exception"), wire->exit);
      const char *next = branch != NULL && forks && is_inward ? wire->to : branch;
      if (is_inward
          && cf_node_setting_is (node, "concurrency", "2")
                     + cf_node_setting_is (node, "concurrency", "3")
                 > 0)
        next = NULL;
      name_branches (workflow, wire->to, next, names);
    }
}

static const char *
find_branch (GHashTable *names, const char *word)
{
  g_autofree char *id = g_strndup (word, strcspn (word, ":"));
  return g_hash_table_lookup (names, id);
}

static int
compare_branches (gconstpointer a, gconstpointer b, gpointer names)
{
  return g_strcmp0 (find_branch (names, *(char **) a), find_branch (names, *(char **) b));
}

/* `path` or `tries` as words, each branch's together and in their own order. */
static void
sort_by_branch (CfValue *report, const char *field, GHashTable *names)
{
  g_autofree char *text = cf_value_dup_text (cf_object_get (*report, field));
  g_auto (GStrv) words = g_strsplit (text, " ", -1);

  g_qsort_with_data (words, (int) g_strv_length (words), sizeof (char *), compare_branches, names);

  g_autofree char *sorted = g_strjoinv (" ", words);
  cf_object_set (report, field, cf_string_new (sorted, -1));
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer unused)
{
  g_autofree char *first = cf_value_dup_text (((const CfMember *) a)->key);
  g_autofree char *second = cf_value_dup_text (((const CfMember *) b)->key);
  return strcmp (first, second);
}

/* They come in the order of the file's nodes, which an export puts in the usual order. */
static void
sort_members (CfValue *report, const char *field)
{
  CfValue object = cf_object_get (*report, field);
  g_autofree CfMember *members = g_memdup2 (object.members, object.length * sizeof (CfMember));
  CfValue sorted = cf_object_new (object.length);

  g_qsort_with_data (members, (int) object.length, sizeof (CfMember), compare_names, NULL);
  for (guint i = 0; i < object.length; i++)
    cf_object_put (&sorted, cf_value_ref (members[i].key), cf_value_ref (members[i].value));
  cf_object_set (report, field, sorted);
}

/* Takes the report. */
static char *
print_by_branch (CfValue report, const CfWorkflow *workflow)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (CfValue) own = report;

  name_branches (workflow, "start", "start", names);
  sort_members (&own, "variables");
  sort_members (&own, "handled");
  sort_by_branch (&own, "path", names);
  sort_by_branch (&own, "tries", names);
  for (const char *const *extra = CF_NAMES ("log", "starts", "elapsed"); *extra != NULL; extra++)
    cf_object_set (&own, *extra, CF_NULL);
  return print_steadily (own);
}

static char *
run_here (const Case *one, const CfWorkflow *workflow, WebServer *web)
{
  g_autofree char *folder = g_build_filename (rig.folder->path, one->name, "workflow", NULL);
  CfValue report = run_sketch (
      one->sketch,
      (RunOptions){ one->input, folder, (const char *const *) web->variables, one->cancel_at });

  g_assert_true (cf_string_is (cf_object_get (report, "status"), one->status));
  return print_by_branch (report, workflow);
}

static void
assert_same (GPtrArray *cases, WebServer *web)
{
  for (guint i = 0; i < cases->len; i++)
    {
      const Case *one = cases->pdata[i];
      rig_queue (one->name, one->sketch, one->input, one->cancel_at);
    }

  g_auto (CfValue) reports = rig_await_queue (rig_run_queue ());
  for (guint i = 0; i < cases->len; i++)
    {
      const Case *one = cases->pdata[i];
      g_autoptr (CfWorkflow) workflow = sketch_load (one->sketch);
      g_autofree char *wanted = run_here (one, workflow, web);
      g_autofree char *got = print_by_branch (
          abridge_report (cf_value_ref (cf_object_get (reports, one->name))), workflow);
      if (!g_str_equal (got, wanted))
        {
          g_printerr ("%s\n%s\nhere: %s\non Temporal: %s\n", one->name, one->sketch, wanted, got);
          g_test_fail ();
        }
    }
}

/* Removes the line that begins with `label`, if it is the first, and returns the rest of it. */
static char *
take_line (const char **text, const char *label)
{
  if (!g_str_has_prefix (*text, label))
    return NULL;

  const char *start = *text + strlen (label);
  *text = strchr (start, '\n') + 1;
  return g_strndup (start, *text - 1 - start);
}

static void
test_written (void)
{
  g_autoptr (GPtrArray) cases = g_ptr_array_new_with_free_func (free_case);
  g_autofree char *text = NULL;

  if (!rig_set_up ())
    return;
  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "tests/export/temporal-cases.txt", NULL), &text, NULL,
      NULL));

  g_auto (GStrv) groups = g_strsplit (text, "\n== ", -1);
  for (char **group = groups + 1; *group != NULL; group++)
    {
      const char *rest = *group;
      Case *one = g_new (Case, 1);
      one->name = take_line (&rest, "");
      one->status = take_line (&rest, "status: ");
      one->input = take_line (&rest, "input: ");
      one->cancel_at = take_line (&rest, "cancel: ");
      one->sketch = g_strdup (rest);
      g_ptr_array_add (cases, one);
    }
  folder_write (rig.folder, "orders.txt", "urgent: 3 crates");
  folder_write (
      rig.folder, "a.csv",
      "\xef\xbb\xbfzip;name;note\r\n00501;\"Ng; \"\"Al\"\"\";\r\n\r\n7;\"two\nlines\";x\r\n");

  /* A server of its own, as /flaky counts its requests. */
  g_autoptr (WebServer) web = web_server_start ();
  g_auto (CfValue) earlier = web_server_take_requests (rig.web);
  assert_same (cases, web);

  g_auto (CfValue) mails = web_server_take_mails (rig.web);
  g_auto (CfValue) local_mails = web_server_take_mails (web);
  g_assert_cmpuint (mails.length, ==, 2);
  g_assert_cmpuint (local_mails.length, ==, 2);
}

/* Its status; or NULL if it is short, or if its report depends on which of two things comes first,
 * as then two runs differ even in one process. */
static char *
judge (const char *sketch)
{
  g_auto (CfValue) report = simulate (sketch, (Script){ 0 });
  if (cf_object_get (report, "steps").number < MIN_STEPS
      || cf_object_get (report, "starts").length == 0
      || cf_object_get (report, "tries").length == 0)
    return NULL;

  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);
  g_autofree char *wanted = print_by_branch (cf_value_ref (report), workflow);
  for (guint32 timing = 1; timing <= TIMINGS; timing++)
    {
      g_autofree char *got =
          print_by_branch (simulate (sketch, (Script){ .lateness = timing }), workflow);
      if (!g_str_equal (got, wanted))
        return NULL;
    }
  return cf_value_dup_text (cf_object_get (report, "status"));
}

static void
test_generated (void)
{
  g_autoptr (GPtrArray) cases = g_ptr_array_new_with_free_func (free_case);

  if (!rig_set_up ())
    return;
  folder_write (rig.folder, "ok.txt", "done");
  for (guint32 seed = 1; cases->len < GENERATED; seed++)
    {
      g_autofree char *sketch = text_rewrite (
          generate_sketch (seed), CF_NAMES ("flaky/3", "flaky/9999", "path=write", "path=hang",
                                            "timeout=(15|30|40)ms", "timeout=1h"));
      char *status = judge (sketch);
      if (status == NULL)
        continue;

      Case one = { g_strdup_printf ("seed-%u", seed),
                   text_rewrite (
                       g_strdup (sketch),
                       CF_NAMES ("path=ok", "path=../../ok.txt", "ImportText path=flaky/9999",
                                 "HttpRequest url=«{{ $var.api }}/status/503»",
                                 "ImportText path=hang", "HttpRequest url=«{{ $var.api }}/hang»")),
                   status };
      g_ptr_array_add (cases, g_memdup2 (&one, sizeof one));
    }
  assert_same (cases, rig.web);
}

void
add_parity_tests (void)
{
  g_test_add_func ("/temporal/parity/written", test_written);
  g_test_add_func ("/temporal/parity/generated", test_generated);
}
