/* A bottom panel for work that is done on another thread: a line that says how it stands, its
 * commands, and a list of what it found. Activating a row reveals its node. */
#pragma once

#include "app/widgets/common.h"
#include "app/widgets/text.h"

#define CF_TYPE_RESULTS (cf_results_get_type ())
G_DECLARE_FINAL_TYPE (CfResults, cf_results, CF, RESULTS, GtkBox)

/* A button on each row, whose action is given the row's number as an "i". */
typedef struct
{
  const char *icon;
  const char *title; /* marked with N_() */
  const char *action;
} CfRowCommand;

/* `commands` are static, and end with an empty one. */
CfResults *cf_results_new (const char *label, const CfRowCommand *commands);
void cf_results_add_button (CfResults *self, const char *title, const char *action);

void cf_results_set_summary (CfResults *self, CfTone tone, const char *text);
void cf_results_set_placeholder (CfResults *self, const char *text); /* for an empty list */
void cf_results_set_outdated (CfResults *self, gboolean outdated);

/* Rows are added, and then take the place of those on show. `id` may be NULL. A row whose `number`
 * is negative has no commands. */
void cf_results_add (CfResults *self, CfTone tone, const char *title, const char *text,
                     const char *id, int number);
void cf_results_show (CfResults *self);

/* Calls `work` on another thread and then, unless that was cancelled, `done` on this one. The job
 * is freed afterwards. There is one at a time: a newer one, or the panel's end, cancels it. */
typedef struct
{
  gboolean (*work) (gpointer job, GCancellable *cancellable, GError **error);
  void (*done) (gpointer job); /* not if it failed: the panel says why instead */
  GDestroyNotify free;
} CfJobType;

void cf_results_start (CfResults *self, const char *activity, const CfJobType *type, gpointer job);
gboolean cf_results_cancel (CfResults *self); /* whether there was a job */
