/* The real world: it performs a run's tasks and keeps its timers, on a main context of its own. */
#pragma once

#include "engine/run.h"
#include "engine/secrets.h"

typedef struct CfHost CfHost;

/* Each is called on the driving thread, and may be NULL. */
typedef struct
{
  void (*log) (const char *level, const char *node, const char *message, gpointer data);
  void (*progress) (CfRun *run, gpointer data); /* some twenty times a second */
  gpointer data;
} CfHostListener;

CfHost *cf_host_new (CfHostListener listener);
void cf_host_free (CfHost *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfHost, cf_host_free)

CfWorld *cf_host_get_world (CfHost *self);
/* Secrets fetched beforehand, for which making the run need not wait. It copies them. */
void cf_host_add_secrets (CfHost *self, const CfSecrets *secrets);

/* Returns when the run has finished. A host drives one run. */
void cf_host_drive (CfHost *self, CfRun *run);

/* From any thread, or from a signal handler. */
void cf_host_cancel (CfHost *self);
