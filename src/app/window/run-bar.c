#include "app/window/run-bar.h"

#include "app/application.h"
#include "app/widgets/common.h"
#include "app/widgets/text.h"

#include <glib/gi18n-lib.h>

#define MAX_LINES 100 /* of Trys, and of further errors */

struct _CfRunBar
{
  GtkBox parent_instance;

  GtkSpinner *spinner;
  GtkImage *icon;
  GtkLabel *status;
  GtkLabel *steps;
  GtkWidget *close_button;
  GtkWidget *details;
  GtkWidget *failure;
  GtkLabel *task_title;
  GtkActionable *task_button;
  GtkLabel *task_name;
  GtkLabel *message;
  GtkWidget *scroller;
  GtkBox *lines;
};

G_DEFINE_FINAL_TYPE (CfRunBar, cf_run_bar, GTK_TYPE_BOX)

static CfTone
get_tone (const CfPicture *picture)
{
  if (picture->status == CF_STATUS_SUCCEEDED)
    return picture->handled > 0 ? CF_TONE_WARNING : CF_TONE_SUCCESS;
  return picture->status == CF_STATUS_CANCELLED ? CF_TONE_WARNING : CF_TONE_ERROR;
}

static void
show_heading (CfRunBar *self, const CfPicture *picture, gboolean finished)
{
  gulong count = picture->steps;
  g_autofree char *status = cf_picture_describe_status (picture);
  g_autofree char *steps =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'lu step", "%'lu steps", count), count);

  gtk_label_set_text (self->status, status);
  gtk_label_set_text (self->steps, steps);
  gtk_spinner_set_spinning (self->spinner, !finished);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), !finished);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), finished);
  gtk_widget_set_opacity (self->close_button, finished ? 1 : 0);
  cf_image_set_tone (self->icon, get_tone (picture));
  cf_widget_set_style (self, "failed", finished && get_tone (picture) == CF_TONE_ERROR);
  cf_widget_set_style (self, "troubled", finished && get_tone (picture) == CF_TONE_WARNING);
  cf_widget_set_style (self, "past", FALSE);
  cf_gtk_box_clear (self->lines);
  gtk_widget_hide (self->scroller);
  gtk_widget_show (GTK_WIDGET (self));
}

void
cf_run_bar_show_progress (CfRunBar *self, const CfPicture *picture, gboolean stopping,
                          const char *note)
{
  show_heading (self, picture, FALSE);
  if (stopping)
    gtk_label_set_text (self->status, _ ("Stopping"));
  cf_label_show (self->message, note);
  gtk_widget_hide (self->failure);
  gtk_widget_set_visible (self->details, note != NULL);
}

void
cf_run_bar_show_halt (CfRunBar *self, CfHalt halt, const char *heading, const char *note,
                      gboolean can_clear)
{
  g_autofree char *clipped = cf_text_clip (note ? note : "", CF_PARAGRAPH_LENGTH);

  show_heading (self, &(CfPicture){ CF_STATUS_RUNNING }, TRUE);
  gtk_label_set_text (self->status, heading);
  gtk_label_set_text (self->steps, "");
  gtk_widget_set_opacity (self->close_button, can_clear ? 1 : 0);
  if (halt != CF_HALT_FAILED)
    {
      cf_widget_set_tone (self->icon, halt == CF_HALT_PAST ? CF_TONE_PLAIN : CF_TONE_WARNING);
      gtk_image_set_from_icon_name (self->icon, halt == CF_HALT_PAST
                                                    ? "document-open-recent-symbolic"
                                                    : "media-playback-pause-symbolic");
    }
  cf_widget_set_style (self, "failed", halt == CF_HALT_FAILED);
  cf_widget_set_style (self, "troubled", halt == CF_HALT_PAUSED);
  cf_widget_set_style (self, "past", halt == CF_HALT_PAST);
  cf_label_show (self->message, g_strdelimit (clipped, "\r\n", ' '));
  gtk_widget_hide (self->failure);
  gtk_widget_set_visible (self->details, note != NULL);
}

static void
add_line (CfRunBar *self, const char *text, const char *styles)
{
  g_autofree char *clipped = cf_text_clip (text, CF_PARAGRAPH_LENGTH);
  gtk_box_append (self->lines, cf_label_new (clipped, styles));
  gtk_widget_show (self->scroller);
}

static void
add_rest (CfRunBar *self, guint count)
{
  if (count <= MAX_LINES)
    return;

  guint rest = count - MAX_LINES;
  g_autofree char *text =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "and %u more", "and %u more", rest), rest);
  add_line (self, text, "dim-label");
}

static void
add_other_errors (CfRunBar *self, GStrv errors)
{
  guint count = errors ? g_strv_length (errors) : 0;

  for (guint i = 0; i < MIN (count, MAX_LINES); i++)
    {
      /* Translators: %s is a node's name and its error */
      g_autofree char *text = g_strdup_printf (_ ("Also failed: %s"), errors[i]);
      add_line (self, text, "error");
    }
  add_rest (self, count);
}

static gboolean
is_clean (const CfNodePicture *try)
{
  for (CfExecutionPath path = 0; path < CF_PATHS; path++)
    if (path != CF_PATH_TRY_SUCCESS && try->paths[path] > 0)
      return FALSE;
  return TRUE;
}

/* Those that met trouble come first, so that many clean ones cannot hide them. */
static void
add_tries (CfRunBar *self, const GPtrArray *tries)
{
  guint shown = 0;

  for (gboolean clean = FALSE; clean <= TRUE; clean++)
    for (guint i = 0; i < tries->len && shown < MAX_LINES; i++)
      {
        const CfNodePicture *try = tries->pdata[i];
        if (is_clean (try) != clean)
          continue;

        g_autofree char *name = cf_text_clip (try->name, CF_LINE_LENGTH);
        g_autofree char *paths = cf_picture_describe_paths (try);
        /* Translators: a Try's name, and how it was left */
        g_autofree char *text = g_strdup_printf (_ ("Execution path of %s: %s"), name, paths);
        add_line (self, text, NULL);
        shown++;
      }
  add_rest (self, tries->len);
}

static const char *
describe_task (const CfPicture *picture)
{
  const CfNodePicture *task = g_hash_table_lookup (picture->nodes, picture->failed_task_id);

  if (picture->status == CF_STATUS_SUCCEEDED)
    return _ ("Last handled failure:");
  if (picture->status != CF_STATUS_FAILED && task && task->state == CF_NODE_INTERRUPTED)
    return _ ("Interrupted task:");
  return _ ("Failed task:");
}

static void
show_failure (CfRunBar *self, const CfPicture *picture)
{
  g_autofree char *name = cf_text_clip (picture->failed_task_name, CF_LINE_LENGTH);

  gtk_label_set_text (self->task_title, describe_task (picture));
  gtk_label_set_text (self->task_name, name);
  cf_widget_set_label (self->task_button, name);
  gtk_actionable_set_action_target (self->task_button, "s", picture->failed_task_id);
}

void
cf_run_bar_show_outcome (CfRunBar *self, const CfPicture *picture)
{
  g_autofree char *message =
      cf_text_clip (picture->message ? picture->message : "", CF_PARAGRAPH_LENGTH);
  gboolean names_task = picture->failed_task_id && picture->failed_task_name;

  show_heading (self, picture, TRUE);
  if (names_task)
    show_failure (self, picture);
  gtk_widget_set_visible (self->failure, names_task);
  /* One paragraph, since a label limits the lines of each. */
  cf_label_show (self->message, g_strdelimit (message, "\r\n", ' '));
  add_other_errors (self, picture->other_errors);
  add_tries (self, picture->tries);
  gtk_widget_set_visible (self->details, *message || gtk_widget_get_visible (self->scroller));
}

void
cf_run_bar_add_button (CfRunBar *self, GtkWidget *button)
{
  gtk_widget_insert_before (button, gtk_widget_get_parent (self->close_button), self->close_button);
}

static void
cf_run_bar_class_init (CfRunBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, CF_RESOURCE ("run-bar.ui"));
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, spinner);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, icon);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, status);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, steps);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, close_button);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, details);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, failure);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, task_title);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, task_button);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, task_name);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, message);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, scroller);
  gtk_widget_class_bind_template_child (widget_class, CfRunBar, lines);
}

/* With no name, a screen reader is given that of the class. */
static void
name_scrollbar (GtkWidget *bar)
{
  cf_widget_set_label (bar, _ ("Details"));
  cf_widget_set_label (gtk_widget_get_first_child (bar), _ ("Details"));
}

static void
cf_run_bar_init (CfRunBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  name_scrollbar (gtk_scrolled_window_get_vscrollbar (GTK_SCROLLED_WINDOW (self->scroller)));
  name_scrollbar (gtk_scrolled_window_get_hscrollbar (GTK_SCROLLED_WINDOW (self->scroller)));
}
