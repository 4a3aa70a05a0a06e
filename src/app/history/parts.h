/* What the files of this folder share. */
#pragma once

#include "app/errand.h"
#include "app/history/history.h"
#include "app/widgets/question.h"
#include "app/window/private.h"
#include "debug/history/history.h"

/* stored.c: a run on its way from the history to a window. */
typedef struct
{
  char *id;
  CfPastRun *past;
  CfRunner *runner;
} CfStoredRun;

CfStoredRun *cf_stored_run_new (const char *id);
void cf_stored_run_free (gpointer data);
/* These three may wait, so they are an errand's work. */
gboolean cf_stored_run_load (gpointer data, GError **error);
gboolean cf_stored_run_load_to_go_on (CfStoredRun *self, GError **error); /* with its secrets */
gboolean cf_stored_run_fetch_secrets (CfStoredRun *self, const CfWorkflow *workflow,
                                      GError **error);

const CfRecording *cf_runner_get_recording (CfRunner *runner);
void cf_window_open_stored_run (CfWindow *self, const char *id);

typedef struct
{
  guint64 moment;
  gboolean repeat;
  gboolean on_document; /* the document is its diagram */
} CfRevival;

/* Shows and records the run, paused at that moment, or says why not under that heading. */
gboolean cf_window_revive (CfWindow *self, const CfStoredRun *run, CfRevival how,
                           const char *heading);

/* wording.c */
char *cf_describe_time (gint64 milliseconds); /* "2 May, 03:00:12" */
char *cf_past_run_dup_name (const CfPastRun *run);
char *cf_past_run_describe (const CfPastRun *run); /* "Run of “Orders”, 2 May, 03:00:12" */
void cf_question_add_environment (AdwMessageDialog *self, const CfRecording *recording);

/* record.c: for a parked runner, until it has finished. */
gboolean cf_window_record (CfWindow *self, CfRunner *runner, GError **error);
void cf_window_record_if_possible (CfWindow *self, CfRunner *runner);
void cf_runner_stop_recording (CfRunner *runner);
/* Only a run that is in the history can go on: no exported one, and no simulated one. */
void cf_runner_set_stored (CfRunner *runner);
gboolean cf_runner_is_stored (CfRunner *runner);

void cf_window_ask_to_resume (CfWindow *self, const char *id);   /* resume.c */
void cf_window_ask_to_continue (CfWindow *self, const char *id); /* continue.c */
