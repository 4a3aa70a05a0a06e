/* Usage: bench-recording FILE [JUMPS]
 * Runs a workflow as the designer does, recorded and able to rewind, for build-aux/bench. Prints
 * its result, and the seconds that the slowest of so many jumps to a moment took. */
#include "debug/history/keeper.h"
#include "debug/views/picture.h"
#include "engine/report.h"
#include "model/file/file.h"
#include "nodes/registry.h"
#include "value/json.h"

static double
time_slowest_jump (CfSession *session, guint64 jumps)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GTimer) timer = g_timer_new ();
  double moments = (double) cf_run_get_moment (cf_session_get_run (session));
  double slowest = 0;

  for (guint64 i = 0; i < jumps; i++)
    {
      guint64 moment = (guint64) g_rand_double_range (random, 0, moments);

      g_timer_start (timer);
      CfRun *run = cf_session_seek (session, moment);
      cf_picture_unref (cf_picture_new (run));
      slowest = MAX (slowest, g_timer_elapsed (timer, NULL));
      g_assert_cmpuint (cf_run_get_moment (run), ==, moment);
    }
  return slowest;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (argc, >, 1);
  g_autoptr (CfWorkflow) workflow = cf_workflow_load (argv[1], cf_nodes_get_registry (), &error);
  g_assert_no_error (error);
  g_autoptr (CfSession) session =
      cf_session_new (cf_recording_new (workflow, (CfProgramOptions){ 0 }, CF_UNDEFINED),
                      (CfSessionOptions){ .rewinds = TRUE }, &error);
  g_assert_no_error (error);
  g_autoptr (CfKeeper) keeper = cf_keeper_new (session, &error);
  g_assert_no_error (error);
  cf_session_drive (session, NULL);
  g_assert_null (cf_keeper_get_fault (keeper));

  double jump = time_slowest_jump (session, argc > 2 ? g_ascii_strtoull (argv[2], NULL, 10) : 0);
  g_auto (CfValue) answer =
      CF_OBJECT ({ CF_LITERAL ("result"), cf_run_get_result (cf_session_get_run (session)) },
                 { CF_LITERAL ("seconds"), CF_NUMBER (jump) });
  g_autofree char *text = cf_json_print (answer, 0);
  g_print ("%s\n", text);
  return 0;
}
