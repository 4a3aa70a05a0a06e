#include "app/inspector/slot.h"

#include "scene/edit/room.h"

static const char *
get_workflow_field (const CfWorkflow *workflow, CfWorkflowField field)
{
  const char *fields[] = {
    [CF_WORKFLOW_ID] = workflow->id,
    [CF_WORKFLOW_NAME] = workflow->name,
    [CF_WORKFLOW_TIMEOUT] = workflow->timeout,
    [CF_WORKFLOW_CLEANUP_TIMEOUT] = workflow->cleanup_timeout,
    [CF_WORKFLOW_INPUT] = workflow->input,
  };
  return fields[field];
}

static GStrv
one_cell (const char *text)
{
  return g_strdupv ((GStrv) CF_NAMES (text));
}

static GStrv
read_params (const CfSlot *self, const GArray *params)
{
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();

  for (guint i = 0; i < params->len; i++)
    {
      const CfParam *param = &g_array_index (params, CfParam, i);
      const char *key = self->kind == CF_SLOT_VARIABLES ? param->name : param->key;

      if (self->kind != CF_SLOT_VARIABLES && g_strcmp0 (param->name, self->name) != 0)
        continue;
      if (self->kind == CF_SLOT_SETTING)
        return one_cell (param->text);
      g_strv_builder_add_many (cells, key ? key : "", param->text ? param->text : "", NULL);
    }
  return g_strv_builder_end (cells);
}

GStrv
cf_variables_dup_cells (const GArray *variables)
{
  return read_params (&(CfSlot){ CF_SLOT_VARIABLES }, variables);
}

GStrv
cf_slot_read (const CfSlot *self, CfEditor *editor, const char *id)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);

  if (self->kind == CF_SLOT_WORKFLOW)
    return one_cell (get_workflow_field (workflow, self->field));
  if (self->kind == CF_SLOT_VARIABLES)
    return read_params (self, workflow->variables);

  const CfNode *node = cf_workflow_find (workflow, id);
  switch (self->kind)
    {
    case CF_SLOT_NAME:
      return one_cell (node->name);
    case CF_SLOT_ID:
      return one_cell (node->id);
    case CF_SLOT_TIMEOUT:
      return one_cell (node->timeout);
    case CF_SLOT_RETRIES:
      return one_cell (node->retries ? "true" : NULL);
    case CF_SLOT_RETRY:
      return one_cell (node->retry[self->field]);
    default:
      return read_params (self, node->params);
    }
}

static guint
count_exits (CfEditor *editor, const char *id)
{
  g_autoptr (GPtrArray) exits =
      cf_node_list_exits (cf_workflow_find (cf_editor_get_workflow (editor), id));
  return exits->len;
}

/* A card grows with each exit that a row names. */
static void
write_rows (const CfSlot *self, CfEditor *editor, const char *id, const char *const *cells)
{
  guint before = count_exits (editor, id);

  cf_editor_begin_around (editor);
  cf_edit_set_rows (editor, id, self->name, cells);
  if (count_exits (editor, id) > before)
    cf_make_room (editor, id);
  cf_editor_end (editor);
}

gboolean
cf_slot_write (const CfSlot *self, CfEditor *editor, const char *id, const char *const *cells,
               GError **error)
{
  switch (self->kind)
    {
    case CF_SLOT_ID:
      return cf_edit_set_id (editor, id, cells[0], error);
    case CF_SLOT_NAME:
      cf_edit_set_name (editor, id, cells[0]);
      break;
    case CF_SLOT_SETTING:
      cf_edit_set_setting (editor, id, self->name, cells[0]);
      break;
    case CF_SLOT_ROWS:
      write_rows (self, editor, id, cells);
      break;
    case CF_SLOT_TIMEOUT:
      cf_edit_set_timeout (editor, id, cells[0]);
      break;
    case CF_SLOT_RETRIES:
      cf_edit_set_retries (editor, id, g_str_equal (cells[0], "true"));
      break;
    case CF_SLOT_RETRY:
      cf_edit_set_retry (editor, id, self->field, cells[0]);
      break;
    case CF_SLOT_WORKFLOW:
      cf_edit_set_field (editor, self->field, cells[0]);
      break;
    case CF_SLOT_VARIABLES:
      cf_edit_set_variables (editor, cells);
      break;
    }
  return TRUE;
}
