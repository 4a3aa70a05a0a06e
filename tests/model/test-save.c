#include "model/file/file.h"
#include "model/file/source.h"
#include "support/folder.h"
#include "support/sketch.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define NOBODY 65534
#define OLD "the old file"

typedef struct
{
  char *folder;
  char *path; /* holds OLD */
  char *other;
  CfWorkflow *workflow;
  uid_t user;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  /* Permissions mean nothing to root. */
  self->user = geteuid ();
  if (self->user == 0)
    g_assert_no_errno (seteuid (NOBODY));
  self->folder = g_mkdtemp (g_strdup ("/tmp/catchflow-save-XXXXXX"));
  self->path = g_build_filename (self->folder, "w.catchflow", NULL);
  self->other = g_build_filename (self->folder, "other.catchflow", NULL);
  self->workflow = sketch_load ("start Start >a \n a Log message=hello");
  g_assert_true (g_file_set_contents (self->path, OLD, -1, NULL));
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_assert_no_errno (g_chmod (self->folder, 0700));
  g_unlink (self->path);
  g_unlink (self->other);
  /* This fails if a temporary file was left behind. */
  g_assert_no_errno (g_rmdir (self->folder));
  g_assert_no_errno (seteuid (self->user));
  cf_workflow_free (self->workflow);
  g_free (self->folder);
  g_free (self->path);
  g_free (self->other);
}

static void
assert_saves (Fixture *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  cf_workflow_save (self->workflow, path, &error);
  g_assert_no_error (error);

  g_autoptr (CfWorkflow) reopened = cf_workflow_load (self->path, self->workflow->registry, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (reopened->path, ==, self->path);
  g_assert_cmpstr (cf_node_get_setting (cf_workflow_find (reopened, "a"), "message"), ==, "hello");
}

static void
assert_old_file_whole (Fixture *self, const GError *error)
{
  g_autofree char *text = NULL;
  g_assert_nonnull (error);
  g_assert_true (g_str_has_prefix (error->message, self->folder));
  g_assert_true (g_file_get_contents (self->path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, OLD);
}

static void
assert_save_fails (Fixture *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_assert_false (cf_workflow_save (self->workflow, path, &error));
  assert_old_file_whole (self, error);
}

static void
test_keeps_permissions (Fixture *self, gconstpointer data)
{
  const guint modes[] = { 0600, 0666, 0750 };
  for (guint i = 0; i < G_N_ELEMENTS (modes); i++)
    {
      GStatBuf status;
      g_assert_no_errno (g_chmod (self->path, modes[i]));
      assert_saves (self, self->path);
      g_assert_no_errno (g_stat (self->path, &status));
      g_assert_cmpuint (status.st_mode & ALLPERMS, ==, modes[i]);
    }
}

static void
test_through_link (Fixture *self, gconstpointer data)
{
  g_assert_no_errno (symlink ("w.catchflow", self->other));
  assert_saves (self, self->other);
  g_assert_no_errno (g_unlink (self->path));
  assert_saves (self, self->other);
  g_assert_true (g_file_test (self->other, G_FILE_TEST_IS_SYMLINK));
}

static void
test_full_disk (Fixture *self, gconstpointer data)
{
  g_autoptr (GError) error = NULL;
  struct rlimit usual;

  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 50, usual.rlim_max }));
  gboolean saved = cf_workflow_save (self->workflow, self->path, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));
  g_assert_false (saved);
  assert_old_file_whole (self, error);
}

static void
test_read_only (Fixture *self, gconstpointer data)
{
  g_assert_no_errno (g_chmod (self->folder, 0500));
  assert_save_fails (self, self->path);
  g_assert_no_errno (g_chmod (self->folder, 0700));
  g_assert_no_errno (g_chmod (self->path, 0400));
  assert_save_fails (self, self->path);
}

static void
test_not_a_file (Fixture *self, gconstpointer data)
{
  assert_save_fails (self, self->folder);
  g_assert_no_errno (symlink ("other.catchflow", self->other));
  assert_save_fails (self, self->other);
}

static void
test_too_large (Fixture *self, gconstpointer data)
{
  self->workflow->input = g_strnfill (CF_MAX_FILE_BYTES, 'x');
  assert_save_fails (self, self->path);
}

static void
test_unreadable (Fixture *self, gconstpointer data)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (cf_workflow_load (self->other, self->workflow->registry, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
  g_clear_error (&error);
  g_assert_null (cf_workflow_load (self->folder, self->workflow->registry, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_ISDIR);
}

/* Or the designer would take its own save for another program's. */
static void
test_digest_of_each_form (void)
{
  g_autoptr (Folder) folder = folder_new ();

  for (const char *const *name = CF_NAMES ("w.catchflow", "w.json"); *name; name++)
    {
      g_autoptr (CfWorkflow) workflow = sketch_load ("start Start");

      g_free (workflow->path);
      workflow->path = g_build_filename (folder->path, *name, NULL);
      g_assert_true (cf_workflow_save (workflow, workflow->path, NULL));
      g_autofree char *expected = cf_digest_workflow (workflow);
      g_autofree char *actual = cf_digest_file (workflow->path);
      g_assert_cmpstr (actual, ==, expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/save/keeps-permissions", Fixture, NULL, set_up, test_keeps_permissions, tear_down);
  g_test_add ("/save/through-link", Fixture, NULL, set_up, test_through_link, tear_down);
  g_test_add ("/save/full-disk", Fixture, NULL, set_up, test_full_disk, tear_down);
  g_test_add ("/save/read-only", Fixture, NULL, set_up, test_read_only, tear_down);
  g_test_add ("/save/not-a-file", Fixture, NULL, set_up, test_not_a_file, tear_down);
  g_test_add ("/save/too-large", Fixture, NULL, set_up, test_too_large, tear_down);
  g_test_add ("/save/unreadable", Fixture, NULL, set_up, test_unreadable, tear_down);
  g_test_add_func ("/save/digest-of-each-form", test_digest_of_each_form);
  return g_test_run ();
}
