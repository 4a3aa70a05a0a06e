/* What the user must approve before a workflow from elsewhere runs. */
#pragma once

#include "model/edit/editor.h"
#include "model/file/source.h"
#include "model/review/effects.h"

typedef struct
{
  GPtrArray *effects; /* CfEffect */
  gboolean foreign;   /* the workflow itself is in question, and not only what it calls */
  GPtrArray *digests; /* of the sub-workflows that are */
} CfReview;

/* NULL if all of it is known, or if it touches nothing. */
CfReview *cf_review_new (const CfWorkflow *workflow, const CfSource *source);
void cf_review_free (CfReview *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfReview, cf_review_free)

gboolean cf_review_approve (const CfReview *self, CfEditor *editor, CfSource *source,
                            GError **error);

/* After a save. The new content becomes known only if the document was. */
void cf_source_note_saved (CfSource *self, const CfWorkflow *workflow);
