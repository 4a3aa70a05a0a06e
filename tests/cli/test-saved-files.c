/* Files as people, Windows and spreadsheets save them, through the command line. */
#include "support/program.h"
#include "support/run.h"
#include "support/text.h"

#define BOM "\xef\xbb\xbf"
#define TABLE "[{'id': '1', 'note': 'Zoë'}, {'id': '2', 'note': 'a\\nb'}]"

static const char workflow[] = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                               "<!-- above -->\n"
                               "<workflow version=\"1\">\n"
                               "  <node id=\"start\" type=\"Start\">\n"
                               "    <exit name=\"success\" to=\"stop\"/>\n"
                               "  </node>\n"
                               "  <!-- the answer -->\n"
                               "  <node id=\"stop\" type=\"StopWorkflow\">\n"
                               "    <param name=\"result\">Zoë &lt;b> &amp; co\nbye</param>\n"
                               "  </node>\n"
                               "</workflow>\n";

static Folder *folder;

static void
write_replacing (const char *name, const char *text, const char *old, const char *new)
{
  g_autofree char *changed = text_replace (text, old, new);
  folder_write (folder, name, changed);
}

static void
write_encoded (const char *name, const char *text, const char *encoding)
{
  g_autofree char *path = g_build_filename (folder->path, name, NULL);
  gsize length = 0;
  g_autofree char *bytes = g_convert (text, -1, encoding, "UTF-8", NULL, &length, NULL);

  g_assert_true (g_file_set_contents (path, bytes, (gssize) length, NULL));
}

static void
assert_answers (const char *name)
{
  g_autofree char *arguments = g_strdup_printf ("run %s --json", name);
  assert_catchflow (folder, arguments, "{'exit': 0, 'json': {'result': 'Zoë <b> & co\\nbye'}}");
}

static void
assert_refused (const char *arguments, const char *pattern)
{
  g_autofree char *wanted = g_strdup_printf ("{'exit': 2, 'err': '/%s/'}", pattern);
  assert_catchflow (folder, arguments, wanted);
}

static void
test_workflow (void)
{
  static const char *const changes[][2] = {
    { "<?xml", BOM "<?xml" },
    { "\n", "\r\n" },
    { "\n  ", "\n\n\t" },
    { "\n  ", "" },
    { "&lt;b> &amp; co", "<![CDATA[<b> & co]]>" },
    { "</workflow>\n", "</workflow>" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      write_replacing ("A.CATCHFLOW", workflow, changes[i][0], changes[i][1]);
      assert_answers ("A.CATCHFLOW");
      assert_catchflow (folder, "fmt A.CATCHFLOW", "{'exit': 0}");
      g_autofree char *saved = folder_read (folder, "A.CATCHFLOW");
      g_assert_cmpstr (saved, ==, workflow);
    }
}

static void
test_workflow_encodings (void)
{
  g_autofree char *wide = text_replace (workflow, "UTF-8", "UTF-16");
  g_autofree char *western = text_replace (workflow, "UTF-8", "windows-1252");
  g_autofree char *plain = text_replace (workflow, "UTF-8", "US-ASCII");

  write_encoded ("w", wide, "UTF-16");
  assert_answers ("w");
  write_encoded ("w", western, "windows-1252");
  assert_answers ("w");

  write_encoded ("w", workflow, "windows-1252");
  assert_refused ("run w", "w:9: these bytes.*UTF-8.*encoding=");
  write_replacing ("w", western, "ë", "\x81");
  assert_refused ("run w", "w:9: these bytes.*UTF-8.*encoding=");
  folder_write (folder, "w", plain);
  assert_refused ("run w", "w:9: these bytes.*UTF-8.*encoding=");
}

static void
test_broken_workflow (void)
{
  write_replacing ("w", workflow, "  </node>\n</workflow>\n", "  </no");
  assert_refused ("run w", "w:11: .*cut off");
  write_replacing ("w", workflow, "to=\"stop\"", "to=\"stop");
  assert_refused ("run w", "w:6: .*closing quote");
}

static void
test_json_workflow (void)
{
  folder_write (folder, "w", workflow);
  assert_catchflow (folder, "export w --to json --output W.JSON", "{'exit': 0}");
  g_autofree char *json = folder_read (folder, "W.JSON");
  g_autofree char *marked = g_strconcat (BOM, json, NULL);

  write_replacing ("W.JSON", marked, "\n", "\r\n\t");
  assert_answers ("W.JSON");
  assert_catchflow (folder, "fmt W.JSON", "{'exit': 0}");
  g_autofree char *saved = folder_read (folder, "W.JSON");
  g_assert_cmpstr (saved, ==, json);
  g_assert_nonnull (strstr (saved, "<!-- the answer -->"));

  write_encoded ("W.JSON", json, "windows-1252");
  assert_refused ("run W.JSON", "line \\\\d\\\\d: .*saved as UTF-8");
  write_replacing ("W.JSON", json, "Zoë", "Zo\\u0000ë");
  assert_refused ("run W.JSON", "JSON:\\\\d\\\\d: “text” holds .u0000");
}

static void
test_input (void)
{
  static const char *const forms[] = {
    BOM "{\"a\": [1, \"Zoë\"]}\n",
    "{\r\n\t\"a\": [\r\n\t\t1,\r\n\t\t\"Zoë\"\r\n\t]\r\n}\r\n\r\n",
    "{\"a\":[1,\"Zo\\u00eb\"]}",
  };
  static const char wanted[] = "{'json': {'result': {'a': [1, 'Zoë']}}}";

  folder_write_sketch (folder, "w", "start Start >a\na StopWorkflow result={{$json}}");
  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autoptr (GSubprocess) child = catchflow_start (folder, "run w --input - --json");
      g_auto (CfValue) piped = catchflow_finish (child, forms[i]);

      assert_matches (piped, wanted);
      folder_write (folder, "IN.JSON", forms[i]);
      assert_catchflow (folder, "run w --input IN.JSON --json", wanted);
    }

  write_encoded ("in", forms[1], "windows-1252");
  assert_refused ("run w --input in", "in: line 4: .*saved as UTF-8");
  write_encoded ("in", forms[1], "UTF-16");
  assert_refused ("run w --input in", "in: line 1: .*saved as UTF-8");
  folder_write (folder, "in", "{\r\n\"a\": [1,\r\n");
  assert_refused ("run w --input in", "in: line 2: .*cut off");
  folder_write (folder, "in", "{\r\n\"a\": \"b,\r\n\"c\": 1}");
  assert_refused ("run w --input in", "in: line 2: .*no closing quote");
}

static void
assert_import (const char *csv, const char *settings, const char *report)
{
  g_autofree char *sketch =
      g_strconcat ("start Start >a\na ImportText path=T.CSV ", settings, NULL);
  g_autofree char *wanted = g_strdup_printf ("{'json': %s}", report);

  folder_write (folder, "T.CSV", csv);
  folder_write_sketch (folder, "w", sketch);
  assert_catchflow (folder, "run w --json", wanted);
}

#define ROWS(rows) "{'status': 'succeeded', 'result': " rows "}"
#define FAULT(pattern) "{'error': {'type': 'FormatException', 'message': '/" pattern "/'}}"

static void
test_csv (void)
{
  static const char *const forms[][2] = {
    { BOM "id,note\r\n1,Zoë\r\n2,\"a\r\nb\"\r\n", "" },
    { "id;note\n1;Zoë\n2;\"a\nb\"\n", "" },
    { "id\tnote\n1\tZoë\n2\t\"a\nb\"\n", "" },
    { "\nid,note\n\n1,Zoë\n,\n2,\"a\nb\"\n\n", "" },
    { "Orders\nid,note\n1,Zoë\n2,\"a\nb\"", "" },
    { "Orders;\n;\nid;note\n1;Zoë\n2;\"a\nb\"\n", "" },
    { "Orders, March\nid,note\n1,Zoë\n2,\"a\nb\"\n", "firstLine=2" },
    { "sep=:\n\"Best\" orders\nid:note\n1:Zoë\n2:\"a\nb\"\n", "firstLine=3" },
    { "id,note\n1,Zo\xeb\n2,\"a\nb\"\n", "encoding=Windows-1252" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    assert_import (forms[i][0], forms[i][1], ROWS (TABLE));
  assert_import ("a,a,,\n1,2,3,4\n", "",
                 ROWS ("[{'a': '1', 'a_2': '2', 'column3': '3', 'column4': '4'}]"));
  assert_import ("a,b\n1,2\n", "firstLine=9", ROWS ("[]"));
}

static void
test_broken_csv (void)
{
  assert_import ("a,b\r\n1,2\r\n3,Zo\xeb\r\n", "", FAULT ("line 3: .*not UTF-8.*“encoding”"));
  assert_import ("a,b\r1,2\r3,Zo\xeb\r", "", FAULT ("line 3: .*not UTF-8.*“encoding”"));
  assert_import ("a,b\n1,\"x\n2,y\n", "", FAULT ("line 2: a quote is never closed"));
  assert_import ("Orders, May\na,b,c\n1,2,3\n", "", FAULT ("line 2: .*“firstLine”"));
  assert_import ("Orders, May\na,b\n1,2\n", "", FAULT ("line 1: .*title.*“firstLine” to 1 or 2"));
  assert_import ("a, b\nx,y\n1,2\n", "firstLine=1", ROWS ("[{'b': 'y'}, {'b': '2'}]"));
  assert_import ("x,y\na,b\n1,2,3\n", "firstLine=2", FAULT ("line 3: .*header on line 2"));

  assert_import ("a,b,c\n1,2,3\n4,5", "", FAULT ("line 3: .*cut off.*2 of this row’s 3"));
  assert_import ("a,b,c\n1,2,3\n4,5\n", "", ROWS ("[{'c': '3'}, {'b': '5', 'c': ''}]"));
  assert_import ("a,b,c\n1,2\n4,5", "", ROWS ("[{'b': '2'}, {'b': '5', 'c': ''}]"));
}

static void
test_exported_run (void)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "tests/debug/fixtures/run-1.catchflow-run", NULL), &text,
      NULL, NULL));
  g_autofree char *padded = g_strconcat (BOM, text, "\n\n", NULL);
  const char *const forms[] = { padded, g_strchomp (text) };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      write_replacing ("R.CATCHFLOW-RUN", forms[i], "\n", "\r\n");
      assert_catchflow (
          folder, "history show R.CATCHFLOW-RUN --json",
          "{'json': {'status': 'failed', 'error': {'type': 'InterruptedException'}}}");
    }
}

/* The desktop's own matching, on the type as it is installed. */
static void
test_mime_type (void)
{
  g_autofree char *source = NULL;
  g_autofree char *mime = g_build_filename (folder->path, "mime", NULL);
  g_autofree char *packages = g_build_filename (mime, "packages", NULL);
  const char *argv[] = { "update-mime-database", mime, NULL };

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "data/desktop/io.github.catchflow.Catchflow.xml.in", NULL),
      &source, NULL, NULL));
  g_assert_cmpint (g_mkdir_with_parents (packages, 0700), ==, 0);
  folder_write (folder, "mime/packages/catchflow.xml", source);
  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL,
                               G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL,
                               NULL, NULL, NULL));
  g_content_type_set_mime_dirs ((const char *const[]){ mime, NULL });

  g_autofree char *type = g_content_type_guess ("ORDERS.CATCHFLOW", NULL, 0, NULL);
  g_assert_cmpstr (type, ==, "application/x-catchflow+xml");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_autoptr (Folder) scratch = folder_new ();

  folder = scratch;
  g_test_add_func ("/saved-files/workflow", test_workflow);
  g_test_add_func ("/saved-files/workflow-encodings", test_workflow_encodings);
  g_test_add_func ("/saved-files/broken-workflow", test_broken_workflow);
  g_test_add_func ("/saved-files/json-workflow", test_json_workflow);
  g_test_add_func ("/saved-files/input", test_input);
  g_test_add_func ("/saved-files/csv", test_csv);
  g_test_add_func ("/saved-files/broken-csv", test_broken_csv);
  g_test_add_func ("/saved-files/exported-run", test_exported_run);
  g_test_add_func ("/saved-files/mime-type", test_mime_type);
  return g_test_run ();
}
