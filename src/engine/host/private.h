/* What a host and its tasks share. */
#pragma once

#include "engine/host/host.h"
#include "engine/host/timers.h"

struct CfTask
{
  CfTicket ticket;
  CfHost *host;
  CfRequest request;
  GCancellable *cancellable; /* made when first asked for */
  CfOutcome outcome;
  gboolean ended;
  gboolean harmless;
};

typedef struct
{
  const CfShared *shared;
  gpointer thing;
} CfMade;

struct CfHost
{
  CfWorld world;
  CfHostListener listener;
  CfSecrets *secrets;
  GMainContext *context;
  CfRun *run;
  const CfHostClient *client; /* in place of a run */
  CfTimers *timers;
  GHashTable *tasks; /* CfTask by ticket, until its outcome is delivered */
  GQueue ended;      /* CfTask */
  GArray *shared;    /* CfMade */
  int cancels;       /* atomic; not yet delivered */
  gint64 next_progress;
  gint64 paused_at; /* on the monotonic clock; 0 while it drives */
  gint64 paused;    /* for how long in all */
  gint64 frozen_at; /* when it began to skip waits, or 0 */
  gint64 skipped;
  guint64 random[32];
  guint n_random;
};

/* Whether a cancel or a due timer is waiting to interrupt that task, or with 0 the running node. */
gboolean cf_host_should_stop (CfHost *self, CfTicket task);
void cf_task_end (CfTask *self, CfOutcome outcome);
