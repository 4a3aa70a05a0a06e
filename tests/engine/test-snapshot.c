#include "support/generator.h"
#include "support/simulation.h"

#include "value/json.h"

#define WORKFLOWS 300

static void
test_a_restored_run_is_the_same_run (void)
{
  for (guint32 seed = 1; seed <= WORKFLOWS; seed++)
    {
      g_autofree char *sketch = generate_sketch (seed);
      guint cancel_at_tick = seed % 3 == 0 ? seed % 37 : 0;
      g_auto (CfValue) plain = simulate (sketch, (Script){ .cancel_at_tick = cancel_at_tick });
      g_auto (CfValue) moved =
          simulate (sketch, (Script){ .cancel_at_tick = cancel_at_tick, .restores = TRUE });
      g_autofree char *wanted = cf_json_print (plain, 0);
      g_autofree char *got = cf_json_print (moved, 0);

      g_assert_cmpstr (got, ==, wanted);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/snapshot/a-restored-run-is-the-same-run", test_a_restored_run_is_the_same_run);
  return g_test_run ();
}
