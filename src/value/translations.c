#include "value/translations.h"

#include "config.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

void
cf_use_translations (void)
{
  const char *folder = g_getenv ("CATCHFLOW_LOCALE_DIR");

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder != NULL ? folder : CF_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
