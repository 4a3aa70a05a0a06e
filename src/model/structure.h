/* The scope tree that a workflow's wires imply, found in linear time for any workflow, valid or
 * not. It borrows the workflow and is stale once nodes, exits or wires change. */
#pragma once

#include "model/workflow.h"

typedef struct CfScope CfScope;
struct CfScope
{
  const CfNode *opener; /* NULL for a loose scope: nodes that no Start or handler reaches */
  const char *exit;     /* the opener's exit that leads in */
  CfScope *parent;      /* the scope the opener lives in; NULL for Start's, a handler's or loose */
  GPtrArray *nodes;     /* CfNode, in the order reached; a paired Catch and Finally live with their
                         * Try. Start and handlers live in no scope. */
  guint depth;          /* 0 with no parent */
  guint index;          /* its place in cf_structure_get_scopes() */
};

typedef struct CfStructure CfStructure;

CfStructure *cf_structure_new (const CfWorkflow *workflow);
void cf_structure_free (CfStructure *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfStructure, cf_structure_free)

/* The scopes with no parent: Start's, then each handler's, then the loose ones. */
const GPtrArray *cf_structure_get_roots (const CfStructure *self);
/* Every scope, each after its parent. */
const GPtrArray *cf_structure_get_scopes (const CfStructure *self);
/* Where a node lives (the first scope to reach it), or NULL. */
const CfScope *cf_structure_get_scope (const CfStructure *self, const CfNode *node);
/* The scopes that a node opens, empty ones too, by exit name; NULL if it opens none. */
const GPtrArray *cf_structure_get_opened (const CfStructure *self, const CfNode *node);
/* The scope that an exit leads into: the one it opens, else the node's own (which may be NULL). */
const CfScope *cf_structure_get_exit_scope (const CfStructure *self, const CfNode *node,
                                            const char *exit);
gboolean cf_structure_is_reachable (const CfStructure *self, const CfNode *node);

/* Given any of a Try, its Catch and its Finally: the one with that role, or NULL. */
const CfNode *cf_structure_get_block (const CfStructure *self, const CfNode *node, CfRole role);

/* Start or a Workflow Exception, which open a scope and live in none. */
gboolean cf_node_is_root (const CfNode *node);
CfRole cf_scope_get_role (const CfScope *scope); /* its opener's, else CF_ROLE_STEP */
/* Whether a failure that leaves this scope goes straight to a Catch or an Exception wire.
 * Start's wire, which is taken only as the run ends, does not count. */
gboolean cf_scope_is_guarded (const CfStructure *structure, const CfScope *scope);
