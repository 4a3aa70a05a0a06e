/* Which schedules an export takes, with systemd itself as the judge. */
#include "support/program.h"
#include "support/server.h"

static void
assert_schedule (Folder *folder, const char *schedule, gboolean valid)
{
  g_autoptr (GSubprocess) systemd =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                        "systemd-analyze", "calendar", schedule, NULL);
  g_autofree char *export =
      g_strdup_printf ("export a.catchflow --to systemd --output out --schedule '%s'", schedule);

  g_test_message ("%s", schedule);
  g_assert_cmpint (g_subprocess_wait_check (systemd, NULL, NULL), ==, valid);
  assert_catchflow (folder, export, valid ? "{'exit': 0}" : "{'exit': 2, 'err': '/calendar/'}");
}

static void
test_agrees_with_systemd (void)
{
  static const char *const good[] = {
    "Hourly",
    "semi-annually",
    "daily UTC",
    "monday",
    "Sat,Sun",
    "Mon-Fri 9..17:00",
    "Wed, 17:48",
    "*:0/5",
    "10-15",
    "*-02~03",
    "Fri *-*-1,15 2:30:1.5",
    "02:30 UTC",
  };
  static const char *const bad[] = {
    "",    "soon",      "every day",   "5",       "5 minutes",
    "2am", "0 2 * * *", "daily 02:30", "Mon Fri", "2030-01-01T02:30",
  };

  if (!server_require ("systemd-analyze"))
    return;

  g_autoptr (Folder) folder = folder_new ();
  folder_write_sketch (folder, "a.catchflow", "start Start");
  for (guint i = 0; i < G_N_ELEMENTS (good); i++)
    assert_schedule (folder, good[i], TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    assert_schedule (folder, bad[i], FALSE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/schedule/agrees-with-systemd", test_agrees_with_systemd);
  return g_test_run ();
}
