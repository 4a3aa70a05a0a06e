/* Modules lie beside the core library, and are loaded on first use. */
#pragma once

#include <glib.h>

/* The address of what a module exports under the static name `symbol`. From any thread. */
gpointer cf_module_find (const char *module, const char *symbol, GError **error);
