/* Where in a template's text a CF_EXPR_ERROR from parsing arose. */
#pragma once

#include "expr/template.h"

void cf_expr_error_set_offset (GError *error, gsize offset);
gssize cf_expr_error_get_offset (const GError *error); /* in bytes, or -1 if it has no place */
