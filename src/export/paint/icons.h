/* The icons that the designer shows, which the module carries too. */
#pragma once

#include <gio/gio.h>

/* An SVG document in one colour, which it does not name. Its data ends with a zero byte. */
static inline GBytes *
cf_icon_load (const char *name)
{
  g_autofree char *path = g_strdup_printf (
      "/io/github/catchflow/Catchflow/icons/scalable/actions/cf-%s-symbolic.svg", name);
  GBytes *icon = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return icon != NULL ? icon : cf_icon_load ("unknown");
}

#define CF_ICON_SIZE 16.0
