/* The MongoDB filter kind: operators come from the template alone, and holes are literals. */
#pragma once

#include "expr/evaluation.h"

/* `root` is a JSON template. Where data gives a clause with no condition, the result has
 * {"$and": [{}]}, which a write can tell from a {} that was written out. */
CfValue cf_filter_evaluate (CfEvaluation *evaluation, CfSyntax *root);
