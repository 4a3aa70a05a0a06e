/* A workflow as named facts, with no layout and no order but that of rows: what a diff compares. */
#pragma once

#include "model/workflow.h"

#define CF_FACTS_OF_IDENTITY 2 /* a node's first facts: its type and name */

typedef struct CfFact CfFact;
struct CfFact
{
  char *key;            /* the same in two workflows for the same thing */
  char *label;          /* what people call it */
  char *text;           /* its value; for a part, what kind of thing it is */
  gboolean hidden;      /* the text may hold a credential */
  const char *table;    /* for a row, its setting */
  const char *variable; /* the one whose value it is, if any */
  const CfWire *wire;   /* for a wire */
  const CfNode *node;   /* for the part that is a node */
  GPtrArray *facts;     /* within it, or NULL */
  GHashTable *by_key;
  guint place;     /* among its neighbours */
  guint namesakes; /* how many later ones asked for its key */
};

/* The root holds the parts (the workflow itself, environments, nodes and tests), and they hold the
 * rest. It borrows the workflow. */
CfFact *cf_facts_new (const CfWorkflow *workflow);
void cf_fact_free (CfFact *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfFact, cf_fact_free)

const CfFact *cf_fact_find (const CfFact *self, const char *key);
