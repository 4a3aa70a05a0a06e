/* A workflow being edited. Every change goes through here, and one gesture is one undo step.
 * Nodes are named by id, since undoing replaces them.
 *
 * The "changed" signal (guint CfChange) follows each edit, undo and redo; "saved" each save. */
#pragma once

#include "model/check/check.h"

#include <gio/gio.h>

typedef enum
{
  CF_CHANGE_LAYOUT = 1 << 0,    /* positions and notes */
  CF_CHANGE_SETTINGS = 1 << 1,  /* names and settings, of nodes or of the workflow */
  CF_CHANGE_STRUCTURE = 1 << 2, /* nodes, exits or wires came or went */
} CfChange;

#define CF_TYPE_EDITOR (cf_editor_get_type ())
G_DECLARE_FINAL_TYPE (CfEditor, cf_editor, CF, EDITOR, GObject)

CfEditor *cf_editor_new (CfWorkflow *workflow);      /* takes it */
CfEditor *cf_editor_new_blank (CfRegistry registry); /* a new id and a Start at 0, 0 */

/* Borrowed until the next edit. The last two are worked out when first asked for. */
const CfWorkflow *cf_editor_get_workflow (CfEditor *self);
const CfStructure *cf_editor_get_structure (CfEditor *self);
const GPtrArray *cf_editor_get_problems (CfEditor *self);
/* During "changed": the id that a node has now, if it was just given another; else NULL. */
const char *cf_editor_get_new_id (CfEditor *self, const char *id);

gboolean cf_editor_is_modified (CfEditor *self);
void cf_editor_mark_unsaved (CfEditor *self); /* no file holds this, however much is undone */
gboolean cf_editor_save (CfEditor *self, const char *path, GError **error);

/* Edits between these two are one undo step. They nest; a step that changed nothing is dropped.
 * Steps in a row with the same `merge_key` (typing in one field) join, unless it is NULL. */
void cf_editor_begin (CfEditor *self, const char *merge_key);
void cf_editor_begin_around (CfEditor *self); /* a step that joins as its first edit would */
void cf_editor_end (CfEditor *self);

gboolean cf_editor_can_undo (CfEditor *self);
gboolean cf_editor_can_redo (CfEditor *self);
void cf_editor_undo (CfEditor *self);
void cf_editor_redo (CfEditor *self);
