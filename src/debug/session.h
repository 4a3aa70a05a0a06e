/* A recorded run: the present, which can be driven on, and every moment of its past.
 * It holds values, so one thread uses it at a time. */
#pragma once

#include "debug/recording.h"
#include "engine/host/host.h"

#define CF_PRESENT G_MAXUINT64
#define CF_MAX_JOURNAL_MEGABYTES 512

typedef struct CfSession CfSession;

typedef struct
{
  CfHostListener listener; /* opening a recording logs its lines again */
  gboolean trace;
  gboolean rewinds; /* keep the journal and checkpoints in memory, and each node's last visit */
  gboolean lacks_secrets;   /* nothing real will be done, so each secret is a stand-in */
  const CfSecrets *secrets; /* fetched beforehand, or NULL */
} CfSessionOptions;

/* Both take the recording: the first an empty one, the second a stored one, which it replays with
 * its `secrets` or else stand-ins. An opened run that is still CF_STATUS_RUNNING was interrupted.
 */
CfSession *cf_session_new (CfRecording *recording, CfSessionOptions options, GError **error);
CfSession *cf_session_open (CfRecording *recording, CfSessionOptions options, GError **error);
void cf_session_free (CfSession *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfSession, cf_session_free)

/* Lets an opened run be driven on. From CF_PRESENT it is the same run; from an earlier moment it is
 * a new one with an id of its own, and what followed that moment leaves the journal. `repeat` is
 * for the tasks that were in flight (see CF_EVENT_REVIVE), which start again in here: so set any
 * `store` first. */
gboolean cf_session_revive (CfSession *self, guint64 moment, gboolean repeat, GError **error);

/* `func` is called with entries that it may not have seen: durably before each task starts and
 * at the end, otherwise now and then. Each call sees the journal at a point that can be resumed. */
typedef void (*CfStoreFunc) (CfSession *session, gboolean durably, gpointer data);
void cf_session_set_store (CfSession *self, CfStoreFunc func, gpointer data);

CfRunState cf_session_drive (CfSession *self, const CfObserver *observer); /* which may be NULL */
gboolean cf_session_deliver (CfSession *self, CfEvent event, GError **error);

CfHost *cf_session_get_host (CfSession *self);
CfRun *cf_session_get_run (CfSession *self); /* the present, or how far opening has got */
const CfRecording *cf_session_get_recording (CfSession *self);
CfRedactor *cf_session_get_redactor (CfSession *self);

/* FALSE without `rewinds`, and once the journal has outgrown CF_MAX_JOURNAL_MEGABYTES. */
gboolean cf_session_can_rewind (CfSession *self);
/* The run as it stood at that moment, until the next seek or drive; for looking at only. */
CfRun *cf_session_seek (CfSession *self, guint64 moment);
/* Replays all of it under an observer, which may pause it. The traced run is the caller's, to look
 * at and to free before the session. */
CfRun *cf_session_replay (CfSession *self, const CfObserver *observer);
/* Like cf_session_seek(), but it leaves that one's run alone, and the result is the caller's in the
 * same way. NULL if the moment is not in the past. */
CfRun *cf_session_copy_moment (CfSession *self, guint64 moment);

/* For a long replay on another thread. Lending is quick, and the session can still be looked at,
 * but whatever would change or free it waits until the loan has been opened: so always open it. */
typedef struct CfLoan CfLoan;

CfLoan *cf_session_lend (CfSession *self);
/* Takes the loan. The copy shares no value and has no present: it is for cf_session_replay(). */
CfSession *cf_loan_open (CfLoan *self, GError **error);
