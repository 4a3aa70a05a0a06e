/* What is remembered from one start to the next. */
#include "app/desk/desk.h"
#include "app/window/private.h"
#include "config.h"

/* The build tree's schema, or that of a prefix where GLib does not look, comes first. */
static GSettingsSchema *
find_schema (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ? program : "/");
  g_autofree char *built = g_build_filename (folder, "..", "..", "data", NULL);

  for (const char *const *place = CF_NAMES (built, CF_SCHEMADIR); *place; place++)
    {
      g_autoptr (GSettingsSchemaSource) source =
          g_settings_schema_source_new_from_directory (*place, NULL, FALSE, NULL);
      GSettingsSchema *schema =
          source ? g_settings_schema_source_lookup (source, CF_APP_ID, FALSE) : NULL;
      if (schema)
        return schema;
    }
  return NULL;
}

GSettings *
cf_settings_get (void)
{
  static GSettings *settings;

  if (!settings)
    {
      g_autoptr (GSettingsSchema) schema = find_schema ();
      settings = schema ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (CF_APP_ID);
    }
  return settings;
}

/* A window takes these as it opens and leaves them as it closes, so that others stay as they are.
 */
static void
for_each_setting (CfWindow *self,
                  void (*act) (const char *key, gpointer object, const char *property))
{
  act ("window-width", self, "default-width");
  act ("window-height", self, "default-height");
  act ("window-maximized", self, "maximized");
  act ("show-palette", self->palette, "visible");
  act ("show-inspector", self->inspector, "visible");
  act ("show-minimap", self->minimap, "visible");
  act ("inspector-position", gtk_widget_get_ancestor (GTK_WIDGET (self->inspector), GTK_TYPE_PANED),
       "position");
  act ("panels-position", gtk_widget_get_ancestor (GTK_WIDGET (self->panels), GTK_TYPE_PANED),
       "position");
}

static void
restore (const char *key, gpointer object, const char *property)
{
  g_autoptr (GVariant) stored = g_settings_get_user_value (cf_settings_get (), key);
  g_auto (GValue) value = G_VALUE_INIT;

  if (!stored)
    return;
  g_dbus_gvariant_to_gvalue (stored, &value);
  g_object_set_property (object, property, &value);
}

static void
store (const char *key, gpointer object, const char *property)
{
  g_autoptr (GVariant) old = g_settings_get_value (cf_settings_get (), key);
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean chosen = TRUE;

  if (GTK_IS_PANED (object))
    g_object_get (object, "position-set", &chosen, NULL);
  if (!chosen)
    return;
  g_object_get_property (object, property, &value);

  g_autoptr (GVariant) now = g_dbus_gvalue_to_gvariant (&value, g_variant_get_type (old));
  g_settings_set_value (cf_settings_get (), key, now);
}

static void
on_closing (CfWindow *self)
{
  for_each_setting (self, store);
}

void
cf_window_remember_layout (CfWindow *self)
{
  for_each_setting (self, restore);
  g_signal_connect (self, "unmap", G_CALLBACK (on_closing), NULL);
}
