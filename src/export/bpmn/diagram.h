/* A BPMN model in memory: elements, the flows between them, and where they are drawn. */
#pragma once

#include "model/workflow.h"

typedef enum
{
  CF_BPMN_PROCESS,
  CF_BPMN_SUBPROCESS,
  CF_BPMN_TASK, /* does nothing */
  CF_BPMN_SERVICE,
  CF_BPMN_SCRIPT,
  CF_BPMN_CALL,
  CF_BPMN_CHOICE,
  CF_BPMN_MERGE,
  CF_BPMN_FORK,
  CF_BPMN_START,
  CF_BPMN_WAIT,
  CF_BPMN_END,
  CF_BPMN_ERROR_END,
  CF_BPMN_ON_ERROR,
  CF_BPMN_ON_TIMER,
} CfBpmnKind;

typedef struct
{
  int x;
  int y;
  int width;
  int height;
} CfBpmnBox;

typedef struct
{
  int x;
  int y;
} CfBpmnPoint;

typedef struct CfBpmnElement CfBpmnElement;

typedef struct
{
  guint serial;
  CfBpmnElement *from;
  CfBpmnElement *to; /* NULL while the flow is being mapped */
  const char *name;
  const char *condition; /* FEEL; NULL for a choice's default */
  gboolean goes_back;
  CfBpmnPoint points[5];
  guint n_points;
  CfBpmnBox label;
} CfBpmnFlow;

/* Places are relative to the parent. */
struct CfBpmnElement
{
  CfBpmnKind kind;
  guint serial;
  const char *name;
  const CfNode *node;     /* the one that it stands for, or NULL */
  const char *job;        /* a service's type of job */
  const char *variable;   /* what a script sets, or the list that a subprocess repeats over */
  const char *expression; /* a script's FEEL, what ends the repeating, or a timer's duration */
  CfBpmnElement *parent;
  CfBpmnElement *other; /* what a boundary event is attached to, or the process that is called */
  GPtrArray *children;  /* the start event first */
  GPtrArray *incoming;  /* CfBpmnFlow */
  GPtrArray *outgoing;  /* CfBpmnFlow, the usual way first */
  GPtrArray *boundaries;
  CfBpmnBox box;
  CfBpmnBox label; /* empty where the name is inside the box */
};

typedef struct
{
  GPtrArray *processes;
  GPtrArray *elements; /* all of them, by serial */
  GPtrArray *flows;
  GPtrArray *strings;
} CfBpmn;

CfBpmn *cf_bpmn_new (void);
void cf_bpmn_free (CfBpmn *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfBpmn, cf_bpmn_free)

/* Text that lasts as long as the model. */
const char *cf_bpmn_format (CfBpmn *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

CfBpmnElement *cf_bpmn_add (CfBpmn *self, CfBpmnElement *parent, CfBpmnKind kind, const char *name);
/* A flow that leads nowhere yet. */
CfBpmnFlow *cf_bpmn_leave (CfBpmn *self, CfBpmnElement *from);
void cf_bpmn_connect (CfBpmnFlow *flow, CfBpmnElement *to);
/* A new element at the end of `flow`. */
CfBpmnElement *cf_bpmn_append (CfBpmn *self, CfBpmnFlow *flow, CfBpmnKind kind, const char *name);
/* The flow out of a new boundary event. */
CfBpmnFlow *cf_bpmn_attach (CfBpmn *self, CfBpmnElement *host, CfBpmnKind kind, const char *name);
/* Puts a gateway wherever flows meet. */
void cf_bpmn_add_merges (CfBpmn *self);

void cf_bpmn_lay_out (CfBpmn *self);
char *cf_bpmn_print (const CfBpmn *self, const CfWorkflow *workflow, const char *environment);
