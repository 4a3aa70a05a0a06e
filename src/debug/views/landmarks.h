/* The moments of a run that are worth going to: its errors, and the passes of its Loops.
 * They are found by replaying it, and hold only redacted text. */
#pragma once

#include "debug/session.h"

/* Of each kind: the latest errors, and the first passes that fit. */
#define CF_MAX_LANDMARKS 1000

typedef struct
{
  char *node_name;
  char *message;
  guint64 raised;
  char *handler_name; /* the last Catch or Exception exit's target that got it, or NULL */
  guint64 handled;
  gboolean escaped; /* the run's report has it, whatever caught it on the way */
} CfErrorMark;

typedef struct
{
  char *loop_name;
  guint index;
  char *item;
  guint64 moment;
  gboolean failed; /* an error was raised in it, handled or not */
} CfPassMark;

typedef struct
{
  const char *loop; /* an id, or NULL for all */
  const char *text; /* in the item, in any letter case; or NULL */
  gboolean failed;
} CfPassFilter;

typedef struct
{
  GQueue errors;  /* CfErrorMark, in order */
  GArray *passes; /* CfPassMark, in order */
  guint64 n_errors;
  gboolean has_more_passes;
  GPtrArray *loop_ids; /* of each Loop that had a pass, whatever the filter */
  GPtrArray *loop_names;
} CfLandmarks;

/* NULL if it cannot rewind. Once cancelled, it gives what it has so far. */
CfLandmarks *cf_landmarks_find (CfSession *session, CfPassFilter filter, GCancellable *cancellable);
void cf_landmarks_free (CfLandmarks *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfLandmarks, cf_landmarks_free)
