/* Failures on purpose, in the window: marks, the trace of a failure, tests and exploration. */
#pragma once

#include "app/faults/results.h"
#include "app/window/window.h"
#include "debug/testing/exploration.h"
#include "debug/testing/testing.h"
#include "model/edit/editor.h"

typedef struct
{
  GtkBuilder *widgets; /* faults.ui */

  CfMarks *marks;
  CfMarks *run_marks;    /* the copy that a run being debugged owns */
  gboolean restructured; /* since that run began */

  CfResults *tests;
  GPtrArray *verdicts; /* for each test, its differences (GStrv), or NULL if it has not been run */
  CfTestReport *coverage; /* from a run of them all, or NULL */

  CfResults *failures;
  CfExploration *exploration;
  gboolean outdated;    /* the exploration */
  CfTest *last_run;     /* what the latest real run gave the explorations */
  char *last_run_fault; /* or why it gave nothing */
  gboolean recalling;   /* that is still being made */
  gboolean awaited;     /* by an exploration */
} CfFaults;

/* faults.c */
void cf_faults_init (CfWindow *window);
void cf_faults_clear (CfWindow *window);
void cf_faults_follow_edit (CfWindow *window, CfChange change);
gpointer cf_faults_get (CfWindow *window, const char *widget);
const CfNode *cf_faults_get_task (CfWindow *window);         /* the selected one, in the document */
char *cf_faults_dup_name (CfWindow *window, const char *id); /* clipped */
/* Adds a bottom panel. `draw` is called as it opens and closes. */
void cf_faults_add_panel (CfWindow *window, const char *name, const char *title, CfResults *panel,
                          void (*draw) (CfWindow *window));
/* Whether a panel may colour the diagram: it is open, and no run is shown. */
gboolean cf_faults_may_colour (CfWindow *window, CfResults *panel);

/* marking.c */
void cf_marking_init (CfWindow *window);
void cf_marking_update (CfWindow *window);
void cf_marking_follow_nodes (CfWindow *window);

/* opening.c: each simulates a run on another thread, and then shows it in the debugger */
void cf_faults_open_test (CfWindow *window, guint index);
void cf_faults_open_failure (CfWindow *window, const CfExplored *result);

/* trace.c */
void cf_trace_update (CfWindow *window);

/* tests.c */
void cf_tests_panel_init (CfWindow *window);
void cf_tests_panel_draw (CfWindow *window); /* and the trace, which gives way to it */
void cf_tests_panel_reset (CfWindow *window);
void cf_tests_panel_add (CfWindow *window, const CfTest *test); /* to the workflow, and runs it */

/* test-dialog.c */
void cf_test_dialog_show (CfWindow *window, CfTest *test, const char *const *left_out); /* takes */

/* explore.c */
void cf_explore_init (CfWindow *window);
void cf_explore_draw (CfWindow *window);
void cf_explore_outdate (CfWindow *window);
/* Makes way for results on the canvas. A run that has ended goes, but its outputs are kept. */
void cf_explore_clear_run (CfWindow *window);
void cf_explore_forget_run (CfWindow *window); /* those outputs */
