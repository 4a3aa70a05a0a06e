#include "engine/host/module.h"

#include <dlfcn.h>
#include <glib/gi18n-lib.h>
#include <gmodule.h>

static GMutex lock;
static GHashTable *symbols;

static gpointer
load (const char *name, const char *symbol, GError **error)
{
  gpointer address = NULL;
  Dl_info core;

  dladdr (&lock, &core);
  g_autofree char *folder = g_path_get_dirname (core.dli_fname);
  g_autofree char *path = g_strdup_printf ("%s/libcatchflow-%s.so", folder, name);
  GModule *module = g_module_open (path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  if (module == NULL || !g_module_symbol (module, symbol, &address))
    {
      g_set_error (error, G_MODULE_ERROR, G_MODULE_ERROR_FAILED,
                   _ ("The %s driver could not be loaded (%s). Install Catchflow again."), name,
                   g_module_error ());
      return NULL;
    }

  g_module_make_resident (module);
  g_hash_table_insert (symbols, (gpointer) symbol, address);
  return address;
}

gpointer
cf_module_find (const char *module, const char *symbol, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (symbols == NULL)
    symbols = g_hash_table_new (g_str_hash, g_str_equal);

  gpointer known = g_hash_table_lookup (symbols, symbol);
  return known != NULL ? known : load (module, symbol, error);
}
