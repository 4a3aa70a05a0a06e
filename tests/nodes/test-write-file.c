#include "task-check.h"

#include "support/sketch.h"
#include "value/json.h"

#define ROUND_TRIPS 150

static void
assert_writes (Folder *folder, const char *name, const char *settings, const char *text)
{
  g_autofree char *task = g_strdup_printf ("WriteFile path=%s %s", name, settings);
  g_autofree char *result = g_strdup_printf ("{'path': '/^%s/%s$/'}", folder->path, name);

  assert_gives (folder, task, result);
  assert_holds (folder, name, text);
}

static void
test_formats (void)
{
  g_autoptr (Folder) folder = folder_new ();

  assert_writes (folder, "a.txt", "content=«café {{ 1 }}»", "café 1");
  assert_writes (folder, "a.txt", "content=«{{ '' }}»", "");
  assert_writes (folder, "a.txt", "format=lines content=«{{ ['a', '', {b: 1}] }}»",
                 "a\n\n{\"b\":1}\n");
  assert_writes (folder, "a.JSON", "content=«{{ {a: 1} }}»", "{\n  \"a\": 1\n}\n");
  assert_writes (folder, "a.tsv", "content=«{{ {a: 1, b: null} }}»", "a\tb\n1\t\n");
  assert_writes (folder, "a.csv", "content=«{{ [{a: 1}, {b: true, a: 2}, {c: [3]}] }}»",
                 "a,b,c\n1,,\n2,true,\n,,[3]\n");
  assert_writes (folder, "a.csv", "content=«{{ [['a', 'b'], [1, 'x\"y']] }}»",
                 "a,b\n\"1\",\"x\"\"y\"\n");
  assert_writes (folder, "a.csv", "content=«{{ [] }}»", "");
}

static void
test_formulas (void)
{
  g_autoptr (Folder) folder = folder_new ();

  assert_writes (folder, "a.csv",
                 "content=«{{ ['=1', '+A1', '-2+3', '@x', ' =1', -5, '-5', '+1.5e-3', -1e21, 'a=b']"
                 ".map(cell => ({'=h': cell})) }}»",
                 "'=h\n'=1\n'+A1\n'-2+3\n'@x\n' =1\n-5\n-5\n+1.5e-3\n-1e+21\na=b\n");
  assert_writes (folder, "b.csv", "content=«{{ 'a;b\\n=1;-5' }}»", "a;b\n'=1;-5\n");
}

static CfValue
draw_cell (GRand *random)
{
  static const char *const pieces[] = { ",", ";", "\t", "|", "\"", "\n", "'", "=", "-", "5", " " };
  g_autoptr (GString) text = g_string_new (NULL);

  for (int count = g_rand_int_range (random, 0, 5); count > 0; count--)
    g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
  g_string_append (text, g_rand_boolean (random) ? "é" : "7");
  return cf_string_new (text->str, -1);
}

static CfValue
draw_table (GRand *random)
{
  static const char *const names[] = { "id", "=sum", "a;b", "x, \"y\"" };
  int width = g_rand_int_range (random, 1, G_N_ELEMENTS (names) + 1);
  CfValue rows = cf_list_new (0);

  for (int count = g_rand_int_range (random, 1, 6); count > 0; count--)
    {
      CfValue row = cf_object_new (width);
      for (int i = 0; i < width; i++)
        cf_object_set (&row, names[i], draw_cell (random));
      cf_list_append (&rows, row);
    }
  return rows;
}

static void
test_round_trip (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int i = 0; i < ROUND_TRIPS; i++)
    {
      g_auto (CfValue) rows = draw_table (random);
      g_autofree char *json = cf_json_print (rows, 0);
      g_autofree char *name = g_strdup_printf ("name=a.%s", i % 2 ? "csv" : "tsv");
      g_auto (CfValue) report = run_sketch (
          "start Start >first\n"
          "first WriteFile >rest path={{$var.name}} content={{$json[0]}}\n"
          "rest WriteFile >read path={{$var.name}} content={{$json.slice(1)}} mode=append\n"
          "read ImportText path={{$var.name}}",
          (RunOptions){ json, folder->path, CF_NAMES (name) });
      g_autofree char *read = cf_json_print (cf_object_get (report, "result"), 0);

      g_assert_cmpstr (read, ==, json);
    }
}

static void
test_append (void)
{
  g_autoptr (Folder) folder = folder_new ();

  assert_writes (folder, "a.txt", "mode=append content=a", "a");
  assert_writes (folder, "a.txt", "mode=append content=b", "ab");
  assert_writes (folder, "a.txt", "mode=append content=c format=lines", "ab\nc\n");

  folder_write (folder, "a.csv",
                "\xef\xbb\xbf"
                "b; a\r\n1;2");
  assert_gives (folder, "WriteFile path=a.csv mode=append content=«{{ [{a: 3, b: 4}, {a: 5}] }}»",
                "{}");
  assert_gives (folder, "WriteFile path=a.csv mode=append content=«{{ 'b,a\\n6,7' }}»", "{}");
  assert_fails (folder, "WriteFile path=a.csv mode=append content=«{{ [{a: 8}, {c: 9}] }}»",
                "FormatException", "no column “c”");
  assert_fails (folder, "WriteFile path=a.csv mode=append content=«{{ [[1, 2, 3]] }}»",
                "FormatException", "3 cells");
  assert_holds (folder, "a.csv",
                "\xef\xbb\xbf"
                "b; a\r\n1;2\r\n4;3\r\n;5\r\n6;7\r\n");
}

static void
test_concurrent_appends (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_auto (CfValue) report = run_sketch (
      "start Start >each\n"
      "each Loop body>add done>read items=$range(60) concurrency=30\n"
      "add WriteFile path=a.csv mode=append content=«{{ {n: $item, text: 'x'.repeat(9000)} }}»\n"
      "read ImportText >end path=a.csv\n"
      "end StopWorkflow result=«{{ [$prev.length, $range(60).every(n => "
      "$prev.some(row => row.n === String(n) && row.text.length === 9000))] }}»",
      (RunOptions){ .folder = folder->path });

  assert_matches (report, "{'error': null, 'result': [60, true]}");
}

static void
test_keeps_permissions (void)
{
  g_autoptr (Folder) folder = folder_new ();

  assert_shell (folder, "echo old > real; chmod 640 real; ln -s real link; ln real earlier");
  assert_writes (folder, "link", "content=new", "new");
  assert_shell (folder, "test -L link; test $(stat -c %a real) = 640");
  assert_holds (folder, "earlier", "old\n");
}

static void
test_full_disk (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write (folder, "a", "old");
  limit_file_size (1000000);
  assert_fails (folder, "WriteFile path=a content={{'x'.repeat(2e6)}}", "IOException", "large");
  assert_fails (folder, "WriteFile path=a content={{'x'.repeat(2e6)}} mode=append", "IOException",
                "large");
  limit_file_size (0);
  assert_holds (folder, "a", "old");
  assert_shell (folder, "test \"$(ls -A)\" = a");
}

static void
test_refusals (void)
{
  g_autoptr (Folder) folder = folder_new ();

  assert_shell (folder, "mkfifo pipe; printf 'caf\\351\\n' > latin.csv");
  assert_fails (folder, "WriteFile path=no/a content=a", "FileNotFoundException", "its folder");
  assert_fails (folder, "WriteFile path=pipe content=a", "IOException", "ordinary");
  assert_fails (folder, "WriteFile path=pipe content=a mode=append", "IOException", "ordinary");
  assert_fails (folder, "WriteFile path=latin.csv content=a mode=append", "FormatException",
                "UTF-8");
  assert_fails (folder, "WriteFile path=a.json content=a mode=append", "FormatException", "lines");
  assert_fails (folder, "WriteFile path=a.csv content={{[1]}}", "FormatException", "row 1");
  assert_fails (folder, "WriteFile path=a content={{null}}", "ArgumentNullException", "Content");
  assert_shell (folder, "test $(ls -A | wc -l) = 2");
}

static void
test_summary (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load ("w WriteFile path=a mode=Append");
  CfNode *node = cf_workflow_find (workflow, "w");
  g_autofree char *summary = node->type->summarize (node);

  g_assert_cmpstr (summary, ==, "Append to a");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/write-file/formats", test_formats);
  g_test_add_func ("/write-file/formulas", test_formulas);
  g_test_add_func ("/write-file/round-trip", test_round_trip);
  g_test_add_func ("/write-file/append", test_append);
  g_test_add_func ("/write-file/concurrent-appends", test_concurrent_appends);
  g_test_add_func ("/write-file/keeps-permissions", test_keeps_permissions);
  g_test_add_func ("/write-file/full-disk", test_full_disk);
  g_test_add_func ("/write-file/refusals", test_refusals);
  g_test_add_func ("/write-file/summary", test_summary);
  return g_test_run ();
}
