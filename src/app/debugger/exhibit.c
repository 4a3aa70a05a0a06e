/* A diagram that is not the document: a sub-workflow that the view is in, or a recorded run's.
 * It has an editor of its own, so the document and its undo history are never touched. */
#include "app/window/private.h"

#include "app/widgets/text.h"
#include "model/file/file.h"
#include "scene/layout/layout.h"

static void
show_editor (CfWindow *window, CfEditor *exhibit, const char *xml)
{
  g_free (window->controls.exhibit_xml);
  window->controls.exhibit_xml = g_strdup (xml);
  cf_window_set_exhibit (window, exhibit);
}

static void
show_xml (CfWindow *window, const char *xml, const char *path)
{
  if (g_strcmp0 (xml, window->controls.exhibit_xml) == 0)
    return;

  CfRegistry registry = cf_editor_get_workflow (window->editor)->registry;
  CfWorkflow *workflow = xml ? cf_workflow_parse (xml, -1, path, registry, NULL) : NULL;
  if (workflow)
    cf_layout_place_missing (workflow);

  g_autoptr (CfEditor) exhibit = workflow ? cf_editor_new (workflow) : NULL;
  show_editor (window, exhibit, xml);
}

/* The outermost workflow, and each call on the way to where the view stands. */
static char *
describe_calls (CfWindow *window)
{
  g_autofree char *name = cf_window_dup_name (window);
  GString *text = g_string_new (window->run.origin ? window->run.origin : name);
  g_auto (CfValue) scopes =
      cf_step_list_scopes (cf_run_get_current (cf_runner_get_view (window->run.runner)));

  for (guint i = scopes.length; i-- > 0;)
    if (cf_string_is (cf_object_get (scopes.items[i], "kind"), "call"))
      {
        g_autofree char *whole = cf_value_dup_text (cf_object_get (scopes.items[i], "nodeName"));
        g_autofree char *call = cf_text_clip (whole, CF_LINE_LENGTH);
        g_string_append_printf (text, "  ›  %s", call);
      }
  return g_string_free (text, FALSE);
}

static void
show_banner (CfWindow *window, const char *text, gboolean in_call)
{
  gtk_widget_set_visible (cf_controls_get (window, "banner"), text != NULL);
  gtk_label_set_text (cf_controls_get (window, "banner_text"), text);
  gtk_widget_set_tooltip_text (cf_controls_get (window, "banner_text"), text);
  gtk_widget_set_visible (cf_controls_get (window, "leave_call"), in_call);
  gtk_widget_set_visible (cf_controls_get (window, "leave_run"), !in_call);
}

void
cf_exhibit_update (CfWindow *window)
{
  CfPosition position = cf_controls_get_position (window);

  window->controls.in_call = position.call_depth > 0;
  if (!window->controls.in_call)
    {
      show_xml (window, window->run.xml, window->run.path);
      show_banner (window, window->run.origin, FALSE);
      return;
    }

  g_autofree char *xml = cf_value_dup_text (cf_object_get (position.source, "xml"));
  g_autofree char *path = cf_value_dup_text (cf_object_get (position.source, "path"));
  g_autofree char *calls = describe_calls (window);
  show_xml (window, xml, path);
  show_banner (window, calls, TRUE);
}
