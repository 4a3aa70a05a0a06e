/* Parts of the inspector that are more than a field for a setting. Each follows the editor. */
#pragma once

#include "app/inspector/form.h"

GtkWidget *cf_note_form_new (CfEditor *editor, guint serial);
/* The branches of the Parallel that `form` shows, to rename and to remove. */
GtkWidget *cf_branch_list_new (CfEditor *editor, CfForm *form);
/* Test Connection, and its answer, for the task that `form` shows. */
GtkWidget *cf_probe_row_new (CfEditor *editor, CfForm *form);
