/* The targets that draw. What needs Pango and Cairo is a module, made from paint/. */
#include "engine/host/module.h"
#include "export/sheet.h"

#include <gio/gio.h>

static gboolean
make (const char *writer, CfExport *export, const CfWorkflow *workflow, CfExportOptions options,
      GError **error)
{
  CfSheetWriter *write = (CfSheetWriter *) cf_module_find ("pictures", writer, NULL);
  if (write == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("The module that draws pictures is missing or cannot be loaded. "
                              "Install catchflow-pictures, or build with -Dpictures=true."));
      return FALSE;
    }

  g_autoptr (CfSheet) sheet = cf_sheet_new (workflow, options, error);
  return sheet != NULL && write (sheet, export, error);
}

static gboolean
make_svg (CfExport *export, const CfWorkflow *workflow, CfExportOptions options, GError **error)
{
  return make ("cf_sheet_write_svg", export, workflow, options, error);
}

static gboolean
make_png (CfExport *export, const CfWorkflow *workflow, CfExportOptions options, GError **error)
{
  return make ("cf_sheet_write_png", export, workflow, options, error);
}

static gboolean
make_pdf (CfExport *export, const CfWorkflow *workflow, CfExportOptions options, GError **error)
{
  return make ("cf_sheet_write_pdf", export, workflow, options, error);
}

const CfTarget cf_svg_target = {
  .name = "svg",
  .help = N_ ("The diagram as a drawing, for web pages and drawing programs"),
  .make = make_svg,
  .title = N_ ("SVG Drawing"),
  .extension = "svg",
  .is_picture = TRUE,
};

const CfTarget cf_png_target = {
  .name = "png",
  .help = N_ ("The diagram as an image, for chat, tickets and slides"),
  .make = make_png,
  .title = N_ ("PNG Image"),
  .extension = "png",
  .is_picture = TRUE,
};

const CfTarget cf_pdf_target = {
  .name = "pdf",
  .help = N_ ("The diagram on one page, for documents and print"),
  .make = make_pdf,
  .title = N_ ("PDF Document"),
  .extension = "pdf",
  .is_picture = TRUE,
};
