/* A whole diagram with a margin around it: what every kind of picture shows. */
#pragma once

#include "export/export.h"
#include "scene/scene.h"

/* Cairo's coordinates reach twice as far. */
#define CF_SHEET_MAX_SIDE 4000000

typedef struct
{
  CfWorkflow *workflow; /* a copy, in which every node has a place */
  CfScene *scene;
  GPtrArray *items; /* CfItem, from back to front */
  CfRect rect;
  gboolean dark;
} CfSheet;

/* Refuses a diagram that is wider or taller than CF_SHEET_MAX_SIDE. */
CfSheet *cf_sheet_new (const CfWorkflow *workflow, CfExportOptions options, GError **error);
void cf_sheet_free (CfSheet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CfSheet, cf_sheet_free)

/* One of `items` as the canvas has it at that zoom, but with its origin measured from the sheet's
 * corner, and with only such text as any format can hold. */
CfDrawing *cf_sheet_draw (const CfSheet *self, guint item, double zoom);
char *cf_sheet_dup_title (const CfSheet *self);

/* What the “pictures” module exports. Each adds the one file to the export. */
typedef gboolean CfSheetWriter (const CfSheet *sheet, CfExport *export, GError **error);
CfSheetWriter cf_sheet_write_svg;
CfSheetWriter cf_sheet_write_png;
CfSheetWriter cf_sheet_write_pdf;
