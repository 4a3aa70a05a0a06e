/* Data stays data: how each kind of setting takes in the values of its holes. */
#pragma once

#include "expr/evaluation.h"

typedef struct CfInsertion CfInsertion;

/* NULL for a kind whose tree gives the result as it is. */
const CfInsertion *cf_insertion_find (CfTemplateKind kind);

/* `root` is a hole, or text with holes. */
CfValue cf_insertion_evaluate (const CfInsertion *self, CfEvaluation *evaluation, CfSyntax *root);
