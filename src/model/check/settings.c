/* Checks nodes' settings against their definitions, and the workflow's variables. */
#include "model/check/checker.h"
#include "model/check/credentials.h"
#include "model/environments.h"

static void report (CfChecker *self, CfSite site, const CfSetting *setting, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Reports a bad value, under the setting's own code if it has one. */
static void
report (CfChecker *self, CfSite site, const CfSetting *setting, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  cf_checker_error (self, setting->code ? setting->code : "VAL_SETTING", site, "%s", message);
}

static void
report_template (CfChecker *self, CfSite site, const CfParam *param, const GError *error)
{
  const char *code = g_error_matches (error, CF_EXPR_ERROR, CF_EXPR_ERROR_SYNTAX) ? "VAL_EXPRESSION"
                                                                                  : "VAL_SETTING";
  const char *name = cf_checker_name_setting (self, site.node, param->name);

  if (!cf_text_is_blank (param->key))
    cf_checker_error (self, code, site, _ ("In “%s”, row “%s”: %s"), name, param->key,
                      error->message);
  else
    cf_checker_error (self, code, site, _ ("In “%s”: %s"), name, error->message);
}

static CfTemplate *
parse (CfChecker *self, CfSite site, const CfSetting *setting, const CfParam *param,
       const char *text)
{
  g_autoptr (GError) error = NULL;
  CfTemplate *parsed = cf_setting_parse (setting, text, &error);
  if (parsed)
    cf_check_references (self, site, setting, text, parsed);
  else
    report_template (self, site, param, error);
  return parsed;
}

static void
report_value (CfChecker *self, CfSite site, const CfSetting *setting, const CfParam *param,
              const GError *error)
{
  static const char *const booleans[] = { "true", "false", NULL };
  CfSuggestion spelling = { param->text };

  report (self, site, setting, "%s.", error->message);
  for (const char *const *choice = setting->kind == CF_SETTING_BOOLEAN ? booleans
                                                                       : setting->choices;
       choice && *choice; choice++)
    cf_suggestion_consider (&spelling, *choice);
  if (spelling.best && !param->key)
    cf_checker_offer (self, CF_FIX_SET_SETTING, site.node, param->name, spelling.best);
}

static void
check_value (CfChecker *self, CfSite site, const CfSetting *setting, const CfParam *param)
{
  g_autoptr (CfTemplate) parsed = parse (self, site, setting, param, param->text);
  g_autoptr (GError) error = NULL;
  g_auto (CfValue) value = CF_UNDEFINED;
  CfSetting named = *setting;

  if (!parsed)
    return;
  named.name = cf_checker_name_setting (self, site.node, setting->name);
  cf_check_credential (self, site, setting, param, parsed);
  if (!cf_template_is_plain (parsed))
    {
      if (setting->fixed || setting->names_exit)
        report (self, site, setting, _ ("“%s” must be plain text. Remove the {{ }} from it."),
                cf_checker_name_setting (self, site.node, param->name));
    }
  else if (!cf_template_evaluate (parsed, NULL, &value, &error))
    report_template (self, site, param, error);
  else if (!cf_setting_convert (&named, &value, &error))
    report_value (self, site, setting, param, error);
  else if (site.node && setting->names_exit
           && g_strv_contains (cf_node_type_get_exits (site.node->type), param->text))
    report (self, site, setting, _ ("The exit “%s” has a meaning of its own. Choose another name."),
            param->text);
}

static void
check_variable_name (CfChecker *self, CfSite site, const char *name)
{
  if (cf_name_is_valid (name))
    cf_check_assignment (self, site.node, name);
  else
    cf_checker_error (self, "VAL_SETTING", site,
                      _ ("“%s” cannot name a variable. Write just the name, with no braces, no "
                         "leading $ and no spaces around it."),
                      name);
}

static void
check_key (CfChecker *self, CfSite site, const CfSetting *setting, const CfParam *param)
{
  g_autoptr (CfTemplate) parsed = NULL;

  if (setting->rows == CF_ROWS_VARIABLES)
    check_variable_name (self, site, param->key);
  else if (setting->rows == CF_ROWS_CASES && cf_template_is_condition (param->key))
    parsed = parse (self, site, &cf_condition_setting, param, param->key);
}

/* Whether the param could be that setting, and nothing is yet. */
static gboolean
could_be (const CfNode *node, const CfParam *param, const CfSetting *setting)
{
  if (setting->rows != CF_ROWS_NONE)
    return param->key || setting->rows == CF_ROWS_LIST;
  return !param->key && cf_node_get_setting (node, setting->name) == setting->fallback;
}

static void
report_unknown (CfChecker *self, CfSite site, const CfParam *param)
{
  const CfNodeType *type = site.node->type;
  CfSuggestion spelling = { site.setting };
  for (const CfSetting *setting = type->settings; setting && setting->name; setting++)
    cf_suggestion_consider (&spelling, setting->name);

  gboolean attribute = g_str_equal (site.setting, "timeout") && cf_node_type_takes_timeout (type);
  g_autofree char *advice = cf_checker_advise (
      &spelling, attribute ? _ ("Write it as an attribute of the <node>.") : _ ("Remove it."));
  cf_checker_error (self, "VAL_SETTING", site, _ ("%s has no setting “%s”. %s"), type->name,
                    site.setting, advice);
  if (spelling.best && could_be (site.node, param, cf_node_type_find_setting (type, spelling.best)))
    cf_checker_offer (self, CF_FIX_RENAME_SETTING, site.node, site.setting, spelling.best);
  else
    cf_checker_offer (
        self, attribute && !site.node->timeout ? CF_FIX_MOVE_TIMEOUT : CF_FIX_REMOVE_SETTING,
        site.node, site.setting, NULL);
}

/* What a node's params say of one setting. */
typedef struct
{
  gboolean seen;
  gboolean given; /* and not blank */
} Tally;

static void
check_param (CfChecker *self, const CfNode *node, const CfParam *param, Tally *tallies)
{
  const CfSetting *setting = cf_node_type_find_setting (node->type, param->name);
  CfSite site = { node, param->name, param->line };
  if (!setting)
    {
      report_unknown (self, site, param);
      return;
    }

  Tally *tally = &tallies[setting - node->type->settings];
  gboolean table = setting->rows != CF_ROWS_NONE;
  gboolean given = param->key || !cf_text_is_blank (param->text);

  if (table && !param->key)
    cf_checker_error (self, "VAL_SETTING", site,
                      _ ("“%s” is a table. Give each of its rows a key."), param->name);
  else if (!table && param->key)
    cf_checker_error (self, "VAL_SETTING", site, _ ("“%s” is not a table. Remove its key."),
                      param->name);
  else if (!table && tally->seen)
    cf_checker_error (self, "VAL_SETTING", site, _ ("“%s” is given more than once. Keep only one."),
                      param->name);
  else if (table)
    check_key (self, site, setting, param);

  if (given)
    check_value (self, site, setting, param);
  cf_check_markup (self, site, param);
  tally->seen = TRUE;
  tally->given |= given;
}

/* The first other setting that is given and excludes the one at `index`, or NULL. */
static const CfSetting *
find_rival (const CfSetting *settings, const Tally *tallies, guint index)
{
  for (guint i = 0; settings[index].one_of && settings[i].name; i++)
    if (i != index && tallies[i].given
        && g_strcmp0 (settings[i].one_of, settings[index].one_of) == 0)
      return &settings[i];
  return NULL;
}

static void
check_presence (CfChecker *self, const CfNode *node, const Tally *tallies, guint index)
{
  const CfSetting *setting = &node->type->settings[index];
  const CfSetting *rival = find_rival (node->type->settings, tallies, index);
  const char *name = cf_checker_name_setting (self, node, setting->name);
  CfSite site = { node, setting->name };

  if (tallies[index].given && rival && rival < setting)
    cf_checker_error (self, "VAL_SETTING", site,
                      _ ("“%s” and “%s” exclude each other. Keep only one."),
                      cf_checker_name_setting (self, node, rival->name), name);
  else if (!tallies[index].given && setting->required && !setting->fallback && !rival)
    cf_checker_error (self, "VAL_SETTING", site, _ ("“%s” is required. Give it a value."), name);
}

/* The type's sentence quotes settings by their keys, which a form does not show. */
static void
check_own_rule (CfChecker *self, const CfNode *node, guint count)
{
  g_autofree char *fault = node->type->check ? node->type->check (node) : NULL;
  if (!fault)
    return;

  g_autoptr (GString) message = g_string_new (fault);
  for (guint i = 0; i < count; i++)
    {
      const char *key = node->type->settings[i].name;
      g_autofree char *quoted = g_strdup_printf ("“%s”", key);
      g_autofree char *named = g_strdup_printf ("“%s”", cf_checker_name_setting (self, node, key));

      g_string_replace (message, quoted, named, 0);
    }
  cf_checker_error (self, "VAL_SETTING", (CfSite){ node }, "%s", message->str);
}

void
cf_check_node_settings (CfChecker *self, const CfNode *node)
{
  if (!node->type)
    return;

  guint count = cf_node_type_count_settings (node->type);
  g_autofree Tally *tallies = g_new0 (Tally, count + 1);

  self->secret_rows = cf_node_has_secret_rows (node);
  for (guint i = 0; i < node->params->len; i++)
    check_param (self, node, &g_array_index (node->params, CfParam, i), tallies);
  for (guint i = 0; i < count; i++)
    check_presence (self, node, tallies, i);

  check_own_rule (self, node, count);
}

static void
check_variables (CfChecker *self, const GArray *variables, const char *environment)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < variables->len; i++)
    {
      const CfParam *variable = &g_array_index (variables, CfParam, i);
      CfSite site = { NULL, variable->name, variable->line, environment };

      check_variable_name (self, site, variable->name);
      if (!g_hash_table_add (seen, variable->name))
        cf_checker_error (self, "VAL_SETTING", site,
                          _ ("The variable “%s” is declared more than once. Keep only one."),
                          variable->name);
      check_value (self, site, &cf_variable_setting, variable);
      cf_check_markup (self, site, variable);
    }
}

static void
check_environments (CfChecker *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->workflow->environments->len; i++)
    {
      const CfNamedEnvironment *environment = self->workflow->environments->pdata[i];
      CfSite site = { .line = environment->line, .environment = environment->name };

      if (!cf_environment_name_is_valid (environment->name))
        cf_checker_error (self, "VAL_SETTING", site,
                          _ ("Name it with letters and digits, such as “prod”."));
      else if (!g_hash_table_add (seen, environment->name))
        cf_checker_error (self, "VAL_SETTING", site,
                          _ ("It is declared more than once. Keep only one."));
      check_variables (self, environment->variables, environment->name);
    }
}

void
cf_check_settings (CfChecker *self)
{
  check_variables (self, self->workflow->variables, NULL);
  check_environments (self);
  for (guint i = 0; i < self->workflow->nodes->len; i++)
    cf_check_node_settings (self, self->workflow->nodes->pdata[i]);
}
