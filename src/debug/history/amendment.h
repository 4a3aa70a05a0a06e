/* Makes a mended workflow fit the run that is to go on with its settings. */
#pragma once

#include "debug/session.h"

/* The XML for a CF_EVENT_AMEND at that moment, in which each node that was renamed has the id by
 * which the run knows it. Fails if the run would not take it. It changes neither argument. */
char *cf_amendment_fit (CfSession *session, guint64 moment, const CfWorkflow *mended,
                        GError **error);
