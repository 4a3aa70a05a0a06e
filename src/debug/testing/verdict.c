#include "debug/testing/verdict.h"

#include "engine/report.h"
#include "value/json.h"

#define LONGEST_QUOTE 120

char *
cf_verdict_judge_end (const CfRehearsal *rehearsal, const CfRun *run)
{
  if (cf_run_get_status (run) != CF_STATUS_RUNNING)
    return NULL;

  g_autoptr (GPtrArray) busy = cf_run_list_busy (run);
  const CfOp *op = busy->len > 0 ? busy->pdata[0] : cf_run_get_program (run)->start;
  g_autofree char *id = cf_value_dup_text (op->id);
  if (cf_rehearsal_get_work (rehearsal) < CF_MAX_REHEARSAL_WORK)
    return g_strdup_printf (_ ("The run waits for ever at “%s”: no timeout or cancel ends a task "
                               "that hangs."),
                            id);
  return g_strdup_printf (_ ("The run was given up at “%s”, after %lu steps. Does it loop without "
                             "end on the test’s outputs?"),
                          id, (gulong) cf_run_count_steps (run));
}

static char *
judge_status (const CfTestItem *item, CfValue report)
{
  g_autofree char *wanted = g_strstrip (g_strdup (item->text));
  g_autofree char *got = cf_value_dup_text (cf_object_get (report, "status"));
  g_autofree char *id = cf_value_dup_text (cf_object_get (report, "failedTaskId"));
  g_autofree char *message = cf_value_dup_text (cf_object_get (report, "exceptionMessage"));

  if (g_str_equal (wanted, got))
    return NULL;
  if (*id == '\0')
    return g_strdup_printf (_ ("The status is %s, not %s."), got, wanted);
  return g_strdup_printf (_ ("The status is %s, not %s. At “%s”: %s"), got, wanted, id, message);
}

static char *
judge_path (const CfTestItem *item, CfValue path)
{
  g_auto (GStrv) wanted = cf_test_item_split_path (item);
  guint step = 0;

  while (step < path.length && wanted[step] != NULL
         && cf_string_is (path.items[step], wanted[step]))
    step++;
  if (step == path.length && wanted[step] == NULL)
    return NULL;
  if (step == path.length)
    return g_strdup_printf (_ ("The path ends before step %u, which should be “%s”."), step + 1,
                            wanted[step]);

  g_autofree char *got = cf_value_dup_text (path.items[step]);
  if (wanted[step] == NULL)
    return g_strdup_printf (_ ("The path should end before step %u, but goes on to “%s”."),
                            step + 1, got);
  return g_strdup_printf (_ ("Step %u of the path is “%s”, not “%s”."), step + 1, got,
                          wanted[step]);
}

static char *
quote (CfValue value)
{
  if (value.type == CF_VALUE_UNDEFINED)
    return g_strdup (_ ("absent"));

  g_autofree char *json = cf_json_print (value, 0);
  if (g_utf8_strlen (json, -1) <= LONGEST_QUOTE)
    return g_steal_pointer (&json);
  *g_utf8_offset_to_pointer (json, LONGEST_QUOTE) = '\0';
  return g_strconcat (json, "…", NULL);
}

/* Moves both values to the first of their parts that differs, if there is one. */
static gboolean
narrow (CfValue *got, CfValue *wanted, GString *place)
{
  if (got->type != wanted->type || !cf_value_is_container (*got))
    return FALSE;

  gboolean is_list = got->type == CF_VALUE_LIST;
  for (guint i = 0; i < (is_list ? MIN (got->length, wanted->length) : wanted->length); i++)
    {
      CfValue a = is_list ? got->items[i] : cf_object_lookup (*got, wanted->members[i].key);
      CfValue b = is_list ? wanted->items[i] : wanted->members[i].value;
      if (cf_value_equal (a, b))
        continue;

      g_string_append_c (place, is_list ? '[' : '.');
      if (is_list)
        g_string_append_printf (place, "%u]", i);
      else
        cf_value_append_text (wanted->members[i].key, place);
      *got = a;
      *wanted = b;
      return TRUE;
    }
  return FALSE;
}

static char *
judge_variable (const CfTestItem *item, CfValue variables)
{
  g_auto (CfValue) expected = CF_UNDEFINED;
  g_autoptr (GString) place = g_string_new (item->name);
  CfValue got = cf_object_get (variables, item->name);

  cf_json_parse (item->text, -1, &expected, NULL);
  if (cf_value_equal (cf_value_or_null (got), expected))
    return NULL;

  CfValue wanted = expected;
  while (narrow (&got, &wanted, place))
    continue;
  g_autofree char *is = quote (got);
  g_autofree char *should_be = quote (wanted);
  return g_strdup_printf (_ ("The variable %s is %s, not %s."), place->str, is, should_be);
}

char *
cf_verdict_judge_item (const CfTestItem *item, CfValue report)
{
  if (item->kind == CF_TEST_STATUS)
    return judge_status (item, report);
  if (item->kind == CF_TEST_PATH)
    return judge_path (item, cf_object_get (report, "path"));
  return item->kind == CF_TEST_EXPECT ? judge_variable (item, cf_object_get (report, "variables"))
                                      : NULL;
}
