#include "nodes/process/process.h"

#include "nodes/process/session.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_OUTPUT ((gsize) CF_PROCESS_MAX_OUTPUT_MEGABYTES * 1024 * 1024)
#define GRACE (2 * G_TIME_SPAN_SECOND)
#define MAX_PAUSE_MILLISECONDS 32
#define STREAMS 3

typedef struct
{
  CfProcess *process;
  GPid pid;
  struct pollfd pipes[STREAMS]; /* our ends of its standard streams, or -1 */
  gsize sent;
  int pause;
  gboolean overflows;
} Child;

static void
close_end (int *descriptor)
{
  if (*descriptor >= 0)
    close (*descriptor);
  *descriptor = -1;
}

/* The functions that return an int give 0 or an errno. */

/* GLib's spawning would fork the whole program, and hand a file that it cannot run to a shell. */
static int
spawn (Child *self, const int *ends)
{
  const CfProcess *process = self->process;
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t signals;

  posix_spawn_file_actions_init (&actions);
  for (int i = 0; i < STREAMS; i++)
    posix_spawn_file_actions_adddup2 (&actions, ends[i], i);
  posix_spawn_file_actions_addclosefrom_np (&actions, STREAMS);
  posix_spawn_file_actions_addchdir_np (&actions, process->folder);

  posix_spawnattr_init (&attributes);
  posix_spawnattr_setflags (&attributes,
                            POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  sigemptyset (&signals);
  posix_spawnattr_setsigmask (&attributes, &signals);
  /* sigfillset() leaves out the C library's own two, which the program would then ignore. */
  memset (&signals, 0xff, sizeof signals);
  posix_spawnattr_setsigdefault (&attributes, &signals);

  int number = posix_spawnp (&self->pid, process->arguments[0], &actions, &attributes,
                             process->arguments, process->environment);
  posix_spawnattr_destroy (&attributes);
  posix_spawn_file_actions_destroy (&actions);
  return number;
}

static int
open_pipe (struct pollfd *ours, int *theirs, gboolean is_input)
{
  int ends[2];

  if (pipe2 (ends, O_CLOEXEC) != 0)
    return errno;
  *theirs = ends[is_input ? 0 : 1];
  *ours = (struct pollfd){ ends[is_input ? 1 : 0], is_input ? POLLOUT : POLLIN };
  return fcntl (ours->fd, F_SETFL, O_NONBLOCK) == 0 ? 0 : errno;
}

static const char *
explain (const CfProcess *process, int number)
{
  if (number == ENOENT && !g_path_is_absolute (process->arguments[0]))
    return _ ("there is no such program on the PATH. Give the program alone, with each argument "
              "in a row of its own, and begin with ./ for one beside the workflow");
  if (number == ENOEXEC)
    return _ ("it is not a program. Begin a script with a line such as #!/bin/sh");
  if (number == EACCES)
    return _ ("permission is denied. Make it executable");
  return g_strerror (number);
}

static gboolean
start (Child *self, GError **error)
{
  int theirs[STREAMS] = { -1, -1, -1 };
  int number = 0;

  if (!g_file_test (self->process->folder, G_FILE_TEST_IS_DIR))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("there is no folder “%s” to run in"),
                   self->process->folder);
      return FALSE;
    }

  for (int i = 0; i < STREAMS && number == 0; i++)
    number = open_pipe (&self->pipes[i], &theirs[i], i == STDIN_FILENO);
  if (number == 0)
    number = spawn (self, theirs);
  for (int i = 0; i < STREAMS; i++)
    close_end (&theirs[i]);
  if (number != 0)
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (number),
                         explain (self->process, number));
  return number == 0;
}

/* A program need not read all its input. */
static void
feed (Child *self)
{
  const GString *input = self->process->input;
  int *end = &self->pipes[STDIN_FILENO].fd;
  gssize count = write (*end, input->str + self->sent, input->len - self->sent);

  self->sent += MAX (count, 0);
  if (self->sent == input->len || (count < 0 && errno != EAGAIN && errno != EINTR))
    close_end (end);
}

/* Takes what the pipe holds now, and no more, however fast something fills it. */
static void
collect (Child *self, int stream)
{
  GString *text = stream == STDOUT_FILENO ? self->process->output : self->process->errors;
  int *end = &self->pipes[stream].fd;
  gsize had = text->len;
  int waiting = 0;

  if (*end < 0 || ioctl (*end, FIONREAD, &waiting) != 0 || waiting == 0)
    {
      close_end (end);
      return;
    }

  gssize count = read (*end, g_string_set_size (text, had + waiting)->str + had, waiting);
  self->overflows |= had + MAX (count, 0) > MAX_OUTPUT;
  g_string_truncate (text, self->overflows ? 0 : had + MAX (count, 0));
}

/* Waits a moment, which grows while nothing happens. */
static void
exchange (Child *self)
{
  if (poll (self->pipes, STREAMS, self->pause) <= 0)
    {
      self->pause = MIN (2 * self->pause, MAX_PAUSE_MILLISECONDS);
      return;
    }

  self->pause = 1;
  if (self->pipes[STDIN_FILENO].revents != 0)
    feed (self);
  for (int stream = STDOUT_FILENO; stream < STREAMS; stream++)
    if (self->pipes[stream].revents != 0)
      collect (self, stream);
}

static gboolean
has_exited (const Child *self)
{
  siginfo_t news = { 0 };

  return waitid (P_PID, self->pid, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid != 0;
}

/* The pipes are kept empty meanwhile, or a program could block on its last words. */
static void
await_session (Child *self, int signal)
{
  gint64 deadline = g_get_monotonic_time () + GRACE;

  self->pause = 1;
  while (cf_session_signal (self->pid, signal) && g_get_monotonic_time () < deadline)
    exchange (self);
}

/* Its input stays open, as a program would take the part that it has read for the whole. */
static void
stop (Child *self)
{
  cf_session_signal (self->pid, SIGTERM);
  cf_session_signal (self->pid, SIGCONT);
  await_session (self, 0);
  await_session (self, SIGKILL);
}

/* It is over when the program exits, though a child in the background may hold the pipes open. */
static gboolean
attend (Child *self, GCancellable *cancellable, GError **error)
{
  gboolean is_over = FALSE;

  while (!(is_over = has_exited (self)) && !self->overflows
         && !g_cancellable_is_cancelled (cancellable))
    exchange (self);

  if (!is_over || g_cancellable_is_cancelled (cancellable))
    stop (self);
  collect (self, STDOUT_FILENO);
  collect (self, STDERR_FILENO);
  if (TEMP_FAILURE_RETRY (waitpid (self->pid, &self->process->status, 0)) < 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("its exit code is unknown: %s"),
                 g_strerror (errno));
  else if (self->overflows)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("it printed more than the limit of %d MB. Have it write to a file"),
                 CF_PROCESS_MAX_OUTPUT_MEGABYTES);
  else
    return is_over || !g_cancellable_set_error_if_cancelled (cancellable, error);
  return FALSE;
}

gboolean
cf_process_run (CfProcess *self, GCancellable *cancellable, GError **error)
{
  Child child = { self, .pipes = { { -1 }, { -1 }, { -1 } }, .pause = 1 };

  self->has_started = start (&child, error);
  gboolean is_done = self->has_started && attend (&child, cancellable, error);
  for (int i = 0; i < STREAMS; i++)
    close_end (&child.pipes[i].fd);
  return is_done;
}
