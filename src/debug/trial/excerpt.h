/* A small workflow made of parts of another, so that one node can run while the rest is unfinished.
 * It holds no value, and no pointer into its source. */
#pragma once

#include "engine/host/secrets.h"
#include "model/workflow.h"

#include <gio/gio.h>

typedef struct
{
  CfWorkflow *workflow;
  CfNode *last;
  char *environment;
  char *uses[CF_ROOT_PAGE + 1]; /* by root: the text of its first use, or NULL */
  GHashTable *variables;        /* the names of those that are read and not yet declared */
  GHashTable *outputs;          /* the ids of those that are read */
  gboolean all_variables;
  gboolean all_outputs;
} CfExcerpt;

/* With a Start alone, whose id no node of the source has. */
void cf_excerpt_init (CfExcerpt *self, const CfWorkflow *source, CfRegistry registry,
                      const char *environment);
void cf_excerpt_clear (CfExcerpt *self);

void cf_excerpt_append (CfExcerpt *self, CfNode *node); /* takes it, and wires the last to it */
/* Notes what its settings read. A fault in their syntax is left to the checks. */
void cf_excerpt_note_node (CfExcerpt *self, const CfNode *node);
/* Copies the declarations of the variables that are read, and notes what those read in turn. */
void cf_excerpt_declare (CfExcerpt *self, const CfWorkflow *source);
const char *cf_excerpt_find_use (const CfExcerpt *self, guint roots); /* a bit for each CfRoot */

gboolean cf_excerpt_check (const CfExcerpt *self, GError **error);
/* It may wait for the keyring. */
CfSecrets *cf_excerpt_fetch_secrets (const CfExcerpt *self, GCancellable *cancellable,
                                     GError **error);
