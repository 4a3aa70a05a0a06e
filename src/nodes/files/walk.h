/* Work on files and on trees of them. It blocks, so call it on a thread. A symbolic link inside a
 * tree is never followed. */
#pragma once

#include "value/value.h"

#include <gio/gio.h>
#include <sys/stat.h>

typedef struct
{
  const char *home; /* these two, and the folders around them, are never deleted or moved */
  const char *workflow_folder;
  gboolean overwrite;
  gboolean recursive;
  GCancellable *cancellable;
  GError **error;
  int last_errno;
  gboolean is_listing; /* then the entries are counted, as they have a limit */
  guint listed;
  gboolean has_changed; /* whether anything that a user can see is no longer as it was */
  GHashTable *copied;   /* during a move: the stamps of the files that are safe to delete */
} CfWalk;

gboolean cf_walk_list (CfWalk *self, const char *path, CfValue *entries);
/* What is absent counts as deleted. */
gboolean cf_walk_delete (CfWalk *self, const char *path);
gboolean cf_walk_copy (CfWalk *self, const char *from, const char *to);
gboolean cf_walk_move (CfWalk *self, const char *from, const char *to);

/* The rest is what those are made of. */

typedef struct CfEntry CfEntry;
struct CfEntry
{
  const CfEntry *parent; /* NULL at the top, where `name` is a whole path */
  int folder;            /* the parent's descriptor */
  const char *name;
  guint depth;
  struct stat status;
};

typedef gboolean (*CfVisit) (CfWalk *self, const CfEntry *entry, gpointer data);

gboolean cf_entry_find (CfEntry *entry, const char *path); /* or sets errno */
char *cf_entry_dup_stamp (const CfEntry *entry); /* differs once the file has been changed */

/* Visits what a folder holds, sorted by name, until a visit fails. */
gboolean cf_walk_into (CfWalk *self, const CfEntry *folder, CfVisit visit, gpointer data);
gboolean cf_walk_remove (CfWalk *self, const CfEntry *entry);
/* Makes `to`, which is absent, and puts it on the disk. */
gboolean cf_walk_duplicate (CfWalk *self, const CfEntry *entry, const char *to);
gboolean cf_walk_check_removable (CfWalk *self, const CfEntry *entry);

gboolean cf_status_is_same (const struct stat *a, const struct stat *b);
/* Whether `path` leads to that folder or to something in it, by whatever links. */
gboolean cf_folder_holds (const struct stat *folder, const char *path);

/* Each sets the error and returns FALSE. An entry below the top is named in the message. */
gboolean cf_walk_refuse (CfWalk *self, const CfEntry *entry, const char *cause);
gboolean cf_walk_fail (CfWalk *self, const CfEntry *entry, int number);
