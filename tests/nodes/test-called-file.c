/* A sub-workflow's file is read as one that is run directly would be. */
#include "task-check.h"

#define LATIN                                                                                      \
  "<?xml version='1.0' encoding='ISO-8859-1'?><workflow version='1'>"                              \
  "<node id='s' type='Start'><exit name='success' to='z'/></node>"                                 \
  "<node id='z' type='StopWorkflow'><param name='result'>caf\xe9</param></node></workflow>"

static void
test_encodings (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write (folder, "latin", LATIN);
  assert_shell (folder, "iconv -f latin1 -t utf8 latin | sed s/ISO-8859-1/UTF-16/ "
                        "| iconv -f utf8 -t utf16 > wide; "
                        "LC_ALL=C sed s/ISO-8859-1/UTF-8/ latin > wrong");
  assert_gives (folder, "SubWorkflow path=latin", "'café'");
  assert_gives (folder, "SubWorkflow path=wide", "'café'");
  assert_fails (folder, "SubWorkflow path=wrong", "FormatException", "wrong:1: ");
}

static void
test_bad_files (void)
{
  g_autoptr (Folder) folder = folder_new ();

  assert_shell (folder, "mkfifo pipe; touch file");
  assert_fails (folder, "SubWorkflow path=absent", "FileNotFoundException", "absent");
  assert_fails (folder, "SubWorkflow path=file/inside", "FileNotFoundException", "inside");
  assert_fails (folder, "SubWorkflow path=pipe", "IOException", "not an ordinary file");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/called-file/encodings", test_encodings);
  g_test_add_func ("/called-file/bad-files", test_bad_files);
  return g_test_run ();
}
