/* All that it takes to run a run again: what it began with, and a journal of what the world said.
 * It holds no $secret by itself, but a task's output may echo one. */
#pragma once

#include "engine/host/secrets.h"
#include "engine/world.h"

typedef enum
{
  CF_ENTRY_EVENT,
  CF_ENTRY_CLOCK,
  CF_ENTRY_RANDOM,
  CF_ENTRY_STALL,     /* an expression gave way */
  CF_ENTRY_NO_SECRET, /* with the message as the event's value */
  CF_ENTRY_TICK,      /* says only that the run got this far */
} CfEntryKind;

typedef struct
{
  CfEntryKind kind;
  guint64 tick;
  CfEvent event; /* a clock reading or a random number is its ticket */
} CfEntry;

typedef struct
{
  CfRegistry registry;
  char *path; /* absolute, or NULL */
  char *xml;  /* canonical, so that an amended workflow has its nodes in the same order */
  GStrv overrides;
  char *environment;
  CfValue input;
  gint64 timeout; /* as in CfRunOptions */

  gboolean is_marked; /* some task's outcome was a substitute */
  char *dead_end;     /* why it cannot be revived, or NULL */
  CfSecrets *secrets; /* those that a stored run's data was restored with, or NULL */

  GArray *entries;   /* CfEntry; it owns their values */
  guint64 forgotten; /* how many before those are no longer in memory */
} CfRecording;

/* Reads a duration as such a `timeout`. As in a file, "0" is no limit. */
gboolean cf_run_timeout_parse (const char *text, gint64 *timeout, GError **error);

/* With no entries. With a NULL workflow, the caller fills in `registry`, `path` and `xml`. */
CfRecording *cf_recording_new (const CfWorkflow *workflow, CfProgramOptions options, CfValue input);
CfRecording *cf_recording_copy (const CfRecording *self);
CfRecording *cf_recording_copy_apart (const CfRecording *self); /* see cf_value_copy_apart() */
void cf_recording_free (CfRecording *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfRecording, cf_recording_free)

/* The workflow as it was when the run began. */
CfWorkflow *cf_recording_load_workflow (const CfRecording *self, GError **error);
/* With the settings that it has now, if the run has been given others. */
char *cf_recording_dup_latest_xml (const CfRecording *self);
CfProgram *cf_recording_compile (const CfRecording *self, GError **error);
