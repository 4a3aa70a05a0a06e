/* A <test>, as the file spells it: what a run is given, what its tasks answer, and what is expected
 * of it. It is plain text, so a copy may go to another thread. */
#pragma once

#include "model/workflow.h"

typedef enum
{
  CF_TEST_INPUT,    /* JSON */
  CF_TEST_VARIABLE, /* `name` is set to `text`, as by --var */
  CF_TEST_CLOCK,    /* the time at which the run begins */
  CF_TEST_TIMEOUT,  /* as by --timeout */
  CF_TEST_CANCEL,   /* the run is cancelled once this many steps have begun */

  /* One visit to the task `name`. A task's last answer repeats. */
  CF_TEST_OUTPUT,  /* JSON, or blank for no output */
  CF_TEST_FAILURE, /* of `type`, if given; blank, or a JSON object of the error's other fields */
  CF_TEST_HANG,    /* no answer until something interrupts it */

  CF_TEST_STATUS,
  CF_TEST_PATH,   /* ids, with white space between them */
  CF_TEST_EXPECT, /* the variable `name` ends as this JSON */
  CF_TEST_KINDS,
} CfTestItemKind;

typedef struct
{
  CfTestItemKind kind;
  char *name;
  char *type;
  char *text; /* never NULL */
  int line;
  CfKept *kept;
} CfTestItem;

typedef struct
{
  char *name;
  char *environment; /* NULL for the default */
  GArray *items;     /* CfTestItem; it frees those that are removed */
  int line;
  CfKept *kept;
} CfTest;

/* How each kind is written: its element, and the attribute that holds its `name`, or NULL. */
typedef struct
{
  const char *element;
  const char *attribute;
} CfTestSpelling;

extern const CfTestSpelling cf_test_spellings[CF_TEST_KINDS];

CfTest *cf_test_new (const char *name, const char *environment);
CfTest *cf_test_copy (const CfTest *self);
void cf_test_free (CfTest *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfTest, cf_test_free)

/* Copies the text. The item is good until the next is added. */
CfTestItem *cf_test_add (CfTest *self, CfTestItemKind kind, const char *name, const char *text);
void cf_test_rename_node (CfTest *self, const char *id, const char *new_id);

gboolean cf_test_item_is_answer (const CfTestItem *item);
GStrv cf_test_item_split_path (const CfTestItem *item);
/* A sentence about what is wrong with the item, or NULL. */
char *cf_test_item_check (const CfTestItem *item, const CfWorkflow *workflow);

/* Arrays of CfTest that free what they hold. */
GPtrArray *cf_tests_new (void);
GPtrArray *cf_tests_copy (const GPtrArray *tests);
gboolean cf_tests_equal (const GPtrArray *a, const GPtrArray *b);
