#include "debug/views/table.h"

#include "debug/views/preview.h"

/* Columns come from the first rows, up to this many cells. The tree shows any that come later. */
#define MAX_SURVEYED_CELLS 200000

struct _CfTable
{
  GObject parent_instance;
  CfValue rows;
  CfValue columns; /* an object, for its keys */
};

static gpointer
get_item (GListModel *model, guint position)
{
  return position < CF_TABLE (model)->rows.length ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static guint
get_n_items (GListModel *model)
{
  return CF_TABLE (model)->rows.length;
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static void
list_model_init (GListModelInterface *interface)
{
  *interface = (GListModelInterface){ interface->g_iface, get_item_type, get_n_items, get_item };
}

G_DEFINE_FINAL_TYPE_WITH_CODE (CfTable, cf_table, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static gboolean
is_table (CfValue value)
{
  if (value.type != CF_VALUE_LIST)
    return FALSE;
  for (guint i = 0; i < value.length; i++)
    if (value.items[i].type != CF_VALUE_OBJECT)
      return FALSE;
  return value.length > 0;
}

CfTable *
cf_table_new (CfValue value)
{
  CfValue rows = value;

  for (guint i = 0; value.type == CF_VALUE_OBJECT && i < value.length && !is_table (rows); i++)
    rows = value.members[i].value;
  if (!is_table (rows))
    return NULL;

  CfTable *self = g_object_new (CF_TYPE_TABLE, NULL);
  self->rows = cf_value_ref (rows);
  for (guint i = 0, cells = 0; i < rows.length && cells < MAX_SURVEYED_CELLS; i++)
    for (guint k = 0; k < rows.items[i].length; k++, cells++)
      if (!cf_object_find (self->columns, rows.items[i].members[k].key))
        cf_object_put (&self->columns, cf_value_ref (rows.items[i].members[k].key), CF_NULL);
  return self;
}

guint
cf_table_count_columns (CfTable *self)
{
  return self->columns.length;
}

char *
cf_table_dup_title (CfTable *self, guint column)
{
  return cf_value_preview_bare (self->columns.members[column].key, NULL);
}

char *
cf_table_dup_cell (CfTable *self, guint row, guint column)
{
  const CfValue *cell = cf_object_find (self->rows.items[row], self->columns.members[column].key);

  return cell ? cf_value_preview_bare (*cell, NULL) : g_strdup ("");
}

static void
cf_table_finalize (GObject *object)
{
  cf_value_unref (CF_TABLE (object)->rows);
  cf_value_unref (CF_TABLE (object)->columns);
  G_OBJECT_CLASS (cf_table_parent_class)->finalize (object);
}

static void
cf_table_class_init (CfTableClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cf_table_finalize;
}

static void
cf_table_init (CfTable *self)
{
  self->columns = cf_object_new (0);
}
