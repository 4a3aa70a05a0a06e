/* Edits that reshape the flow around a selection. Each is one undo step; one that is refused
 * changes nothing and says why. `column` is the distance from a card to the next in its row. */
#pragma once

#include "model/edit/edits.h"

/* Deletes nodes. A wire into them then leads to what followed them, if that is a single node. */
void cf_edit_remove (CfEditor *editor, const char *const *ids);
/* Takes a plain step out of the flow in the same way, and keeps it. */
void cf_edit_lift (CfEditor *editor, const char *id);

/* Returns the id of the new Try, borrowed, or NULL. Its Catch rethrows, so no failure is lost. */
const char *cf_edit_wrap (CfEditor *editor, const char *const *ids, int column, int lane_height,
                          GError **error);
/* The Try that a node belongs to or lies in, or NULL. */
const CfNode *cf_editor_find_try (CfEditor *editor, const CfNode *node);
/* Removes the selected Try, or else the one around the selection, and puts its body in its place.
 * The steps of its Catch and Finally stay, unwired, and `stranded` says whether there are any. */
gboolean cf_edit_unwrap (CfEditor *editor, const char *const *ids, gboolean *stranded,
                         GError **error);

/* Wires each task, Throw and rethrowing Try whose failure nothing handles, and Start for the rest,
 * to one Workflow Exception, added at x, y if there is none. Returns its id, borrowed, or NULL. */
const char *cf_edit_wire_exceptions (CfEditor *editor, int x, int y, guint *count, GError **error);

/* Whether the selection can become a sub-workflow. `changes_result` is set if the run's result
 * would then be another. */
gboolean cf_extraction_check (CfEditor *editor, const char *const *ids, gboolean *changes_result,
                              GError **error);
/* Writes the selection to NAME.catchflow, a new file beside the workflow's, and calls that in its
 * place. Returns the id of the call, borrowed, or NULL. Undoing leaves the file. */
const char *cf_edit_extract (CfEditor *editor, const char *const *ids, const char *name, int column,
                             GError **error);
