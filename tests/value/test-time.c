#include "value/time.h"

static void
test_durations (void)
{
  static const struct
  {
    const char *text;
    gint64 milliseconds;
    const char *printed;
  } cases[] = {
    { "250ms", 250, "250ms" },     { "2s", 2000, "2s" },   { "5m", 300000, "5m" },
    { "1h", 3600000, "1h" },       { "90", 90000, "90s" }, { "1.5", 1500, "1500ms" },
    { " 0.5 H ", 1800000, "30m" }, { "0", 0, "0s" },       { "0.0001s", 1, "1ms" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *printed = cf_duration_print (cases[i].milliseconds);
      gint64 milliseconds = -1;

      g_assert_true (cf_duration_parse (cases[i].text, &milliseconds, NULL));
      g_assert_cmpint (milliseconds, ==, cases[i].milliseconds);
      g_assert_cmpstr (printed, ==, cases[i].printed);
    }
}

static void
test_bad_durations (void)
{
  const char *cases[] = {
    "", "s", ".", "-1s", "1.2.3", "1,5s", "2 weeks", "1h30m", "inf", "0x10", "99999999999999999999h"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      gint64 milliseconds;

      g_assert_false (cf_duration_parse (cases[i], &milliseconds, &error));
      g_assert_error (error, CF_DURATION_ERROR, 0);
    }
}

static void
test_timestamps (void)
{
  static const struct
  {
    gint64 instant;
    const char *text;
  } cases[] = {
    { 0, "1970-01-01T00:00:00.000Z" },
    { -1, "1969-12-31T23:59:59.999Z" },
    { 1742031922007, "2025-03-15T09:45:22.007Z" },
    { 951782400000, "2000-02-29T00:00:00.000Z" },
    { G_MAXINT64, "9999-12-31T23:59:59.999Z" },
    { G_MININT64, "0001-01-01T00:00:00.000Z" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (CfValue) timestamp = cf_timestamp_new (cases[i].instant);
      g_autofree char *text = cf_value_dup_text (timestamp);

      g_assert_cmpstr (text, ==, cases[i].text);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/time/durations", test_durations);
  g_test_add_func ("/time/bad-durations", test_bad_durations);
  g_test_add_func ("/time/timestamps", test_timestamps);
  return g_test_run ();
}
