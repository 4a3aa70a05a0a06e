/* Edits that put cards in order. Each is one undo step. */
#pragma once

#include "model/edit/editor.h"

/* Lays out everything anew from where Start is. A note follows the card beside it, and is lifted
 * above the diagram if it is then in the way. */
void cf_tidy_up (CfEditor *editor);

typedef enum
{
  CF_LINE_UP_LEFT,
  CF_LINE_UP_RIGHT,
  CF_LINE_UP_TOP,
  CF_LINE_UP_BOTTOM,
  CF_LINE_UP_ACROSS, /* these two make the gaps equal */
  CF_LINE_UP_DOWN,
} CfLineUp;

/* The head of a lane takes its whole frame along. */
void cf_line_up (CfEditor *editor, const char *const *ids, CfLineUp how);
