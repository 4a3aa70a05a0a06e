/* The examples that are built into the designer, in the order of data/meson.build. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  const char *file;
  char *name;
  char *needs; /* the first paragraph of its first note, or empty */
} CfExample;

GPtrArray *cf_examples_list (void); /* CfExample */
/* Whether one of them has exactly this content (model/file/source.h). */
gboolean cf_examples_include (const char *digest);

/* Writes an example and the sample files into a new folder among the user's documents. */
GFile *cf_example_copy (const char *file, GError **error);
