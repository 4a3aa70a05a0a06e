/* How a rehearsal differs from what its test expects. */
#pragma once

#include "debug/testing/rehearsal.h"

/* Each gives a sentence, or NULL if all is well. */
char *cf_verdict_judge_end (const CfRehearsal *rehearsal, const CfRun *run);
/* `report` is that of a traced run. An item that expects nothing always holds. */
char *cf_verdict_judge_item (const CfTestItem *item, CfValue report);
