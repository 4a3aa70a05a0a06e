/* From scopes to BPMN. A sequence flow cannot leave a subprocess, so a jump is written in a
 * variable of the block around it, and the subprocess ends. A gateway reads the variable once the
 * block, with its Finally, is over. */
#pragma once

#include "export/bpmn/diagram.h"
#include "model/structure.h"

/* Ways out of a scope, weakest first. */
typedef enum
{
  CF_BPMN_WAY_END,
  CF_BPMN_WAY_RETRY,
  CF_BPMN_WAY_CONTINUE,
  CF_BPMN_WAY_BREAK,
  CF_BPMN_WAY_STOP,
  CF_BPMN_WAY_ERROR,
  CF_BPMN_WAY_HALT,    /* a Catch's `stop` */
  CF_BPMN_WAY_HANDLER, /* a Workflow Exception has run */
  CF_BPMN_WAYS,
} CfBpmnWay;

#define CF_BPMN_BIT(way) (1U << (way))

typedef struct
{
  CfBpmn *bpmn;
  const CfWorkflow *workflow;
  const CfStructure *structure;
  CfBpmnElement **entries; /* by node: where a wire to it leads, or a handler's process */
  gboolean *fallible;      /* by handler: whether an error can escape its branch */
} CfBpmnMapper;

/* A Try, Loop, Parallel or Start, whose scopes share one variable. */
typedef struct
{
  const CfNode *node;
  guint ways; /* those that the variable may hold */
} CfBpmnBlock;

typedef struct
{
  CfBpmnMapper *mapper;
  const CfNode *opener;
  CfBpmnBlock *block; /* NULL for a whole process */
  CfBpmnWay at_end;   /* what the end of a path means */
  gboolean fallible;  /* an error can escape as a BPMN error */
  GQueue waiting;     /* flows, each followed by the node that it leads to */
} CfBpmnScope;

/* Fills `bpmn`. Nodes that no flow reaches are left out. */
void cf_bpmn_map (CfBpmn *bpmn, const CfWorkflow *workflow, const CfStructure *structure);

/* Between the files that map. */
void cf_bpmn_fill (CfBpmnScope *scope, CfBpmnElement *container, const char *exit);
void cf_bpmn_follow (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node, const char *exit);
/* `node` is the Break, Continue or Stop that the new element stands for, or NULL. */
void cf_bpmn_jump (CfBpmnScope *scope, CfBpmnFlow *flow, CfBpmnWay way, const CfNode *node);
/* Routes the errors of an activity as those of `node`. */
void cf_bpmn_route_errors (CfBpmnScope *scope, CfBpmnElement *activity, const CfNode *node);
CfBpmnElement *cf_bpmn_append_node (CfBpmn *bpmn, CfBpmnFlow *flow, CfBpmnKind kind,
                                    const CfNode *node);
CfBpmnElement *cf_bpmn_append_script (CfBpmn *bpmn, CfBpmnFlow *flow, const char *name,
                                      const char *variable, const char *expression);
/* A script that writes `way` in the block's variable, unless a stronger one is there. */
CfBpmnElement *cf_bpmn_remember (CfBpmn *bpmn, CfBpmnFlow *flow, CfBpmnBlock *block, CfBpmnWay way);
/* The flow that a gateway takes if the block's variable holds `way`. */
CfBpmnFlow *cf_bpmn_leave_if (CfBpmn *bpmn, CfBpmnElement *gateway, const CfBpmnBlock *block,
                              CfBpmnWay way);
const char *cf_bpmn_name_variable (CfBpmn *bpmn, const char *purpose, const CfNode *node);
const char *cf_bpmn_print_duration (CfBpmn *bpmn, gint64 milliseconds);

void cf_bpmn_map_try (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node);
void cf_bpmn_map_loop (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node);
void cf_bpmn_map_parallel (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *node);
/* For a Start whose `exception` exit is wired. */
void cf_bpmn_map_watched (CfBpmnScope *scope, CfBpmnFlow *flow, const CfNode *start);
