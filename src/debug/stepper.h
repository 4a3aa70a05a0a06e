/* Decides where a run pauses: at breakpoints, at errors, and at the end of a step. */
#pragma once

#include "engine/insight.h"

typedef struct
{
  char *condition; /* an expression, or NULL */
  guint hits;      /* pause from this hit on; 0 or 1 for every one */
} CfBreakpoint;

void cf_breakpoint_free (CfBreakpoint *self); /* one on the heap */

typedef enum
{
  CF_ERRORS_PASS,
  CF_ERRORS_PAUSE_IF_UNHANDLED,
  CF_ERRORS_PAUSE,
} CfErrorMode;

typedef enum
{
  CF_STRIDE_CONTINUE,
  CF_STRIDE_INTO,
  CF_STRIDE_OVER,
  CF_STRIDE_OUT,
  CF_STRIDE_TO_NODE,
} CfStride;

typedef enum
{
  CF_PAUSE_STEP,
  CF_PAUSE_ASKED,
  CF_PAUSE_BREAKPOINT,
  CF_PAUSE_BAD_CONDITION, /* a breakpoint's could not be evaluated */
  CF_PAUSE_ERROR,
} CfPauseReason;

/* The canonical path of the sub-workflow that it is in, or NULL. */
char *cf_position_dup_call_path (const CfPosition *position);

typedef struct CfStepper CfStepper;

CfStepper *cf_stepper_new (void);
void cf_stepper_free (CfStepper *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfStepper, cf_stepper_free)

const CfObserver *cf_stepper_get_observer (CfStepper *self);

/* These three may be called from any thread, even while the run advances. A breakpoint is copied,
 * and NULL removes it. `path` is NULL for a node of the outermost workflow, or else the canonical
 * path of a sub-workflow, wherever that is called from. */
void cf_stepper_set_breakpoint (CfStepper *self, const char *path, const char *id,
                                const CfBreakpoint *breakpoint);
void cf_stepper_set_error_mode (CfStepper *self, CfErrorMode mode);
void cf_stepper_ask_to_pause (CfStepper *self); /* at the next moment */

/* Before driving on: how far to go from where the run stands. `id` is for CF_STRIDE_TO_NODE. */
void cf_stepper_aim (CfStepper *self, const CfRun *run, CfStride stride, const char *id);

gboolean cf_stepper_has_arrived (const CfStepper *self, const CfRun *run); /* at that aim */

CfPauseReason cf_stepper_get_reason (const CfStepper *self);
const char *cf_stepper_get_fault (const CfStepper *self); /* of a bad condition; redacted */
