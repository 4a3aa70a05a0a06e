#include "model/file/draft.h"

#include "model/file/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define SUFFIX ".draft"
#define GROUP "Draft"

struct CfDraft
{
  char *path;
  char *lock_path; /* apart, since each write replaces the draft's file */
  int lock;

  GThread *writer;
  int writing; /* atomic; meanwhile the lock and the rest are the writer's */
  CfWorkflow *workflow;
  CfSource source;
  GError *error;
};

static char *
locate_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "catchflow", "drafts", NULL);
}

static CfDraft *
draft_new (const char *name)
{
  g_autofree char *folder = locate_folder ();
  CfDraft *self = g_new0 (CfDraft, 1);

  self->path = g_build_filename (folder, name, NULL);
  self->lock_path = g_strconcat (self->path, ".lock", NULL);
  self->lock = -1;
  return self;
}

CfDraft *
cf_draft_new (void)
{
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *name = g_strconcat (id, SUFFIX, NULL);

  return draft_new (name);
}

static void
unlock (CfDraft *self)
{
  if (self->lock >= 0)
    close (self->lock);
  self->lock = -1;
}

static gboolean
lock (CfDraft *self, GError **error)
{
  if (self->lock >= 0)
    return TRUE;
  self->lock = g_open (self->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (self->lock >= 0 && flock (self->lock, LOCK_EX | LOCK_NB) == 0)
    return TRUE;

  int number = errno;
  g_autofree char *name = g_filename_display_name (self->lock_path);
  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (number), "%s: %s", name,
               g_strerror (number));
  unlock (self);
  return FALSE;
}

CfDraft *
cf_draft_claim (void)
{
  g_autofree char *path = locate_folder ();
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const char *name; folder && (name = g_dir_read_name (folder));)
    {
      g_autoptr (CfDraft) self = g_str_has_suffix (name, SUFFIX) ? draft_new (name) : NULL;

      if (!self || !lock (self, NULL))
        continue;
      /* Its owner may have just removed it. */
      if (g_file_test (self->path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer (&self);
      cf_draft_remove (self);
    }
  return NULL;
}

void
cf_draft_free (CfDraft *self)
{
  cf_draft_end_write (self, NULL);
  unlock (self);
  g_free (self->path);
  g_free (self->lock_path);
  g_free (self);
}

/* A few keys, and then the workflow as it would be saved, so that it can be rescued by hand. */
static char *
print (const CfWorkflow *workflow, const CfSource *source)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *xml = cf_workflow_print (workflow);

  g_key_file_set_int64 (keys, GROUP, "Time", g_get_real_time () / G_USEC_PER_SEC);
  g_key_file_set_boolean (keys, GROUP, "Known", !source->foreign);
  if (workflow->path && source->digest)
    {
      g_autofree char *path = g_uri_escape_string (workflow->path, "/", FALSE);
      g_key_file_set_string (keys, GROUP, "File", path);
      g_key_file_set_string (keys, GROUP, "Digest", source->digest);
    }

  g_autofree char *head = g_key_file_to_data (keys, NULL, NULL);
  return g_strconcat (head, "\n", xml, NULL);
}

static gpointer
write_in_thread (gpointer data)
{
  CfDraft *self = data;
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *text = print (self->workflow, &self->source);

  /* If this fails, the lock does too, and says why. */
  g_mkdir_with_parents (folder, 0700);
  if (lock (self, &self->error))
    g_file_set_contents_full (self->path, text, -1,
                              G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
                              &self->error);
  g_clear_pointer (&self->workflow, cf_workflow_free);
  cf_source_clear (&self->source);
  g_atomic_int_set (&self->writing, FALSE);
  return NULL;
}

void
cf_draft_begin_write (CfDraft *self, const CfWorkflow *workflow, const CfSource *source)
{
  cf_draft_end_write (self, NULL);
  self->workflow = cf_workflow_copy (workflow);
  self->source = (CfSource){ g_strdup (source->digest), source->foreign };
  g_atomic_int_set (&self->writing, TRUE);
  self->writer = g_thread_new ("draft", write_in_thread, self);
}

gboolean
cf_draft_is_writing (CfDraft *self)
{
  return g_atomic_int_get (&self->writing);
}

gboolean
cf_draft_end_write (CfDraft *self, GError **error)
{
  if (self->writer)
    g_thread_join (g_steal_pointer (&self->writer));
  if (!self->error)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

void
cf_draft_remove (CfDraft *self)
{
  cf_draft_end_write (self, NULL);
  if (self->lock < 0)
    return;
  g_unlink (self->path);
  g_unlink (self->lock_path);
  unlock (self);
}

CfWorkflow *
cf_draft_read (CfDraft *self, CfRegistry registry, CfSource *source, gint64 *seconds,
               GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *text = NULL;

  if (!g_file_get_contents (self->path, &text, NULL, error))
    return NULL;

  const char *gap = strstr (text, "\n\n");
  const char *xml = gap ? gap + strlen ("\n\n") : text;
  if (gap && !g_key_file_load_from_data (keys, text, gap - text, G_KEY_FILE_NONE, error))
    return NULL;

  g_autofree char *file = g_key_file_get_string (keys, GROUP, "File", NULL);
  g_autofree char *path = g_uri_unescape_string (file, NULL);
  source->digest = g_key_file_get_string (keys, GROUP, "Digest", NULL);
  source->foreign = !g_key_file_get_boolean (keys, GROUP, "Known", NULL);
  *seconds = g_key_file_get_int64 (keys, GROUP, "Time", NULL);
  return cf_workflow_parse (xml, -1, path, registry, error);
}

const char *
cf_draft_get_path (CfDraft *self)
{
  return self->path;
}
