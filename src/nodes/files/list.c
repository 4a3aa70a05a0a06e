#include "nodes/files/walk.h"

#include "value/time.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

typedef struct
{
  const char *path; /* as it was given */
  CfValue *entries;
} Listing;

static const char *
get_type (mode_t mode)
{
  if (S_ISREG (mode))
    return "file";
  if (S_ISDIR (mode))
    return "folder";
  return S_ISLNK (mode) ? "link" : "other";
}

static char *
dup_name (const CfEntry *entry)
{
  g_autofree char *folder = entry->depth > 1 ? dup_name (entry->parent) : g_strdup ("");

  return g_build_filename (folder, entry->name, NULL);
}

/* A name that is not UTF-8 has no path, since text could only give that of another file. */
static CfValue
describe (const Listing *listing, const CfEntry *entry)
{
  const struct stat *status = &entry->status;
  g_autofree char *name = dup_name (entry);
  g_autofree char *shown = g_utf8_make_valid (name, -1);
  g_autofree char *path = g_build_filename (listing->path, name, NULL);
  gint64 modified = (gint64) status->st_mtim.tv_sec * 1000 + status->st_mtim.tv_nsec / 1000000;

  return CF_OBJECT (
      { CF_LITERAL ("name"), cf_string_new (shown, -1) },
      { CF_LITERAL ("path"), cf_string_new (g_utf8_validate (path, -1, NULL) ? path : NULL, -1) },
      { CF_LITERAL ("type"), cf_string_new_static (get_type (status->st_mode)) },
      { CF_LITERAL ("size"), CF_NUMBER (S_ISREG (status->st_mode) ? status->st_size : 0) },
      { CF_LITERAL ("modified"), cf_timestamp_new (modified) });
}

static gboolean
add_entry (CfWalk *self, const CfEntry *entry, gpointer data)
{
  Listing *listing = data;

  cf_list_append (listing->entries, describe (listing, entry));
  return !self->recursive || !S_ISDIR (entry->status.st_mode)
         || cf_walk_into (self, entry, add_entry, listing);
}

gboolean
cf_walk_list (CfWalk *self, const char *path, CfValue *entries)
{
  g_autofree char *real = realpath (path, NULL);
  CfEntry top;

  if (real == NULL || !cf_entry_find (&top, real))
    return cf_walk_fail (self, NULL, errno);
  if (!S_ISDIR (top.status.st_mode))
    return cf_walk_refuse (self, NULL, _ ("it is not a folder"));
  self->is_listing = TRUE;
  return cf_walk_into (self, &top, add_entry, &(Listing){ path, entries });
}
