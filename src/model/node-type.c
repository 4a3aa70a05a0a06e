#include "model/node-type.h"

#include "value/time.h"

/* A longer value is described in a message, not quoted. */
#define MAX_QUOTED_BYTES 60

const CfSetting cf_variable_setting = { "variable", N_ ("Variable"), CF_SETTING_VALUE };
const CfSetting cf_condition_setting = { .kind = CF_SETTING_EXPRESSION };

const CfNodeType *
cf_registry_find (CfRegistry registry, const char *name)
{
  for (; *registry; registry++)
    if (g_strcmp0 ((*registry)->name, name) == 0)
      return *registry;
  return NULL;
}

const char *
cf_category_get_title (CfCategory category)
{
  static const char *const titles[] = {
    [CF_CATEGORY_TASKS] = N_ ("Tasks"),
    [CF_CATEGORY_FAILURES] = N_ ("Failures"),
    [CF_CATEGORY_FLOW] = N_ ("Flow"),
    [CF_CATEGORY_DATA] = N_ ("Data"),
  };
  return _ (titles[category]);
}

gboolean
cf_node_type_is_task (const CfNodeType *type)
{
  return type && type->perform && type->role == CF_ROLE_STEP;
}

gboolean
cf_node_type_takes_timeout (const CfNodeType *type)
{
  return cf_node_type_is_task (type) || (type && type->role == CF_ROLE_TRY);
}

guint
cf_node_type_count_settings (const CfNodeType *type)
{
  guint count = 0;
  while (type && type->settings && type->settings[count].name)
    count++;
  return count;
}

const char *const *
cf_node_type_get_exits (const CfNodeType *type)
{
  static const char *const usual[] = { "success", "exception", NULL };
  static const char *const none[] = { NULL };
  if (!type)
    return none;
  return type->exits ? type->exits : usual;
}

const CfSetting *
cf_node_type_find_setting (const CfNodeType *type, const char *name)
{
  for (const CfSetting *setting = type ? type->settings : NULL; setting && setting->name; setting++)
    if (g_str_equal (setting->name, name))
      return setting;
  return NULL;
}

gboolean
cf_text_is_blank (const char *text)
{
  return !text || text[strspn (text, " \t\r\n")] == '\0';
}

gboolean
cf_name_is_valid (const char *name)
{
  if (cf_text_is_blank (name) || name[0] == '$' || name[0] == ' ' || g_str_has_suffix (name, " "))
    return FALSE;
  for (const char *at = name; *at; at++)
    if (g_ascii_iscntrl (*at) || *at == '{' || *at == '}')
      return FALSE;
  return TRUE;
}

int
cf_names_compare (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

gboolean
cf_node_type_has_list (const CfNodeType *type, const char *name)
{
  const CfSetting *setting = cf_node_type_find_setting (type, name);
  return setting && setting->rows == CF_ROWS_LIST;
}

CfTemplate *
cf_setting_parse (const CfSetting *setting, const char *text, GError **error)
{
  static const CfTemplateKind kinds[] = {
    [CF_SETTING_TEXT] = CF_TEMPLATE_TEXT,
    [CF_SETTING_VALUE] = CF_TEMPLATE_VALUE,
    [CF_SETTING_EXPRESSION] = CF_TEMPLATE_EXPRESSION,
    [CF_SETTING_URL] = CF_TEMPLATE_URL,
    [CF_SETTING_JSON] = CF_TEMPLATE_JSON,
    [CF_SETTING_FILTER] = CF_TEMPLATE_FILTER,
    [CF_SETTING_HEADER] = CF_TEMPLATE_HEADER,
    [CF_SETTING_HTML] = CF_TEMPLATE_HTML,
    [CF_SETTING_SLACK] = CF_TEMPLATE_SLACK,
    [CF_SETTING_ARGUMENT] = CF_TEMPLATE_ARGUMENT,
    [CF_SETTING_PATH] = CF_TEMPLATE_PATH,
    [CF_SETTING_DATABASE] = CF_TEMPLATE_DATABASE,
    [CF_SETTING_SQL] = CF_TEMPLATE_SQL,
  };
  gboolean converted = setting->kind >= CF_SETTING_BOOLEAN;
  return cf_template_parse (text, converted ? CF_TEMPLATE_TEXT : kinds[setting->kind], error);
}

/* Undefined if `text` is not of the setting's kind. */
static CfValue
convert_text (const CfSetting *setting, char *text)
{
  guint64 count = 0;
  gint64 milliseconds = 0;

  if (setting->kind == CF_SETTING_NAME)
    return cf_name_is_valid (text) ? cf_string_new (text, -1) : CF_UNDEFINED;

  g_strstrip (text);
  switch (setting->kind)
    {
    case CF_SETTING_BOOLEAN:
      if (g_ascii_strcasecmp (text, "true") == 0)
        return CF_BOOLEAN (TRUE);
      return g_ascii_strcasecmp (text, "false") == 0 ? CF_BOOLEAN (FALSE) : CF_UNDEFINED;
    case CF_SETTING_COUNT:
      return g_ascii_string_to_unsigned (text, 10, 1, G_MAXINT, &count, NULL) ? CF_NUMBER (count)
                                                                              : CF_UNDEFINED;
    case CF_SETTING_DURATION:
      return cf_duration_parse (text, &milliseconds, NULL) ? CF_NUMBER (milliseconds)
                                                           : CF_UNDEFINED;
    default:
      for (const char *const *choice = setting->choices; *choice; choice++)
        if (g_ascii_strcasecmp (text, *choice) == 0)
          return cf_string_new_static (*choice);
      return CF_UNDEFINED;
    }
}

static char *
describe_kind (const CfSetting *setting)
{
  g_autofree char *choices = NULL;

  switch (setting->kind)
    {
    case CF_SETTING_BOOLEAN:
      return g_strdup (_ ("true or false"));
    case CF_SETTING_COUNT:
      return g_strdup_printf (_ ("a whole number from 1 to %d"), G_MAXINT);
    case CF_SETTING_DURATION:
      return g_strdup (_ ("a duration such as 250ms, 2s, 5m or 1h"));
    case CF_SETTING_NAME:
      return g_strdup (_ ("a name with no braces, no leading $ and no spaces around it"));
    default:
      choices = g_strjoinv (", ", (char **) setting->choices);
      return g_strdup_printf (_ ("one of %s"), choices);
    }
}

gboolean
cf_setting_convert (const CfSetting *setting, CfValue *value, GError **error)
{
  if (setting->kind < CF_SETTING_BOOLEAN)
    return TRUE;

  g_autofree char *text = cf_value_dup_text (*value);
  gboolean scalar = !cf_value_is_nullish (*value) && value->type <= CF_VALUE_STRING;
  CfValue converted = scalar ? convert_text (setting, text) : CF_UNDEFINED;
  if (converted.type != CF_VALUE_UNDEFINED)
    {
      cf_value_replace (value, converted);
      return TRUE;
    }

  g_autofree char *wanted = describe_kind (setting);
  g_autofree char *found = scalar && strlen (text) <= MAX_QUOTED_BYTES
                               ? g_strdup_printf (_ ("“%s”"), text)
                               : g_strdup (cf_value_describe_type (*value));
  g_set_error (error, CF_EXPR_ERROR,
               cf_value_is_nullish (*value) ? CF_EXPR_ERROR_ARGUMENT_NULL : CF_EXPR_ERROR_FAILED,
               _ ("“%s” must be %s, not %s"), setting->name, wanted, found);
  return FALSE;
}
