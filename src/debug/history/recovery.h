/* Where a failed run can be continued from, and what it has done since. */
#pragma once

#include "debug/session.h"

typedef struct
{
  guint64 moment; /* for cf_session_revive() */
  /* TRUE if the error has just been raised there: deliver any CF_EVENT_AMEND, and then
   * CF_EVENT_TRY_AGAIN. FALSE if the node is about to begin, and needs no more than driving on. */
  gboolean tries_again;
  char *node_id; /* the failed task, or the Try that starts again */
  char *node_name;
  char *reason; /* why that is not the failed task, as a sentence; else NULL */
  /* The names of those that ran after the moment, and so may run twice: each once, in order. */
  GStrv finallys;
  GStrv tasks;
} CfRecovery;

/* Of a session that `rewinds`. Fails, saying why, if its run cannot be continued. */
CfRecovery *cf_recovery_new (CfSession *session, GError **error);
void cf_recovery_free (CfRecovery *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfRecovery, cf_recovery_free)
