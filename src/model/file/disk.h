/* Writing files so that a crash or a full disk spoils nothing. These block, and give 0 or an
 * errno. */
#pragma once

#include <errno.h>
#include <gio/gio.h>
#include <sys/stat.h>

#define CF_DISK_NOT_ORDINARY EBADFD /* a folder, pipe or device where a file should be */
#define CF_DISK_TEMPORARY_NAME ".catchflow-XXXXXX"

const char *cf_disk_describe (int number);

/* All or nothing. It keeps the old file's owner and permissions, and any link that leads to it. */
int cf_disk_replace (const char *path, const char *bytes, gsize length, GCancellable *cancellable);
/* The same, but a new file is for its owner alone. */
int cf_disk_replace_privately (const char *path, const char *bytes, gsize length);
int cf_disk_write (int descriptor, const char *bytes, gsize length, GCancellable *cancellable);
/* Where a chain of links ends, whether or not a file is there yet. */
char *cf_disk_follow_links (const char *path);
/* As far as it can: only root may give a file away, and some file systems have no owners. */
void cf_disk_copy_owner (int descriptor, const struct stat *old);
/* Makes a rename durable, on the file systems that can. */
void cf_disk_sync_folder (const char *folder);
