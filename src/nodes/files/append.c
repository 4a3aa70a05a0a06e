#include "nodes/files/append.h"

#include "model/file/disk.h"
#include "nodes/text/text-file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_PAUSE (20 * G_TIME_SPAN_MILLISECOND)
#define HEAD_LINES 20
#define MIN_HEAD ((gsize) 4096)
#define MAX_HEAD ((gsize) 4 * 1024 * 1024)

/* A flock() that waits cannot be cancelled. */
static int
lock (int descriptor, GCancellable *cancellable)
{
  for (gulong pause = 100; flock (descriptor, LOCK_EX | LOCK_NB) != 0;
       pause = MIN (2 * pause, MAX_PAUSE))
    {
      if (errno != EWOULDBLOCK)
        return errno;
      if (g_cancellable_is_cancelled (cancellable))
        return ECANCELED;
      g_usleep (pause);
    }
  return 0;
}

int
cf_append_open (CfAppend *self, const char *path, GCancellable *cancellable)
{
  struct stat status;
  char last = '\n';

  *self = (CfAppend){ .descriptor = -1 };
  if (stat (path, &status) == 0 && !S_ISREG (status.st_mode))
    return CF_DISK_NOT_ORDINARY;
  self->descriptor = open (path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);

  int number = self->descriptor < 0 ? errno : lock (self->descriptor, cancellable);
  if (number != 0)
    return number;
  if (fstat (self->descriptor, &status) != 0
      || (status.st_size > 0 && pread (self->descriptor, &last, 1, status.st_size - 1) < 0))
    return errno;
  self->size = status.st_size;
  self->ends_in_line = last != '\n';
  return 0;
}

int
cf_append_read_head (CfAppend *self, GString *head)
{
  for (gsize size = MIN_HEAD;; size *= 4)
    {
      gssize count = pread (self->descriptor, g_string_set_size (head, size)->str, size, 0);

      if (count < 0)
        return errno;
      g_string_truncate (head, count);
      if (head->len < size)
        return 0;
      if (size >= MAX_HEAD || cf_text_count_breaks (head->str, head->len) >= HEAD_LINES)
        break;
    }

  const char *last = memrchr (head->str, '\n', head->len);
  if (last != NULL)
    g_string_truncate (head, last + 1 - head->str);
  return 0;
}

int
cf_append_write (CfAppend *self, const GString *text, GCancellable *cancellable)
{
  int number = cf_disk_write (self->descriptor, text->str, text->len, cancellable);

  self->is_spoilt = number != 0 && ftruncate (self->descriptor, self->size) != 0;
  return number;
}

int
cf_append_close (CfAppend *self)
{
  if (self->descriptor < 0 || close (self->descriptor) == 0)
    return 0;
  self->is_spoilt = TRUE;
  return errno;
}
