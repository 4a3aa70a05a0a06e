#include "app/export/parts.h"

#define LIKENESS_PIXELS 2000

static GdkPixbuf *
make_likeness (const CfExport *png)
{
  g_autoptr (GInputStream) stream =
      g_memory_input_stream_new_from_bytes (g_array_index (png->files, CfExportFile, 0).bytes);
  g_autoptr (GdkPixbuf) whole = gdk_pixbuf_new_from_stream (stream, NULL, NULL);
  if (!whole)
    return NULL;

  int width = gdk_pixbuf_get_width (whole);
  int height = gdk_pixbuf_get_height (whole);
  double scale = MIN (1, (double) LIKENESS_PIXELS / MAX (width, height));
  return gdk_pixbuf_scale_simple (whole, MAX (1, (int) (width * scale)),
                                  MAX (1, (int) (height * scale)), GDK_INTERP_BILINEAR);
}

gboolean
cf_export_job_work (gpointer job, GError **error)
{
  CfExportJob *self = job;
  CfExportOptions options = { self->environment, self->schedule, self->picture, self->dark };
  /* All the pictures are drawn from one scene, so in a preview the PNG stands for the others. */
  const CfTarget *target =
      self->target->is_picture && !self->output ? &cf_png_target : self->target;

  self->export = cf_export_new (target, self->workflow, options, error);
  if (!self->export)
    return FALSE;
  if (self->output)
    return cf_export_write (self->export, self->output, error);
  if (target != self->target)
    g_ptr_array_set_size (self->export->notes, 0); /* only a PNG loses detail */
  if (target->is_picture)
    self->likeness = make_likeness (self->export);
  return TRUE;
}

void
cf_export_job_free (gpointer job)
{
  CfExportJob *self = job;

  cf_workflow_free (self->workflow);
  g_free (self->environment);
  g_free (self->schedule);
  g_clear_pointer (&self->picture, cf_picture_unref);
  g_free (self->output);
  g_clear_pointer (&self->export, cf_export_free);
  g_clear_object (&self->likeness);
  g_free (self);
}
