/* A workflow compiled for running: wires are pointers, names are slots, templates are trees.
 * It keeps no pointer into the workflow. It holds values, so one thread uses it at a time. */
#pragma once

#include "model/policy.h"

#define CF_PROGRAM_ERROR (cf_program_error_quark ())
GQuark cf_program_error_quark (void);

typedef enum
{
  CF_PROGRAM_ERROR_INVALID,
  CF_PROGRAM_ERROR_OVERRIDE,
  CF_PROGRAM_ERROR_ENVIRONMENT,
} CfProgramError;

#define CF_NO_SLOT G_MAXUINT

typedef struct CfOp CfOp;

/* One template of a node. Plain text is evaluated once, into `constant`. */
typedef struct
{
  const CfSetting *setting;
  CfTemplate *template;
  CfValue constant;
  guint note; /* where a run keeps its latest value */
} CfField;

static inline gboolean
cf_field_is_given (const CfField *field)
{
  return field->template != NULL || field->constant.type != CF_VALUE_UNDEFINED;
}

typedef struct
{
  CfValue key;
  guint variable;        /* the slot that the key names, in a table of variables */
  CfTemplate *condition; /* the key, in a table of cases, if it is a condition */
  CfField value;
} CfRow;

typedef struct
{
  CfField field;
  CfRow *rows;
  guint n_rows;

  /* Of a table of cases. */
  CfValue texts;      /* each key that is text, to the place of its first row */
  CfValue conditions; /* the places of the other rows */
} CfArgument;

typedef struct
{
  char *name;
  const CfOp *to;
  guint index; /* among all the program's exits */
  gboolean opens_scope;
} CfExit;

typedef enum
{
  CF_BEHAVIOR_CONTINUE,
  CF_BEHAVIOR_TRANSFORM,
  CF_BEHAVIOR_STOP,
  CF_BEHAVIOR_RETHROW,
} CfBehavior;

/* PREFIX_type__, PREFIX_message__ and PREFIX_stacktrace__. */
#define CF_EXCEPTION_VARIABLES 3

struct CfOp
{
  const CfNodeType *type;
  CfArgument *arguments; /* one for each of the type's settings */
  guint index;
  guint output; /* a slot, if any expression can read it */
  guint first_note, end_note;
  guint first_inner, end_inner; /* the output slots of the nodes inside it */
  CfValue id;
  CfValue name;
  CfPolicy policy;

  CfExit *exits;
  guint n_exits;
  CfValue exit_places;  /* name to place in `exits`, if they are many */
  const CfExit *onward; /* `success`; or `after` and `done`, where the type has them */
  const CfExit *inward; /* the first that opens a scope */
  const CfExit *exception;

  /* Of a Try. */
  const CfExit *to_catch;
  const CfExit *to_finally; /* NULL if it has no Finally */
  CfBehavior behavior;
  gboolean transaction;
  guint exception_variables[CF_EXCEPTION_VARIABLES];
};

typedef struct
{
  CfRegistry registry;
  CfValue id;
  CfValue name;
  char *path;
  char *folder;
  char *environment; /* NULL for the default */
  GStrv overrides;
  gboolean keeps_outputs;
  gint64 timeout;
  gint64 cleanup_timeout;
  CfOp *ops;
  guint n_ops;
  guint n_exits;
  guint n_notes;
  guint n_outputs;
  const CfOp *start;
  GArray *declared;  /* CfRow: the variables set before the run */
  CfValue variables; /* name to slot, in slot order; the default exception variables come first */
  CfValue secrets;   /* name to slot, likewise */
} CfProgram;

typedef struct
{
  const char *const *overrides; /* NULL, or "NAME=TEXT" strings */
  const char *environment;      /* NULL for the default */
  gboolean inherited;     /* it is a caller's, which suits a workflow with no environments too */
  gboolean keeps_outputs; /* of every node, read or not, for a debugger to watch */
} CfProgramOptions;

/* Whether the workflow has the environment that the options name. */
gboolean cf_program_check_environment (const CfWorkflow *workflow, CfProgramOptions options,
                                       GError **error);
/* Fails with the first error that the checks find. */
CfProgram *cf_program_new (const CfWorkflow *workflow, CfProgramOptions options, GError **error);
/* With the options of `older`, and with its slots for the variables that it has. */
CfProgram *cf_program_new_like (const CfWorkflow *workflow, const CfProgram *older, GError **error);
CfProgram *cf_program_ref (CfProgram *self);
void cf_program_unref (CfProgram *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfProgram, cf_program_unref)

const CfOp *cf_program_find (const CfProgram *self, const char *id);
const CfExit *cf_op_find_exit (const CfOp *self, const char *name);
/* The value of a `fixed` setting. */
CfValue cf_op_get_constant (const CfOp *self, const char *setting);
