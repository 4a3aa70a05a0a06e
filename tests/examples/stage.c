#include "examples/stage.h"

#include "support/match.h"

#include <sqlite3.h>

static void
copy_in (Folder *folder, const char *name)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "data", "examples", name, NULL), &text, NULL, NULL));
  folder_write (folder, name, text);
}

Stage *
stage_new (const char *example)
{
  Stage *self = g_new0 (Stage, 1);

  self->folder = folder_new ();
  self->example = g_strconcat (example, ".catchflow", NULL);
  self->options = g_string_new ("--json --trace");
  copy_in (self->folder, self->example);

  g_autofree char *copies = g_build_filename (self->folder->path, "samples", NULL);
  g_autoptr (GDir) samples =
      g_dir_open (g_test_get_filename (G_TEST_DIST, "data/examples/samples", NULL), 0, NULL);
  g_assert_cmpint (g_mkdir_with_parents (copies, 0700), ==, 0);
  for (const char *name = g_dir_read_name (samples); name; name = g_dir_read_name (samples))
    {
      g_autofree char *sample = g_build_filename ("samples", name, NULL);
      copy_in (self->folder, sample);
    }
  return self;
}

void
stage_free (Stage *self)
{
  folder_free (self->folder);
  g_free (self->example);
  g_string_free (self->options, TRUE);
  g_free (self);
}

void
stage_set (Stage *self, const char *variable, const char *value)
{
  g_autofree char *quoted = g_shell_quote (value);
  g_string_append_printf (self->options, " --var %s=%s", variable, quoted);
}

GSubprocess *
stage_start (Stage *self, const char *input)
{
  g_autofree char *line = g_strdup_printf ("run %s %s %s", self->example, self->options->str,
                                           input != NULL ? "--input input.json" : "");
  if (input != NULL)
    {
      g_autofree char *json = g_strdelimit (g_strdup (input), "'", '"');
      folder_write (self->folder, "input.json", json);
    }
  return catchflow_start (self->folder, line);
}

void
stage_expect (Stage *self, const char *input, const char *wanted)
{
  g_autoptr (GSubprocess) child = stage_start (self, input);
  g_autofree char *report = g_strdup_printf ("{'json': %s}", wanted);

  expect (catchflow_finish (child, NULL), report);
}

static int
add_row (void *rows, int count, char **cells, char **names)
{
  CfValue row = cf_list_new (count);

  for (int i = 0; i < count; i++)
    cf_list_append (&row, cells[i] != NULL ? cf_string_new (cells[i], -1) : CF_NULL);
  cf_list_append (rows, row);
  return 0;
}

void
stage_expect_rows (Stage *self, const char *sql, const char *wanted)
{
  g_autofree char *path = g_build_filename (self->folder->path, "example.sqlite", NULL);
  CfValue rows = cf_list_new (0);
  sqlite3 *database;

  g_assert_cmpint (sqlite3_open (path, &database), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_exec (database, sql, add_row, &rows, NULL), ==, SQLITE_OK);
  sqlite3_close (database);
  expect (rows, wanted);
}

void
expect (CfValue got, const char *wanted)
{
  assert_matches (got, wanted);
  cf_value_unref (got);
}
