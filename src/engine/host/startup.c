#include "engine/host/startup.h"

#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

void
cf_prepare_process (void)
{
#ifdef M_MXFAST
  /* Merging glibc's fast bins took a quarter of the time of loading a large workflow. */
  mallopt (M_MXFAST, 0);
#endif

  /* A reader that has gone, or a limit on the size of files, is only an error of that write. */
  (void) signal (SIGPIPE, SIG_IGN);
  (void) signal (SIGXFSZ, SIG_IGN);

  /* libmongoc would keep counters in a file in /dev/shm, which a killed run leaves behind. By the
   * time it is loaded there are threads, and the environment cannot be changed safely. */
  setenv ("MONGOC_DISABLE_SHM", "1", 0);

  /* The number of a closed stream would go to the next file or connection, and log lines with it.
   * What fills the gap is open the wrong way round, so using it still fails. */
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (fcntl (stream, F_GETFD) < 0)
      open ("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}
