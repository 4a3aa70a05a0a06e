/* A workflow in another form: made in memory first, so that it can be looked at, then written. */
#pragma once

#include "debug/views/picture.h"
#include "model/workflow.h"

typedef struct
{
  char *name; /* relative to the folder; NULL for the one file of a target that is no folder */
  GBytes *bytes;
} CfExportFile;

/* What a target says of a node. */
typedef struct
{
  char *path; /* of its workflow, or NULL if that has none */
  char *node; /* its id, or NULL for the whole workflow */
  char *sentence;
  char *message; /* all of these, with the line */
} CfExportNote;

typedef struct
{
  GArray *files;    /* CfExportFile */
  GPtrArray *notes; /* CfExportNote, on what the target does differently */
  char *next_steps; /* or NULL */
} CfExport;

typedef struct
{
  const char *environment; /* NULL for the default */
  const char *schedule;    /* a systemd calendar event, or NULL */
  CfPicture *picture;      /* for a picture: the run to highlight, or NULL */
  gboolean dark;           /* for a picture */
} CfExportOptions;

typedef struct
{
  const char *name;
  const char *help; /* to be translated */
  gboolean (*make) (CfExport *export, const CfWorkflow *workflow, CfExportOptions options,
                    GError **error);
  const char *title;     /* to be translated */
  const char *extension; /* of its one file, without the dot; NULL for a folder */
  gboolean is_picture;
} CfTarget;

extern const CfTarget cf_bpmn_target;
extern const CfTarget cf_json_target;
extern const CfTarget cf_systemd_target;
extern const CfTarget cf_temporal_target;
extern const CfTarget cf_svg_target;
extern const CfTarget cf_png_target;
extern const CfTarget cf_pdf_target;
extern const CfTarget *const cf_targets[]; /* ending with NULL */

/* Refuses a workflow that is invalid or has a credential written out in it. */
CfExport *cf_export_new (const CfTarget *target, const CfWorkflow *workflow,
                         CfExportOptions options, GError **error);
void cf_export_free (CfExport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfExport, cf_export_free)

/* NULL for an error that is about no place in a workflow. */
const CfExportNote *cf_export_error_get_note (const GError *error);

/* Writes nothing if a file is in the way that no export wrote, or that has been changed since.
 * In a folder, it removes what the export before wrote and this one does not. */
gboolean cf_export_write (const CfExport *self, const char *output, GError **error);

/* For targets. */
void cf_export_add (CfExport *self, const char *name, const char *text);
void cf_export_take (CfExport *self, const char *name, GBytes *bytes);
/* A file from the resources of the exports, with each @KEY@ of the pairs filled in. */
char *cf_export_fill (const char *resource, const char *const *pairs);
/* `node` may be NULL. */
void cf_export_note (CfExport *self, const CfWorkflow *workflow, const CfNode *node,
                     const char *sentence);
gboolean cf_export_refuse (GError **error, const CfWorkflow *workflow, const CfNode *node,
                           const char *sentence);
gboolean cf_export_check (const CfWorkflow *workflow, const char *environment, gboolean is_callee,
                          GError **error);
