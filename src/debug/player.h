/* Runs a recording again. It does no task and waits for nothing: every answer is the journal's. */
#pragma once

#include "debug/recording.h"
#include "engine/run.h"

typedef struct
{
  CfWorld world;
  const CfRecording *recording;
  CfWorld *secrets; /* where they come from; NULL for stand-ins */
  CfWorld *log;     /* where lines go, or NULL */
  CfRun *run;       /* the player's, until someone steals it */
  guint cursor;     /* the next entry */
  guint next_event;
  guint scanned;     /* no stall lies between the cursor and here */
  gboolean diverged; /* the run asked for something else than the journal has */
} CfPlayer;

void cf_player_init (CfPlayer *self, const CfRecording *recording, CfWorld *secrets);
void cf_player_clear (CfPlayer *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CfPlayer, cf_player_clear)

/* Of `options`, the input and the timeout are the recording's. */
gboolean cf_player_begin (CfPlayer *self, CfProgram *program, CfRunOptions options, GError **error);
/* From a copy of a run that stood at that entry. */
void cf_player_begin_at (CfPlayer *self, const CfRun *checkpoint, guint cursor);

/* Plays to the journal's end, or until the observer pauses. Fails if the two no longer agree. */
gboolean cf_player_play (CfPlayer *self, const CfObserver *observer, GError **error);
