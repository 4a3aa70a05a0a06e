/* The window's log, as it stood at the viewed moment. A line leads to the moment just after it. */
#include "app/debugger/panels.h"
#include "app/window/private.h"

#include <glib/gi18n-lib.h>

/* More than the list shows at once, so that the past has lines too. */
#define MAX_LINES (20 * CF_MAX_MESSAGES)

typedef struct
{
  CfTone tone;
  char *source;
  char *text;
  guint64 moment;
} Line;

typedef struct
{
  CfWindow *window;
  CfRunner *runner;
  GQueue lines;
  guint shown; /* how many of those lie before the viewed moment */
} Log;

static Log *
get_log (gpointer list)
{
  return g_object_get_data (list, "log");
}

static void
free_line (gpointer data)
{
  Line *line = data;

  g_free (line->source);
  g_free (line->text);
  g_free (line);
}

static void
add_to_list (Log *self, const Line *line)
{
  g_autofree char *moment = g_strdup_printf ("%" G_GUINT64_FORMAT, line->moment + 1);

  cf_message_list_add (self->window->log, line->tone, line->source, line->text, moment);
}

static void
show_count (Log *self)
{
  g_autofree char *title = self->shown < CF_MAX_MESSAGES
                               ? g_strdup_printf (_ ("Log (%u)"), self->shown)
                               : g_strdup_printf (_ ("Log (last %u)"), CF_MAX_MESSAGES);

  gtk_button_set_label (self->window->log_button, self->shown > 0 ? title : _ ("Log"));
}

static void
show_until (Log *self, guint64 moment)
{
  GList *last = self->lines.tail;
  guint count = self->lines.length;

  for (; last && ((const Line *) last->data)->moment >= moment; last = last->prev)
    count--;
  if (count == self->shown)
    return;

  self->shown = count;
  cf_message_list_clear (self->window->log);
  for (GList *link =
           last ? g_queue_peek_nth_link (&self->lines, count - MIN (count, CF_MAX_MESSAGES)) : NULL;
       link && link != last->next; link = link->next)
    add_to_list (self, link->data);
  show_count (self);
}

static void
on_logged (gpointer list, const char *level, const char *node_name, const char *message,
           guint64 moment)
{
  Log *self = get_log (list);
  Line line = { CF_TONE_PLAIN, cf_text_clip (node_name, CF_LINE_LENGTH),
                cf_text_clip (message, CF_PARAGRAPH_LENGTH), moment };

  if (g_str_equal (level, "error"))
    line.tone = CF_TONE_ERROR;
  else if (g_str_has_prefix (level, "warn"))
    line.tone = CF_TONE_WARNING;

  show_until (self, CF_PRESENT);
  g_queue_push_tail (&self->lines, g_memdup2 (&line, sizeof line));
  if (self->lines.length > MAX_LINES)
    free_line (g_queue_pop_head (&self->lines));
  self->shown = self->lines.length;
  add_to_list (self, &line);
  show_count (self);
}

static void
follow (gpointer list)
{
  Log *self = get_log (list);
  CfRun *view = cf_runner_get_view (self->runner);

  show_until (self, view ? cf_run_get_moment (view) : CF_PRESENT);
  /* A run that is continued from an earlier moment leaves behind what came after it. */
  if (view && view == cf_session_get_run (cf_runner_get_session (self->runner)))
    while (self->lines.length > self->shown)
      free_line (g_queue_pop_tail (&self->lines));
}

static void
on_activated (gpointer list, const char *moment)
{
  CfRunner *runner = get_log (list)->runner;

  if (runner && cf_runner_get_view (runner))
    cf_runner_seek (runner, g_ascii_strtoull (moment, NULL, 10));
}

/* The lines of a run stay until there is another. */
static void
on_runner_changed (gpointer list)
{
  Log *self = get_log (list);

  if (self->runner)
    g_signal_handlers_disconnect_by_data (self->runner, list);
  g_set_weak_pointer (&self->runner, self->window->run.runner);
  show_until (self, self->runner ? 0 : CF_PRESENT);
  if (!self->runner)
    return;

  g_queue_clear_full (&self->lines, free_line);
  g_signal_connect_object (self->runner, "logged", G_CALLBACK (on_logged), list, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->runner, "progress", G_CALLBACK (follow), list, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->runner, "moved", G_CALLBACK (follow), list, G_CONNECT_SWAPPED);
}

static void
free_log (gpointer data)
{
  Log *self = data;

  g_clear_weak_pointer (&self->runner);
  g_queue_clear_full (&self->lines, free_line);
  g_free (self);
}

void
cf_run_log_init (CfWindow *window)
{
  g_object_set_data_full (G_OBJECT (window->log), "log", g_memdup2 (&(Log){ window }, sizeof (Log)),
                          free_log);
  g_signal_connect (window->log, "activated", G_CALLBACK (on_activated), NULL);
  g_signal_connect_object (window, "runner-changed", G_CALLBACK (on_runner_changed), window->log,
                           G_CONNECT_SWAPPED);
}
