/* A run at one moment, as plain redacted text and counts: what a canvas or a summary shows.
 * It never changes, and any thread may hold it. */
#pragma once

#include "engine/run.h"

typedef enum
{
  CF_NODE_DONE, /* any failures were made good by a Retry */
  CF_NODE_RUNNING,
  CF_NODE_HANDLED,     /* it failed, and a Catch or an Exception exit dealt with each failure */
  CF_NODE_FAILED,      /* it failed, and nothing has dealt with that */
  CF_NODE_INTERRUPTED, /* a cancel ended it */
} CfNodeState;

typedef struct
{
  char *id;
  char *name;
  CfNodeState state;
  guint64 visits;
  guint64 failures;
  char *message;           /* of its latest error, or NULL */
  gboolean error_is_past;  /* that is not of its latest visit */
  GStrv exits;             /* those that were taken */
  guint64 paths[CF_PATHS]; /* for a Try: how often it was left each way */
} CfNodePicture;

typedef struct
{
  CfStatus status;
  guint64 steps;
  guint64 handled;      /* errors that were dealt with */
  GHashTable *nodes;    /* id to CfNodePicture, for each node that began */
  GPtrArray *tries;     /* the CfNodePicture of each Try that has ended */
  char *failed_task_id; /* of the error that ended the run, else of the last handled, else NULL */
  char *failed_task_name;
  char *message;
  GStrv other_errors; /* "name: message" for each further error left unhandled */
} CfPicture;

CfPicture *cf_picture_new (const CfRun *run); /* on the run's thread */
/* For a run whose process died, and before the picture is shared: nothing is running any more. */
void cf_picture_interrupt (CfPicture *self);
CfPicture *cf_picture_ref (CfPicture *self);
void cf_picture_unref (CfPicture *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfPicture, cf_picture_unref)

/* "Succeeded, with 2 errors handled", translated. */
char *cf_picture_describe_status (const CfPicture *self);
/* "catch_handled", or with counts for a Try left more than once: "9 try_success, 1 unhandled". */
char *cf_picture_describe_paths (const CfNodePicture *node);
/* "Succeeded after 1 failure", or NULL unless a Retry has made good each failure. */
char *cf_picture_describe_recovery (const CfNodePicture *node);
