/* Copies of a run along its way, so that going to any moment replays only a little. */
#pragma once

#include "engine/run.h"

typedef struct
{
  CfRun *run;
  guint cursor; /* the entry that follows */
} CfCheckpoint;

typedef struct
{
  GArray *kept; /* CfCheckpoint, in order */
  gint64 spacing;
  gint64 next_time;
} CfCheckpoints;

void cf_checkpoints_reset (CfCheckpoints *self);
void cf_checkpoints_clear (CfCheckpoints *self);

/* At each moment. It keeps a copy if enough time has passed since the last. */
void cf_checkpoints_offer (CfCheckpoints *self, const CfRun *run, guint cursor);
/* The latest at or before that moment, or NULL. */
const CfCheckpoint *cf_checkpoints_find (const CfCheckpoints *self, guint64 moment);
