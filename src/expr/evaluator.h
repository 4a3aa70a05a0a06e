/* Walks the tree. */
#pragma once

#include "expr/evaluation.h"

CfValue cf_evaluate (CfEvaluation *self, CfSyntax *node);

/* The items of a list or of a call, with spreads opened. */
CfValue cf_evaluate_items (CfEvaluation *self, CfSyntax *node);

/* call.c */
CfValue cf_evaluate_call (CfEvaluation *self, CfSyntax *node);
CfValue cf_evaluate_method (CfEvaluation *self, CfSyntax *node, CfValue receiver);

/* arrow.c */
CfValue cf_apply_arrow (CfEvaluation *self, CfSyntax *arrow, const CfValue *arguments, guint count);
