/* The place in a workflow that a field edits, read and written as the field's cells. */
#pragma once

#include "model/edit/edits.h"

typedef enum
{
  CF_SLOT_NAME,
  CF_SLOT_ID,
  CF_SLOT_SETTING,
  CF_SLOT_ROWS,
  CF_SLOT_TIMEOUT,
  CF_SLOT_RETRIES,
  CF_SLOT_RETRY,
  CF_SLOT_WORKFLOW,
  CF_SLOT_VARIABLES,
} CfSlotKind;

typedef struct
{
  CfSlotKind kind;
  int field;        /* a CfRetryField or a CfWorkflowField */
  const char *name; /* the setting's, as problems spell it; may be NULL */
} CfSlot;

/* `id` names a node of the workflow, or is NULL for the last two kinds. Absent text has no cells.
 */
GStrv cf_slot_read (const CfSlot *self, CfEditor *editor, const char *id);
gboolean cf_slot_write (const CfSlot *self, CfEditor *editor, const char *id,
                        const char *const *cells, GError **error);

GStrv cf_variables_dup_cells (const GArray *variables);
