#include "model/review/review.h"

#include "model/callees.h"

/* The workflow's own effects as one text, to compare. */
static char *
summarize (const GPtrArray *effects)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < effects->len; i++)
    {
      const CfEffect *effect = effects->pdata[i];
      if (!effect->callee)
        g_string_append_printf (text, "%d %s\n", effect->kind, effect->text);
    }
  return g_string_free (text, FALSE);
}

static gboolean
is_as_approved (const CfSource *source, const GPtrArray *effects)
{
  g_autofree char *summary = summarize (effects);
  return g_strcmp0 (summary, source->approved) == 0;
}

CfReview *
cf_review_new (const CfWorkflow *workflow, const CfSource *source)
{
  g_autoptr (GPtrArray) callees = cf_workflow_load_callees (workflow);
  g_autoptr (CfReview) self = g_new0 (CfReview, 1);

  self->digests = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < callees->len; i++)
    {
      g_autofree char *digest = cf_digest_file (((const CfWorkflow *) callees->pdata[i])->path);
      if (!cf_digest_is_known (digest))
        g_ptr_array_add (self->digests, g_steal_pointer (&digest));
    }
  if (!source->foreign && self->digests->len == 0)
    return NULL;

  self->effects = cf_workflow_list_effects (workflow, callees);
  self->foreign = source->foreign && !is_as_approved (source, self->effects);
  if (self->effects->len == 0 || (!self->foreign && self->digests->len == 0))
    return NULL;
  return g_steal_pointer (&self);
}

void
cf_review_free (CfReview *self)
{
  g_clear_pointer (&self->effects, g_ptr_array_unref);
  g_ptr_array_unref (self->digests);
  g_free (self);
}

gboolean
cf_review_approve (const CfReview *self, CfEditor *editor, CfSource *source, GError **error)
{
  for (guint i = 0; i < self->digests->len; i++)
    if (!cf_digest_make_known (self->digests->pdata[i], error))
      return FALSE;
  if (!self->foreign)
    return TRUE;
  /* Unsaved edits may have taken out what the file still holds. */
  if (!cf_editor_is_modified (editor) && !cf_digest_make_known (source->digest, error))
    return FALSE;

  /* And Undo may bring back what was not on the list. */
  source->foreign = cf_editor_can_undo (editor) || cf_editor_can_redo (editor);
  g_free (source->approved);
  source->approved = summarize (self->effects);
  return TRUE;
}

void
cf_source_note_saved (CfSource *self, const CfWorkflow *workflow)
{
  gboolean known = !self->foreign;

  g_free (self->digest);
  self->digest = cf_digest_workflow (workflow);
  if (!known && self->approved)
    {
      g_autoptr (GPtrArray) callees = cf_workflow_load_callees (workflow);
      g_autoptr (GPtrArray) effects = cf_workflow_list_effects (workflow, callees);
      known = is_as_approved (self, effects);
    }
  /* If this fails, the worst is one question more. */
  if (known)
    cf_digest_make_known (self->digest, NULL);
}
