/* A temporary folder, removed with all that is in it. */
#pragma once

#include <glib.h>

typedef struct
{
  char *path;
} Folder;

Folder *folder_new (void);
void folder_free (Folder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Folder, folder_free)

void folder_write (Folder *self, const char *name, const char *text);
void folder_write_sketch (Folder *self, const char *name, const char *sketch);
char *folder_read (Folder *self, const char *name); /* NULL if there is no such file */

void remove_tree (const char *path);
