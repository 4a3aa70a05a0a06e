/* What the edits are built from. */
#pragma once

#include "model/edit/swap.h"

/* One edit lasts from cf_edit_open() until its g_autoptr is released, and then "changed" is
 * emitted. Edits nest. Those in a row of one `field` of one `owner` join, unless `field` is NULL.
 */
typedef CfEditor CfEdit;
CfEdit *cf_edit_open (CfEditor *editor, gconstpointer owner, const char *field);
void cf_edit_close (CfEdit *edit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfEdit, cf_edit_close)

/* Applies and records a swap, which it takes. One that changes nothing is dropped. */
void cf_edit_apply (CfEdit *edit, CfSwap *swap);
/* The node as it was before this row of edits of one field began. */
const CfNode *cf_edit_get_origin (CfEdit *edit, const CfNode *node);

/* Sets `error` to a sentence, and returns FALSE. */
gboolean cf_edit_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* For the fields of a draft. `text` may be the old one, or NULL. */
void cf_text_replace (char **field, const char *text);

/* Wires an exit, or with NULL unwires it, and asks no questions. */
void cf_edit_set_target (CfEditor *editor, const char *from, const char *exit, const char *to);

/* Makes all that names one variable (CF_ROOT_VAR) or node (CF_ROOT_OUTPUT) name another. */
void cf_edit_respell (CfEdit *edit, CfRoot root, const char *name, const char *new_name);

/* "Import text" gives importText, and "E-Mail Out" emailOut. It may be empty. */
char *cf_make_id_stem (const char *title);

/* These are to be changed through swaps only. */
CfWorkflow *cf_editor_peek (CfEditor *editor);
CfNode *cf_editor_find (CfEditor *editor, const char *id);
