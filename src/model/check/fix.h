/* The edit that mends a problem, where only one makes sense. */
#pragma once

#include <glib.h>

typedef enum
{
  CF_FIX_NONE,
  CF_FIX_ADD_START,
  CF_FIX_ADD_CATCH,
  CF_FIX_ADD_TRY,   /* to a Catch */
  CF_FIX_ADD_GUARD, /* a Try and a Catch, to a Finally */
  CF_FIX_HANDLE_FAILURE,
  CF_FIX_DELETE_NODE,
  CF_FIX_SET_TYPE,       /* to `to` */
  CF_FIX_SET_SETTING,    /* `what`, to `to` */
  CF_FIX_RENAME_SETTING, /* `what`, to `to` */
  CF_FIX_REMOVE_SETTING, /* `what` */
  CF_FIX_MOVE_TIMEOUT,   /* from a <param> to the attribute */
  CF_FIX_REMOVE_TIMEOUT,
  CF_FIX_REMOVE_RETRY,
  CF_FIX_RENAME_EXIT,    /* `what`, to `to` */
  CF_FIX_REMOVE_WIRE,    /* from the exit `what` to the node `to` */
  CF_FIX_RESPELL_OUTPUT, /* each $output of `what`, to `to` */
  CF_FIX_RESPELL_VARIABLE,
  CF_FIX_DECLARE_VARIABLE, /* `what` */
  CF_FIX_KINDS,
} CfFixKind;

/* Text that a kind does not use is empty. */
typedef struct
{
  CfFixKind kind;
  const char *node;
  const char *what;
  const char *to;
} CfFix;

char *cf_fix_dup_label (const CfFix *self); /* for a button */
