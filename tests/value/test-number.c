#include "json-text.h"

#include <math.h>
#include <string.h>

static void
test_printing (void)
{
  static const struct
  {
    double number;
    const char *text;
  } cases[] = {
    { 0, "0" },
    { -0.0, "0" },
    { -1200, "-1200" },
    { 0.1, "0.1" },
    { 0.1 + 0.2, "0.30000000000000004" },
    { 1.0 / 3, "0.3333333333333333" },
    { 1e21, "1e+21" },
    { 1e20, "100000000000000000000" },
    { 1e-6, "0.000001" },
    { -1.5e-7, "-1.5e-7" },
    { 5e-324, "5e-324" },
    { 1e23, "1e+23" },
    { 0x1p-44, "5.684341886080802e-14" },
    { 0x1p64, "18446744073709552000" },
    { 1.7976931348623157e308, "1.7976931348623157e+308" },
    { NAN, "NaN" },
    { -INFINITY, "-Infinity" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = cf_value_dup_text (CF_NUMBER (cases[i].number));
      g_assert_cmpstr (text, ==, cases[i].text);
    }
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (11);

  for (int i = 0; i < 20000; i++)
    {
      double number = i % 2 == 0
                          ? ldexp (g_rand_double (random), g_rand_int_range (random, -1074, 1024))
                          : g_rand_int (random) / pow (10, i % 13);
      g_autofree char *text = cf_value_dup_text (CF_NUMBER (number));
      g_auto (CfValue) back = cf_number_new_from_digits (text, strlen (text));

      g_assert_cmpint (back.type, ==, CF_VALUE_NUMBER);
      g_assert_cmpfloat (back.number, ==, number);
      g_assert_cmpfloat (g_ascii_strtod (text, NULL), ==, number);
    }
}

static void
test_digits_are_kept (void)
{
  const char *exact = "[9007199254740993,-12345678901234567890,0.10000000000000001,1e400,1E-400,"
                      "1e99999999999999999999999]";
  g_auto (CfValue) kept = parse (exact);
  g_auto (CfValue) plain =
      parse ("[9007199254740992,1.10,1E2,0e999,0.500000000000000000000,1000000000000000000000]");

  assert_prints (kept, exact);
  assert_prints (plain, "[9007199254740992,1.1,100,0,0.5,1e+21]");
  for (guint i = 0; i < kept.length; i++)
    g_assert_cmpint (kept.items[i].type, ==, CF_VALUE_EXACT);
  g_assert_cmpfloat (cf_number_round (kept.items[0]), ==, 9007199254740992.0);
  g_assert_true (isinf (cf_number_round (kept.items[3])));
}

static void
test_order (void)
{
  g_auto (CfValue) finite =
      parse ("[-1e400, -9007199254740993, -9007199254740992, -1e-400, 0, 1e-400,"
             "0.09999999999999999999, 0.1, 0.10000000000000001, 1, 1.00000000000000000001,"
             "9007199254740992, 9007199254740993, 900719925474099.31e1, 9007199254740994, 1e400]");
  g_auto (CfValue) rising = cf_list_new (0);

  cf_list_append (&rising, CF_NUMBER (-INFINITY));
  for (guint i = 0; i < finite.length; i++)
    cf_list_append (&rising, cf_value_ref (finite.items[i]));
  cf_list_append (&rising, CF_NUMBER (INFINITY));
  cf_list_append (&rising, CF_NUMBER (NAN));

  for (guint i = 0; i < rising.length; i++)
    for (guint j = 0; j < rising.length; j++)
      g_assert_cmpint (cf_number_compare (rising.items[i], rising.items[j]), ==, (i > j) - (i < j));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/number/printing", test_printing);
  g_test_add_func ("/number/round-trip", test_round_trip);
  g_test_add_func ("/number/digits-are-kept", test_digits_are_kept);
  g_test_add_func ("/number/order", test_order);
  return g_test_run ();
}
