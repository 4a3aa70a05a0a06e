/* Completion: the names that could stand at the cursor of a template. */
#pragma once

#include "debug/views/glimpse.h"

#define CF_MAX_PROPOSALS 60

typedef struct
{
  char *name;
  char *detail; /* redacted */
  char *text;   /* to put in place of the bytes from `start` to the cursor */
  guint start;
} CfProposal;

/* CfProposal. Unless `asked`, there are none before a name is begun or a dot is typed. */
GPtrArray *cf_proposals_list (CfGlimpse *glimpse, const CfWorkflow *workflow, const char *text,
                              gboolean bare, guint cursor, gboolean asked);
