/* Adding to the end of a file, in turn with other tasks and other runs. These block, and give 0 or
 * an errno. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  int descriptor;
  goffset size;
  gboolean ends_in_line; /* its last line has no line break */
  gboolean is_spoilt;    /* a part of a failed write may remain */
} CfAppend;

/* Makes the file if it is absent, and waits for its turn. Close it whatever this gives. */
int cf_append_open (CfAppend *self, const char *path, GCancellable *cancellable);
/* Its first lines, whole. */
int cf_append_read_head (CfAppend *self, GString *head);
/* All or nothing. */
int cf_append_write (CfAppend *self, const GString *text, GCancellable *cancellable);
int cf_append_close (CfAppend *self);
