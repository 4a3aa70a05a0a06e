#include "engine/outputs.h"

CfOutputs
cf_outputs_new (guint count)
{
  guint n_pages = (count + CF_OUTPUTS_PER_PAGE - 1) / CF_OUTPUTS_PER_PAGE;

  return (CfOutputs){ g_new0 (CfOutputPage *, n_pages), n_pages };
}

CfOutputs
cf_outputs_copy (CfOutputs self)
{
  for (guint i = 0; i < self.n_pages; i++)
    if (self.pages[i] != NULL)
      self.pages[i]->references++;
  return (CfOutputs){ g_memdup2 (self.pages, self.n_pages * sizeof (gpointer)), self.n_pages };
}

static void
release_page (CfOutputPage *page)
{
  if (--page->references > 0)
    return;
  for (guint i = 0; i < CF_OUTPUTS_PER_PAGE; i++)
    cf_value_unref (page->values[i]);
  g_free (page);
}

void
cf_outputs_free (CfOutputs self)
{
  for (guint i = 0; i < self.n_pages; i++)
    g_clear_pointer (&self.pages[i], release_page);
  g_free (self.pages);
}

/* Takes `shared`, which may be NULL. */
static CfOutputPage *
make_own_page (CfOutputPage *shared)
{
  CfOutputPage *page = g_new0 (CfOutputPage, 1);

  page->references = 1;
  if (shared == NULL)
    return page;
  for (guint i = 0; i < CF_OUTPUTS_PER_PAGE; i++)
    page->values[i] = cf_value_ref (shared->values[i]);
  release_page (shared);
  return page;
}

void
cf_outputs_set (CfOutputs self, guint slot, CfValue value)
{
  CfOutputPage **page = &self.pages[slot / CF_OUTPUTS_PER_PAGE];

  if (value.type == CF_VALUE_UNDEFINED && cf_outputs_get (self, slot).type == CF_VALUE_UNDEFINED)
    return;
  if (*page == NULL || (*page)->references > 1)
    *page = make_own_page (*page);
  cf_value_replace (&(*page)->values[slot % CF_OUTPUTS_PER_PAGE], value);
}

void
cf_outputs_clear (CfOutputs self, guint first, guint end)
{
  for (guint slot = first; slot < end;)
    if (slot % CF_OUTPUTS_PER_PAGE == 0 && end - slot >= CF_OUTPUTS_PER_PAGE)
      {
        g_clear_pointer (&self.pages[slot / CF_OUTPUTS_PER_PAGE], release_page);
        slot += CF_OUTPUTS_PER_PAGE;
      }
    else
      cf_outputs_set (self, slot++, CF_UNDEFINED);
}

void
cf_outputs_adopt (CfOutputs self, CfOutputs other, guint first, guint end)
{
  for (guint slot = first; slot < end; slot++)
    if (other.pages[slot / CF_OUTPUTS_PER_PAGE] == NULL)
      slot += CF_OUTPUTS_PER_PAGE - 1 - slot % CF_OUTPUTS_PER_PAGE;
    else if (cf_outputs_get (other, slot).type != CF_VALUE_UNDEFINED)
      cf_outputs_set (self, slot, cf_value_ref (cf_outputs_get (other, slot)));
}
