#include "engine/program.h"

G_DEFINE_QUARK (cf_program_error, cf_program_error)

static void
clear_field (CfField *field)
{
  g_clear_pointer (&field->template, cf_template_free);
  cf_value_clear (&field->constant);
}

static void
clear_rows (CfRow *rows, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      cf_value_clear (&rows[i].key);
      g_clear_pointer (&rows[i].condition, cf_template_free);
      clear_field (&rows[i].value);
    }
}

static void
clear_op (CfOp *op)
{
  for (guint i = cf_node_type_count_settings (op->type); i-- > 0;)
    {
      clear_field (&op->arguments[i].field);
      clear_rows (op->arguments[i].rows, op->arguments[i].n_rows);
      g_free (op->arguments[i].rows);
      cf_value_clear (&op->arguments[i].texts);
      cf_value_clear (&op->arguments[i].conditions);
    }
  for (guint i = 0; i < op->n_exits; i++)
    g_free (op->exits[i].name);
  g_free (op->arguments);
  g_free (op->exits);
  cf_value_clear (&op->exit_places);
  cf_value_clear (&op->id);
  cf_value_clear (&op->name);
  cf_policy_clear (&op->policy);
}

static void
clear_program (gpointer data)
{
  CfProgram *self = data;

  for (guint i = 0; i < self->n_ops; i++)
    clear_op (&self->ops[i]);
  clear_rows ((CfRow *) self->declared->data, self->declared->len);
  g_array_unref (self->declared);
  g_free (self->ops);
  g_free (self->folder);
  g_free (self->path);
  g_strfreev (self->overrides);
  g_free (self->environment);
  cf_value_clear (&self->id);
  cf_value_clear (&self->name);
  cf_value_clear (&self->variables);
  cf_value_clear (&self->secrets);
}

CfProgram *
cf_program_ref (CfProgram *self)
{
  return g_rc_box_acquire (self);
}

void
cf_program_unref (CfProgram *self)
{
  g_rc_box_release_full (self, clear_program);
}

const CfOp *
cf_program_find (const CfProgram *self, const char *id)
{
  for (guint i = 0; i < self->n_ops; i++)
    if (cf_string_is (self->ops[i].id, id))
      return &self->ops[i];
  return NULL;
}

const CfExit *
cf_op_find_exit (const CfOp *self, const char *name)
{
  if (self->exit_places.length > 0)
    {
      CfValue place = cf_object_get (self->exit_places, name);
      return place.type == CF_VALUE_NUMBER ? &self->exits[(guint) place.number] : NULL;
    }
  for (guint i = 0; i < self->n_exits; i++)
    if (g_str_equal (self->exits[i].name, name))
      return &self->exits[i];
  return NULL;
}

CfValue
cf_op_get_constant (const CfOp *self, const char *setting)
{
  const CfSetting *found = cf_node_type_find_setting (self->type, setting);
  return self->arguments[found - self->type->settings].field.constant;
}
