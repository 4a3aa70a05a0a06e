/* Keeps one session's run in the history as it goes, and shows other processes that it is alive. */
#pragma once

#include "debug/session.h"

typedef struct CfKeeper CfKeeper;

/* Make it before the session is driven or revived; it is then the session's store. A run that is
 * continued from an earlier moment is stored anew by the same keeper.
 *
 * For a session opened from an interrupted run, this claims the run, and fails if it cannot be
 * resumed: then do not revive it. For any other, a failure only means that it goes unrecorded. */
CfKeeper *cf_keeper_new (CfSession *session, GError **error);
/* When the session is no longer driven, before or after it is freed. A run that has not ended is
 * interrupted from then on. */
void cf_keeper_free (CfKeeper *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfKeeper, cf_keeper_free)

/* Why recording has stopped, or NULL. The run goes on, and the reason is in its log as well. */
const char *cf_keeper_get_fault (const CfKeeper *self);
