/* Finds credentials that are written out in the file. No message here may show one. */
#include "model/checker.h"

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

static gboolean
has_url_password (const char *text)
{
  while ((text = strstr (text, "://")))
    {
      const char *colon = NULL;
      const char *at = NULL;
      text = scan_authority (text + strlen ("://"), &colon, &at);
      if (colon && at && at > colon + 1 && !g_strstr_len (colon, at - colon, "{{"))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_credential (const CfChecker *self, const CfSetting *setting, const CfParam *param)
{
  if (setting->secret)
    return TRUE;
  if (setting->rows == CF_ROWS_VARIABLES)
    return self->secret_rows;
  return setting->kind == CF_SETTING_HEADER && param->key
         && (g_ascii_strcasecmp (param->key, "Authorization") == 0
             || g_ascii_strcasecmp (param->key, "Proxy-Authorization") == 0);
}

void
cf_check_credential (CfChecker *self, CfSite site, const CfSetting *setting, const CfParam *param,
                     const CfTemplate *parsed)
{
  gboolean literal = cf_template_count_references (parsed) == 0 && !cf_text_is_blank (param->text);

  if ((literal && is_credential (self, setting, param)) || has_url_password (param->text))
    cf_checker_warn (self, "WARN_CREDENTIAL", site,
                     _ ("“%s” has a credential written out, for anyone with the file to read. "
                        "Write {{ $secret.NAME }} in its place and set CATCHFLOW_SECRET_NAME."),
                     param->name);
}
