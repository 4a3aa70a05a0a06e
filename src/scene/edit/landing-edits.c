#include "scene/edit/landing.h"

#include "model/edit/reshape.h"
#include "scene/edit/room.h"

static gboolean
is_allowed (const CfLanding *self, GError **error)
{
  if (self->refusal)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, self->refusal);
  return !self->refusal;
}

static gboolean
settle (CfEditor *editor, const char *from, const char *exit, const char *id, GError **error)
{
  gboolean wired = !from || cf_edit_insert (editor, from, exit, id, error);

  cf_make_room (editor, id);
  return wired;
}

char *
cf_landing_add (const CfLanding *self, CfEditor *editor, const CfNodeType *type, GError **error)
{
  g_autofree char *from = self->port ? g_strdup (self->port->node->id) : NULL;
  g_autofree char *exit = self->port ? g_strdup (self->port->exit) : NULL;
  int x = (int) self->at.x;
  int y = (int) self->at.y;

  if (!is_allowed (self, error))
    return NULL;

  cf_editor_begin (editor, NULL);
  char *id = g_strdup (type->role == CF_ROLE_TRY ? cf_edit_add_guard (editor, x, y, CF_LANE_HEIGHT)
                                                 : cf_edit_add (editor, type, x, y));
  settle (editor, from, exit, id, error);
  cf_editor_end (editor);
  return id;
}

void
cf_move_nodes (CfEditor *editor, const GPtrArray *nodes, CfPoint by)
{
  g_auto (GStrv) ids = g_new0 (char *, nodes->len + 1);

  for (guint i = 0; i < nodes->len; i++)
    ids[i] = g_strdup (((const CfNode *) nodes->pdata[i])->id);
  cf_edit_move (editor, (const char *const *) ids, (int) by.x, (int) by.y);
}

gboolean
cf_landing_move (const CfLanding *self, CfEditor *editor, const CfBox *box, GError **error)
{
  g_autofree char *from = g_strdup (self->port->node->id);
  g_autofree char *exit = g_strdup (self->port->exit);
  g_autofree char *id = g_strdup (box->node->id);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  CfPoint by = { self->at.x - box->node->x, self->at.y - box->node->y };

  if (!is_allowed (self, error))
    return FALSE;

  cf_box_collect (box, nodes);
  cf_editor_begin (editor, NULL);
  if (self->lifts)
    cf_edit_lift (editor, id);
  cf_move_nodes (editor, nodes, by);
  gboolean wired = settle (editor, from, exit, id, error);
  cf_editor_end (editor);
  return wired;
}
