#include "nodes/process/session.h"

#include <signal.h>
#include <unistd.h>

/* kill() cannot tell: it also finds orphans that have ended, which in a container nobody reaps. */
static gboolean
is_alive (const char *number)
{
  g_autofree char *path = g_build_filename ("/proc", number, "stat", NULL);
  g_autofree char *text = NULL;

  if (!g_file_get_contents (path, &text, NULL, NULL))
    return FALSE;

  const char *name_end = strrchr (text, ')');
  return name_end != NULL && !g_str_has_prefix (name_end, ") Z");
}

gboolean
cf_session_signal (GPid leader, int signal)
{
  g_autoptr (GDir) all = g_dir_open ("/proc", 0, NULL);
  gboolean found = FALSE;

  kill (-leader, signal);
  if (all == NULL)
    return TRUE;
  for (const char *name; (name = g_dir_read_name (all)) != NULL;)
    {
      GPid process = (GPid) g_ascii_strtoll (name, NULL, 10);

      if (process <= 0 || getsid (process) != leader || !is_alive (name))
        continue;
      found = TRUE;
      if (getpgid (process) != leader)
        kill (process, signal);
    }
  return found;
}
