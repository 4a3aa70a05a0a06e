/* What the node at the viewed moment is given, and what the nodes have put out. */
#include "app/debugger/pages.h"
#include "engine/step.h"

static void
add_root (CfOutline *root, CfStep *step, const char *title, const char *path, CfRoot which)
{
  cf_outline_add (root, title, path, cf_step_read_root (step, which));
}

static void
fill (CfOutline *root, CfStep *step, gboolean has_ended)
{
  CfPosition position = cf_step_get_position (step);
  CfValue error = cf_step_read_root (step, CF_ROOT_ERROR);

  cf_outline_add (root, _ ("Error raised"), NULL, cf_value_ref (position.error));
  add_root (root, step, has_ended ? _ ("Last output") : _ ("Input"), "$prev", CF_ROOT_PREV);
  add_root (root, step, _ ("Item"), "$item", CF_ROOT_ITEM);
  add_root (root, step, _ ("Index"), "$index", CF_ROOT_INDEX);
  if (!cf_value_is_nullish (error))
    cf_outline_add (root, _ ("Error caught"), "$error", error);
  add_root (root, step, _ ("Outputs"), "$output", CF_ROOT_OUTPUT);
  add_root (root, step, _ ("Run input"), "$json", CF_ROOT_JSON);
}

static void
show (CfPage *self)
{
  CfOutline *root = cf_page_new_outline (self);

  if (self->sight->run)
    fill (root, self->sight->step, cf_run_get_status (self->sight->run) != CF_STATUS_RUNNING);
  cf_value_tree_show (self->tree, root, NULL);
}

CfPage *
cf_data_page_new (void)
{
  CfPage *self = g_new0 (CfPage, 1);
  GtkBox *box = cf_page_init (self, show, g_free);

  self->tree = cf_value_tree_new (_ ("Input and Output"),
                                  _ ("The input and output of each step appear here"));
  gtk_box_append (box, GTK_WIDGET (self->tree));
  return self;
}
