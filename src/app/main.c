#include "app/application.h"
#include "engine/host/startup.h"
#include "value/translations.h"

#include <glib/gi18n-lib.h>

int
main (int argc, char **argv)
{
  cf_prepare_process ();
  cf_use_translations ();
  g_set_application_name (_ ("Catchflow"));

  /* With no GPU, cairo is faster and lighter than OpenGL in software. */
  if (!g_file_test ("/dev/dri", G_FILE_TEST_IS_DIR))
    g_setenv ("GSK_RENDERER", "cairo", FALSE);

  g_autoptr (AdwApplication) application = cf_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
