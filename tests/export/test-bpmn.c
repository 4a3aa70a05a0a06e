/* The BPMN export against the OMG schema, bpmnlint and bpmn-engine. */
#include "export/export.h"
#include "model/file/file.h"
#include "model/file/xml.h"
#include "nodes/registry.h"
#include "support/generator.h"
#include "support/program.h"
#include "support/simulation.h"
#include "support/sketch.h"
#include "support/text.h"

#include <libxml/xmlschemas.h>
#include <libxml/xpath.h>

#define LINTED_SEEDS 60
#define RUN_SEEDS 40

#define START "start Start >t\n"
#define TRY(body, catch, finally)                                                                  \
  "t TryBlock " body " catch>c after>next\n"                                                       \
  "c CatchBlock " catch " finally>f\n"                                                             \
                        "f FinallyBlock " finally "\n"                                             \
                        "next Log message=a\n"
#define INNER(body, catch, finally)                                                                \
  "u TryBlock " body " catch>uc after>then\n"                                                      \
  "uc CatchBlock " catch " finally>uf\n"                                                           \
                         "uf FinallyBlock " finally "\n"                                           \
                         "then Log message=a\n"
#define NESTED(body, catch, finally) START TRY (">u", "", "") INNER (body, catch, finally)
#define LOOP                                                                                       \
  "start Start >each\neach Loop items=$range(3) body>t done>last\nlast Log message=a\n"            \
  "second IfCondition condition=«$index === 1» true>x\n"

static const char *const cases[] = {
  NESTED (">a", "", ">b") "a Log message=a\nb Log message=a",
  NESTED (">x", ">a", "") "x Throw\na Log message=a",
  NESTED (">x", "behavior=rethrow", ">a") "x Throw\na Log message=a",
  NESTED (">x", ">y", ">a") "x Throw\ny Throw\na Log message=a",
  NESTED ("", "", ">x") "x Throw",
  NESTED (">x", "behavior=rethrow", ">y") "x Throw\ny Throw",
  NESTED (">x", "behavior=stop", "") "x Throw",
  NESTED (">x", "behavior=stop >y", ">z") "x Throw\ny Throw\nz Throw",
  NESTED (">x", "", "") "x StopWorkflow",
  NESTED (">x", "", ">y") "x StopWorkflow result=1\ny Throw",
  NESTED (">x exception>a", "behavior=rethrow", "") "x Throw\na Log message=a",
  NESTED ("exception>a", "", ">x") "x Throw\na Log message=a",
  NESTED (">x", "", "") "x Throw exception>h\nh WorkflowException >a\na Log message=a",
  NESTED (">x", "", "") "x Throw exception>h\nh WorkflowException >y\ny Throw",
  NESTED (">x", ">r", "") "x Throw\nr Retry",
  NESTED (">x", ">r", "") "x Throw\nr Retry attempts=2 exhausted>a\na Log message=a",
  NESTED (">q", ">r", "") "q IfCondition condition=«$ctx.attemptNumber > 1» false>x\n"
                          "x Throw\nr Retry",
  NESTED (">nap @timeout=30ms", "", "") "nap Delay duration=20s",
  START TRY (">x", ">u", "") INNER (">y", "", "") "x Throw\ny Throw",
  START TRY (">x", ">u", "") INNER (">y", "behavior=rethrow", "") "x Throw\ny Throw",
  START TRY (">x", "behavior=rethrow", ">u") INNER (">y", "", "") "x Throw\ny Throw",
  START TRY (">x", "", ">u") INNER (">y", "behavior=rethrow", "") "x StopWorkflow\ny Throw",
  LOOP TRY (">second", "", "") "x Throw",
  LOOP TRY (">second", "behavior=rethrow", "") "x Throw",
  LOOP TRY (">u", "", "") INNER (">second", "", "") "x Break",
  LOOP TRY (">u", "", "") INNER (">second", "", "") "x Continue",
  LOOP TRY (">u", "", "") INNER (">second", "", "") "x StopWorkflow",
  LOOP TRY (">second", "behavior=stop >b", "") "x Throw\nb Break",
  "start Start >t exception>h\nh WorkflowException\nx Throw\n" TRY (">x", "behavior=stop", ""),
  "start Start >t exception>h\nh WorkflowException\nx Throw\n" TRY (">x", "behavior=rethrow", ""),
  "start Start >x exception>h\nh WorkflowException\nx Throw exception>h",
  START TRY (">p", "",
             "") "p Parallel one>a two>x done>b\na Log message=a\nx Throw\nb Log message=a",
  START TRY (">p", "",
             "") "p Parallel one>a two>b done>x\na Log message=a\nx StopWorkflow\nb Log message=a",
  ("start Start >s\ns Switch expression=2 cases[1]=one cases[2]=«a\"b\\c» one>b default>a\n"
   "a Log message=a\nb Log message=a >a"),
};

static CfExport *
export_workflow (const CfWorkflow *workflow)
{
  g_autoptr (GError) error = NULL;
  CfExport *export = cf_export_new (&cf_bpmn_target, workflow, (CfExportOptions){ 0 }, &error);

  g_assert_no_error (error);
  return export;
}

static char *
print_bpmn (const CfWorkflow *workflow)
{
  g_autoptr (CfExport) export = export_workflow (workflow);
  GBytes *bytes = g_array_index (export->files, CfExportFile, 0).bytes;

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static xmlDoc *
parse (const char *xml)
{
  xmlDoc *document = xmlReadDoc (BAD_CAST xml, NULL, NULL, XML_PARSE_NONET);

  g_assert_nonnull (document);
  return document;
}

typedef struct
{
  Folder *folder;
  GPtrArray *command; /* a script, and the files for it */
  xmlSchema *schema;
} Batch;

static gboolean
batch_begin (Batch *self, const char *script)
{
  const char *tools = g_test_get_filename (G_TEST_DIST, "tests/export/bpmn", NULL);
  g_autofree char *xsd =
      g_build_filename (tools, "node_modules/bpmn-moddle/resources/bpmn/xsd/BPMN20.xsd", NULL);
  if (!g_file_test (xsd, G_FILE_TEST_EXISTS))
    {
      g_test_skip ("The BPMN tools are not installed; build-aux/test installs them");
      return FALSE;
    }

  xmlSchemaParserCtxt *parser = xmlSchemaNewParserCtxt (xsd);
  *self = (Batch){ folder_new (), g_ptr_array_new_null_terminated (0, g_free, TRUE),
                   xmlSchemaParse (parser) };
  xmlSchemaFreeParserCtxt (parser);
  g_ptr_array_add (self->command, g_strdup ("node"));
  g_ptr_array_add (self->command, g_build_filename (tools, script, NULL));
  return TRUE;
}

static void
batch_add (Batch *self, const char *name, const CfWorkflow *workflow)
{
  g_autofree char *xml = print_bpmn (workflow);
  g_autoptr (xmlDoc) document = parse (xml);
  xmlSchemaValidCtxt *validator = xmlSchemaNewValidCtxt (self->schema);

  g_assert_cmpint (xmlSchemaValidateDoc (validator, document), ==, 0);
  xmlSchemaFreeValidCtxt (validator);
  folder_write (self->folder, name, xml);
  g_ptr_array_add (self->command, g_strdup (name));
}

static void
batch_add_sketch (Batch *self, const char *name, const char *sketch)
{
  g_autoptr (CfWorkflow) workflow = sketch_load (sketch);

  batch_add (self, name, workflow);
}

static CfValue
batch_finish (Batch *self)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                                 | G_SUBPROCESS_FLAGS_STDERR_PIPE);

  g_subprocess_launcher_set_cwd (launcher, self->folder->path);
  g_autoptr (GSubprocess) child =
      g_subprocess_launcher_spawnv (launcher, (const char *const *) self->command->pdata, NULL);
  CfValue ended = catchflow_finish (child, NULL);
  assert_matches (ended, "{'err': '', 'exit': 0}");
  folder_free (self->folder);
  g_ptr_array_unref (self->command);
  xmlSchemaFree (self->schema);
  return ended;
}

#define AWKWARD "a \"b\" 'c'\n<d> & 100%s ]]> é"

static CfWorkflow *
load_awkward (void)
{
  CfWorkflow *workflow =
      sketch_load ("$key=«{{ $secret.key }}»\nstart Start >a\na Log message=a >b\nb Log message=a");
  CfNode *a = cf_workflow_find (workflow, "a");
  CfNode *b = cf_workflow_find (workflow, "b");

  g_free (workflow->id);
  workflow->id = g_strdup ("1 é:x");
  workflow->input = g_strdup ("\"a-sample\"");
  a->name = g_strdup (AWKWARD);
  b->name = g_strdup ("${a} #{b} \033");
  cf_node_set_setting (a, "message", AWKWARD "${a}");
  return workflow;
}

static void
test_lint (void)
{
  const char *examples = g_test_get_filename (G_TEST_DIST, "data/examples", NULL);
  g_autoptr (GDir) dir = g_dir_open (examples, 0, NULL);
  g_autoptr (CfWorkflow) awkward = load_awkward ();
  Batch batch;

  if (!batch_begin (&batch, "lint.mjs"))
    return;
  batch_add (&batch, "awkward", awkward);
  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_suffix (name, ".catchflow"))
      {
        g_autofree char *path = g_build_filename (examples, name, NULL);
        g_autoptr (CfWorkflow) workflow = cf_workflow_load (path, cf_nodes_get_registry (), NULL);
        batch_add (&batch, name, workflow);
      }
  batch_add_sketch (&batch, "cycles",
                    "start Start >a\na Log message=a >q exception>a\n"
                    "q IfCondition condition=true true>r false>a exception>b\n"
                    "r IfCondition condition=true true>q\nb Log message=a >r");
  for (guint i = 0; i < G_N_ELEMENTS (cases) + LINTED_SEEDS; i++)
    {
      g_autofree char *name = g_strdup_printf ("sketch-%u", i);
      g_autofree char *sketch =
          i < G_N_ELEMENTS (cases) ? g_strdup (cases[i]) : generate_sketch (i);
      batch_add_sketch (&batch, name, sketch);
    }

  g_auto (CfValue) ended = batch_finish (&batch);
  assert_matches (ended, "{'out': ''}");
}

/* A generated sketch with a Try, and with nothing that the export says it runs differently. */
static char *
generate_comparable (guint32 *seed)
{
  char *sketch = NULL;

  while (sketch == NULL || strstr (sketch, "Parallel") != NULL || strstr (sketch, "Try") == NULL)
    {
      g_free (sketch);
      sketch = generate_sketch (++*seed);
    }
  return text_rewrite (sketch, CF_NAMES ("(@timeout|concurrency|retry\\.\\w+)=\\w+", "",
                                         "path=(flaky/3|write)", "path=hopeless", "«\\$error»",
                                         "false", "condition=«.*?»", "condition=true"));
}

/* BPMN enters a Try's body anew for each attempt, where Catchflow lists the Try once. */
static char *
describe_run (CfValue report)
{
  g_autofree char *status = cf_value_dup_text (cf_object_get (report, "status"));
  g_autofree char *path = text_rewrite (cf_value_dup_text (cf_object_get (report, "path")),
                                        CF_NAMES (" [tu]\\d*\\b", ""));

  return g_strconcat (status, ": ", path, NULL);
}

static void
test_paths (void)
{
  g_autoptr (GPtrArray) sketches = g_ptr_array_new_with_free_func (g_free);
  guint32 seed = 0;
  Batch batch;

  if (!batch_begin (&batch, "run.mjs"))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (cases) + RUN_SEEDS; i++)
    {
      g_autofree char *name = g_strdup_printf ("sketch-%u", i);
      g_ptr_array_add (sketches, i < G_N_ELEMENTS (cases) ? g_strdup (cases[i])
                                                          : generate_comparable (&seed));
      batch_add_sketch (&batch, name, sketches->pdata[i]);
    }

  g_auto (CfValue) ended = batch_finish (&batch);
  CfValue reports = cf_object_get (ended, "json");
  g_assert_cmpuint (reports.length, ==, sketches->len);
  for (guint i = 0; i < sketches->len; i++)
    {
      g_auto (CfValue) report = simulate (sketches->pdata[i], (Script){ 0 });
      g_autofree char *wanted = describe_run (report);
      g_autofree char *got = describe_run (reports.members[i].value);

      if (!g_str_equal (got, wanted))
        g_test_message ("%s", (char *) sketches->pdata[i]);
      g_assert_cmpstr (got, ==, wanted);
    }
}

static void
assert_xpath (xmlDoc *document, const char *path, const char *wanted)
{
  xmlXPathContext *context = xmlXPathNewContext (document);
  xmlXPathObject *found = xmlXPathEval (BAD_CAST path, context);
  xmlChar *text = xmlXPathCastToString (found);

  g_assert_cmpstr ((const char *) text, ==, wanted);
  xmlFree (text);
  xmlXPathFreeObject (found);
  xmlXPathFreeContext (context);
}

static void
test_text (void)
{
  g_autoptr (CfWorkflow) workflow = load_awkward ();
  g_autofree char *xml = print_bpmn (workflow);
  g_autoptr (xmlDoc) document = parse (xml);

  assert_xpath (document, "//*[@id='node_a']/@name", AWKWARD);
  assert_xpath (document, "//*[@id='node_a']//*[@name='message']", AWKWARD "${a}");
  assert_xpath (document, "//*[@id='node_b']/@name", "$\u2060{a} #\u2060{b} \ufffd");
  assert_xpath (document, "count(//*[name()='documentation'][contains(., '${')])", "0");
  assert_xpath (document, "//*[@name='key']", "{{ $secret.key }}");
  g_assert_null (strstr (xml, "sesame"));
  g_assert_null (strstr (xml, "a-sample"));
}

static void
test_same_bytes (void)
{
  for (guint32 seed = 1; seed <= 20; seed++)
    {
      g_autofree char *sketch = generate_sketch (seed);
      g_auto (GStrv) lines = g_strsplit (sketch, "\n", -1);
      g_autoptr (GString) reversed = g_string_new (NULL);

      for (guint i = g_strv_length (lines); i-- > 0;)
        g_string_append_printf (reversed, "%s\n", lines[i]);

      g_autoptr (CfWorkflow) one = sketch_load (sketch);
      g_autoptr (CfWorkflow) other = sketch_load (reversed->str);
      g_autofree char *first = print_bpmn (one);
      g_autofree char *second = print_bpmn (other);
      g_assert_cmpstr (first, ==, second);
    }
}

static void
test_notes (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (
      folder, "a.catchflow",
      "@timeout=1m\nstart Start >t\n" TRY (">each transaction=true @timeout=1s", "", "") //
      "each Loop items=$range(3) concurrency=2 collect=$prev body>p\n"
      "p Parallel only>get\n"
      "get HttpRequest url=«{{ $json.url }}» retry.attempts=2 exception>h\n"
      "h WorkflowException\n"
      "lost Log message=a");

  g_auto (CfValue) ended = catchflow (folder, "export a.catchflow --to bpmn --output a.bpmn");
  g_autofree char *notes = cf_value_dup_text (cf_object_get (ended, "err"));
  assert_matches (ended, "{'exit': 0}");
  for (const char *const *note = CF_NAMES (
           " c: $error", " each: Its passes", " each: What it collects", " f: It does not run",
           " get: Its expressions are not FEEL", " get: Its timeout and retries", " h: It is a",
           " lost: No run can reach", " p: A branch", " start: The workflow’s timeout",
           " t: BPMN has no database transaction", " t: Its timeout");
       *note != NULL; note++)
    if (strstr (notes, *note) == NULL)
      g_test_fail_printf ("No note “%s”", *note);
  g_assert_null (strstr (notes, " next: "));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("CATCHFLOW_SECRET_key", "open-sesame", TRUE);
  g_test_add_func ("/bpmn/text", test_text);
  g_test_add_func ("/bpmn/same-bytes", test_same_bytes);
  g_test_add_func ("/bpmn/notes", test_notes);
  g_test_add_func ("/bpmn/lint", test_lint);
  g_test_add_func ("/bpmn/paths", test_paths);
  return g_test_run ();
}
