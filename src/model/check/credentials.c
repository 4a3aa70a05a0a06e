/* Finds credentials that are written out in the file. No message here may show one. */
#include "model/check/credentials.h"
#include "model/check/checker.h"

/* The end of the part of a URL that names the user and the host. Holes are passed over, and
 * `colon` and `at` are set to the marks around a password. */
static const char *
scan_authority (const char *text, const char **colon, const char **at)
{
  for (; *text && !strchr ("/?#\"' \t\r\n", *text); text++)
    {
      if (g_str_has_prefix (text, "{{"))
        {
          const char *end = strstr (text, "}}");
          if (!end)
            return text + strlen (text);
          text = end + 1;
        }
      else if (*text == ':' && !*colon)
        *colon = text;
      else if (*text == '@')
        *at = text;
    }
  return text;
}

/* Where the first one begins, or NULL. `end` is set to the @ after it. */
static const char *
find_url_password (const char *text, const char **end)
{
  while ((text = strstr (text, "://")))
    {
      const char *colon = NULL;
      const char *at = NULL;
      text = scan_authority (text + strlen ("://"), &colon, &at);
      if (colon && at && at > colon + 1 && !g_strstr_len (colon, at - colon, "{{"))
        {
          *end = at;
          return colon + 1;
        }
    }
  return NULL;
}

static gboolean
is_credential (gboolean secret_rows, const CfSetting *setting, const CfParam *param)
{
  if (setting->secret)
    return TRUE;
  if (setting->rows == CF_ROWS_VARIABLES)
    return secret_rows;
  return setting->kind == CF_SETTING_HEADER && param->key
         && (g_ascii_strcasecmp (param->key, "Authorization") == 0
             || g_ascii_strcasecmp (param->key, "Proxy-Authorization") == 0);
}

void
cf_check_credential (CfChecker *self, CfSite site, const CfSetting *setting, const CfParam *param,
                     const CfTemplate *parsed)
{
  gboolean literal = cf_template_count_references (parsed) == 0 && !cf_text_is_blank (param->text);
  const char *end;

  if ((literal && is_credential (self->secret_rows, setting, param))
      || find_url_password (param->text, &end))
    cf_checker_warn (self, "WARN_CREDENTIAL", site,
                     _ ("“%s” has a credential written out, for anyone with the file to read. "
                        "Write {{ $secret.NAME }} in its place and set CATCHFLOW_SECRET_NAME."),
                     cf_checker_name_setting (self, site.node, param->name));
}

static gboolean
is_written_out (const CfNode *node, const CfParam *param, gboolean secret_rows)
{
  const CfSetting *setting =
      node != NULL ? cf_node_type_find_setting (node->type, param->name) : NULL;
  if (setting == NULL || cf_text_is_blank (param->text)
      || !is_credential (secret_rows, setting, param))
    return FALSE;

  g_autoptr (CfTemplate) parsed = cf_setting_parse (setting, param->text, NULL);
  return parsed == NULL || cf_template_count_references (parsed) == 0;
}

gboolean
cf_node_has_secret_rows (const CfNode *node)
{
  return node != NULL && cf_node_setting_is (node, "secret", "true");
}

GStrv
cf_param_list_credentials (const CfNode *node, const CfParam *param, gboolean secret_rows)
{
  GPtrArray *found = g_ptr_array_new ();
  const char *rest = param->text != NULL ? param->text : "";

  if (is_written_out (node, param, secret_rows))
    {
      const char *space = strchr (rest, ' ');

      g_ptr_array_add (found, g_strdup (rest));
      /* What follows "Bearer" may be met alone. */
      if (space != NULL && param->key != NULL && !secret_rows)
        g_ptr_array_add (found, g_strdup (space + 1));
    }
  for (const char *start; (start = find_url_password (rest, &rest)) != NULL;)
    g_ptr_array_add (found, g_strndup (start, rest - start));
  g_ptr_array_add (found, NULL);
  return (GStrv) g_ptr_array_free (found, FALSE);
}
