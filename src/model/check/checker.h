/* What the parts of cf_workflow_check() share. */
#pragma once

#include "expr/suggest.h"
#include "model/check/check.h"

/* Where a problem is. */
typedef struct
{
  const CfNode *node; /* NULL for the workflow itself */
  const char *setting;
  int line; /* 0 for that of the node or workflow */
  const char *environment;
} CfSite;

/* What lies around a scope, its own opener included. */
typedef struct
{
  const CfNode *turn;  /* the innermost Loop, Finally or Parallel: what a Break meets first */
  const CfScope *lane; /* the innermost Catch or Finally body */
  gboolean in_loop;
  gboolean in_finally;
  gboolean in_handler;
  gboolean guarded; /* a failure here reaches a Catch or an Exception exit */
} CfSurroundings;

typedef struct CfUses CfUses;

struct CfChecker
{
  const CfWorkflow *workflow;
  const CfStructure *structure;
  CfNaming naming;
  const CfNode *start;
  CfSurroundings *surroundings; /* by the scope's index */
  CfUses *uses;
  gboolean secret_rows; /* whether the node at hand sets its variables as secrets */
  guint searches;       /* for a near spelling among all ids or variables */
  GPtrArray *problems;
  GHashTable *unchecked; /* the ids of the nodes that have changed */
  gboolean rewired;
  guint n_wiring_problems; /* the first so many come from cf_check_flow() and cf_check_wires() */
};

void cf_checker_error (CfChecker *self, const char *code, CfSite site, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
void cf_checker_warn (CfChecker *self, const char *code, CfSite site, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Gives the latest problem a fix, unless `node` shares its id. Any argument may be NULL. */
void cf_checker_offer (CfChecker *self, CfFixKind kind, const CfNode *node, const char *what,
                       const char *to);

const char *cf_checker_name_setting (const CfChecker *self, const CfNode *node, const char *key);

/* A sentence: "Did you mean …?", or else `advice`. */
char *cf_checker_advise (const CfSuggestion *spelling, const char *advice);

/* NULL, the scope of Start and of handlers, has nothing around it. */
const CfSurroundings *cf_checker_look_around (const CfChecker *self, const CfScope *scope);
const CfSurroundings *cf_checker_look_around_node (const CfChecker *self, const CfNode *node);

/* flow.c */
void cf_check_flow (CfChecker *self);

/* wires.c */
void cf_check_wires (CfChecker *self);

/* settings.c */
void cf_check_settings (CfChecker *self);
void cf_check_node_settings (CfChecker *self, const CfNode *node);

/* extras.c: timeouts, <retry>, and XML that would be ignored. */
void cf_check_extras (CfChecker *self);
void cf_check_node_extras (CfChecker *self, const CfNode *node);
void cf_check_markup (CfChecker *self, CfSite site, const CfParam *param);

/* tests.c */
void cf_check_tests (CfChecker *self);

/* credentials.c */
void cf_check_credential (CfChecker *self, CfSite site, const CfSetting *setting,
                          const CfParam *param, const CfTemplate *parsed);

/* uses.c: hears of each variable set and each template, then judges them all together. */
CfUses *cf_uses_new (void);
void cf_uses_free (CfUses *self);
void cf_uses_forget (CfUses *self, const CfNode *node);
void cf_check_assignment (CfChecker *self, const CfNode *node, const char *name);
void cf_check_references (CfChecker *self, CfSite site, const CfSetting *setting, const char *text,
                          const CfTemplate *parsed);
void cf_check_uses (CfChecker *self);
gboolean cf_uses_has_output (const CfUses *self, const char *id);
