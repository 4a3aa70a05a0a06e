/* The debugger's controls: what its parts share with each other and with the window. */
#pragma once

#include "app/window/window.h"
#include "debug/runner.h"

#define CF_POSITION_LAYER "run-position"

typedef struct
{
  GtkBuilder *widgets;
  GHashTable *breakpoints;       /* a node's id to its CfBreakpoint */
  GHashTable *inner_breakpoints; /* a sub-workflow's path to such a table */
  char *call_path;               /* of the sub-workflow on show, if it takes breakpoints */
  CfStride stride;               /* the last that was taken */
  char *target;                  /* of CF_STRIDE_TO_NODE */
  gboolean edited;               /* the document has changes that the run has not been given */
  gboolean pausing;
  gboolean showing; /* the timeline is being set, not moved */
  gboolean in_call; /* the exhibit is a sub-workflow */
  char *exhibit_xml;
} CfControls;

/* controls.c */
void cf_controls_init (CfWindow *window);
void cf_controls_clear (CfWindow *window);
gpointer cf_controls_get (CfWindow *window, const char *name); /* from controls.ui */
void cf_controls_update (CfWindow *window);
/* Where the view stands. Its `op` is NULL while driving, and once the run has ended. */
CfPosition cf_controls_get_position (CfWindow *window);
/* Gives a paused run the document's changes, then `decision` unless it is NULL, and drives on.
 * Whoever gives a decision a value has amended the run already, and the value is taken. */
void cf_controls_go (CfWindow *window, CfStride stride, const CfEvent *decision);

/* breakpoints.c */
void cf_breakpoints_init (CfWindow *window);
void cf_breakpoints_arm (CfWindow *window); /* the window's run, if it is being debugged */
void cf_breakpoints_follow_edit (CfWindow *window);
void cf_breakpoints_follow_view (CfWindow *window); /* into and out of sub-workflows */

/* exhibit.c: shows the diagram that the view is in */
void cf_exhibit_update (CfWindow *window);

/* pause.c: says where a run stands that has not ended, on the canvas and in the run bar */
void cf_pause_show (CfWindow *window);

/* rescue.c */
void cf_rescue_init (CfWindow *window);
void cf_rescue_update (CfWindow *window);
gboolean cf_rescue_amend (CfWindow *window); /* FALSE, with the reason shown, if it is refused */

/* timeline.c */
void cf_timeline_init (CfWindow *window);
void cf_timeline_update (CfWindow *window);
