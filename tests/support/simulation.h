/* Runs a sketch on a clock that jumps, so that hours of waiting take no time and every run is the
 * same. Nothing real is touched: an ImportText stands for any task, takes 10 ms, and does what its
 * path says:
 *
 *   ok        succeeds
 *   flaky/N   fails N times with a 503
 *   busy      fails with a 503, and asks for a wait of 7 s
 *   hopeless  fails for good with a 404
 *   risky     fails, and may have taken effect
 *   hang      never ends
 *   write     never ends, and may have taken effect when it is cancelled */
#pragma once

#include "support/run.h"

typedef struct
{
  gint64 cancel_at[2];  /* in milliseconds; 0 for never */
  guint cancel_at_tick; /* 0 for never */
  gboolean restores;    /* after each tick, the run is replaced by one made from its snapshot */
  guint32 lateness;     /* seeds delays of up to 16 s for each task and timer; 0 for none */
} Script;

/* As run_sketch(), plus `starts`, the time at which each task began, and `elapsed`. */
CfValue simulate (const char *sketch, Script script);
void assert_simulation (const char *sketch, Script script, const char *wanted);
