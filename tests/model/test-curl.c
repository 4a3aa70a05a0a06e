/* Pasted curl commands. */
#include "model/curl/curl.h"
#include "nodes/registry.h"

static CfValue
read_secret (CfEnvironment *environment, CfRoot root, guint slot)
{
  return cf_string_new_static ("SECRET");
}

/* Each setting as a run would see it. */
static char *
describe (const CfCurl *curl)
{
  GString *text = g_string_new (NULL);
  CfEnvironment environment = { .read_slot = read_secret };

  for (guint i = 0; i < curl->request->params->len; i++)
    {
      const CfParam *param = &g_array_index (curl->request->params, CfParam, i);
      g_autoptr (CfTemplate) parsed = cf_setting_parse (
          cf_node_type_find_setting (curl->request->type, param->name), param->text, NULL);
      g_auto (CfValue) value = CF_UNDEFINED;

      g_assert_nonnull (parsed);
      g_assert_true (cf_template_evaluate (parsed, &environment, &value, NULL));
      g_autofree char *shown = cf_value_dup_text (value);
      g_string_append_printf (text, "%s=%s|", param->key ? param->key : param->name, shown);
    }
  for (guint i = 0; i < curl->dropped->len; i++)
    g_string_append_printf (text, "no %s|", (const char *) curl->dropped->pdata[i]);
  return g_string_free (text, FALSE);
}

static void
test_commands (void)
{
  static const char *const cases[][3] = {
    { "$ curl -sSL a.test/x#top\n", "url=http://a.test/x|" },
    { "curl 'https://a.test/?q=a+b%26&f\\[0\\]=1' \\\r\n -H 'Accept: */*' \\\n -XDELETE",
      "method=DELETE|q=a b&|f[0]=1|url=https://a.test/|Accept=*/*|" },
    { "curl a.test -H 'content-type: application/json' --data-raw "
      "$'{\"a\":\"it\\'s \\u0021 {{{ $now }}\",\\n\"n\":9007199254740993}'",
      "method=POST|url=http://a.test|json={\"a\":\"it's ! {{{ $now }}\",\"n\":9007199254740993}|" },
    { "curl a.test -d a=1 --data-urlencode \"b=\\\"{{ x }}&\"",
      "method=POST|url=http://a.test|a=1|b=\"{{ x }}&|" },
    { "curl -G 'a.test/{{x}}' -d a=1", "a=1|url=http://a.test/%7B%7Bx%7D%7D|" },
    { "curl a.test -H 'Content-Type: text/plain' -d '{{ $now }}'",
      "method=POST|url=http://a.test|body={{ $now }}|Content-Type=text/plain|" },
    { "curl -T r.pdf a.test", "method=PUT|url=http://a.test|bodyFile=r.pdf|" },
    { "curl -sk -F a=@b --odd=1 --proxy p a.test | jq",
      "method=POST|url=http://a.test|no -k|no -F|no --odd|no --proxy|no what follows the "
      "command|" },
    { "curl a.test -H \"Authorization: Bearer $TOKEN\"", "url=http://a.test|bearerToken=SECRET|" },
    { "curl -u ann:hunter2 a.test", "url=http://a.test|user=ann|password=SECRET|", "hunter2" },
    { "curl http://ann:p%40ss@a.test/", "url=http://a.test/|user=ann|password=SECRET|", "p@ss" },
    { "curl a.test --json 1 -H 'accept: a/b' -b 'id=1'",
      "method=POST|url=http://a.test|accept=a/b|Cookie=SECRET|json=1|", "id=1" },
    { "curl -u sk_1: a.test", "url=http://a.test|user=SECRET|", "sk_1" },
    { "curl a.test -H 'X-Api-Key: k1'", "url=http://a.test|X-Api-Key=SECRET|", "k1" },
    { "curl a.test -b 'id=1'", "url=http://a.test|Cookie=SECRET|", "id=1" },
    { "curl a.test?access_token=t1", "access_token=SECRET|url=http://a.test|", "t1" },
    { "curl 'a.test?x&token=t1'", "url=SECRET|", "http://a.test?x&token=t1" },
    { "curl a.test --json '{\"password\": \"a\\\"b\", \"c\": \"d\"}'",
      "method=POST|url=http://a.test|Accept=application/"
      "json|json={\"password\":\"SECRET\",\"c\":\"d\"}|",
      "a\"b" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CfCurl) curl = cf_curl_parse (cases[i][0], cf_nodes_get_registry (), NULL);
      g_autofree char *request = describe (curl);
      g_autoptr (GList) secrets = g_hash_table_get_values (curl->secrets);

      g_assert_cmpstr (request, ==, cases[i][1]);
      g_assert_cmpstr (secrets ? secrets->data : NULL, ==, cases[i][2]);
    }
}

static void
test_refusals (void)
{
  for (const char *const *text = CF_NAMES ("curly", "curl -s", "curl 'a", "curl a -d $'\\x00'",
                                           "curl a -d $'\\", "curl ^\"a^\"");
       *text; text++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (cf_curl_parse (*text, cf_nodes_get_registry (), &error));
      g_assert_nonnull (error);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/curl/commands", test_commands);
  g_test_add_func ("/curl/refusals", test_refusals);
  return g_test_run ();
}
