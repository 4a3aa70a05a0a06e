#include "expr/fault.h"

typedef struct
{
  gssize offset;
} CfExprErrorPrivate;

static void
cf_expr_error_private_init (CfExprErrorPrivate *self)
{
  self->offset = -1;
}

static void
cf_expr_error_private_copy (const CfExprErrorPrivate *from, CfExprErrorPrivate *to)
{
  *to = *from;
}

static void
cf_expr_error_private_clear (CfExprErrorPrivate *self)
{
}

G_DEFINE_EXTENDED_ERROR (CfExprError, cf_expr_error)

void
cf_expr_error_set_offset (GError *error, gsize offset)
{
  cf_expr_error_get_private (error)->offset = (gssize) offset;
}

gssize
cf_expr_error_get_offset (const GError *error)
{
  return error->domain == CF_EXPR_ERROR ? cf_expr_error_get_private (error)->offset : -1;
}
