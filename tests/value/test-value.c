#include "json-text.h"
#include "value/freeing.h"

#include <math.h>
#include <string.h>

#define MANY 200000

static void
test_list_holders (void)
{
  g_auto (CfValue) first = cf_list_new (4);
  cf_list_append (&first, CF_NUMBER (1));
  g_auto (CfValue) second = cf_value_ref (first);
  g_auto (CfValue) third = cf_value_ref (first);

  cf_list_append (&second, cf_string_new ("two", -1));
  cf_list_append (&third, CF_NUMBER (3));
  assert_prints (first, "[1]");
  assert_prints (second, "[1,\"two\"]");
  assert_prints (third, "[1,3]");
  g_assert_true (first.data == second.data);
}

static void
append_row (CfValue *list, guint i)
{
  cf_list_append (list, CF_OBJECT ({ CF_LITERAL ("i"), CF_NUMBER (i) }));
}

static void
append_letter (CfValue *string, guint i)
{
  cf_string_append (string, "x", 1);
}

static void
append_member (CfValue *object, guint i)
{
  cf_object_put (object, cf_string_printf ("key%u", i), CF_NUMBER (i));
}

/* Takes `value`. */
static CfValue
grow_while_shared (CfValue value, void (*append) (CfValue *, guint))
{
  guint moves = 0;

  for (guint i = 0; i < MANY; i++)
    {
      g_auto (CfValue) older = cf_value_ref (value);

      append (&value, i);
      moves += value.data != older.data;
      g_assert_cmpuint (older.length, ==, i);
    }
  g_assert_cmpuint (moves, <, 20);
  return value;
}

static void
test_appending_rarely_copies (void)
{
  g_auto (CfValue) list = grow_while_shared (cf_list_new (0), append_row);
  g_auto (CfValue) string = grow_while_shared (CF_LITERAL (""), append_letter);
  g_auto (CfValue) object = grow_while_shared (cf_object_new (0), append_member);

  for (guint i = 0; i < MANY; i++)
    {
      g_auto (CfValue) key = cf_string_printf ("key%u", i);

      g_assert_cmpfloat (cf_object_get (list.items[i], "i").number, ==, i);
      g_assert_cmpint (string.chars[i], ==, 'x');
      g_assert_cmpfloat (cf_object_lookup (object, key).number, ==, i);
    }
}

static void
assert_sole_holder (CfValue value)
{
  g_assert_cmpuint (((CfBuffer *) value.data - 1)->references, ==, 1);
}

static void
test_no_cycles (void)
{
  g_auto (CfValue) list = cf_list_new (8);
  g_auto (CfValue) object = cf_object_new (8);

  cf_list_append (&list, cf_value_ref (list));
  assert_sole_holder (list);
  cf_list_append (&list, CF_OBJECT ({ CF_LITERAL ("in"), cf_value_ref (list) }));
  assert_sole_holder (list);
  assert_prints (list, "[[],{\"in\":[[]]}]");

  cf_object_set (&object, "me", cf_value_ref (object));
  assert_sole_holder (object);
  cf_object_set (&object, "me", cf_value_ref (object));
  assert_sole_holder (object);
  assert_prints (object, "{\"me\":{\"me\":{}}}");
}

static void
test_string_holders (void)
{
  g_auto (CfValue) string = cf_string_new ("a\0b", 3);
  cf_string_append (&string, string.chars, string.length);
  g_auto (CfValue) left = cf_value_ref (string);
  g_auto (CfValue) right = cf_value_ref (string);

  cf_string_append (&left, "L", 1);
  cf_string_append (&right, "R", 1);
  g_assert_cmpmem (string.chars, string.length, "a\0ba\0b", 6);
  g_assert_cmpmem (left.chars, left.length, "a\0ba\0bL", 7);
  g_assert_cmpmem (right.chars, right.length, "a\0ba\0bR", 7);
  g_assert_false (cf_string_is (string, "a"));
  g_assert_cmpint (cf_string_new (NULL, -1).type, ==, CF_VALUE_NULL);
}

static void
test_object_holders (gconstpointer size)
{
  guint count = GPOINTER_TO_UINT (size);
  g_auto (CfValue) base = cf_object_new (count + 4);

  for (guint i = 0; i < count; i++)
    append_member (&base, i);
  g_auto (CfValue) left = cf_value_ref (base);
  g_auto (CfValue) right = cf_value_ref (base);
  g_auto (CfValue) changed = cf_value_ref (base);
  cf_object_set (&left, "new", CF_NUMBER (1));
  cf_object_set (&right, "new", CF_NUMBER (2));
  cf_object_set (&changed, "key1", CF_NUMBER (3));

  g_assert_null (cf_object_find (base, CF_LITERAL ("new")));
  g_assert_cmpfloat (cf_object_get (left, "new").number, ==, 1);
  g_assert_cmpfloat (cf_object_get (right, "new").number, ==, 2);
  g_assert_cmpfloat (cf_object_get (base, "key1").number, ==, 1);
  g_assert_cmpfloat (changed.members[1].value.number, ==, 3);
  g_assert_cmpuint (changed.length, ==, count);
  g_assert_cmpint (cf_object_get (CF_NULL, "key1").type, ==, CF_VALUE_UNDEFINED);
}

/* Values that grow from each other at random must never change once they are made. */
static void
test_random_sharing (void)
{
  enum
  {
    COUNT = 12
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  CfValue values[COUNT];
  char *spellings[COUNT];

  for (int i = 0; i < COUNT; i++)
    {
      values[i] = i % 2 == 0 ? cf_list_new (i) : cf_object_new (i * 4);
      spellings[i] = cf_json_print (values[i], 0);
    }
  for (int step = 0; step < 3000; step++)
    {
      int target = g_rand_int_range (random, 0, COUNT);
      int other = g_rand_int_range (random, 0, COUNT);
      CfValue item = strlen (spellings[other]) < 200 ? cf_value_ref (values[other]) : CF_NULL;

      if (g_rand_boolean (random))
        cf_value_replace (&values[target],
                          step % 4 == 0 ? cf_list_new (3) : cf_value_ref (values[other]));
      if (values[target].type == CF_VALUE_LIST && step % 7 == 0)
        cf_value_replace (&values[target], cf_object_new (step % 40));
      if (values[target].type == CF_VALUE_LIST)
        cf_list_append (&values[target], item);
      else
        cf_object_put (&values[target], cf_string_printf ("%d", step % 5), item);

      g_free (spellings[target]);
      spellings[target] = cf_json_print (values[target], 0);
      for (int i = 0; i < COUNT; i++)
        assert_prints (values[i], spellings[i]);
    }
  for (int i = 0; i < COUNT; i++)
    {
      cf_value_unref (values[i]);
      g_free (spellings[i]);
    }
}

static CfValue
nest (CfValue value)
{
  for (guint i = 0; i < MANY; i++)
    {
      CfValue list = cf_list_new (1);

      cf_list_append (&list, value);
      value = CF_OBJECT ({ CF_LITERAL ("k"), list });
    }
  return value;
}

static void
test_deep_nesting (void)
{
  g_auto (CfValue) one = nest (CF_NUMBER (1));
  g_auto (CfValue) same = nest (CF_NUMBER (1));
  g_auto (CfValue) other = nest (CF_NUMBER (2));
  g_autofree char *json = cf_json_print (one, 0);

  g_assert_true (cf_value_equal (one, same));
  g_assert_false (cf_value_equal (one, other));
  g_assert_cmpuint (strlen (json), ==, MANY * strlen ("{\"k\":[]}") + 1);
}

static guint
count_holders (CfValue value)
{
  return ((const CfBuffer *) value.data - 1)->references;
}

static void
release_rows_of (CfValue cell, guint count)
{
  g_auto (CfValue) rows = cf_list_new (count);

  for (guint i = 0; i < count; i++)
    cf_list_append (&rows, CF_OBJECT ({ CF_LITERAL ("cell"), cf_value_ref (cell) }));
}

static void
test_freeing_in_slices (void)
{
  g_auto (CfValue) cell = cf_string_new ("shared", -1);

  release_rows_of (cell, MANY);
  g_assert_cmpuint (count_holders (cell), ==, 1);

  cf_freeing_begin_hurry ();
  release_rows_of (cell, 1000);
  g_assert_cmpuint (count_holders (cell), ==, 1);
  g_assert_false (cf_freeing_continue ());

  release_rows_of (cell, MANY);
  guint after_one = count_holders (cell);
  g_assert_cmpuint (after_one, >, MANY / 2);
  g_assert_true (cf_freeing_continue ());
  g_assert_cmpuint (count_holders (cell), <, after_one);
  g_assert_cmpuint (count_holders (cell), >, MANY / 2);

  cf_freeing_end_hurry ();
  g_assert_cmpuint (count_holders (cell), ==, 1);
}

static void
test_annex (void)
{
  int owner = 0;
  int stranger = 0;
  g_auto (CfValue) list = parse ("[1]");

  cf_list_annex (&list, &owner, cf_string_new ("more", -1));
  g_auto (CfValue) longer = cf_value_ref (list);
  cf_list_append (&longer, CF_NUMBER (2));

  assert_prints (list, "[1]");
  assert_prints (longer, "[1,2]");
  assert_prints (cf_list_get_annex (list, &owner), "\"more\"");
  g_assert_cmpint (cf_list_get_annex (list, &stranger).type, ==, CF_VALUE_UNDEFINED);
  g_assert_cmpint (cf_list_get_annex (longer, &owner).type, ==, CF_VALUE_UNDEFINED);
}

static void
test_equality (void)
{
  static const struct
  {
    const char *a;
    const char *b;
    gboolean equal;
  } cases[] = {
    { "{\"a\":1,\"b\":[2]}", "{\"b\":[2],\"a\":1}", TRUE },
    { "{\"a\":null}", "{\"b\":null}", FALSE },
    { "[1,2]", "[2,1]", FALSE },
    { "[1]", "[1,1]", FALSE },
    { "[]", "{}", FALSE },
    { "1", "\"1\"", FALSE },
    { "0", "-0", TRUE },
    { "true", "false", FALSE },
    { "null", "false", FALSE },
    { "\"a\\u0000b\"", "\"a\\u0000c\"", FALSE },
    { "9007199254740993", "9007199254740992", FALSE },
    { "9007199254740993", "9.0071992547409930e15", TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (CfValue) a = parse (cases[i].a);
      g_auto (CfValue) b = parse (cases[i].b);

      g_assert_cmpint (cf_value_equal (a, b), ==, cases[i].equal);
      g_assert_cmpint (cf_value_equal (b, a), ==, cases[i].equal);
    }
  g_assert_false (cf_value_equal (CF_NUMBER (NAN), CF_NUMBER (NAN)));
}

static void
test_truth (void)
{
  g_auto (CfValue) truthy = parse ("[true, -1, 1e-400, \"0\", [], {}]");
  g_auto (CfValue) falsy = parse ("[false, 0, -0, \"\", null]");

  cf_list_append (&falsy, CF_UNDEFINED);
  cf_list_append (&falsy, CF_NUMBER (NAN));
  for (guint i = 0; i < truthy.length; i++)
    g_assert_true (cf_value_is_truthy (truthy.items[i]));
  for (guint i = 0; i < falsy.length; i++)
    g_assert_false (cf_value_is_truthy (falsy.items[i]));
}

static void
test_text (void)
{
  g_auto (CfValue) values = parse ("[null, true, 2.50, 12345678901234567890, \"a\\\"\", [\"b\"]]");
  const char *wanted[] = { "", "true", "2.5", "12345678901234567890", "a\"", "[\"b\"]" };
  const char *types[] = { "null", "a boolean", "a number", "a number", "text", "a list" };

  for (guint i = 0; i < G_N_ELEMENTS (wanted); i++)
    {
      g_auto (CfValue) string = cf_value_to_string (values.items[i]);

      g_assert_true (cf_string_is (string, wanted[i]));
      g_assert_cmpstr (cf_value_describe_type (values.items[i]), ==, types[i]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/value/holders/list", test_list_holders);
  g_test_add_func ("/value/holders/string", test_string_holders);
  g_test_add_data_func ("/value/holders/small-object", GUINT_TO_POINTER (3), test_object_holders);
  g_test_add_data_func ("/value/holders/large-object", GUINT_TO_POINTER (99), test_object_holders);
  g_test_add_func ("/value/holders/random", test_random_sharing);
  g_test_add_func ("/value/appending-rarely-copies", test_appending_rarely_copies);
  g_test_add_func ("/value/no-cycles", test_no_cycles);
  g_test_add_func ("/value/deep-nesting", test_deep_nesting);
  g_test_add_func ("/value/freeing-in-slices", test_freeing_in_slices);
  g_test_add_func ("/value/annex", test_annex);
  g_test_add_func ("/value/equality", test_equality);
  g_test_add_func ("/value/truth", test_truth);
  g_test_add_func ("/value/text", test_text);
  return g_test_run ();
}
