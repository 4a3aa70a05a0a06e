/* Where a document came from: what its file held, and whether this user vouches for that. */
#pragma once

#include "model/workflow.h"

#define CF_DIGEST_ABSENT "absent"
#define CF_DIGEST_UNREADABLE "unreadable"

char *cf_digest_text (const char *text, gsize length);
char *cf_digest_file (const char *path);               /* or one of the two words above */
char *cf_digest_workflow (const CfWorkflow *workflow); /* of what saving it at its path writes */

/* Content that this user has written in the designer or approved, wherever it lies now. */
gboolean cf_digest_is_known (const char *digest);
gboolean cf_digest_make_known (const char *digest, GError **error);

typedef struct
{
  char *digest;     /* of the file as it was last read or written; NULL if there never was one */
  gboolean foreign; /* the document, or what Undo brings back, was unknown when it was read */
  char *approved;   /* what a foreign document did when an edited form of it was approved */
} CfSource;

void cf_source_clear (CfSource *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CfSource, cf_source_clear)

/* As cf_workflow_load(), and fills an empty source from the very bytes that were parsed. */
CfWorkflow *cf_source_load (CfSource *self, const char *path, CfRegistry registry, GError **error);
