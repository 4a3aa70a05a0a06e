/* Times the designer's window on a workflow, for build-aux/bench, and prints JSON.
 * Usage: bench-canvas FILE NODE, where NODE is the id of the one to drag and to type in. */
#include "app/application.h"
#include "app/canvas/private.h"
#include "bench.h"
#include "model/edit/edits.h"

#include <stdlib.h>

#define FRAMES 31
#define REST_MS 20 /* longer than a frame, so that no step waits for the display's next one */

typedef struct
{
  CfWindow *window;
  GFile *file;
  GtkWidget *field;
  const char *id; /* of the node that is edited */
  char *added[FRAMES];
  guint frame;
  gboolean painted;
  gboolean selects; /* each step is given its added node selected */
} Bench;

typedef void (*Step) (Bench *self);

static int
compare_times (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* A step lasts until the X server has its frame, and what it left for idle time is done. */
static void
measure (Bench *self, const char *name, Step step, guint frames)
{
  double times[FRAMES];
  double cpu = 0;

  for (self->frame = 0; self->frame < frames; self->frame++)
    {
      if (self->selects)
        {
          cf_canvas_select_node (self->window->canvas, self->added[self->frame], FALSE);
          bench_rest (4 * REST_MS);
        }

      double cpu_began = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID);
      double began = bench_read_clock (CLOCK_MONOTONIC);

      self->painted = FALSE;
      step (self);
      while (!self->painted || g_main_context_pending (NULL))
        g_main_context_iteration (NULL, !self->painted);
      gdk_display_sync (gdk_display_get_default ());
      times[self->frame] = bench_read_clock (CLOCK_MONOTONIC) - began;
      bench_rest (REST_MS);
      cpu += bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - cpu_began;
    }
  qsort (times, frames, sizeof *times, compare_times);
  g_print ("\"%s\": %.1f, \"%sSlowest\": %.1f, \"%sCpu\": %.1f,\n", name, times[frames / 2], name,
           times[frames - 1], name, cpu / frames);
}

static void
open_file (Bench *self)
{
  cf_window_open (self->window, self->file);
}

static void
pan (Bench *self)
{
  cf_canvas_pan (self->window->canvas, -7, -3);
}

static void
drag (Bench *self)
{
  CfCanvas *canvas = self->window->canvas;

  canvas->pointer.x += CF_GRID * canvas->zoom;
  canvas->pointer.y += CF_GRID * canvas->zoom / 2;
  canvas->drag.under_way = TRUE;
  cf_canvas_update_drag (canvas);
}

static void
drop (Bench *self)
{
  cf_canvas_finish_drag (self->window->canvas);
}

static void
type (Bench *self)
{
  g_signal_emit_by_name (self->field, "insert-at-cursor", "x");
}

static void
add (Bench *self)
{
  CfCanvas *canvas = self->window->canvas;
  const CfNode *node = cf_workflow_find (cf_editor_get_workflow (canvas->editor), self->id);
  const char *id = cf_edit_add (canvas->editor, node->type, node->x + CF_GRID * (int) self->frame,
                                node->y + CF_CARD_HEIGHT);

  self->added[self->frame] = g_strdup (id);
  cf_canvas_select_node (canvas, id, FALSE);
}

static void
wire (Bench *self)
{
  CfCanvas *canvas = self->window->canvas;
  const CfNesting *nesting = cf_scene_get_nesting (cf_canvas_get_scene (canvas));
  const CfNode *from = cf_workflow_find (nesting->workflow, self->added[self->frame]);
  g_autoptr (GError) error = NULL;

  cf_canvas_wire (canvas, cf_nesting_find_port (nesting, from, "success"),
                  cf_workflow_find (nesting->workflow, self->id), &error);
  if (error)
    g_error ("%s", error->message);
}

static void
delete_node (Bench *self)
{
  cf_canvas_delete_selection (self->window->canvas);
}

static void
undo (Bench *self)
{
  cf_editor_undo (self->window->editor);
}

/* The field whose text has an expression in it. */
static GtkWidget *
find_field (GtkWidget *widget)
{
  g_autofree char *text = NULL;
  GtkWidget *found = NULL;

  if (GTK_IS_TEXT (widget))
    g_object_get (widget, "text", &text, NULL);
  else if (GTK_IS_TEXT_VIEW (widget))
    g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget)), "text", &text, NULL);
  if (text && strstr (text, "{{") && gtk_widget_get_mapped (widget))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find_field (child);
  return found;
}

static void
measure_editing (Bench *self, const char *id)
{
  CfCanvas *canvas = self->window->canvas;
  CfRect card = cf_scene_get_card (cf_canvas_get_scene (canvas), id);

  cf_canvas_set_zoom (canvas, 1, canvas->offset);
  cf_canvas_scroll_to (canvas, cf_rect_grow (card, 2 * CF_CARD_WIDTH));
  canvas->pointer = cf_canvas_to_widget (canvas, cf_rect_center (card));
  cf_canvas_begin_drag (canvas, FALSE, FALSE);
  bench_rest (500);
  measure (self, "drag", drag, FRAMES);
  measure (self, "drop", drop, 1);
  if (cf_workflow_find (cf_editor_get_workflow (self->window->editor), id)->x == (int) card.x)
    g_error ("The drag did not move %s.", id);

  self->field = find_field (GTK_WIDGET (self->window->inspector));
  if (!self->field)
    g_error ("The inspector shows no expression of %s.", id);
  gtk_widget_grab_focus (self->field);
  g_signal_emit_by_name (self->field, "move-cursor", GTK_MOVEMENT_BUFFER_ENDS, 1, FALSE);
  bench_rest (500);
  measure (self, "type", type, FRAMES);
  cf_editor_undo (self->window->editor);
  if (!cf_editor_can_undo (self->window->editor))
    g_error ("Typing did not change %s.", id);
}

/* Leaves the workflow with the nodes that it had. */
static void
measure_reshaping (Bench *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->window->canvas));
  measure (self, "add", add, FRAMES);
  measure (self, "wire", wire, FRAMES);
  self->selects = TRUE;
  measure (self, "delete", delete_node, FRAMES);
  self->selects = FALSE;
  measure (self, "undo", undo, FRAMES);
  for (guint i = 0; i < FRAMES; i++)
    {
      cf_editor_redo (self->window->editor);
      g_free (self->added[i]);
    }
}

int
main (int argc, char **argv)
{
  if (argc != 3)
    {
      g_printerr ("Usage: bench-canvas FILE NODE\n");
      return 2;
    }

  g_autoptr (AdwApplication) application = cf_application_new ();
  g_autoptr (GFile) file = g_file_new_for_path (argv[1]);
  Bench self = { bench_open_window (GTK_APPLICATION (application)), file, .id = argv[2] };
  CfCanvas *canvas = self.window->canvas;

  g_signal_connect_swapped (gtk_widget_get_frame_clock (GTK_WIDGET (self.window)), "after-paint",
                            G_CALLBACK (bench_set_flag), &self.painted);

  g_print ("{\n");
  measure (&self, "open", open_file, 1);
  cf_canvas_set_zoom (canvas, 1, cf_canvas_to_widget (canvas, (CfPoint){ 0, 0 }));
  cf_canvas_pan (canvas, -canvas->offset.x, -canvas->offset.y);
  bench_rest (500);
  measure (&self, "pan", pan, FRAMES);
  cf_canvas_zoom_to_fit (canvas);
  bench_rest (500);
  measure (&self, "panAll", pan, FRAMES);
  measure_editing (&self, argv[2]);
  measure_reshaping (&self);
  g_print ("\"result\": %u\n}\n", cf_editor_get_workflow (self.window->editor)->nodes->len);
  return 0;
}
