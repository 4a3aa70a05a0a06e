#include "model/check/credentials.h"

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-"

gboolean
cf_name_suggests_credential (const char *name)
{
  static const char *const parts[] = { "secret",    "passw",      "passphrase", "cookie", "session",
                                       "signature", "credential", "authoriz",   "csrf",   "xsrf" };
  static const char *const endings[] = { "token", "key", "auth", "pwd", "jwt", "webhook" };
  g_autofree char *lower = g_ascii_strdown (name ? name : "", -1);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (strstr (lower, parts[i]))
      return TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (lower, endings[i]))
      return !strstr (lower, "idempotency");
  return g_strv_contains (CF_NAMES ("pass", "sig", "pin"), lower);
}

gboolean
cf_text_suggests_credential (const char *text)
{
  if (strstr (text, "hooks.slack.com/") || strstr (text, "/api/webhooks/"))
    return TRUE;
  while (*(text += strcspn (text, NAME_CHARACTERS)))
    {
      g_autofree char *name = g_strndup (text, strspn (text, NAME_CHARACTERS));

      text += strlen (name);
      text += strspn (text, "\\\"' ");
      if (*text && strchr ("=:", *text) && cf_name_suggests_credential (name))
        return TRUE;
    }
  return FALSE;
}
