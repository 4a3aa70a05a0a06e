/* The document, as the file spells it: it may be unfinished or invalid. Anyone reads the fields;
 * once a CfEditor holds a workflow, only the editor changes them. Absent text is NULL. */
#pragma once

#include "model/node-type.h"

/* Comments and unknown XML that stand in or before an element, kept for saving. */
typedef struct CfKept CfKept;

/* A <param> (with `key` if it is a row) or a <variable>. */
typedef struct
{
  char *name;
  char *key;
  char *text;
  int line;
  CfKept *kept;
} CfParam;

typedef struct
{
  char *exit;
  char *to;
  int line;
  CfKept *kept;
} CfWire;

typedef enum
{
  CF_RETRY_ATTEMPTS,
  CF_RETRY_DELAY,
  CF_RETRY_FACTOR,
  CF_RETRY_MAX_DELAY,
  CF_RETRY_JITTER,
  CF_RETRY_ON,
  CF_RETRY_FIELDS,
} CfRetryField;

struct CfNode
{
  char *id;
  char *name;
  char *type_name;
  const CfNodeType *type; /* NULL if unknown */
  char *timeout;
  GArray *params; /* CfParam */
  GArray *wires;  /* CfWire */
  gboolean retries;
  char *retry[CF_RETRY_FIELDS];
  gboolean placed;
  int x; /* the card's top left corner */
  int y;
  gboolean collapsed; /* the frame that it heads is shown as one card */
  int line;
  guint index; /* its place in the workflow's `nodes` */
  CfKept *kept;
};

typedef struct
{
  CfRegistry registry;
  char *path; /* as given; NULL until saved */
  char *id;
  char *name;
  char *timeout;
  char *cleanup_timeout;
  char *input;
  GArray *variables;       /* CfParam */
  GPtrArray *environments; /* CfNamedEnvironment */
  GPtrArray *nodes;        /* CfNode, in no set order */
  GHashTable *nodes_by_id;
  GPtrArray *tests; /* CfTest (model/test.h), in the order of the file */
  GArray *notes;    /* CfNote (model/note.h), in the order of the file */
  int line;
  CfKept *kept;
} CfWorkflow;

/* Arrays of CfParam that free what they hold. */
GArray *cf_params_new (void);
GArray *cf_params_copy (const GArray *params);

/* Letters, digits and _, not starting with a digit. */
gboolean cf_id_is_valid (const char *id);

CfWorkflow *cf_workflow_new (CfRegistry registry); /* with no nodes */
CfWorkflow *cf_workflow_copy (const CfWorkflow *self);
void cf_workflow_free (CfWorkflow *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfWorkflow, cf_workflow_free)

CfNode *cf_workflow_find (const CfWorkflow *self, const char *id);
CfNode *cf_workflow_get_start (const CfWorkflow *self);
void cf_workflow_add (CfWorkflow *self, CfNode *node);      /* takes `node` */
CfNode *cf_workflow_steal (CfWorkflow *self, CfNode *node); /* leaves wires to it alone */

/* For g_ptr_array_sort(): nodes by id, and those that share one in the order of the file. */
int cf_nodes_compare (gconstpointer a, gconstpointer b);

CfNode *cf_node_new (CfRegistry registry, const char *id, const char *type_name);
CfNode *cf_node_copy (const CfNode *self);
void cf_node_free (CfNode *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfNode, cf_node_free)

const char *cf_node_get_name (const CfNode *self); /* its name, else its id */
CfRole cf_node_get_role (const CfNode *self);      /* CF_ROLE_STEP for an unknown type */

/* A setting's text, else its default, else NULL. Blank text counts as absent. */
const char *cf_node_get_setting (const CfNode *self, const char *name);
/* Adds that, or the text of each row of a table, borrowed. */
void cf_node_gather_values (const CfNode *self, const CfSetting *setting, GPtrArray *values);
/* Whether a setting is plainly this word, spaces and letter case aside. */
gboolean cf_node_setting_is (const CfNode *node, const char *name, const char *word);
/* FALSE only if what the node has chosen leaves the setting without effect. */
gboolean cf_node_uses_setting (const CfNode *self, const CfSetting *setting);
void cf_node_set_setting (CfNode *self, const char *name, const char *text); /* NULL removes */
void cf_node_add_row (CfNode *self, const char *name, const char *key, const char *text);
/* Gives each row of a list the empty key that a file may leave out. */
void cf_node_key_lists (CfNode *self);

/* The names of all its exits, wired or not, in drawing order with `exception` last. The strings
 * are borrowed. */
GPtrArray *cf_node_list_exits (const CfNode *self);
/* Whether an exit of that name opens a branch of a Parallel, or would once it was wired. */
gboolean cf_node_is_branch (const CfNode *self, const char *exit);
const char *cf_node_get_target (const CfNode *self, const char *exit);
void cf_node_set_target (CfNode *self, const char *exit, const char *to); /* NULL unwires */
/* Moves its wires to another exit. Neither name may be borrowed from them. */
void cf_node_rename_exit (CfNode *self, const char *exit, const char *name);
/* Many wires are kept in order of exit, to be found quickly. Call this after adding some. */
void cf_node_order_wires (CfNode *self);
/* The role that an exit must lead to, or CF_ROLE_STEP if it is an ordinary one. */
CfRole cf_node_get_wanted_role (const CfNode *self, const char *exit);
