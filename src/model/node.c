#include "model/kept.h"
#include "model/workflow.h"

#define MAX_UNSORTED_WIRES 16

static void
clear_param (gpointer data)
{
  CfParam *param = data;
  g_free (param->name);
  g_free (param->key);
  g_free (param->text);
  cf_kept_unref (param->kept);
}

static void
clear_wire (gpointer data)
{
  CfWire *wire = data;
  g_free (wire->exit);
  g_free (wire->to);
  cf_kept_unref (wire->kept);
}

GArray *
cf_params_new (void)
{
  GArray *params = g_array_new (FALSE, FALSE, sizeof (CfParam));
  g_array_set_clear_func (params, clear_param);
  return params;
}

GArray *
cf_params_copy (const GArray *params)
{
  GArray *copies = cf_params_new ();
  for (guint i = 0; i < params->len; i++)
    {
      const CfParam *param = &g_array_index (params, CfParam, i);
      CfParam copy = { g_strdup (param->name), g_strdup (param->key), g_strdup (param->text),
                       param->line, cf_kept_ref (param->kept) };
      g_array_append_val (copies, copy);
    }
  return copies;
}

static GArray *
wires_new (void)
{
  GArray *wires = g_array_new (FALSE, FALSE, sizeof (CfWire));
  g_array_set_clear_func (wires, clear_wire);
  return wires;
}

CfNode *
cf_node_new (CfRegistry registry, const char *id, const char *type_name)
{
  CfNode *self = g_new0 (CfNode, 1);
  self->id = g_strdup (id);
  self->type_name = g_strdup (type_name);
  self->type = cf_registry_find (registry, type_name);
  self->params = cf_params_new ();
  self->wires = wires_new ();
  return self;
}

CfNode *
cf_node_copy (const CfNode *self)
{
  CfNode *copy = g_memdup2 (self, sizeof *self);
  copy->id = g_strdup (self->id);
  copy->name = g_strdup (self->name);
  copy->type_name = g_strdup (self->type_name);
  copy->timeout = g_strdup (self->timeout);
  copy->kept = cf_kept_ref (self->kept);
  copy->params = cf_params_copy (self->params);
  for (guint i = 0; i < CF_RETRY_FIELDS; i++)
    copy->retry[i] = g_strdup (self->retry[i]);

  copy->wires = wires_new ();
  for (guint i = 0; i < self->wires->len; i++)
    {
      const CfWire *wire = &g_array_index (self->wires, CfWire, i);
      CfWire twin = { g_strdup (wire->exit), g_strdup (wire->to), wire->line,
                      cf_kept_ref (wire->kept) };
      g_array_append_val (copy->wires, twin);
    }
  return copy;
}

void
cf_node_free (CfNode *self)
{
  if (!self)
    return;
  g_free (self->id);
  g_free (self->name);
  g_free (self->type_name);
  g_free (self->timeout);
  g_array_unref (self->params);
  g_array_unref (self->wires);
  for (guint i = 0; i < CF_RETRY_FIELDS; i++)
    g_free (self->retry[i]);
  cf_kept_unref (self->kept);
  g_free (self);
}

const char *
cf_node_get_name (const CfNode *self)
{
  return cf_text_is_blank (self->name) ? self->id : self->name;
}

CfRole
cf_node_get_role (const CfNode *self)
{
  return self->type ? self->type->role : CF_ROLE_STEP;
}

const char *
cf_node_get_setting (const CfNode *self, const char *name)
{
  for (guint i = 0; i < self->params->len; i++)
    {
      const CfParam *param = &g_array_index (self->params, CfParam, i);
      if (!param->key && g_str_equal (param->name, name) && !cf_text_is_blank (param->text))
        return param->text;
    }
  const CfSetting *setting = cf_node_type_find_setting (self->type, name);
  return setting ? setting->fallback : NULL;
}

gboolean
cf_node_setting_is (const CfNode *node, const char *name, const char *word)
{
  g_autofree char *text = g_strdup (cf_node_get_setting (node, name));
  return text && g_ascii_strcasecmp (g_strstrip (text), word) == 0;
}

gboolean
cf_node_uses_setting (const CfNode *self, const CfSetting *setting)
{
  if (!setting->chooser)
    return TRUE;

  const CfSetting *chooser = cf_node_type_find_setting (self->type, setting->chooser);
  for (const char *const *choice = chooser->choices; *choice; choice++)
    if (cf_node_setting_is (self, chooser->name, *choice))
      return g_strv_contains (setting->applies_to, *choice);
  return TRUE;
}

void
cf_node_set_setting (CfNode *self, const char *name, const char *text)
{
  /* Either argument may be borrowed from a param that is about to go. */
  g_autofree char *wanted = g_strdup (name);
  g_autofree char *unplaced = g_strdup (text);

  for (guint i = 0; i < self->params->len;)
    {
      CfParam *param = &g_array_index (self->params, CfParam, i);
      gboolean matches = g_str_equal (param->name, wanted);
      if (matches && (!unplaced || param->key))
        {
          g_array_remove_index (self->params, i);
          continue;
        }
      if (matches)
        {
          g_free (param->text);
          param->text = g_steal_pointer (&unplaced);
        }
      i++;
    }
  if (unplaced)
    cf_node_add_row (self, wanted, NULL, unplaced);
}

void
cf_node_add_row (CfNode *self, const char *name, const char *key, const char *text)
{
  CfParam param = { g_strdup (name), g_strdup (key), g_strdup (text ? text : "") };
  g_array_append_val (self->params, param);
}

void
cf_node_key_lists (CfNode *self)
{
  for (guint i = 0; i < self->params->len; i++)
    {
      CfParam *param = &g_array_index (self->params, CfParam, i);
      if (!param->key && cf_node_type_has_list (self->type, param->name))
        param->key = g_strdup ("");
    }
}

void
cf_node_gather_values (const CfNode *self, const CfSetting *setting, GPtrArray *values)
{
  if (setting->rows == CF_ROWS_NONE)
    g_ptr_array_add (values, (char *) cf_node_get_setting (self, setting->name));
  for (guint i = 0; setting->rows != CF_ROWS_NONE && i < self->params->len; i++)
    {
      const CfParam *param = &g_array_index (self->params, CfParam, i);
      if (param->key && g_str_equal (param->name, setting->name))
        g_ptr_array_add (values, param->text);
    }
}

/* Adds the exits that the node's own settings or wires name, with any repeats. */
static void
add_named_exits (const CfNode *self, GPtrArray *exits)
{
  if (!self->type || self->type->role == CF_ROLE_PARALLEL)
    {
      for (guint i = 0; i < self->wires->len; i++)
        g_ptr_array_add (exits, g_array_index (self->wires, CfWire, i).exit);
      g_ptr_array_sort (exits, cf_names_compare);
      return;
    }

  for (const CfSetting *setting = self->type->settings; setting && setting->name; setting++)
    if (setting->names_exit)
      cf_node_gather_values (self, setting, exits);
}

static void
drop_repeats (GPtrArray *exits, const char *const *listed)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint count = 0;
  for (guint i = 0; i < exits->len; i++)
    {
      char *exit = exits->pdata[i];
      if (!cf_text_is_blank (exit) && !g_strv_contains (listed, exit)
          && g_hash_table_add (seen, exit))
        exits->pdata[count++] = exit;
    }
  g_ptr_array_set_size (exits, (int) count);
}

GPtrArray *
cf_node_list_exits (const CfNode *self)
{
  const char *const *listed = cf_node_type_get_exits (self->type);
  GPtrArray *exits = g_ptr_array_new ();
  guint index = 0;

  add_named_exits (self, exits);
  if (exits->len > 0)
    drop_repeats (exits, listed);
  for (; *listed; listed++)
    g_ptr_array_add (exits, (char *) *listed);
  if (g_ptr_array_find_with_equal_func (exits, "exception", g_str_equal, &index))
    g_ptr_array_add (exits, g_ptr_array_steal_index (exits, index));
  return exits;
}

gboolean
cf_node_is_branch (const CfNode *self, const char *exit)
{
  return cf_node_get_role (self) == CF_ROLE_PARALLEL && !cf_text_is_blank (exit)
         && !g_str_equal (exit, "exception")
         && !g_strv_contains (cf_node_type_get_exits (self->type), exit);
}

static int
compare_wires (gconstpointer a, gconstpointer b)
{
  return strcmp (((const CfWire *) a)->exit, ((const CfWire *) b)->exit);
}

void
cf_node_order_wires (CfNode *self)
{
  if (self->wires->len > MAX_UNSORTED_WIRES)
    g_array_sort (self->wires, compare_wires);
}

const char *
cf_node_get_target (const CfNode *self, const char *exit)
{
  guint first = 0;
  guint last = self->wires->len;

  while (last - first > MAX_UNSORTED_WIRES)
    {
      guint middle = (first + last) / 2;
      if (strcmp (g_array_index (self->wires, CfWire, middle - 1).exit, exit) < 0)
        first = middle;
      else
        last = middle;
    }
  for (guint i = first; i < last; i++)
    {
      const CfWire *wire = &g_array_index (self->wires, CfWire, i);
      if (g_str_equal (wire->exit, exit))
        return wire->to;
    }
  return NULL;
}

void
cf_node_set_target (CfNode *self, const char *exit, const char *to)
{
  CfWire fresh = { g_strdup (exit), g_strdup (to) };

  for (guint i = self->wires->len; i-- > 0;)
    {
      const CfWire *wire = &g_array_index (self->wires, CfWire, i);
      if (!g_str_equal (wire->exit, fresh.exit))
        continue;
      cf_kept_unref (fresh.kept);
      fresh.kept = cf_kept_ref (wire->kept);
      fresh.line = wire->line;
      g_array_remove_index (self->wires, i);
    }
  if (fresh.to)
    g_array_append_val (self->wires, fresh);
  else
    clear_wire (&fresh);
  cf_node_order_wires (self);
}

void
cf_node_rename_exit (CfNode *self, const char *exit, const char *name)
{
  for (guint i = 0; i < self->wires->len; i++)
    {
      CfWire *wire = &g_array_index (self->wires, CfWire, i);
      if (!g_str_equal (wire->exit, exit))
        continue;
      g_free (wire->exit);
      wire->exit = g_strdup (name);
    }
  cf_node_order_wires (self);
}

CfRole
cf_node_get_wanted_role (const CfNode *self, const char *exit)
{
  CfRole role = cf_node_get_role (self);
  if (role == CF_ROLE_TRY && g_str_equal (exit, "catch"))
    return CF_ROLE_CATCH;
  if (role == CF_ROLE_CATCH && g_str_equal (exit, "finally"))
    return CF_ROLE_FINALLY;
  if (role == CF_ROLE_START && g_str_equal (exit, "exception"))
    return CF_ROLE_HANDLER;
  return CF_ROLE_STEP;
}
