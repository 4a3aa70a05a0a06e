/* The scopes around the chosen branch, innermost first, with the Finally blocks yet to run. */
#include "app/debugger/pages.h"
#include "debug/views/scopes.h"

#define NAME_WIDTH 24

typedef struct
{
  CfPage page;
  GtkListView *view;
  GArray *lines; /* CfScopeLine */
} Scopes;

static void
fill_row (gpointer data, GtkBox *row, guint position)
{
  const CfScopeLine *line = &g_array_index (((Scopes *) data)->lines, CfScopeLine, position);
  g_autofree char *icon = g_strdup_printf ("cf-%s-symbolic", line->icon);

  gtk_box_append (row, gtk_image_new_from_icon_name (icon));
  cf_cell_add (row, line->name, "heading", NAME_WIDTH);
  cf_cell_add (row, line->detail, "dim-label", 0);
  if (!line->pending_finally)
    return;

  /* Translators: %s is the name of a Finally node */
  g_autofree char *pending = g_strdup_printf (_ ("Finally pending: %s"), line->pending_finally);
  cf_cell_add (row, pending, "tag accent", 2 * NAME_WIDTH);
}

static void
show (CfPage *page)
{
  Scopes *self = (Scopes *) page;
  const CfSight *sight = page->sight;
  gboolean is_under_way = sight->run && cf_run_get_status (sight->run) == CF_STATUS_RUNNING;
  g_autoptr (GArray) old = self->lines;

  self->lines =
      is_under_way ? cf_branch_list_scopes (sight->step, cf_run_get_redactor (sight->run)) : NULL;
  cf_list_refill (self->view, self->lines ? self->lines->len : 0);
}

static void
free_scopes (gpointer self)
{
  g_clear_pointer (&((Scopes *) self)->lines, g_array_unref);
  g_free (self);
}

CfPage *
cf_scopes_page_new (void)
{
  Scopes *self = g_new0 (Scopes, 1);
  GtkBox *box = cf_page_init (&self->page, show, free_scopes);

  self->view = cf_list_new_view (fill_row, self);
  gtk_box_append (
      box, cf_list_frame_new (self->view, _ ("Scope List"),
                              _ ("No scope is open. Pause a run or step back to see them.")));
  return &self->page;
}
