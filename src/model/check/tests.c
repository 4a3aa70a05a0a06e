/* A faulty test fails when it is run, but it never stops the workflow: these are all warnings. */
#include "model/check/checker.h"
#include "model/kept.h"
#include "model/test.h"

static void
warn (CfChecker *self, const CfTest *test, int line, const char *fault)
{
  cf_checker_warn (self, "WARN_TEST", (CfSite){ .line = line }, _ ("Test “%s”: %s"), test->name,
                   fault);
}

static void
check_test (CfChecker *self, const CfTest *test)
{
  g_autoptr (GHashTable) said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < test->items->len; i++)
    {
      const CfTestItem *item = &g_array_index (test->items, CfTestItem, i);
      char *fault = cf_test_item_check (item, self->workflow);

      if (fault && g_hash_table_add (said, fault))
        warn (self, test, item->line, fault);
    }
  for (const CfKeptItem *item = NULL; (item = cf_kept_next (test->kept, CF_KEPT_CHILD, item));)
    if (item->name && !strchr (item->name, ':'))
      {
        g_autofree char *fault =
            g_strdup_printf (_ ("<%s> means nothing here and is ignored."), item->name);
        warn (self, test, test->line, fault);
      }
}

void
cf_check_tests (CfChecker *self)
{
  for (guint i = 0; i < self->workflow->tests->len; i++)
    check_test (self, self->workflow->tests->pdata[i]);
}
