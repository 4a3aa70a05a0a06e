/* The JSON form: the export, its schema, and reading it back. */
#include "model/file/file.h"
#include "model/file/json-form.h"
#include "nodes/registry.h"
#include "shell.h"
#include "support/generator.h"
#include "support/server.h"
#include "support/sketch.h"

/* And leaves the JSON in `exports`. */
static void
assert_round_trip (const CfWorkflow *workflow, Folder *exports)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *wanted = cf_workflow_print (workflow);
  g_autofree char *json = cf_workflow_print_json (workflow);
  g_autoptr (CfWorkflow) back = cf_workflow_parse (json, -1, NULL, workflow->registry, &error);

  g_assert_no_error (error);
  g_autofree char *got = cf_workflow_print (back);
  g_assert_cmpstr (got, ==, wanted);

  g_autofree char *name = g_strdup_printf ("%u.json", g_str_hash (json));
  folder_write (exports, name, json);
}

static void
assert_schema (Folder *exports, const char *wanted)
{
  g_autofree char *schema = g_canonicalize_filename (
      g_test_get_filename (G_TEST_DIST, "data/catchflow.schema.json", NULL), NULL);
  g_autofree char *quoted = g_shell_quote (schema);
  g_autofree char *script = g_strconcat ("jsonschema $(printf -- '-i %s ' *.json) ", quoted, NULL);

  if (server_require ("jsonschema"))
    assert_shell (exports, script, wanted);
}

static void
test_schema_refuses (void)
{
  g_autoptr (Folder) exports = folder_new ();

  folder_write (exports, "a.json", "{\"version\": 1}");
  assert_schema (exports, "{'exit': 0}");
  folder_write (exports, "a.json", "{\"version\": 1, \"id\": \"w\", \"nodes\": [{\"id\": \"a\"}]}");
  assert_schema (exports, "{'exit': 1, 'err': '/\\u0027type\\u0027 is a required property/'}");
}

static void
test_lines (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write (
      folder, "a.json",
      "{\"version\": 1, \"id\": \"w\", \"name\": \"{:\\\"\\n\\n\\n\\n\\n\\n\\\\\", \"nodes\": [\n"
      "{\"id\": \"s\", \"type\": \"Start\", \"xmlBefore\": \"<!--\\n\\n\\n-->\", \"exits\": [\n"
      "  {\"name\": \"success\", \"to\": \"t\"}]},\n"
      "{\"id\": \"t\", \"type\": \"TryBlock\"},\n"
      "{\"id\": \"a\", \"type\": \"Log\", \"params\": [{\"name\": \"message\", \"text\": \"m\"},\n"
      "  {\"name\": \"level\", \"text\": \"inof\"}]}]}");
  folder_write (folder, "typeless.json", "{\"version\": 1, \"nodes\": [\n\n{\"id\": \"a\"}]}");
  folder_write (folder, "twice.json", "{\"version\": 1, \"nodes\": [\n{\"id\": {}, \"id\": 2}]}");
  folder_write (folder, "kept.json", "{\"version\": 1, \"nodes\": [\n{\"xmlInside\": \"<a>\"}]}");

  assert_catchflow (folder, "run a.json",
                    "{'exit': 2, 'err': '/(?s)(?=.*a.json:4:)(?=.*a.json:6:)/'}");
  assert_catchflow (folder, "check typeless.json", "{'err': '/typeless.json:3: .*no type/'}");
  assert_catchflow (folder, "check twice.json", "{'err': '/twice.json:2: .*same key twice/'}");
  assert_catchflow (folder, "check kept.json", "{'err': '/kept.json:2: .*xmlInside/'}");
}

static void
test_round_trips (void)
{
  const char *examples = g_test_get_filename (G_TEST_DIST, "data/examples", NULL);
  g_autoptr (GDir) folder = g_dir_open (examples, 0, NULL);
  g_autoptr (Folder) exports = folder_new ();
  guint count = 0;

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_suffix (name, ".catchflow"))
      {
        g_autofree char *path = g_build_filename (examples, name, NULL);
        g_autoptr (CfWorkflow) example = cf_workflow_load (path, cf_nodes_get_registry (), NULL);
        assert_round_trip (example, exports);
        count++;
      }
  g_assert_cmpuint (count, >, 10);

  for (guint32 seed = 1; seed <= 100; seed++)
    {
      g_autofree char *sketch = generate_sketch (seed);
      g_autoptr (CfWorkflow) generated = sketch_load (sketch);
      assert_round_trip (generated, exports);
    }
  assert_schema (exports, "{'exit': 0}");
}

static void
test_keeps_what_it_does_not_know (void)
{
  g_autoptr (CfWorkflow) odd = cf_workflow_parse (
      "<!-- top --><workflow xmlns:x='urn:x' version='1' id='w' nodes='3' x:y='é&#10;'>"
      "<input> {\"a\": \"]]&gt;\"} </input><x:later a='1'>text<b/></x:later>"
      "<environment name='prod'><!-- why --><variable name='v'>${a} %s</variable></environment>"
      "<node id='s' type='Start' text='t'><!-- inside --></node>"
      "<node id='a' type='Log'><param name='message'> a&#13;\n<char code='27'/>\"b\" "
      "</param><param name='level'> </param></node>"
      "<test name='t'><output node='a'>1</output><status>failed</status></test>"
      "<layout><at node='s' x='1' y='2'/><shade/></layout></workflow><!-- end -->",
      -1, NULL, cf_nodes_get_registry (), NULL);
  g_autoptr (Folder) exports = folder_new ();

  assert_round_trip (odd, exports);
  assert_schema (exports, "{'exit': 0}");
}

static void
test_is_read_and_saved (void)
{
  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "a.catchflow",
                       "start Start >a\na StopWorkflow result=«{{ $json.n + 1 }}»");
  folder_write (folder, "in.json", "{\"n\": 1}");
  folder_write (folder, "odd.json", "{\"version\": 1, \"id\": \"w\", \"nodes\": 3}");
  folder_write (folder, "cut.json", "{\"version\": 1,\n\"id\":");

  assert_catchflow (folder, "export a.catchflow --to json --output a.json", "{'exit': 0}");
  g_autofree char *exported = folder_read (folder, "a.json");
  assert_catchflow (folder, "run a.json --input in.json --json", "{'json': {'result': 2}}");
  assert_catchflow (folder, "fmt a.json", "{'exit': 0}");
  g_autofree char *formatted = folder_read (folder, "a.json");
  g_assert_cmpstr (formatted, ==, exported);

  assert_catchflow (folder, "check in.json", "{'exit': 2, 'err': '/not a workflow/'}");
  assert_catchflow (folder, "check odd.json", "{'exit': 2, 'err': '/nodes.* must be a list/'}");
  assert_catchflow (folder, "check cut.json", "{'exit': 2, 'err': '/cut.json: line 2/'}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/json/round-trips", test_round_trips);
  g_test_add_func ("/export/json/keeps-what-it-does-not-know", test_keeps_what_it_does_not_know);
  g_test_add_func ("/export/json/is-read-and-saved", test_is_read_and_saved);
  g_test_add_func ("/export/json/schema-refuses", test_schema_refuses);
  g_test_add_func ("/export/json/lines", test_lines);
  return g_test_run ();
}
