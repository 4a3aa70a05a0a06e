#include "task-check.h"

#include <glib/gstdio.h>

#define COPY "FileOperation operation=copy "
#define MOVE "FileOperation operation=move "
#define DELETE "FileOperation operation=delete "
#define LIST "FileOperation operation=list "
#define TREE                                                                                       \
  "mkdir -p a/b kept; printf 1 > a/one; printf 2 > a/b/two; printf 3 > kept/three; "               \
  "ln -s ../kept a/link; "

static Folder *
make_tree (const char *more)
{
  Folder *folder = folder_new ();
  g_autofree char *script = g_strconcat (TREE, more, NULL);

  assert_shell (folder, script);
  return folder;
}

static void
test_copy_file (void)
{
  g_autoptr (Folder) folder = make_tree ("chmod 750 a/one; printf x > holes; truncate -s 1M holes");

  assert_gives (folder, COPY "path=a/one to=new", "{'path': '/^/.*/new$/', 'entries': []}");
  assert_gives (folder, COPY "path=holes to=kept/", "{'path': '/kept/holes$/'}");
  assert_shell (folder, "test $(stat -c %a new) = 750; cmp holes kept/holes");
  assert_fails (folder, COPY "path=a/b/two to=new", "IOException", "overwrite");
  assert_holds (folder, "new", "1");
  assert_gives (folder, COPY "path=a/b/two to=new overwrite=true", "{}");
  assert_holds (folder, "new", "2");
  assert_fails (folder, COPY "path=new to=kept overwrite=true", "IOException", "slash");
  assert_fails (folder, COPY "path=absent to=x", "FileNotFoundException", "absent");
  assert_fails (folder, COPY "path=new to=absent/x", "FileNotFoundException", "folder does not");
}

static void
test_copy_folder (void)
{
  g_autoptr (Folder) folder = make_tree ("");

  assert_fails (folder, COPY "path=a to=c", "IOException", "recursive");
  assert_gives (folder, COPY "path=a to=c recursive=true", "{}");
  assert_shell (folder, "diff -r --no-dereference a c; printf new > a/b/two; printf 4 > c/b/four");
  assert_fails (folder, COPY "path=a to=c recursive=true", "IOException", "exists");
  assert_gives (folder, COPY "path=a to=c recursive=true overwrite=true", "{}");
  assert_shell (folder, "rm c/b/four; diff -r --no-dereference a c");
}

static void
test_failed_copy (void)
{
  g_autoptr (Folder) folder = make_tree ("mkfifo a/pipe; seq 300000 > large");

  assert_fails (folder, COPY "path=a to=c recursive=true", "IOException", "a/pipe.*ordinary");
  assert_shell (folder, "mkdir -p $(yes d | head -210 | tr '\\n' /)");
  assert_fails (folder, COPY "path=d to=c recursive=true", "IOException", "200 deep");
  limit_file_size (1000000);
  assert_fails (folder, COPY "path=large to=a/one overwrite=true", "IOException", "too large");
  limit_file_size (0);
  assert_holds (folder, "a/one", "1");
  assert_shell (folder, "test ! -e c; test -z \"$(find . -name '.catchflow*')\"");
}

static void
test_onto_itself (void)
{
  g_autoptr (Folder) folder = make_tree ("ln -s a/one alias; ln -s a/b inner");

  for (const char *const *name = CF_NAMES (COPY, MOVE); *name != NULL; name++)
    for (const char *const *paths =
             CF_NAMES ("path=a/one to=a/", "path=alias to=a/one", "path=a to=a/b/c",
                       "path=a to=inner/", "path=a/b to=a");
         *paths != NULL; paths++)
      {
        g_autofree char *task = g_strconcat (*name, *paths, " overwrite=true recursive=true", NULL);
        assert_fails (folder, task, "IOException", "the same|inside itself|holds it");
      }
  assert_holds (folder, "a/one", "1");
}

static void
test_move (void)
{
  g_autoptr (Folder) folder = make_tree ("");

  assert_fails (folder, MOVE "path=a/one to=kept/three", "IOException", "overwrite");
  assert_gives (folder, MOVE "path=a/one to=kept/three overwrite=true", "{}");
  assert_gives (folder, MOVE "path=a to=c", "{}");
  assert_fails (folder, MOVE "path=c to=kept overwrite=true", "IOException", "recursive");
  assert_gives (folder, MOVE "path=c to=kept overwrite=true recursive=true", "{}");
  assert_shell (folder, "test $(ls -A) = kept; test $(cat kept/three kept/b/two) = 12");
}

static void
test_move_across (void)
{
  g_autoptr (Folder) folder = make_tree ("cp -a a twin; mkfifo kept/z");
  g_autofree char *far = g_mkdtemp (g_strdup ("/dev/shm/catchflow-XXXXXX"));
  g_autofree char *link = g_build_filename (folder->path, "far", NULL);
  GStatBuf here;
  GStatBuf there;

  g_assert_nonnull (far);
  g_assert_no_errno (symlink (far, link));
  g_assert_no_errno (g_stat (folder->path, &here));
  g_assert_no_errno (g_stat (far, &there));
  if (here.st_dev == there.st_dev)
    g_test_skip ("The temporary folder is in /dev/shm");
  else
    {
      assert_gives (folder, MOVE "path=a to=far/", "{}");
      assert_fails (folder, MOVE "path=kept to=far/", "IOException", "ordinary");
      assert_gives (folder, MOVE "path=kept/three to=far/a/one overwrite=true", "{}");
      assert_shell (folder, "test ! -e a; test ! -e kept/three; test $(ls -A far/) = a; "
                            "printf 3 > twin/one; diff -r --no-dereference twin far/a");
    }
  g_assert_no_errno (g_unlink (link));
  remove_tree (far);
}

static void
test_delete (void)
{
  g_autoptr (Folder) folder = make_tree ("ln -s kept alias");

  assert_fails (folder, DELETE "path=a", "IOException", "not empty.*recursive");
  assert_fails (folder, DELETE "path=alias/. recursive=true", "IOException", "ends in");
  assert_fails (folder, DELETE "path=«{{ '' }}/a» recursive=true", "ArgumentNullException",
                "empty");
  assert_gives (folder, DELETE "path=alias/ recursive=true", "{}");
  assert_gives (folder, DELETE "path=a/one", "{}");
  assert_gives (folder, DELETE "path=a recursive=true", "{}");
  assert_gives (folder, DELETE "path=a/absent", "{}");
  assert_shell (folder, "test $(ls -A) = kept; test -f kept/three");
}

/* Here the home folder is a temporary one; see main(). */
static void
test_protected (void)
{
  g_autoptr (Folder) folder = make_tree ("");
  g_autofree char *inner = g_build_filename (folder->path, "a", "b", NULL);
  g_autofree char *home = g_strdup_printf (DELETE "path=«%s»", g_get_home_dir ());

  g_assert_true (g_str_has_prefix (g_get_home_dir (), g_get_tmp_dir ()));
  assert_fails (folder, home, "IOException", "home folder");
  assert_fails (&(Folder){ inner }, DELETE "path=. recursive=true", "IOException", "own folder");
  assert_fails (&(Folder){ inner }, DELETE "path=../../a recursive=true", "IOException",
                "own folder");
  assert_fails (&(Folder){ inner }, MOVE "path=../b to=../c", "IOException", "own folder");
  assert_holds (folder, "a/b/two", "2");
}

static void
test_list (void)
{
  g_autoptr (Folder) folder = make_tree ("touch -d @86400 a/one; touch \"$(printf 'kept/\\351')\"");

  assert_gives (folder, LIST "path=a",
                "{'entries': [{'name': 'b', 'type': 'folder'}, {'name': 'link', 'type': 'link'},"
                "{'name': 'one', 'path': '/^/.*/a/one$/', 'type': 'file', 'size': 1,"
                "'modified': '1970-01-02T00:00:00.000Z'}]}");
  assert_gives (folder, LIST "path=a recursive=true",
                "{'entries': [{'name': 'b'}, {'name': 'b/two'}, {'name': 'link'}, {}]}");
  assert_gives (folder, LIST "path=a/link",
                "{'entries': [{'name': 'three'}, {'name': '\uFFFD', 'path': null}]}");
  assert_fails (folder, LIST "path=a/one", "IOException", "not a folder");
  assert_fails (folder, LIST "path=absent", "FileNotFoundException", "absent");
  assert_shell (folder, "mkdir -p $(yes d | head -210 | tr '\\n' /)");
  assert_fails (folder, LIST "path=d recursive=true", "IOException", "200 deep");
}

static void
test_make (void)
{
  g_autoptr (Folder) folder = make_tree ("");

  assert_gives (folder, "FileOperation operation=makeFolder path=x/y", "{}");
  assert_gives (folder, "FileOperation operation=makeFolder path=x/y", "{}");
  assert_fails (folder, "FileOperation operation=makeFolder path=a/one", "IOException", "a file");
  assert_gives (folder, "FileOperation operation=makeTemporary path=x/y",
                "{'path': '/x/y/catchflow-.{6}$/'}");
  assert_shell (folder, "test $(stat -c %a x/y/*) = 700");
  assert_fails (folder, "FileOperation operation={{'delete'}}", "IOException", "needs a “path”");
}

int
main (int argc, char **argv)
{
  g_autoptr (Folder) home = folder_new ();

  g_setenv ("HOME", home->path, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/file-operation/copy-file", test_copy_file);
  g_test_add_func ("/file-operation/copy-folder", test_copy_folder);
  g_test_add_func ("/file-operation/failed-copy", test_failed_copy);
  g_test_add_func ("/file-operation/onto-itself", test_onto_itself);
  g_test_add_func ("/file-operation/move", test_move);
  g_test_add_func ("/file-operation/move-across", test_move_across);
  g_test_add_func ("/file-operation/delete", test_delete);
  g_test_add_func ("/file-operation/protected", test_protected);
  g_test_add_func ("/file-operation/list", test_list);
  g_test_add_func ("/file-operation/make", test_make);
  return g_test_run ();
}
