#include "nodes/text/text-file.h"
#include "support/folder.h"
#include "support/run.h"

#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define BOM "\xef\xbb\xbf"

static Folder *folder;

static char *
get_path (const char *name)
{
  return g_build_filename (folder->path, name, NULL);
}

static void
write_file (const char *name, const char *bytes, gssize length)
{
  g_autofree char *path = get_path (name);

  g_assert_true (
      g_file_set_contents_full (path, bytes, length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static CfValue
run_import (const char *settings)
{
  g_autofree char *sketch = g_strconcat ("start Start >read\nread ImportText ", settings, NULL);

  return run_sketch (sketch, (RunOptions){ .folder = folder->path });
}

static void
assert_imports (const char *settings, const char *result)
{
  g_auto (CfValue) report = run_import (settings);
  g_autofree char *wanted = g_strdup_printf ("{'error': null, 'result': %s}", result);

  assert_matches (report, wanted);
}

static void
assert_fails (const char *settings, const char *type, const char *pattern)
{
  g_auto (CfValue) report = run_import (settings);
  g_autofree char *wanted = g_strdup_printf (
      "{'error': {'type': '%s', 'errorCode': 'FILE_FAILED', 'message': '/%s/'}}", type, pattern);

  assert_matches (report, wanted);
}

static void
test_formats (void)
{
  write_file ("notes.txt", BOM "one\r\n\r\n two \r\n", -1);
  write_file ("ORDERS.CSV", BOM "id;note\r\n007;\"a\r\nb\"\r\n", -1);
  write_file ("orders.tsv", "id\tnote\n1\ta,b", -1);
  write_file ("data.Json", BOM "{\"id\":\r\n12345678901234567890}", -1);
  write_file ("empty", "", -1);

  assert_imports ("path=notes.txt", "'one\\n\\n two \\n'");
  assert_imports ("path=notes.txt format=lines", "['one', '', ' two ']");
  assert_imports ("path=ORDERS.CSV", "[{'id': '007', 'note': 'a\\nb'}]");
  assert_imports ("path=orders.tsv", "[{'id': '1', 'note': 'a,b'}]");
  assert_imports ("path=orders.tsv format=LINES", "['id\\tnote', '1\\ta,b']");
  assert_imports ("path=data.Json", "{'id': 12345678901234567890}");
  assert_imports ("path=empty", "''");
  assert_imports ("path=empty format=lines", "[]");
}

static void
test_csv_settings (void)
{
  write_file ("a.csv", "a;b\tc\n", -1);

  assert_imports ("path=a.csv header=false delimiter=;", "[{'column1': 'a', 'column2': 'b\\tc'}]");
  assert_imports ("path=a.csv header=false delimiter=tab", "[{'column1': 'a;b', 'column2': 'c'}]");
  assert_fails ("path=a.csv delimiter=«{{ 'ab' }}»", "FormatException", "one character");
}

static void
test_encodings (void)
{
  write_file ("latin.txt", "a\ncaf\xe9 \x80", -1);
  write_file ("wide.txt",
              "\xff\xfe"
              "a\0\r\0\n\0\xe9\0",
              10);
  write_file ("cut.txt", "a\0\n\0b", 5);

  assert_imports ("path=latin.txt encoding=windows-1252", "'a\\ncafé €'");
  assert_imports ("path=wide.txt encoding=UTF-16", "'a\\né'");
  assert_imports ("path=wide.txt encoding=UTF-16LE", "'a\\né'");
  assert_fails ("path=latin.txt", "FormatException", "latin.txt.*line 2.*not UTF-8.*encoding");
  assert_fails ("path=latin.txt encoding=ASCII", "FormatException", "line 2.*not ASCII");
  assert_fails ("path=wide.txt", "FormatException", "line 1.*UTF-16");
  assert_fails ("path=cut.txt", "FormatException", "line 1.*NUL");
  assert_fails ("path=cut.txt encoding=UTF-16LE", "FormatException", "line 2");
  assert_fails ("path=latin.txt encoding=runes", "FormatException", "runes.*not a known encoding");
}

static void
test_bad_content (void)
{
  write_file ("long.csv", "a,b\r\n1,2\r\n1,2,3\r\n", -1);
  write_file ("cut.json", "{\n\"a\": [1,", -1);

  assert_fails ("path=long.csv", "FormatException", "long.csv.*line 3.*3 cells");
  assert_fails ("path=cut.json", "FormatException", "cut.json.*line 2.*cut off");
}

static void
test_bad_files (void)
{
  g_autofree char *pipe_path = get_path ("pipe");
  g_autofree char *huge_path = get_path ("huge.txt");
  g_autofree char *folder_path = get_path ("folder");

  write_file ("huge.txt", "", -1);
  g_assert_no_errno (truncate (huge_path, (off_t) CF_TEXT_FILE_MAX_MEGABYTES * 1024 * 1024 + 1));
  g_assert_no_errno (mkfifo (pipe_path, 0600));
  g_assert_no_errno (g_mkdir (folder_path, 0700));

  assert_fails ("path=absent.txt", "FileNotFoundException", "absent.txt");
  assert_fails ("path=huge.txt/inside", "FileNotFoundException", "inside");
  assert_fails ("path=folder", "IOException", "a folder");
  assert_fails ("path=pipe", "IOException", "a pipe");
  assert_fails ("path=/dev/zero", "IOException", "a device");
  assert_fails ("path=huge.txt", "IOException", "limit of 512 MB");
}

static void
test_timeout (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 2000000; i++)
    g_string_append (text, "a,b,c\n");
  write_file ("large.csv", text->str, -1);

  g_auto (CfValue) report = run_import ("path=large.csv @timeout=1ms");
  assert_matches (report, "{'status': 'failed', 'error': {'type': 'TimeoutException'}}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import-text/formats", test_formats);
  g_test_add_func ("/import-text/csv-settings", test_csv_settings);
  g_test_add_func ("/import-text/encodings", test_encodings);
  g_test_add_func ("/import-text/bad-content", test_bad_content);
  g_test_add_func ("/import-text/bad-files", test_bad_files);
  g_test_add_func ("/import-text/timeout", test_timeout);

  folder = folder_new ();
  int status = g_test_run ();
  folder_free (folder);
  return status;
}
