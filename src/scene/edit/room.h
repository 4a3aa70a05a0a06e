/* Makes room for a node that has just been put somewhere. */
#pragma once

#include "model/edit/editor.h"

/* Moves its neighbours aside, then those of each frame around it, as part of the open step. */
void cf_make_room (CfEditor *editor, const char *id);
