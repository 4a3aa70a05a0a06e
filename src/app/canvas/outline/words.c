/* What the canvas shows of a node or an exit, in words. */
#include "app/canvas/outline/private.h"

static void
append_owned (GString *text, char *words)
{
  g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", words);
  g_free (words);
}

static void
append (GString *text, const char *words)
{
  if (words)
    append_owned (text, cf_text_clip (words, CF_PARAGRAPH_LENGTH));
}

static CfTone
append_visit (GString *text, const CfNodePicture *visit)
{
  static const struct
  {
    const char *words;
    CfTone tone;
  } marks[] = {
    [CF_NODE_DONE] = { N_ ("ran"), CF_TONE_SUCCESS },
    [CF_NODE_RUNNING] = { N_ ("running"), CF_TONE_PLAIN },
    [CF_NODE_HANDLED] = { N_ ("failed and was handled"), CF_TONE_WARNING },
    [CF_NODE_FAILED] = { N_ ("failed"), CF_TONE_ERROR },
    [CF_NODE_INTERRUPTED] = { N_ ("interrupted"), CF_TONE_WARNING },
  };
  g_autofree char *paths = cf_picture_describe_paths (visit);
  g_autofree char *recovery = cf_picture_describe_recovery (visit);

  append (text, recovery ? recovery : _ (marks[visit->state].words));
  append (text, paths && *paths ? paths : NULL);
  append (text, visit->message);
  return marks[visit->state].tone;
}

static CfTone
append_problem (GString *text, const CfProblem *problem)
{
  gboolean is_error = problem->severity == CF_SEVERITY_ERROR;
  g_autofree char *words =
      g_strdup_printf (is_error ? _ ("error: %s") : _ ("warning: %s"), problem->message);

  append (text, words);
  return is_error ? CF_TONE_ERROR : CF_TONE_WARNING;
}

CfRowText
cf_outline_view_describe_node (CfCanvas *canvas, const CfNode *node)
{
  const CfScene *scene = cf_canvas_get_scene (canvas);
  const CfNodePicture *visit = cf_scene_get_visit (scene, node);
  const GPtrArray *problems = cf_scene_get_problems (scene, node);
  g_autoptr (GPtrArray) layers = cf_canvas_list_decor (canvas);
  const char *type = node->type ? _ (node->type->title) : node->type_name;
  CfRowText row = { cf_text_clip (cf_node_get_name (node), CF_LINE_LENGTH), .strong = TRUE };
  GString *text = g_string_new (NULL);

  if (g_strcmp0 (type, row.title) != 0)
    append (text, type);
  if (cf_decor_has_dot (layers, node))
    append (text, _ ("breakpoint"));
  append (text, cf_decor_get_tag (layers, node));
  if (visit)
    row.tone = append_visit (text, visit);
  else if (cf_scene_has_picture (scene))
    append (text, _ ("not reached"));
  if (problems)
    {
      CfTone tone = append_problem (text, problems->pdata[0]);
      row.tone = MAX (row.tone, tone);
    }
  row.detail = g_string_free (text, text->len == 0);
  return row;
}

CfRowText
cf_outline_view_describe_exit (CfCanvas *canvas, const CfPort *port)
{
  const CfScene *scene = cf_canvas_get_scene (canvas);
  const CfNode *target = cf_nesting_get_target (cf_scene_get_nesting (scene), port);
  g_autofree char *from = cf_text_clip (cf_node_get_name (port->node), CF_LINE_LENGTH);
  g_autofree char *exit = cf_text_clip (port->exit, CF_LINE_LENGTH);
  g_autofree char *to = cf_text_clip (target ? cf_node_get_name (target) : "", CF_LINE_LENGTH);
  GString *text = g_string_new (NULL);

  append_owned (text,
                target ? g_strdup_printf (_ ("wired to %s"), to) : g_strdup (_ ("not wired")));
  if (target && cf_scene_is_taken (scene, port))
    append (text, _ ("taken"));
  return (CfRowText){ port->spare ? g_strdup_printf (_ ("New branch of %s"), from)
                                  /* Translators: an exit's name, and its node's */
                                  : g_strdup_printf (_ ("Exit “%s” of %s"), exit, from),
                      g_string_free (text, FALSE) };
}
