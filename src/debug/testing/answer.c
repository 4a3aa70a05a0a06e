#include "debug/testing/answer.h"

#include "value/json.h"

typedef struct
{
  const char *type;
  const char *code; /* NULL for the task's own */
  CfRetryAdvice advice;
} Kind;

/* A mark stands in for work that is never loaded, so this mirrors what the engine and the tasks
 * advise (docs/tasks.md, "Retries"). */
static const Kind kinds[] = {
  { "TimeoutException", "TIMEOUT", CF_RETRY_MAY_HELP },
  { "InterruptedException", "INTERRUPTED", CF_RETRY_MAY_HARM },
  { "UnauthorizedException", NULL, CF_RETRY_CANNOT_HELP },
  { "FormatException", NULL, CF_RETRY_CANNOT_HELP },
  { "CommandException", NULL, CF_RETRY_MAY_HARM },
  { "KeyNotFoundException", "EXPRESSION_FAILED", CF_RETRY_CANNOT_HELP },
  { "ArgumentNullException", "EXPRESSION_FAILED", CF_RETRY_CANNOT_HELP },
  { "ExpressionException", "EXPRESSION_FAILED", CF_RETRY_CANNOT_HELP },
  { "ValidationException", "VALIDATION_FAILED", CF_RETRY_MAY_HELP },
};

static Kind
find_kind (CfValue error)
{
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (cf_string_is (cf_object_get (error, "type"), kinds[i].type))
      return kinds[i];
  return (Kind){ .advice = CF_RETRY_MAY_HELP };
}

/* Takes `text`. */
static void
fill_in (CfValue *error, const char *key, CfValue text)
{
  if (cf_object_get (*error, key).type != CF_VALUE_STRING)
    cf_object_set (error, key, text);
  else
    cf_value_unref (text);
}

CfValue
cf_answer_read (const CfTestItem *answer, const CfOp *op)
{
  CfValue value = CF_UNDEFINED;

  if (!cf_text_is_blank (answer->text))
    cf_json_parse (answer->text, -1, &value, NULL);
  if (answer->kind != CF_TEST_FAILURE)
    return value;

  if (value.type == CF_VALUE_UNDEFINED)
    value = cf_object_new (3);
  if (!cf_text_is_blank (answer->type))
    cf_object_set (&value, "type", cf_string_new (answer->type, -1));
  fill_in (&value, "type", cf_string_new (op->type->error_type, -1));

  const char *code = find_kind (value).code;
  g_autofree char *name = cf_value_dup_text (op->name);
  fill_in (&value, "errorCode", cf_string_new (code != NULL ? code : op->type->error_code, -1));
  fill_in (&value, "message", cf_string_printf (_ ("“%s” was made to fail."), name));
  return value;
}

static gboolean
setting_is_among (const CfRequest *request, const char *name, const char *const *words)
{
  const CfNodeType *type = request->op->type;
  const CfSetting *setting = cf_node_type_find_setting (type, name);
  g_autofree char *word =
      setting != NULL ? cf_value_dup_text (request->settings.items[setting - type->settings])
                      : NULL;

  return word != NULL && g_strv_contains (words, word);
}

/* Whether work that is cut short may have taken effect. A SQL statement is rolled back. */
static gboolean
leaves_doubt (const CfRequest *request)
{
  return g_strv_contains (CF_NAMES ("EmailSmtp", "SlackNode", "Command", "WriteFile"),
                          request->op->type->name)
         || setting_is_among (request, "method", CF_NAMES ("POST", "PATCH"))
         || setting_is_among (request, "operation",
                              CF_NAMES ("insert", "update", "delete", "copy", "move"));
}

static CfRetryAdvice
advise (CfValue error, const CfRequest *request)
{
  CfValue field = cf_object_get (error, "statusCode");
  double status = field.type == CF_VALUE_NUMBER ? field.number : 0;

  if (status == 408 || status == 429 || status == 503)
    return CF_RETRY_MAY_HELP;
  if (status >= 300 && status < 500)
    return CF_RETRY_CANNOT_HELP;
  if ((status >= 500 || cf_string_is (cf_object_get (error, "type"), "TimeoutException"))
      && leaves_doubt (request))
    return CF_RETRY_MAY_HARM;
  return find_kind (error).advice;
}

CfOutcome
cf_answer_give (CfTestItemKind kind, CfValue value, const CfRequest *request)
{
  if (kind == CF_TEST_FAILURE)
    return (CfOutcome){ CF_OUTCOME_FAILED, value, advise (value, request) };
  return (CfOutcome){ CF_OUTCOME_DONE, value };
}
