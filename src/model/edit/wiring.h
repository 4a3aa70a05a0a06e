/* Which nodes an exit may be wired to. Made once when a drag begins, then asked for each target. */
#pragma once

#include "model/workflow.h"

typedef struct CfWiring CfWiring;

/* Borrows the workflow. The exit's present wire counts as lifted. */
CfWiring *cf_wiring_new (const CfWorkflow *workflow, const char *from, const char *exit);
void cf_wiring_free (CfWiring *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfWiring, cf_wiring_free)

/* NULL if the wire is allowed, else a translated, static sentence that says why not. */
const char *cf_wiring_get_refusal (CfWiring *self, const CfNode *target);
