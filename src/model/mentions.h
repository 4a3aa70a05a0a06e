/* Each use of a root, such as $var.total, in a node's settings. */
#pragma once

#include "model/workflow.h"

typedef struct
{
  const CfNode *node;
  const char *setting;
  CfRoot root;
  const char *name; /* as in CfReference */
  const char *text; /* where it begins */
  const char *rest; /* the text that follows it */
} CfMention;

/* Returns the text to put in the place of the root and its name, or NULL to leave them. It may
 * advance `rest` to replace more. */
typedef char *(*CfMentionFunc) (CfMention *mention, gpointer data);
/* Such a text, "ROOT.NAME", for a mention that has a name. */
char *cf_mention_spell_as (const CfMention *self, const char *root, const char *name);

/* Makes those replacements, if there are any, in the text of a <variable>. */
void cf_variable_rewrite (CfParam *variable, CfMentionFunc func, gpointer data);
/* A copy of `node` with those replacements. */
CfNode *cf_node_rewrite (const CfNode *node, CfMentionFunc func, gpointer data);
/* For a `func` that only looks, and always returns NULL. */
void cf_node_read_mentions (const CfNode *node, CfMentionFunc func, gpointer data);
gboolean cf_node_has_text (const CfNode *node, const char *text); /* in any setting */
