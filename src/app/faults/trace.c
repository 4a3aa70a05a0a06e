/* Shows where the selected task's failure would go: numbered on the canvas, and in sentences. */
#include "app/window/private.h"
#include "debug/testing/route.h"

#define MAX_SENTENCES 30
#define SENTENCE_WIDTH 32

static const char *const captions[] = {
  [CF_STAGE_RETRY] = N_ ("Retries"),          [CF_STAGE_EXIT] = N_ ("Gets the error"),
  [CF_STAGE_HANDLER] = N_ ("Gets the error"), [CF_STAGE_CATCH] = N_ ("Gets the error"),
  [CF_STAGE_FINALLY] = N_ ("Cleans up"),      [CF_STAGE_ESCAPE] = N_ ("Ends early"),
  [CF_STAGE_END] = N_ ("Goes on here"),
};

static CfDecor *
draw (const CfFailureRoute *route)
{
  CfDecor *decor = cf_decor_new ();
  const char *tagged = NULL;

  for (guint i = 0; i < route->stages->len; i++)
    {
      const CfStage *stage = route->stages->pdata[i];
      g_autofree char *tag = g_strdup_printf ("%u · %s", i + 1, _ (captions[stage->kind]));

      if (stage->node && g_strcmp0 (stage->node, tagged) != 0)
        cf_decor_set_tag (decor, stage->node, tag, CF_COLOR_DIM_TEXT);
      tagged = stage->node;
      if (stage->from)
        cf_decor_trace (decor, stage->from, stage->exit, CF_COLOR_WARNING);
    }
  return decor;
}

static char *
summarize (CfWindow *window, const CfFailureRoute *route)
{
  for (guint i = route->stages->len; route->handled && i-- > 0;)
    {
      const CfStage *stage = route->stages->pdata[i];
      if (stage->kind != CF_STAGE_CATCH && stage->kind != CF_STAGE_EXIT)
        continue;

      g_autofree char *name = cf_faults_dup_name (window, stage->node);
      return g_strdup_printf (_ ("If it fails, “%s” handles that"), name);
    }
  return g_strdup (route->handled ? _ ("If it fails, that is handled")
                                  : _ ("If it fails, the run fails"));
}

static void
list_sentences (GtkBox *list, const CfFailureRoute *route)
{
  cf_gtk_box_clear (list);
  for (guint i = 0; i < route->stages->len; i++)
    {
      const CfStage *stage = route->stages->pdata[i];
      if (i >= MAX_SENTENCES && stage->kind != CF_STAGE_END)
        continue;

      g_autofree char *number = g_strdup_printf ("%u", i + 1);
      GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
      GtkWidget *label = cf_label_new (number, "dim-label numeric");
      GtkWidget *sentence = cf_label_new (stage->sentence, NULL);

      /* The list's height is worked out at its natural width, so that must be near the real one. */
      g_object_set (sentence, "max-width-chars", SENTENCE_WIDTH, "hexpand", TRUE, NULL);
      g_object_set (label, "wrap", FALSE, "yalign", 0.0, NULL);
      gtk_box_append (GTK_BOX (row), label);
      gtk_box_append (GTK_BOX (row), sentence);
      gtk_box_append (list, row);
    }
}

void
cf_trace_update (CfWindow *window)
{
  const CfNode *task = window->editor ? cf_faults_get_task (window) : NULL;
  g_autoptr (CfFailureRoute) route =
      task ? cf_failure_route_new (cf_editor_get_workflow (window->editor),
                                   cf_editor_get_structure (window->editor), task->id)
           : NULL;

  /* A run and the untested exits light wires too, and theirs come first. */
  gboolean yields =
      window->run.runner
      || (window->faults.coverage && cf_faults_may_colour (window, window->faults.tests));
  cf_canvas_set_decor (window->canvas, "trace", route && !yields ? draw (route) : NULL);
  gtk_widget_set_visible (cf_faults_get (window, "footer"), route != NULL);
  if (!route)
    return;

  g_autofree char *summary = summarize (window, route);
  gtk_label_set_text (cf_faults_get (window, "verdict"), summary);
  list_sentences (cf_faults_get (window, "stages"), route);
}
