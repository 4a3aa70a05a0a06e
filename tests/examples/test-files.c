/* What holds for the file of every example. */
#include "data/example-files.h"
#include "examples/stage.h"
#include "model/file/file.h"
#include "model/note.h"
#include "nodes/registry.h"

#define MAX_BLURB_LENGTH 140

static void
test_file (gconstpointer example)
{
  g_autoptr (Stage) stage = stage_new (example);
  g_autofree char *text = folder_read (stage->folder, stage->example);
  g_autofree char *check = g_strconcat ("check --json ", stage->example, NULL);
  g_autoptr (CfWorkflow) workflow =
      cf_workflow_parse (text, -1, NULL, cf_nodes_get_registry (), NULL);
  g_assert_nonnull (workflow);

  g_assert_true (g_strv_contains (CF_NAMES (CF_EXAMPLE_FILES), stage->example));
  assert_catchflow (stage->folder, check, "{'exit': 0, 'json': {'problems': []}}");

  g_autofree char *canonical = cf_workflow_print (workflow);
  g_assert_cmpstr (text, ==, canonical);

  for (guint i = 0; i < workflow->nodes->len; i++)
    g_assert_true (((const CfNode *) workflow->nodes->pdata[i])->placed);

  /* The welcome page shows the first paragraph of the first note. */
  g_assert_cmpuint (workflow->notes->len, >, 0);
  g_auto (GStrv) paragraphs = g_strsplit (g_array_index (workflow->notes, CfNote, 0).text, "\n", 2);
  g_assert_cmpint (g_utf8_strlen (paragraphs[0], -1), <=, MAX_BLURB_LENGTH);
  g_assert_true (g_str_has_suffix (paragraphs[0], "."));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "data", "examples", NULL);
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  for (const char *name = g_dir_read_name (files); name; name = g_dir_read_name (files))
    if (g_str_has_suffix (name, ".catchflow"))
      {
        char *example = g_strndup (name, strlen (name) - strlen (".catchflow"));
        g_autofree char *path = g_strconcat ("/examples/files/", example, NULL);
        g_test_add_data_func_full (path, example, test_file, g_free);
      }
  return g_test_run ();
}
