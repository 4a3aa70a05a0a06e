/* The functions and methods that expressions can call, in tables that end with an empty row. */
#pragma once

#include "expr/evaluation.h"

#define CF_MAX_PARAMETERS 4

typedef struct
{
  CfEvaluation *evaluation;
  CfSyntax *node; /* NULL for a function that is called back, as in map(Number) */
  const CfBuiltin *builtin;
  CfValue self;
  CfValue args[CF_MAX_PARAMETERS]; /* converted as `takes` says; undefined if not given */
  const CfValue *given;            /* all of them, as they were given */
  guint count;
  CfSyntax *function; /* the argument that is a function, if any */
  CfPattern *pattern; /* the argument or receiver that is a regular expression, if any */
} CfCall;

/* `takes` has a letter for each parameter. A capital leaves undefined as it is.
 *
 *   v  any value                 s  converted to text     n  converted to a number
 *   r  any value but null        t  text, and not null    i  a whole number, or an infinity
 *   l  a list                    f  a function            g  a function, or else text
 *   p  a regular expression, or else text                                                    */
struct CfBuiltin
{
  const char *name;
  const char *takes;
  CfValue (*run) (CfCall *call); /* NULL for a constant */
  union
  {
    int variant; /* tells apart the rows that share `run` */
    double (*math) (double);
    CfValue constant;
  };
};

#define CF_CONSTANT_NUMBER(amount) .constant = { .type = CF_VALUE_NUMBER, .number = (amount) }

extern const CfBuiltin cf_string_methods[], cf_unicode_methods[], cf_search_methods[];
extern const CfBuiltin cf_list_methods[], cf_callback_methods[], cf_number_methods[];
extern const CfBuiltin cf_pattern_methods[], cf_common_methods[];
extern const CfBuiltin cf_core_globals[], cf_number_globals[], cf_math_globals[];
extern const CfBuiltin cf_date_helpers[], cf_encoding_helpers[], cf_id_helpers[];

/* Lists of those tables, which end with NULL. */
extern const CfBuiltin *const cf_global_tables[];
extern const CfBuiltin *const *const cf_method_tables[CF_N_RECEIVERS];

const CfBuiltin *cf_builtin_find (const CfBuiltin *const *tables, const char *name);

/* Calls the function that was given as an argument. */
CfValue cf_call_back (CfCall *call, const CfValue *arguments, guint count);

/* Fails, saying what argument `index` is and what it should be. */
CfValue cf_call_reject (CfCall *call, guint index, const char *wanted);

/* A numeric argument, or `fallback` if it was not given. */
static inline double
cf_call_get_number (const CfCall *call, guint index, double fallback)
{
  return call->args[index].type == CF_VALUE_NUMBER ? call->args[index].number : fallback;
}

/* The same as a position from 0 to `length`; the second counts a negative one from the end. */
guint cf_call_get_position (const CfCall *call, guint index, guint fallback, guint length);
guint cf_call_get_relative (const CfCall *call, guint index, guint fallback, guint length);

/* Methods with a file of their own. */
CfValue cf_sort_list (CfCall *call);
