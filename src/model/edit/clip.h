/* Cut, copy and paste. What is copied is a workflow of its own, so its text is that of a file. */
#pragma once

#include "model/edit/editor.h"

/* The nodes with the whole of each block among them, but never Start, and the notes whose serials
 * are in the set `notes`, which may be NULL. NULL if that leaves nothing. */
CfWorkflow *cf_clip_new (CfEditor *editor, const char *const *ids, GHashTable *notes);
/* Reads pasted text, without its Start. */
CfWorkflow *cf_clip_parse (const char *text, CfRegistry registry, GError **error);

/* Removes the nodes that cf_clip_new() takes, and heals the wires. */
void cf_edit_cut (CfEditor *editor, const char *const *ids);
/* Adds a clip, moved by dx, dy, and returns the ids of its nodes. Those that were taken change,
 * with the wires and expressions of the clip that name them. New notes join the set `notes`. */
GStrv cf_edit_paste (CfEditor *editor, const CfWorkflow *clip, int dx, int dy, GHashTable *notes);
