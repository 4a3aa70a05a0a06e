/* The two promises, on generated workflows: Finally always runs, and no failure is lost. */
#include "support/generator.h"
#include "support/simulation.h"

#include "value/json.h"

#define WORKFLOWS 1500

static guint
count_words (CfValue text, const char *prefix, const char *number, const char *suffix)
{
  g_autofree char *all = cf_value_dup_text (text);
  g_autofree char *wanted = g_strconcat (prefix, number, suffix, NULL);
  g_auto (GStrv) words = g_strsplit (all, " ", -1);
  guint count = 0;

  for (guint i = 0; words[i] != NULL; i++)
    count += *suffix != '\0' ? g_str_has_prefix (words[i], wanted) : g_str_equal (words[i], wanted);
  return count;
}

static guint
count_accounted_for (CfValue report, const char *id)
{
  CfValue errors = cf_object_get (report, "errors");
  guint count = (guint) cf_object_get (cf_object_get (report, "handled"), id).number;

  for (guint i = 0; i < errors.length; i++)
    for (CfValue error = errors.items[i]; error.type == CF_VALUE_OBJECT;
         error = cf_object_get (error, "cause"))
      count += cf_string_is (cf_object_get (error, "nodeId"), id)
               && cf_string_is (cf_object_get (error, "type"), "ValidationException");
  return count;
}

static gboolean
keeps_promises (CfValue report, guint *tries, guint *throws)
{
  CfValue path = cf_object_get (report, "path");
  g_autofree char *text = cf_value_dup_text (path);
  g_auto (GStrv) ids = g_strsplit (text, " ", -1);

  for (guint i = 0; ids[i] != NULL; i++)
    {
      guint visits = count_words (path, ids[i], "", "");
      *tries += ids[i][0] == 't';
      *throws += ids[i][0] == 'x';
      if (ids[i][0] == 't'
          && (count_words (path, "f", ids[i] + 1, "") != visits
              || count_words (cf_object_get (report, "tries"), ids[i], "", ":") != visits))
        return FALSE;
      if (ids[i][0] == 'x' && count_accounted_for (report, ids[i]) != visits)
        return FALSE;
    }
  return cf_string_is (cf_object_get (report, "status"), "succeeded")
         == cf_value_is_nullish (cf_object_get (report, "error"));
}

static void
test_promises (gconstpointer cancels)
{
  guint tries = 0;
  guint throws = 0;

  for (guint32 seed = 1; seed <= WORKFLOWS; seed++)
    {
      g_autofree char *sketch = generate_sketch (seed);
      g_auto (CfValue) report =
          simulate (sketch, (Script){ .cancel_at_tick = cancels ? 1 + seed % 37 : 0 });
      if (!keeps_promises (report, &tries, &throws))
        g_error ("Seed %u breaks a promise:\n%s\n%s", seed, sketch, cf_json_print (report, 2));
    }
  g_assert_cmpuint (tries, >, WORKFLOWS);
  g_assert_cmpuint (throws, >, WORKFLOWS / 5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/promises/left-alone", NULL, test_promises);
  g_test_add_data_func ("/promises/cancelled-at-any-tick", "", test_promises);
  return g_test_run ();
}
