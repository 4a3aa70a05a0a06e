/* Runs a workflow's tests, with no real task, wait or secret. Any thread may do so on a workflow
 * that nobody changes meanwhile, and the results are plain text. */
#pragma once

#include "debug/session.h"
#include "model/test.h"

typedef struct
{
  char *name;
  GStrv differences; /* a sentence for each; none if it passed */
  double seconds;
} CfTestResult;

typedef struct
{
  char *node;
  char *exit;
} CfExitName;

typedef struct
{
  GPtrArray *results; /* CfTestResult, in the order of the workflow's `tests` */
  guint failed;
  guint exits;        /* those that are wired, and each choice of a Condition or Switch */
  GPtrArray *untaken; /* the CfExitName of those that no test took */
} CfTestReport;

/* Fails if the workflow is invalid, or if it is cancelled. */
CfTestReport *cf_tests_run (const CfWorkflow *workflow, GCancellable *cancellable, GError **error);
void cf_test_report_free (CfTestReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfTestReport, cf_test_report_free)

/* The test's run, for cf_runner_open(). */
CfRecording *cf_test_record (const CfTest *test, const CfWorkflow *workflow, GError **error);

/* A redacted test that passes, from a session that can rewind. What a test cannot repeat, such as
 * a random id, is not expected of it, and `left_out` (which may be NULL) gets a sentence for each.
 * Trim it by removing or changing its items, and save it with cf_edit_add_test(). */
CfTest *cf_test_new_from_session (CfSession *session, const char *name, GStrv *left_out,
                                  GError **error);
/* The same on another thread. It takes the loan. */
CfTest *cf_test_new_from_loan (CfLoan *loan, const char *name, GStrv *left_out, GError **error);
