/* What a person can do to a workflow. Each is one undo step, or part of the one that is open. */
#pragma once

#include "model/edit/editor.h"
#include "model/test.h"

/* Adds a node with a fresh id and a name of its own, and returns the id, borrowed. A second Start
 * is not added: the id is that of the first. */
const char *cf_edit_add (CfEditor *editor, const CfNodeType *type, int x, int y);
/* Adds a Try at x, y, wired to a Catch and a Finally `lane_height` apart below it. */
const char *cf_edit_add_guard (CfEditor *editor, int x, int y, int lane_height);
/* Puts `id` at an exit; what the exit led to then follows `id`, if it has a way on. */
gboolean cf_edit_insert (CfEditor *editor, const char *from, const char *exit, const char *id,
                         GError **error);
void cf_edit_delete (CfEditor *editor, const char *const *ids); /* with the wires to them */
void cf_edit_move (CfEditor *editor, const char *const *ids, int dx, int dy);

typedef struct
{
  int dx;
  int dy;
} CfShift;

/* `shifts` has one for each node, or each note, in the workflow's order. */
void cf_edit_move_each (CfEditor *editor, const CfShift *shifts);
void cf_edit_move_each_note (CfEditor *editor, const CfShift *shifts);
void cf_edit_set_collapsed (CfEditor *editor, const char *id, gboolean collapsed);

/* Replaces the exit's wire, or says in `error` why not. */
gboolean cf_edit_wire (CfEditor *editor, const char *from, const char *exit, const char *to,
                       GError **error);
void cf_edit_unwire (CfEditor *editor, const char *from, const char *exit);

/* Empty or NULL text removes a value. Repeated edits of one field join into one step. */
void cf_edit_set_name (CfEditor *editor, const char *id, const char *name);
/* For when a name is complete: "Ship order" gives shipOrder, in the step that set the name. An id
 * that comes from neither the type nor `former_name` was chosen, and stays. Returns it, borrowed.
 */
const char *cf_edit_match_id_to_name (CfEditor *editor, const char *id, const char *former_name);
gboolean cf_edit_set_id (CfEditor *editor, const char *id, const char *new_id, GError **error);
/* Expressions that read the branch from the Parallel's $output follow it. */
gboolean cf_edit_rename_branch (CfEditor *editor, const char *id, const char *exit,
                                const char *name, GError **error);
void cf_edit_set_setting (CfEditor *editor, const char *id, const char *setting, const char *text);
/* `cells` is key, text, key, text… and ends with NULL. */
void cf_edit_set_rows (CfEditor *editor, const char *id, const char *setting,
                       const char *const *cells);
void cf_edit_set_timeout (CfEditor *editor, const char *id, const char *text);
void cf_edit_set_retries (CfEditor *editor, const char *id, gboolean retries);
void cf_edit_set_retry (CfEditor *editor, const char *id, CfRetryField field, const char *text);

/* A note is named by its serial, and `serials` is a set of them. */
guint cf_edit_add_note (CfEditor *editor, int x, int y);
void cf_edit_set_note_text (CfEditor *editor, guint serial, const char *text);
void cf_edit_set_note_width (CfEditor *editor, guint serial, int width);
void cf_edit_move_notes (CfEditor *editor, GHashTable *serials, int dx, int dy);
void cf_edit_delete_notes (CfEditor *editor, GHashTable *serials);

typedef enum
{
  CF_WORKFLOW_ID,
  CF_WORKFLOW_NAME,
  CF_WORKFLOW_TIMEOUT,
  CF_WORKFLOW_CLEANUP_TIMEOUT,
  CF_WORKFLOW_INPUT,
} CfWorkflowField;

void cf_edit_set_field (CfEditor *editor, CfWorkflowField field, const char *text);
void cf_edit_set_variables (CfEditor *editor, const char *const *cells); /* name, text… */

gboolean cf_editor_may_name_variable (CfEditor *editor, const char *name, GError **error);
/* Wherever it is declared, set, read or expected. A name that is in use is refused. */
gboolean cf_edit_rename_variable (CfEditor *editor, const char *name, const char *new_name,
                                  GError **error);

/* Returns the id of the node that it added, if any, which is `column` or `lane` from another. */
char *cf_edit_fix (CfEditor *editor, const CfFix *offer, int column, int lane);

gboolean cf_edit_add_environment (CfEditor *editor, const char *name, GError **error);
void cf_edit_remove_environment (CfEditor *editor, const char *name);
void cf_edit_set_environment (CfEditor *editor, const char *name, const char *const *cells);

/* A test is copied, and is named by its place in the workflow's `tests`. */
void cf_edit_add_test (CfEditor *editor, const CfTest *test);
void cf_edit_remove_test (CfEditor *editor, guint index);
