#include "support/folder.h"

#include "support/sketch.h"

#include <ftw.h>
#include <stdio.h>

Folder *
folder_new (void)
{
  g_autoptr (GError) error = NULL;
  Folder *self = g_new0 (Folder, 1);

  self->path = g_dir_make_tmp ("catchflow-XXXXXX", &error);
  g_assert_no_error (error);
  return self;
}

static int
remove_entry (const char *path, const struct stat *info, int kind, struct FTW *place)
{
  return remove (path);
}

void
remove_tree (const char *path)
{
  nftw (path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void
folder_free (Folder *self)
{
  remove_tree (self->path);
  g_free (self->path);
  g_free (self);
}

void
folder_write (Folder *self, const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (self->path, name, NULL);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

void
folder_write_sketch (Folder *self, const char *name, const char *sketch)
{
  g_autofree char *xml = sketch_to_xml (sketch);
  folder_write (self, name, xml);
}

char *
folder_read (Folder *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->path, name, NULL);
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  return text;
}
