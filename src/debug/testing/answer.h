/* What a mark or a test's answer comes to, for the engine. */
#pragma once

#include "engine/world.h"
#include "model/test.h"

/* The output, or the fields of the error. The answer is an output or a failure, and is sound. */
CfValue cf_answer_read (const CfTestItem *answer, const CfOp *op);
/* Takes that value. A failure gets the advice on retrying that a real one of its kind has. */
CfOutcome cf_answer_give (CfTestItemKind kind, CfValue value, const CfRequest *request);
