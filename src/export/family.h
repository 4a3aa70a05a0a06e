/* A workflow and the sub-workflows that it calls, as the targets for servers ship them. */
#pragma once

#include "export/export.h"

typedef struct
{
  GPtrArray *members; /* CfWorkflow: copies with no tests or sample input, the caller first */
  GStrv secrets;      /* the names of those that a run reads */
  char *entry;        /* the caller's file, relative to the export */
  char *name;         /* its id, in letters that any system takes */
  char *digest;       /* of all that a run depends on */
} CfFamily;

/* Adds their files under workflow/, where their relative paths to each other still hold. */
CfFamily *cf_family_export (CfExport *export, const CfWorkflow *workflow, const char *environment,
                            GError **error);
void cf_family_free (CfFamily *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfFamily, cf_family_free)

/* Notes each node that names a file or a SQLite database. */
void cf_family_note_local_paths (const CfFamily *self, CfExport *export, const char *sentence);
