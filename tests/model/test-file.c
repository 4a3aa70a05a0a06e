#include "model/file/file.h"
#include "model/file/json-form.h"
#include "model/policy.h"
#include "nodes/registry.h"
#include "support/sketch.h"
#include "support/text.h"

#include <libxml/parser.h>
#include <libxml/relaxng.h>

#define HEAD "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define WORKFLOW(body) "<workflow version='1'>" body "</workflow>"

static const char canonical[] =
    HEAD "<!-- above -->\n"
         "<workflow version=\"1\" id=\"wf\" name=\"Café &amp; &quot;co&quot;\" timeout=\"5m\" "
         "xmlns:x=\"urn:x\" x:owner=\"é\">\n"
         "  <!-- input -->\n"
         "  <input>{\"a\": 1}</input>\n"
         "  <variable name=\"z\" note=\"n\">1</variable>\n"
         "  <variable name=\"a\"></variable>\n"
         "  <!-- production -->\n"
         "  <environment name=\"prod\">\n"
         "    <variable name=\"a\">2</variable>\n"
         "  </environment>\n"
         "  <?tool go?>\n"
         "  <node id=\"start\" type=\"Start\">\n"
         "    <!-- wire -->\n"
         "    <exit name=\"success\" to=\"get\" colour=\"red\"/>\n"
         "  </node>\n"
         "  <!-- one -->\n"
         "  <!-- two -->\n"
         "  <node id=\"alien\" type=\"Teleport\" mood=\"odd\">\n"
         "    <param name=\"z\">1</param>\n"
         "    <param name=\"a\">2</param>\n"
         "    <exit name=\"beam\" to=\"get\"/>\n"
         "    <x:extra a=\"ü\">text<b/></x:extra>\n"
         "  </node>\n"
         "  <node id=\"get\" type=\"HttpRequest\" name=\"Get\" timeout=\"10s\">\n"
         "    <param name=\"url\">http://a/<!-- within -->b?c=1&amp;d</param>\n"
         "    <param name=\"headers\" key=\"Z\">1</param>\n"
         "    <param name=\"headers\" key=\"A\">a > b</param>\n"
         "    <!-- retry -->\n"
         "    <retry attempts=\"4\" delay=\"500ms\" on=\"503, TIMEOUT\" x:why=\"flaky\"/>\n"
         "    <!-- last in node -->\n"
         "  </node>\n"
         "  <layout zoom=\"2\">\n"
         "    <!-- at -->\n"
         "    <at node=\"start\" x=\"-5\" y=\"40\" collapsed=\"true\"/>\n"
         "    <at node=\"gone\" x=\"1\" y=\"2\"/>\n"
         "    <note x=\"1\">Hello</note>\n"
         "  </layout>\n"
         "  <!-- production -->\n"
         "  <deployment name=\"prod\">\n"
         "    <variable name=\"a\">2</variable>\n"
         "  </deployment>\n"
         "  <!-- last -->\n"
         "</workflow>\n"
         "<!-- below -->\n";

static CfWorkflow *
parse (const char *xml)
{
  g_autoptr (GError) error = NULL;
  CfWorkflow *workflow =
      cf_workflow_parse (xml, -1, "w.catchflow", cf_nodes_get_registry (), &error);
  g_assert_no_error (error);
  return workflow;
}

/* The canonical form, which must read back as itself. */
static char *
print (const CfWorkflow *workflow)
{
  char *once = cf_workflow_print (workflow);
  g_autoptr (CfWorkflow) reopened = parse (once);
  g_autofree char *twice = cf_workflow_print (reopened);
  g_assert_cmpstr (twice, ==, once);
  return once;
}

static char *
reprint (const char *xml)
{
  g_autoptr (CfWorkflow) workflow = parse (xml);
  return print (workflow);
}

static void
ignore_message (void *data, const char *format, ...)
{
}

static gboolean
fits_schema (const char *xml)
{
  const char *path = g_test_get_filename (G_TEST_DIST, "data", "catchflow.rng", NULL);
  xmlRelaxNGParserCtxt *parser = xmlRelaxNGNewParserCtxt (path);
  xmlRelaxNG *schema = xmlRelaxNGParse (parser);
  g_assert_nonnull (schema);

  xmlRelaxNGValidCtxt *validator = xmlRelaxNGNewValidCtxt (schema);
  xmlDoc *document = xmlReadDoc (BAD_CAST xml, NULL, NULL, 0);
  xmlRelaxNGSetValidErrors (validator, ignore_message, ignore_message, NULL);
  gboolean fits = xmlRelaxNGValidateDoc (validator, document) == 0;
  xmlFreeDoc (document);
  xmlRelaxNGFreeValidCtxt (validator);
  xmlRelaxNGFree (schema);
  xmlRelaxNGFreeParserCtxt (parser);
  return fits;
}

static void
test_tests (void)
{
  static const char xml[] = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                            "<workflow version=\"1\">\n"
                            "  <!-- why -->\n"
                            "  <test name=\"a &amp; b\" environment=\"prod\">\n"
                            "    <input>{}</input>\n"
                            "    <variable name=\"v\">1</variable>\n"
                            "    <!-- first -->\n"
                            "    <failure node=\"a\" type=\"IOException\">{}</failure>\n"
                            "    <hang node=\"a\"/>\n"
                            "    <expect variable=\"v\">1</expect>\n"
                            "    <later/>\n"
                            "  </test>\n"
                            "</workflow>\n";
  g_autoptr (CfWorkflow) workflow =
      cf_workflow_parse (xml, -1, NULL, (const CfNodeType *const[]){ NULL }, NULL);
  g_autofree char *saved = cf_workflow_print (workflow);

  g_assert_cmpuint (workflow->tests->len, ==, 1);
  g_assert_cmpstr (saved, ==, xml);
  g_assert_true (fits_schema (xml));
}

static void
test_read (void)
{
  g_autoptr (CfWorkflow) workflow = parse (canonical);
  const CfNode *get = cf_workflow_find (workflow, "get");
  const CfNode *start = cf_workflow_get_start (workflow);
  g_auto (CfPolicy) policy = { 0 };
  gint64 timeout = 0;
  gint64 cleanup_timeout = 0;

  g_assert_cmpstr (workflow->name, ==, "Café & \"co\"");
  g_assert_cmpstr (workflow->input, ==, "{\"a\": 1}");
  g_assert_cmpstr (cf_node_get_setting (get, "url"), ==, "http://a/b?c=1&d");
  g_assert_cmpstr (cf_node_get_setting (get, "method"), ==, "GET");
  g_assert_cmpstr (cf_node_get_target (start, "success"), ==, "get");
  g_assert_true (start->placed && start->x == -5 && start->y == 40 && !get->placed);
  g_assert_cmpint (get->line, ==, 25);

  g_assert_true (cf_policy_read (get, &policy, NULL));
  g_assert_true (policy.timeout == 10000 && policy.attempts == 4 && policy.delay == 500);
  g_assert_true (policy.max_delay == 60000 && policy.factor == 2 && policy.jitter == 0.1);
  g_assert_cmpstrv (policy.on, CF_NAMES ("503", "TIMEOUT"));
  g_assert_true (cf_workflow_read_timeouts (workflow, &timeout, &cleanup_timeout, NULL));
  g_assert_true (timeout == 300000 && cleanup_timeout == 60000);
}

static void
test_nothing_is_lost (void)
{
  g_autofree char *printed = reprint (canonical);
  g_assert_cmpstr (printed, ==, canonical);
}

static void
test_spellings_read_alike (void)
{
  g_autofree char *marked = g_strconcat ("\xEF\xBB\xBF", canonical, NULL);
  g_autofree char *crlf = text_replace (canonical, "\n", "\r\n");
  g_autofree char *tabs = text_replace (canonical, "\n  <node", "\n\n\t<node");
  g_autofree char *cdata = text_replace (canonical, "b?c=1&amp;d", "b<![CDATA[?c=1&d]]>");
  const char *const spellings[] = { marked, crlf, tabs, cdata };

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autofree char *printed = reprint (spellings[i]);
      g_assert_cmpstr (printed, ==, canonical);
    }
}

static void
test_canonical_order (void)
{
  g_autoptr (CfWorkflow) one =
      sketch_load ("z Start >b \n a Log message=m level=info >b exception>b \n b Log");
  g_autoptr (CfWorkflow) other =
      sketch_load ("b Log \n a Log exception>b level=info >b message=m \n z Start >b");
  g_autofree char *first = print (one);
  g_autofree char *second = print (other);

  g_assert_cmpstr (first, ==, second);
  g_assert_true (g_regex_match_simple ("id=\"z\".*id=\"a\".*id=\"b\"", first, G_REGEX_DOTALL, 0));
}

/* They run in this order however they are written. */
static void
test_set_precedes_append (void)
{
  g_autoptr (CfWorkflow) workflow = sketch_load ("a VariableAssignment append[x]=1 set[x]=null");
  g_autofree char *printed = print (workflow);

  g_assert_true (strstr (printed, "\"set\"") < strstr (printed, "\"append\""));
}

static void
test_one_line_diff (void)
{
  g_autoptr (CfWorkflow) workflow = parse (canonical);
  CfNode *original = cf_workflow_find (workflow, "alien");
  CfNode *copy = cf_node_copy (original);

  cf_node_free (cf_workflow_steal (workflow, original));
  cf_node_set_setting (copy, "z", "9");
  cf_workflow_add (workflow, copy);
  g_autofree char *printed = print (workflow);
  g_autofree char *wanted = text_replace (canonical, "<param name=\"z\">1", "<param name=\"z\">9");
  g_assert_cmpstr (printed, ==, wanted);
}

static void
test_edit_keeps_comments (void)
{
  g_autoptr (CfWorkflow) workflow = parse (canonical);
  cf_node_set_setting (cf_workflow_find (workflow, "get"), "url", "é");
  cf_node_set_target (cf_workflow_get_start (workflow), "success", "alien");

  g_autofree char *printed = print (workflow);
  g_assert_nonnull (strstr (printed, "<!-- within -->\n    <param name=\"url\">é</param>"));
  g_assert_nonnull (strstr (printed, "<!-- wire -->\n    <exit name=\"success\" to=\"alien\""));
}

static void
test_exact_text (void)
{
  const char *const texts[] = {
    "  a\n\n\tb  ", "a\r\nb\r", " ", "<a>&amp;]]></a>", "\x1b[1m\x01", "\xEF\xBF\xBF 🙂 \xC2\x85",
  };
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (CfWorkflow) workflow = sketch_load ("a Log");
      cf_node_add_row (workflow->nodes->pdata[0], "rows", " k\t\r\n\"\x02", texts[i]);
      g_autofree char *printed = print (workflow);
      g_autoptr (CfWorkflow) reopened = parse (printed);
      const CfParam *row = &g_array_index (cf_workflow_find (reopened, "a")->params, CfParam, 0);

      g_assert_cmpstr (row->text, ==, texts[i]);
      g_assert_cmpstr (row->key, ==, " k\t\r\n\"\uFFFD");
      g_assert_true (fits_schema (printed));
    }
}

static void
test_invalid_diagram_survives (void)
{
  g_autofree char *printed = reprint (
      WORKFLOW ("<layout><at node='a' x='east' y='0'/></layout>stray"
                "<node id='a' type='Log'><exit name='success' to='p'/><exit name='success' to='q'/>"
                "<retry attempts='many'/><retry attempts='2'/><param>nameless</param>"
                "<param name='message'>a<b>c</b>d</param></node>"
                "<node id='a' type='Delay' timeout='soon'/><node id='1 2' type=''/>"
                "<input>first</input><input>second</input><layout><late/></layout>"));
  const char *const pieces[] = { "east",           "stray",    "\"p\"",      "\"q\"", "many",
                                 "attempts=\"2\"", "nameless", "a<b>c</b>d", "soon",  "1 2",
                                 "first",          "second",   "<late/>" };

  for (guint i = 0; i < G_N_ELEMENTS (pieces); i++)
    g_assert_nonnull (strstr (printed, pieces[i]));
}

/* Each comes back the same from XML and from JSON. */
static void
test_oddities_survive (void)
{
  static const char *const cases[][2] = {
    { WORKFLOW ("<variable name='a' n\uFEFFe\U00010000='1'/>"), "n\uFEFFe\U00010000=" },
    { WORKFLOW ("<layout/><layout> <late/></layout>"), "<layout/>" },
    { WORKFLOW ("<input xmlns:a='u?b&amp;c'/>"), "\"u?b&amp;c\"" },
    { WORKFLOW ("<a xmlns:a='u?b&amp;c'/>"), "<a xmlns:a=\"u?b&" },
    { WORKFLOW ("<node id='a' type='A'/><node id='a' type='B' xmlns='u'/>"), "xmlns=\"u\"" },
    { WORKFLOW ("<a><?l 4?></a>"), "<?l 4?>" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CfWorkflow) workflow = parse (cases[i][0]);
      g_autofree char *xml = print (workflow);
      g_autofree char *json = cf_workflow_print_json (workflow);
      g_autofree char *from_json = reprint (json);

      g_assert_nonnull (strstr (xml, cases[i][1]));
      g_assert_cmpstr (from_json, ==, xml);
    }
}

/* Saving refuses it afterwards, with a message. */
static void
test_json_past_limits (void)
{
  g_autoptr (CfWorkflow) workflow = parse (WORKFLOW (""));

  workflow->input = g_strnfill (CF_MAX_FILE_BYTES, 'a');
  g_autofree char *json = cf_workflow_print_json (workflow);
  g_assert_cmpuint (strlen (json), >, CF_MAX_FILE_BYTES);
}

static void
assert_refused (const char *xml, const char *pattern)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (cf_workflow_parse (xml, -1, "w", cf_nodes_get_registry (), &error));
  if (!g_pattern_match_simple (pattern, error->message) || strchr (error->message, '\n'))
    g_test_fail_printf ("“%s” is not like “%s”", error->message, pattern);
}

static void
test_bad_files (void)
{
  assert_refused ("", "w:1: *empty*");
  assert_refused (" \n", "w:1: *empty*");
  assert_refused ("name,price", "w:1: *not XML*");
  assert_refused ("{\"nodes\": []}", "w:1: *not a workflow*");
  assert_refused ("<workflow version='1'>\n<node id='a", "w:2: *cut off*");
  assert_refused ("<workflow version='1'>\n\n<node id='a' type='Log'/>", "w:3: *cut off*");
  assert_refused (WORKFLOW ("\n<node></nod>\n"), "w:2: *not well formed*");
  assert_refused (WORKFLOW ("\n<input>&nbsp;</input>"), "w:2: *nbsp*");
  assert_refused (WORKFLOW ("\n<input>\xFF</input>"), "w:2: *not in the file’s encoding*");
  assert_refused (WORKFLOW ("\n<a xmlns='&lt;'/>"), "w:2: *namespace*");
  assert_refused ("\n<svg/>", "w:2: *<svg>*");
  assert_refused ("<workflow version='2'><node/></workflow>", "w:1: *version 2*newer*");
  assert_refused ("<workflow/>", "w:1: *version=\"1\"*");
  assert_refused (HEAD "<!DOCTYPE workflow [<!ENTITY a 'b'>]>" WORKFLOW ("&a;"), "w:2: *DTD*");
  assert_refused ("<!DOCTYPE workflow SYSTEM 'absent.dtd'>" WORKFLOW (""), "w:1: *DTD*");
  assert_refused (WORKFLOW ("\n<node type='Log'/>"), "w:2: *no id*");
  assert_refused (WORKFLOW ("\n<node id='a'/>"), "w:2: *“a” has no type*");
}

static void
test_every_cut_is_refused (void)
{
  gsize whole = strstr (canonical, "</workflow>") - canonical + strlen ("</workflow>");
  for (gsize length = 0; length < whole; length++)
    {
      g_autofree char *xml = g_strndup (canonical, length);
      assert_refused (xml, "w:*: *");
    }
}

static void
assert_repeat_refused (const char *piece, gsize count, const char *end, const char *pattern)
{
  g_autoptr (GString) xml = g_string_new ("<workflow version='1'>");
  while (count-- > 0)
    g_string_append (xml, piece);
  g_string_append_printf (xml, "%s</workflow>", end);
  assert_refused (xml->str, pattern);
}

static void
test_limits (void)
{
  g_autofree char *megabyte = g_strnfill (1 << 20, ' ');
  assert_repeat_refused ("\n", 70000, "<node/>", "w:70001: *no id*");
  assert_repeat_refused ("\n", 70000, "<a b>", "w:70001: *not well formed*");
  assert_repeat_refused ("<a>", CF_MAX_XML_DEPTH, "", "w:1: *nested*");
  assert_repeat_refused ("<a xmlns:a='u' xmlns:b='u'>", CF_MAX_XML_ATTRIBUTES / 2 + 1, "",
                         "w:1: *namespaces*");
  assert_repeat_refused ("<node/>\n", CF_MAX_NODES + 1, "", "w:100001: *100000 nodes*");
  assert_repeat_refused (megabyte, CF_MAX_FILE_MEGABYTES, "", "w:1: *32 MB*");
}

static char *
write_attributes (const char *prefix, guint count)
{
  GString *xml = g_string_new ("<workflow version='1'>\n<a");
  for (guint i = 0; i < count; i++)
    g_string_append_printf (xml, " %sa%u='u'", prefix, i);
  return g_string_free (g_string_append (xml, "/></workflow>"), FALSE);
}

/* Comparing every pair of half a million would outlast the test. */
static void
test_attribute_limit (void)
{
  static const char *const prefixes[] = { "", "xmlns:" };

  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    {
      g_autofree char *most = write_attributes (prefixes[i], CF_MAX_XML_ATTRIBUTES);
      g_autofree char *more = write_attributes (prefixes[i], CF_MAX_XML_ATTRIBUTES + 1);
      g_autofree char *many = write_attributes (prefixes[i], 500000);
      g_autofree char *after_fault = text_replace (many, "\n", "&;\n");
      g_autofree char *printed = reprint (most);

      g_assert_nonnull (strstr (printed, "a99=\"u\""));
      assert_refused (more, "w:2: *more than 100 attributes*");
      assert_refused (many, "w:2: *more than 100 attributes*");
      assert_refused (after_fault, "w:1: *not well formed*");
    }
}

/* The parser reads in pieces, which may end anywhere. */
static void
test_long_text (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) crlf = g_string_new (NULL);
  for (guint i = 0; i < 3000; i++)
    {
      const char *line = i % 700 < 7 ? "é🙂" : "a";
      g_string_append_printf (text, "%s\n", line);
      g_string_append_printf (crlf, "%s\r\n", line);
    }

  for (guint shift = 0; shift < 32; shift++)
    {
      g_autofree char *xml = g_strdup_printf (
          WORKFLOW ("%*s<!--%s--><input>%s</input><variable><![CDATA[%s]]></variable>"), shift, "",
          crlf->str, crlf->str, crlf->str);
      g_autoptr (CfWorkflow) workflow = parse (xml);
      g_autofree char *printed = cf_workflow_print (workflow);
      g_autofree char *comment = g_strconcat ("<!--", text->str, "-->", NULL);

      g_assert_true (g_str_equal (workflow->input, text->str));
      g_assert_true (g_str_equal (g_array_index (workflow->variables, CfParam, 0).text, text->str));
      g_assert_nonnull (strstr (printed, comment));
    }
}

static void
test_schema (void)
{
  g_assert_true (fits_schema (canonical));
  g_assert_true (fits_schema ("<workflow version='1' timeout='.5  H' cleanupTimeout='5.'/>"));
  g_assert_true (fits_schema (WORKFLOW ("<input by='me'>{}</input><test name='a' by='me'>"
                                        "<hang node='a' by='me'/></test>")));
  g_assert_false (fits_schema ("<workflow version='2'/>"));
  g_assert_false (fits_schema (WORKFLOW ("<node id='1a' type='Log'/>")));
  g_assert_false (fits_schema (WORKFLOW ("<node id='a' type='Log' timeout='soon'/>")));
  g_assert_false (fits_schema (WORKFLOW ("<node id='a' type='Log'><exit name='x'/></node>")));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/file/read", test_read);
  g_test_add_func ("/file/nothing-is-lost", test_nothing_is_lost);
  g_test_add_func ("/file/spellings-read-alike", test_spellings_read_alike);
  g_test_add_func ("/file/canonical-order", test_canonical_order);
  g_test_add_func ("/file/set-precedes-append", test_set_precedes_append);
  g_test_add_func ("/file/one-line-diff", test_one_line_diff);
  g_test_add_func ("/file/edit-keeps-comments", test_edit_keeps_comments);
  g_test_add_func ("/file/exact-text", test_exact_text);
  g_test_add_func ("/file/invalid-diagram-survives", test_invalid_diagram_survives);
  g_test_add_func ("/file/bad-files", test_bad_files);
  g_test_add_func ("/file/every-cut-is-refused", test_every_cut_is_refused);
  g_test_add_func ("/file/limits", test_limits);
  g_test_add_func ("/file/attribute-limit", test_attribute_limit);
  g_test_add_func ("/file/long-text", test_long_text);
  g_test_add_func ("/file/oddities-survive", test_oddities_survive);
  g_test_add_func ("/file/json-past-limits", test_json_past_limits);
  g_test_add_func ("/file/schema", test_schema);
  g_test_add_func ("/file/tests", test_tests);
  return g_test_run ();
}
