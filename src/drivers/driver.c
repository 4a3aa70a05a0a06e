#include "drivers/driver.h"

#include <dlfcn.h>
#include <gmodule.h>

typedef void (*Perform) (CfTask *task);

static GMutex lock;
static GHashTable *functions;

static Perform
load (const char *driver, const char *function)
{
  g_autofree char *folder = NULL;
  g_autofree char *path = NULL;
  gpointer address = NULL;
  GModule *module;
  Dl_info core;

  dladdr (&lock, &core);
  folder = g_path_get_dirname (core.dli_fname);
  path = g_strdup_printf ("%s/libcatchflow-%s.so", folder, driver);
  module = g_module_open (path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  if (module == NULL || !g_module_symbol (module, function, &address))
    return NULL;

  g_module_make_resident (module);
  g_hash_table_insert (functions, (gpointer) function, address);
  return (Perform) address;
}

static Perform
find (const char *driver, const char *function)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  Perform known;

  if (functions == NULL)
    functions = g_hash_table_new (g_str_hash, g_str_equal);
  known = (Perform) g_hash_table_lookup (functions, function);
  return known != NULL ? known : load (driver, function);
}

void
cf_driver_perform (CfTask *task, const char *driver, const char *function)
{
  Perform perform = find (driver, function);

  if (perform != NULL)
    perform (task);
  else
    cf_task_fail (task, (CfFailure){ .advice = CF_RETRY_CANNOT_HELP },
                  _ ("The %s driver could not be loaded (%s). Install Catchflow again."), driver,
                  g_module_error ());
}
