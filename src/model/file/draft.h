/* Unsaved work, in a private file. Its owner holds a lock, which ends with the process. */
#pragma once

#include "model/file/source.h"

typedef struct CfDraft CfDraft;

CfDraft *cf_draft_new (void); /* nothing is on disk until it is written */
/* One that nobody owns, which is then the caller's, or NULL. */
CfDraft *cf_draft_claim (void);
void cf_draft_free (CfDraft *self); /* leaves the file for the next to claim */
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfDraft, cf_draft_free)

/* Copies both, and prints and writes them on another thread. */
void cf_draft_begin_write (CfDraft *self, const CfWorkflow *workflow, const CfSource *source);
gboolean cf_draft_is_writing (CfDraft *self);
gboolean cf_draft_end_write (CfDraft *self, GError **error); /* waits for it, if there is one */
void cf_draft_remove (CfDraft *self);

/* The workflow has the path of the file that it was a change to. It fills an empty `source`. */
CfWorkflow *cf_draft_read (CfDraft *self, CfRegistry registry, CfSource *source, gint64 *seconds,
                           GError **error);
const char *cf_draft_get_path (CfDraft *self);
