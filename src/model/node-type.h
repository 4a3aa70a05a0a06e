/* The one definition of a node type. Palette, inspector, checks, engine and reference all read it.
 * Titles and help are marked with N_() and translated where they are shown. */
#pragma once

#include "expr/template.h"

#include <glib/gi18n-lib.h>

typedef struct CfNode CfNode;
typedef struct CfStep CfStep;
typedef struct CfTask CfTask;

typedef enum
{
  CF_SETTING_TEXT,
  CF_SETTING_VALUE,
  CF_SETTING_EXPRESSION,
  CF_SETTING_URL,
  CF_SETTING_JSON,
  CF_SETTING_FILTER,
  CF_SETTING_HEADER,
  CF_SETTING_HTML,
  CF_SETTING_SLACK,
  CF_SETTING_ARGUMENT,
  CF_SETTING_PATH,
  CF_SETTING_DATABASE,
  CF_SETTING_SQL,
  CF_SETTING_BOOLEAN,
  CF_SETTING_COUNT,    /* a whole number from 1 */
  CF_SETTING_DURATION, /* evaluates to milliseconds */
  CF_SETTING_CHOICE,   /* one of `choices`, in any letter case */
  CF_SETTING_NAME,     /* the name of a variable or an exit */
} CfSettingKind;

/* What the keys of a table setting are. Its `kind` is that of the values. */
typedef enum
{
  CF_ROWS_NONE,
  CF_ROWS_NAMES,     /* plain text */
  CF_ROWS_LIST,      /* nothing: only the order counts, and a file may leave them out */
  CF_ROWS_VARIABLES, /* variables that the node sets */
  CF_ROWS_CASES,     /* text to match, or a condition */
} CfRowKeys;

/* What a setting makes a run touch (review/effects.h). An address or a database need not say. */
typedef enum
{
  CF_EFFECT_NONE,
  CF_EFFECT_COMMAND, /* it names a program, which the node's other settings are for */
  CF_EFFECT_SECRET,
  CF_EFFECT_HOST,
  CF_EFFECT_WRITE,
  CF_EFFECT_DELETE,
  CF_EFFECT_UNSEEN, /* a workflow that cannot be looked into before the run */
  CF_EFFECTS,
} CfEffectKind;

typedef struct
{
  const char *name;
  const char *title;
  CfSettingKind kind;
  const char *help;
  const char *fallback; /* the default, as a file would spell it */
  const char *example;  /* shown in an empty field */
  const char *const *choices;
  const char *chooser;           /* a choice setting, if this one applies only to… */
  const char *const *applies_to; /* …these of its choices */
  const char *one_of;            /* settings that share this word exclude each other */
  const char *code;              /* the problem code for a bad value, if not VAL_SETTING */
  const char *key_title;         /* column titles of a table */
  const char *value_title;
  CfRowKeys rows;
  CfEffectKind effect;
  gboolean required;
  gboolean fixed;      /* plain text only: no holes */
  gboolean secret;     /* a credential: redacted, and a warning if written out */
  gboolean names_exit; /* each value is an exit of the node */
  gboolean connection; /* one that `probe` needs */
  gboolean multiline;
  gboolean advanced; /* folded away in the inspector until it is set */
  gboolean deferred; /* a task's setting that the node evaluates later, by itself */
  gboolean bulky;    /* a task's text that it passes on at any length */
} CfSetting;

typedef struct
{
  const char *name;
  const char *help;
} CfOutputField;

/* The part that a node plays in scopes and in unwinding. */
typedef enum
{
  CF_ROLE_STEP,
  CF_ROLE_START,
  CF_ROLE_TRY,
  CF_ROLE_CATCH,
  CF_ROLE_FINALLY,
  CF_ROLE_HANDLER, /* Workflow Exception */
  CF_ROLE_RETRY,
  CF_ROLE_LOOP,
  CF_ROLE_PARALLEL, /* any exit that it does not list opens a branch */
  CF_ROLE_BREAK,
  CF_ROLE_CONTINUE,
  CF_ROLE_STOP,
} CfRole;

typedef enum
{
  CF_CATEGORY_TASKS,
  CF_CATEGORY_FAILURES,
  CF_CATEGORY_FLOW,
  CF_CATEGORY_DATA,
} CfCategory;

typedef struct
{
  const char *name;
  const char *title;
  const char *help;
  const char *icon;     /* cf-ICON-symbolic in data/icons */
  const char *keywords; /* other words that people search for */
  CfCategory category;
  CfRole role;
  const CfSetting *settings;    /* may be NULL, like `outputs` */
  const char *const *exits;     /* NULL means `success` and `exception` */
  const char *output_help;      /* NULL for a node with no output */
  const CfOutputField *outputs; /* the output's fields, where they are known */

  /* The line under the name on its card, or NULL. It never shows a credential. */
  char *(*summarize) (const CfNode *node);
  /* A VAL_SETTING sentence for a fault that the table above cannot express, or NULL. */
  char *(*check) (const CfNode *node);
  /* Whether a setting has its effect in this node, if that depends on the others. */
  CfEffectKind (*refine_effect) (const CfNode *node, const CfSetting *setting, CfEffectKind usual);

  /* What the node does inside the engine (engine/step.h). A task may leave it out. */
  void (*run) (CfStep *step);

  /* A task does its work in the world (engine/task.h), and takes `timeout` and <retry>. */
  void (*perform) (CfTask *task);
  /* Goes on, inside the engine, with what `perform` handed back. */
  void (*resume) (CfStep *step);
  gboolean joins_transactions;
  const char *callee_setting; /* the one that names a workflow for it to run */
  /* For Test connection: connects and logs in with the `connection` settings alone, the others
   * being undefined, and changes nothing. Its output is a sentence about what answered. */
  void (*probe) (CfTask *task);
  const char *error_type; /* its usual one */
  const char *error_code;
  const char *timeout; /* its default, or NULL for none */
} CfNodeType;

#define CF_SETTINGS(...) ((const CfSetting[]){ __VA_ARGS__, { NULL } })
#define CF_OUTPUTS(...) ((const CfOutputField[]){ __VA_ARGS__, { NULL } })
#define CF_NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define CF_NO_EXITS ((const char *const[]){ NULL })

/* Every known type, in palette order, ending with NULL. */
typedef const CfNodeType *const *CfRegistry;

const CfNodeType *cf_registry_find (CfRegistry registry, const char *name);
const char *cf_category_get_title (CfCategory category);

gboolean cf_node_type_is_task (const CfNodeType *type); /* has `perform` and plays no other role */
gboolean cf_node_type_takes_timeout (const CfNodeType *type); /* a task or a Try */
guint cf_node_type_count_settings (const CfNodeType *type);
const char *const *cf_node_type_get_exits (const CfNodeType *type); /* those that it lists */
const CfSetting *cf_node_type_find_setting (const CfNodeType *type, const char *name);
/* Whether `type`, which may be NULL, has a CF_ROWS_LIST setting of that name. */
gboolean cf_node_type_has_list (const CfNodeType *type, const char *name);

/* Whether text can name a variable or an exit. */
gboolean cf_name_is_valid (const char *name);
int cf_names_compare (gconstpointer a, gconstpointer b); /* for sorting an array of strings */
gboolean cf_text_is_blank (const char *text);            /* NULL, empty or all white space */

#define CF_SQL_IN_MEMORY ":memory:" /* a database that is no file */

/* For the templates that no node type defines. */
extern const CfSetting cf_variable_setting;  /* a <variable> */
extern const CfSetting cf_condition_setting; /* the key of a case, if it is a condition */

CfTemplate *cf_setting_parse (const CfSetting *setting, const char *text, GError **error);

/* Makes an evaluated value the setting's kind (" True" a boolean, "2s" 2000, "post" "POST"), or
 * fails with a CF_EXPR_ERROR. Kinds before CF_SETTING_BOOLEAN need nothing and are left alone. */
gboolean cf_setting_convert (const CfSetting *setting, CfValue *value, GError **error);
