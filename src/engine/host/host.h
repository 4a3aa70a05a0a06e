/* The real world: it performs a run's tasks and keeps its timers, on a main context of its own. */
#pragma once

#include "engine/host/secrets.h"
#include "engine/run.h"

typedef struct CfHost CfHost;

/* Each is called on the driving thread, and may be NULL. */
typedef struct
{
  void (*log) (const char *level, const char *node, const char *message, guint64 moment,
               gpointer data);
  void (*progress) (CfRun *run, gpointer data); /* some twenty times a second */
  gpointer data;
  /* TRUE if it has put an outcome, which the host takes, in place of the task's work. */
  gboolean (*substitute) (const CfRequest *request, CfOutcome *outcome, gpointer data);
} CfHostListener;

CfHost *cf_host_new (CfHostListener listener);
void cf_host_free (CfHost *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfHost, cf_host_free)

CfWorld *cf_host_get_world (CfHost *self);
/* Secrets fetched beforehand, for which making the run need not wait. It copies them. */
void cf_host_add_secrets (CfHost *self, const CfSecrets *secrets);
const CfSecrets *cf_host_get_secrets (CfHost *self); /* those, and each that it has read since */

/* For a run whose tasks are all substituted: its clock stands still, and jumps to each timer. */
void cf_host_skip_waits (CfHost *self);

/* Returns when the run has finished or paused. A host drives one run, on any one thread at a time.
 * The time between two calls counts towards no timer. */
CfRunState cf_host_drive (CfHost *self, CfRun *run);
/* Delivers an event to a run that is paused or has not begun. */
gboolean cf_host_deliver (CfHost *self, CfRun *run, CfEvent event, GError **error);

/* Someone who starts and cancels tasks through the world, with no run here. */
typedef struct
{
  gboolean (*work) (gpointer data); /* after each wake-up; FALSE ends the service */
  void (*task_ended) (CfTicket ticket, CfOutcome outcome, gpointer data); /* takes its value */
  gboolean (*should_stop) (CfTicket ticket, gpointer data);
  gpointer data;
} CfHostClient;

void cf_host_serve (CfHost *self, const CfHostClient *client);
void cf_host_wake (CfHost *self); /* from any thread */

/* From any thread, or from a signal handler. */
void cf_host_cancel (CfHost *self);
