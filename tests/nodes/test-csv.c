#include "nodes/text/csv-reader.h"
#include "value/json.h"

#define TABLE "[{'a':'1','b':'2'},{'a':'3','b':'4'}]"

static const CfCsvOptions usual = { .has_header = TRUE };

/* The rows as JSON with ' for ", or the error's message. */
static char *
read_csv (const char *csv, CfCsvOptions options)
{
  g_autoptr (GString) text = g_string_new (csv);
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) rows = CF_UNDEFINED;

  if (!cf_csv_read (text, options, NULL, &rows, &error))
    return g_strdup (error->message);
  return g_strdelimit (cf_json_print (rows, 0), "\"", '\'');
}

static void
assert_reads (const char *csv, CfCsvOptions options, const char *pattern)
{
  g_autofree char *got = read_csv (csv, options);

  if (!g_pattern_match_simple (pattern, got))
    g_test_fail_printf ("“%.80s” gave %.200s, not %s", csv, got, pattern);
}

static void
test_same_table (void)
{
  const char *forms[] = {
    "a,b\n1,2\n3,4\n",
    "a,b\n1,2\n3,4",
    "a,b\r1,2\r3,4\r",
    "a;b\n1;2\n3;4\n",
    "a\tb\n1\t2\n3\t4\n",
    "a|b\n1|2\n3|4\n",
    "sep=:\na:b\n1:2\n3:4\n",
    "\"a\";\"b\"\n\"1\";\"2\"\n\"3\";\"4\"",
    "\n\na,b\n\n1,2\n,\n  \n3,4\n,,,\n\n",
    " a , b\n1,2\n3,4\n",
    "a,b,\n1,2,\n3,4,\n",
    "Orders\nMarch\na,b\n1,2\n3,4\n",
    "Orders, March\na;b\n1;2\n3;4\n",
    "\"Orders, March\"\n\na,b\n1,2\n3,4\n",
    "Orders;\n;\na;b\n1;2\n3;4\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    assert_reads (forms[i], usual, TABLE);
}

static void
test_cells (void)
{
  assert_reads ("a,b\n 007 ,\" x \"\n", usual, "[{'a':' 007 ','b':' x '}]");
  assert_reads ("a,b\n\"x,\"\"y\"\"\",\"1\n\n2\"\n", usual, "[{'a':'x,\\'y\\'','b':'1\\n\\n2'}]");
  assert_reads ("a,b\n5\" nail,6\"\n", usual, "[{'a':'5\\' nail','b':'6\\''}]");
  assert_reads ("a;b\n1,5;2,5\n3,5;4\n", usual, "[{'a':'1,5','b':'2,5'},{'a':'3,5','b':'4'}]");
  assert_reads ("a,b\n1,x;y;z\n", usual, "[{'a':'1','b':'x;y;z'}]");
  assert_reads ("a\tb\tc\n\t\t3\n", usual, "[{'a':'','b':'','c':'3'}]");
  assert_reads ("a,b\n1\n", usual, "[{'a':'1','b':''}]");
}

static void
test_names (void)
{
  assert_reads ("a,a,a_2,a\n1,2,3,4\n", usual, "[{'a':'1','a_3':'2','a_2':'3','a_4':'4'}]");
  assert_reads (",column1,\n1,2,3\n", usual, "[{'column1_2':'1','column1':'2','column3':'3'}]");
  assert_reads ("a,,\n1,2,3\n", usual, "[{'a':'1','column2':'2','column3':'3'}]");
  assert_reads ("a,\nx,y\n", usual, "[{'a':'x','column2':'y'}]");
  assert_reads ("Orders,,\na,b,c\n1,2,3\n", usual, "[{'a':'1','b':'2','c':'3'}]");
}

static void
test_doubtful_headers (void)
{
  static const struct
  {
    const char *above;
    guint line;
  } titles[] = {
    { "Orders, March\n", 2 },
    { "Orders, March, 2025\n", 2 },
    { "Orders, March\nAll shops\n\n", 4 },
    { "Orders,\n", 2 },
    { "Exported,2025-03-01\n", 2 },
    { "Report,Orders\n\n", 3 },
    { "Account,12345\nPeriod,March\n\n", 4 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    {
      g_autofree char *csv = g_strconcat (titles[i].above, "a,b\n1,2\n3,4\n", NULL);
      g_autofree char *doubt =
          g_strdup_printf ("line 1: *header on line %u. Set “firstLine”*", titles[i].line);

      assert_reads (csv, usual, doubt);
      assert_reads (csv, (CfCsvOptions){ 0, TRUE, titles[i].line }, TABLE);
    }
  assert_reads ("Staff, York\nname,role\nAda,chef\n", usual, "line 1: *header on line 2*");
  assert_reads ("Bank,North,\nIBAN,DE89,\nday,to,sum\n1,x,2\n", usual, "line 1: *on line 3*");
  assert_reads ("a, b\nw,x\ny,z\n", (CfCsvOptions){ 0, TRUE, 1 },
                "[{'a':'w','b':'x'},{'a':'y','b':'z'}]");
}

static void
test_sure_headers (void)
{
  const char *tables[] = {
    "a,b\nx,unknown\ny,2\n",       "a,b\nx,1\n\ny,unknown\nz,2\n", "a,b\n\nx,unknown\n\ny,2\n",
    "a,b\n\nx,y\nz,w\n",           "a, b\nx, y\nz, w\n",           "a, b\nx,1\ny,2\n",
    "a,2020,2021\nx,NA,NA\ny,1,2", "a,b,2020\nx,y,\nz,w,1\n",      ",a,b\nrow,x,NA\nnext,y,1\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    assert_reads (tables[i], usual, "[{*'a':'x'*}]");
}

static void
test_small_tables (void)
{
  assert_reads ("", usual, "[]");
  assert_reads ("a,b\n", usual, "[]");
  assert_reads ("Orders\n\na,b\n", usual, "[]");
  assert_reads ("a\nx\ny;z\n", usual, "[{'a':'x'},{'a':'y;z'}]");
  assert_reads ("a\n\"x,y\"\n", usual, "[{'a':'x,y'}]");
}

static void
test_options (void)
{
  assert_reads ("a b,c\n1 2,3\n", (CfCsvOptions){ ' ', TRUE }, "[{'a':'1','b,c':'2,3'}]");
  assert_reads ("1\n2,3\n", (CfCsvOptions){ ',', FALSE },
                "[{'column1':'1','column2':''},{'column1':'2','column2':'3'}]");
  assert_reads ("1;2\n", (CfCsvOptions){ 0, FALSE }, "[{'column1':'1','column2':'2'}]");
}

static void
test_faults (void)
{
  assert_reads ("a,b\n\"x\ny\",2\n\n1,2,3\n", usual, "line 5: this row has 3 cells*line 1 has 2*");
  assert_reads ("sep=;\na;b\n1;2;\n", usual, "line 3: this row has 3 cells*“;”*");
  assert_reads ("name\nAda\nNg, Al\nBo\n", usual, "line 3: this row has 2 cells*");
  assert_reads ("name\nAda\nNg, Al\n", usual, "line 3: this row has 2 cells*");
  assert_reads ("a,b\n1,\"open\n2,3\n", usual, "line 2: a quote is never closed*");
  assert_reads ("a,b\n1,\"open\n2,\"x\"\n", usual, "line 2: a quoted cell has no closing quote*");
}

static void
test_large_table (void)
{
  g_autoptr (GString) text = g_string_new ("id;note\n");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) rows = CF_UNDEFINED;

  for (int i = 0; i < 50000; i++)
    g_string_append_printf (text, "%d;\"a,\"\"b\"\"\nc\"\n", i);
  g_assert_true (cf_csv_read (text, usual, cancellable, &rows, NULL));
  g_assert_cmpuint (rows.length, ==, 50000);
  for (guint i = 0; i < rows.length; i++)
    g_assert_true (cf_string_is (cf_object_get (rows.items[i], "note"), "a,\"b\"\nc"));

  g_cancellable_cancel (cancellable);
  g_assert_false (cf_csv_read (text, usual, cancellable, &rows, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Filling short rows could make a small file a huge table. */
static void
test_cell_limit (void)
{
  g_autoptr (GString) text = g_string_new ("a");

  for (int i = 0; i < 11000; i++)
    g_string_append (g_string_prepend (text, "a,"), "\n1,2");
  assert_reads (text->str, usual, "line 1: the table has more than 100 million cells*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/csv/same-table", test_same_table);
  g_test_add_func ("/csv/cells", test_cells);
  g_test_add_func ("/csv/names", test_names);
  g_test_add_func ("/csv/doubtful-headers", test_doubtful_headers);
  g_test_add_func ("/csv/sure-headers", test_sure_headers);
  g_test_add_func ("/csv/small-tables", test_small_tables);
  g_test_add_func ("/csv/options", test_options);
  g_test_add_func ("/csv/faults", test_faults);
  g_test_add_func ("/csv/large-table", test_large_table);
  g_test_add_func ("/csv/cell-limit", test_cell_limit);
  return g_test_run ();
}
