/* A run knows its nodes by their ids, so those do not follow a new name while it is on show. */
#pragma once

#include "model/edit/editor.h"

void cf_editor_hold_ids (CfEditor *editor, gboolean held); /* those that its nodes have now */
gboolean cf_editor_holds_id (CfEditor *editor, const char *id);
