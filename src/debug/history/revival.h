/* What a person should know before an opened run is revived. */
#pragma once

#include "debug/session.h"

/* What an interrupted run has left open, as redacted names, each once. */
typedef struct
{
  GStrv tasks;    /* in flight, but for those in `tries` */
  GStrv tries;    /* whose transaction is lost */
  GStrv finallys; /* pending */
} CfLooseEnds;

CfLooseEnds *cf_loose_ends_new (const CfRun *run);
void cf_loose_ends_free (CfLooseEnds *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfLooseEnds, cf_loose_ends_free)

/* Whether the run would take that XML in a CF_EVENT_AMEND at that moment. It changes nothing. */
gboolean cf_session_check_amendment (CfSession *session, guint64 moment, const char *xml,
                                     GError **error);
