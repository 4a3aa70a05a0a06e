#include "app/history/row.h"

#include "app/history/parts.h"

static const struct
{
  const char *name;
  const char *title;
  CfTone tone;
} statuses[] = {
  { "succeeded", N_ ("Succeeded"), CF_TONE_SUCCESS },
  { "failed", N_ ("Failed"), CF_TONE_ERROR },
  { "timed_out", N_ ("Timed out"), CF_TONE_ERROR },
  { "cancelled", N_ ("Cancelled"), CF_TONE_WARNING },
  { "interrupted", N_ ("Interrupted"), CF_TONE_WARNING },
  { "running", N_ ("Running"), CF_TONE_PLAIN },
  { NULL, N_ ("Unknown"), CF_TONE_PLAIN },
};

typedef struct
{
  GtkImage *icon;
  GtkLabel *status;
  GtkLabel *name;
  GtkLabel *time;
  GtkLabel *detail;
  GtkLabel *size;
} Row;

const char *
cf_history_status_get_name (guint index)
{
  return statuses[index].name;
}

const char *
cf_history_status_get_title (guint index)
{
  return _ (statuses[index].title);
}

GObject *
cf_history_item_new (CfPastRun *run)
{
  GObject *item = g_object_new (G_TYPE_OBJECT, NULL);

  g_object_set_data_full (item, "run", run, (GDestroyNotify) cf_past_run_free);
  return item;
}

const CfPastRun *
cf_history_item_get_run (gpointer item)
{
  return g_object_get_data (item, "run");
}

static GtkLabel *
add_label (GtkGrid *grid, int column, int line, int width, const char *styles)
{
  GtkLabel *label = GTK_LABEL (cf_label_new ("", styles));
  gboolean is_last = column == 3;

  g_object_set (label, "visible", TRUE, "wrap", FALSE, "single-line-mode", TRUE, "ellipsize",
                is_last ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, "xalign", is_last ? 1.0 : 0.0,
                "hexpand", column == 2, NULL);
  gtk_grid_attach (grid, GTK_WIDGET (label), column, line, width, 1);
  return label;
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 2, NULL);
  Row *row = g_new (Row, 1);

  row->icon = GTK_IMAGE (gtk_image_new ());
  gtk_grid_attach (grid, GTK_WIDGET (row->icon), 0, 0, 1, 2);
  row->status = add_label (grid, 1, 0, 1, "heading");
  row->name = add_label (grid, 2, 0, 1, NULL);
  row->time = add_label (grid, 3, 0, 1, "numeric");
  row->detail = add_label (grid, 1, 1, 2, "caption");
  row->size = add_label (grid, 3, 1, 1, "caption numeric dim-label");
  gtk_label_set_width_chars (row->status, 11);
  g_object_set_data_full (G_OBJECT (item), "row", row, g_free);
  gtk_list_item_set_child (item, GTK_WIDGET (grid));
}

static void
add_remark (GString *text, const char *remark)
{
  g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", remark);
}

static char *
describe_outcome (const CfPastRun *run)
{
  GString *text = g_string_new (NULL);
  gulong handled = run->handled;
  g_autofree char *count = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%'lu error handled", "%'lu errors handled", handled), handled);

  if (run->is_marked)
    add_remark (text, _ ("With marks"));
  if (handled > 0)
    add_remark (text, count);
  if (run->can_resume)
    add_remark (text, _ ("Can be resumed"));
  if (!run->is_whole)
    add_remark (text, _ ("Recorded in part"));
  if (run->message)
    {
      g_autofree char *name =
          cf_text_clip (run->failed_task_name ? run->failed_task_name : "", CF_LINE_LENGTH);
      g_autofree char *message = cf_text_clip (run->message, CF_LINE_LENGTH);
      g_autofree char *line = g_strconcat (name, *name ? ": " : "", message, NULL);
      add_remark (text, g_strdelimit (line, "\r\n", ' '));
    }
  if (text->len == 0 && run->ended != 0)
    add_remark (text, _ ("No errors"));
  return g_string_free (text, FALSE);
}

static char *
describe_size (const CfPastRun *run)
{
  gulong count = run->steps;
  g_autofree char *steps =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'lu step", "%'lu steps", count), count);
  gint64 time = MAX (run->ended - run->started, 0);

  if (run->ended == 0)
    return g_steal_pointer (&steps);
  /* Translators: "12 steps", and how long they took */
  if (time < 1000)
    return g_strdup_printf (_ ("%s in %d ms"), steps, (int) time);
  return time < 120000 ? g_strdup_printf (_ ("%s in %.1f s"), steps, (double) time / 1000)
                       : g_strdup_printf (_ ("%s in %'.0f min"), steps, (double) time / 60000);
}

static void
take_text (GtkLabel *label, char *text)
{
  gtk_label_set_text (label, text);
  g_free (text);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  const Row *row = g_object_get_data (G_OBJECT (item), "row");
  const CfPastRun *run = cf_history_item_get_run (gtk_list_item_get_item (item));
  guint status = 0;

  while (statuses[status].name && !g_str_equal (statuses[status].name, run->status))
    status++;

  CfTone tone = statuses[status].tone;
  cf_image_set_tone (row->icon,
                     tone == CF_TONE_SUCCESS && run->handled > 0 ? CF_TONE_WARNING : tone);
  gtk_label_set_text (row->status, cf_history_status_get_title (status));
  take_text (row->name, cf_past_run_dup_name (run));
  take_text (row->time, cf_describe_time (run->started));
  take_text (row->detail, describe_outcome (run));
  take_text (row->size, describe_size (run));
}

GtkListItemFactory *
cf_history_row_factory_new (void)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  return factory;
}
