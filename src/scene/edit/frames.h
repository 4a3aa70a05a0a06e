/* Edits that change the size of a frame, and move what is around it. Each is one undo step. */
#pragma once

#include "model/edit/editor.h"

/* A frame that opens pushes its neighbours aside. */
void cf_set_collapsed (CfEditor *editor, const char *id, gboolean collapsed);
/* Deletes a Parallel's branch with its steps, and closes the gap. */
void cf_remove_branch (CfEditor *editor, const char *id, const char *exit);
