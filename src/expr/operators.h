/* What operators do to values, reading a property included. */
#pragma once

#include "expr/evaluation.h"

CfValue cf_apply_unary (CfEvaluation *evaluation, CfToken symbol, CfValue a);
CfValue cf_apply_binary (CfEvaluation *evaluation, CfToken symbol, CfValue a, CfValue b);

CfValue cf_negate (CfValue number);
double cf_power (double base, double exponent);
gboolean cf_is_same (CfEvaluation *evaluation, CfValue a, CfValue b); /* === */
int cf_compare_text (CfValue a, CfValue b);

/* `owner` is where `object` came from, for the message if it is null; it also remembers counts. */
CfValue cf_read_property (CfEvaluation *evaluation, CfSyntax *owner, CfValue object, CfValue key);
gboolean cf_has_property (CfEvaluation *evaluation, CfValue object, CfValue key);

/* What `...` gives in a list, and in an object. */
CfValue cf_to_list (CfEvaluation *evaluation, CfSyntax *source, CfValue value);
CfValue cf_to_object (CfEvaluation *evaluation, CfValue value);
