/* Runs that another system drives, a turn at a time. It performs their tasks and keeps their
 * timers; the rules stay here. A turn depends on nothing but its message and the turns before it,
 * so a run that is not in memory is made again from those. The worker's messages.ts has the types.
 */
#pragma once

#include "engine/host/host.h"

typedef struct CfTurns CfTurns;

/* `host` supplies the secrets and takes the log. */
CfTurns *cf_turns_new (const CfWorkflow *workflow, const char *environment, CfHost *host);
void cf_turns_free (CfTurns *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfTurns, cf_turns_free)

gboolean cf_turns_take (CfTurns *self, CfValue message, CfValue *reply, GError **error);
