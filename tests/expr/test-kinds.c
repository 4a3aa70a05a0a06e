#include "expr/world.h"

static const Case text[] = {
  { "", "\"\"" },
  { "plain }} { 5", "\"plain }} { 5\"" },
  { " {{ $json.list }}\n", "[3,1,2]" },
  { "{{ $json.missing }}", "undefined" },
  { "<{{ null }}{{ undefined }}|{{ 1.50 }}|{{ $json.list }}|{{ { a: true } }}>",
    "\"<|1.5|[3,1,2]|{\\\"a\\\":true}>\"" },
  { "{{ 1 }} {{ 2 }}", "\"1 2\"" },
  { "{{ '}}' }}{{ { a: { b: 1 }}.a.b}}{{ `}}${1}` }}}", "\"}}1}}1}\"" },
  { "{{ '{{' }}", "\"{{\"" },
  { "{{ $json.hole }}!", "\"{{ $json.n }}!\"" },
  { "a{{ 0 / 0 }}", "FAILED: 0 / 0 gives NaN*" },
  { "a {{ 1", "SYNTAX: column 7: expected “}}”, but the text ends" },
  { "{{ 1 } }", "SYNTAX: column 6: expected “}}”*" },
  { "{{}}", "SYNTAX: column 3: expected a value*" },
  { NULL },
};

static const Case value[] = {
  { "-1", "-1" },
  { "2.5", "2.5" },
  { "true", "true" },
  { "null", "null" },
  { "9007199254740993", "9007199254740993" },
  { "007", "\"007\"" },
  { "1.10", "\"1.10\"" },
  { "1e3", "\"1e3\"" },
  { "12e999", "\"12e999\"" },
  { "-0", "\"-0\"" },
  { " 1", "\" 1\"" },
  { "", "\"\"" },
  { "NaN", "\"NaN\"" },
  { "{{ '1' }}", "\"1\"" },
  { "{{ 1 }}2", "\"12\"" },
  { NULL },
};

static const Case expression[] = {
  { "$json.n > 1", "true" },
  { " {{ $json.n > 1 }} ", "true" },
  { "{{ $json.n }} > 9", "SYNTAX: column 15: put the whole expression inside one pair*" },
  { "1 2", "SYNTAX: column 3: expected an operator*" },
  { NULL },
};

static const Case url[] = {
  { "{{ $var.api }}/a/{{ 'b/c?d#é ' }}?q={{ 'x&y=1' }}",
    "\"http://127.0.0.1:8080/v1/a/b%2Fc%3Fd%23%C3%A9%20?q=x%26y%3D1\"" },
  { " {{ $var.api }} ", "\"http://127.0.0.1:8080/v1\"" },
  { "http://{{ 'a@b' }}:{{ 80 }}/../x", "\"http://a%40b:80/../x\"" },
  { "/a{{ '' }}/{{ '...' }}/{{ '%2e' }}?q={{ '' }}&p=/{{ '..' }}", "\"/a/.../%252e?q=&p=/..\"" },
  { "/a?q={{ $json.none }}", "NULL: $json.none is null*" },
  { "{{ $var.unset }}/a", "NULL: $var.unset is undefined*" },
  { "{{ '' }}/a", "NULL: *base address is empty" },
  { "/users/{{ $json.empty }}/orders", "NULL: $json.empty: it is empty*" },
  { "/users/{{ '' }}{{ '' }}?a", "NULL: *" },
  { "/a/{{ '..' }}/b", "FAILED: *“..”*" },
  { "/a/{{ '.' }}", "FAILED: *" },
  { "/a/{{ '.' }}{{ '.' }}#b", "FAILED: *" },
  { "/a/%2E{{ '.' }}", "FAILED: *" },
  { "{{ 'http://a/\\0' }}/b", "FAILED: *NUL*" },
  { NULL },
};

static const Case json[] = {
  { "{ amount: {{ $json.price }}}", "{\"amount\":12.5}" },
  { "{\"a\":{\"b\":1}}", "{\"a\":{\"b\":1}}" },
  { "[-1.5, true, null, 'a', \"\\u00e9\\/\", -9007199254740993,]",
    "[-1.5,true,null,\"a\",\"é/\",-9007199254740993]" },
  { "{ a: \"{{ '\", \"b\": \"' }}\" }", "{\"a\":\"\\\", \\\"b\\\": \\\"\"}" },
  { "[\"{{ 5 }}\", \"Hi {{ $json[\"name\"] }}{{ null }}!\", \"{{ [1] }}\"]",
    "[\"5\",\"Hi Zoë!\",\"[1]\"]" },
  { "{{{ $json.name }}: {{ { a: {} }}}, \"k{{ 1 }}\": 2}", "{\"Zoë\":{\"a\":{}},\"k1\":2}" },
  { " {{ $json.list }} ", "[3,1,2]" },
  { "{{ $json.missing }}", "null" },
  { "{ a: {{ $json.missing }}, b: {{ $json.hole }} }", "{\"a\":null,\"b\":\"{{ $json.n }}\"}" },
  { "{ a: {{ 1 / 0 }} }", "FAILED: *Infinity*" },
  { "{ a: {{ 1 + }} }", "SYNTAX: column 13: *" },
  { "{ a: 1", "MALFORMED: column 7: expected “}”*" },
  { "{ a: $json.n }", "MALFORMED: column 6: expected a JSON value or a {{ hole }}*" },
  { "{ a: 1 + 1 }", "MALFORMED: *" },
  { "{ a }", "MALFORMED: *" },
  { "[{{ 1 }} {{ 2 }}]", "MALFORMED: *" },
  { "{} x", "MALFORMED: *the end of the JSON*" },
  { "\"open", "MALFORMED: *" },
  { "", "MALFORMED: *" },
  { NULL },
};

static const Case header[] = {
  { "Hi {{ 'a\\r\\nBcc: b\\0c' }}", "\"Hi a Bcc: b c\"" },
  { "{{ 'a\\nb' }}", "\"a b\"" },
  { "a\nb", "\"a b\"" },
  { "{{ ['a\\nb', 1] }}", "[\"a b\",1]" },
  { NULL },
};

static const Case html[] = {
  { "<a title=\"{{ `\"'` }}\">{{ '<b>&é' }}</a>",
    "\"<a title=\\\"&quot;&#39;\\\">&lt;b&gt;&amp;é</a>\"" },
  { "{{ '<b>' }}", "\"&lt;b&gt;\"" },
  { "{{ ['<'] }}{{ null }}", "\"[&quot;&lt;&quot;]\"" },
  { NULL },
};

static const Case argument[] = {
  { "--name={{ 'a b; $c' }}", "\"--name=a b; $c\"" },
  { "{{ [1] }}", "\"[1]\"" },
  { "{{ '' }}", "\"\"" },
  { "a{{ null }}", "NULL: *" },
  { "{{ 'a\\0' }}", "FAILED: *NUL*" },
  { NULL },
};

static const Case path[] = {
  { "{{ '/a/../b' }}", "\"/a/../b\"" },
  { "{{ '../a' }}/{{ 'b/c..d' }}.txt", "\"../a/b/c..d.txt\"" },
  { "../{{ 'a' }}/../b", "\"../a/../b\"" },
  { "{{ 'a' }}.txt", "\"a.txt\"" },
  { "{{ null }}", "NULL: *" },
  { "in/{{ $json.empty }}", "NULL: $json.empty: it is empty*" },
  { "{{ '' }}/etc", "NULL: *" },
  { "in/{{ '../a' }}", "FAILED: *climb*" },
  { "in/{{ 'a/../../b' }}.txt", "FAILED: *climb*" },
  { "in/.{{ '.' }}/a", "FAILED: *climb*" },
  { "in/{{ '.' }}{{ '.' }}", "FAILED: *climb*" },
  { "{{ '../a' }}.txt", "FAILED: *climb*" },
  { "{{ '/etc/a' }}.txt", "FAILED: *absolute*" },
  { "{{ '/etc' }}{{ '/a' }}", "FAILED: *absolute*" },
  { "in/{{ 'a\\0' }}.txt", "FAILED: *NUL*" },
  { NULL },
};

static void
test_plain (void)
{
  g_autoptr (CfTemplate) plain = cf_template_parse ("{ a: [1] }", CF_TEMPLATE_JSON, NULL);
  g_autoptr (CfTemplate) hole = cf_template_parse ("\"{{ 1 }}\"", CF_TEMPLATE_JSON, NULL);

  g_assert_true (cf_template_is_plain (plain));
  g_assert_false (cf_template_is_plain (hole));
  world_check ("a\xff", CF_TEMPLATE_TEXT, "SYNTAX: column 2: *UTF-8");
}

static void
test_condition (void)
{
  g_assert_true (cf_template_is_condition (" {{ 1 }}"));
  g_assert_true (cf_template_is_condition ("$var.a > 1"));
  g_assert_false (cf_template_is_condition ("$5"));
  g_assert_false (cf_template_is_condition ("$variable"));
  g_assert_false (cf_template_is_condition ("gold"));
  g_assert_false (cf_template_is_condition (""));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  world_add_cases ("/expr/kinds/text", CF_TEMPLATE_TEXT, text);
  world_add_cases ("/expr/kinds/value", CF_TEMPLATE_VALUE, value);
  world_add_cases ("/expr/kinds/expression", CF_TEMPLATE_EXPRESSION, expression);
  world_add_cases ("/expr/kinds/url", CF_TEMPLATE_URL, url);
  world_add_cases ("/expr/kinds/json", CF_TEMPLATE_JSON, json);
  world_add_cases ("/expr/kinds/header", CF_TEMPLATE_HEADER, header);
  world_add_cases ("/expr/kinds/html", CF_TEMPLATE_HTML, html);
  world_add_cases ("/expr/kinds/argument", CF_TEMPLATE_ARGUMENT, argument);
  world_add_cases ("/expr/kinds/path", CF_TEMPLATE_PATH, path);
  g_test_add_func ("/expr/kinds/plain", test_plain);
  g_test_add_func ("/expr/kinds/condition", test_condition);
  return g_test_run ();
}
