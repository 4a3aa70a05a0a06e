/* Does each of the editor's commands once, for build-aux/bench, and prints as JSON how long each
 * keeps the window's thread busy. Usage: bench-actions FILE NODE, where FILE is a flow that
 * begins at t0 and counts in the variable n, and NODE is one of its steps. FILE is saved over.
 *
 * bench-actions FILE --stop times Stop instead. FILE works endlessly in a Try, and logs nothing but
 * $now, as the first step of its Finally. */
#include "app/application.h"
#include "app/canvas/private.h"
#include "bench.h"
#include "model/edit/reshape.h"

#define LULL_MS 150 /* longer than the window puts off any drawing or searching */
#define IDLE_CPU_MS 4

typedef enum
{
  KEEP,
  NONE,
  ONE,
  STEPS, /* all but Start */
} Selection;

typedef struct
{
  const char *title;
  const char *action; /* of the window, with its target */
  Selection selection;
  gboolean edits;                                     /* so it can be checked that it did */
  void (*gesture) (CfWindow *window, const char *id); /* after the action, or in its place */
} Command;

static void
type_digit (CfWindow *window, const char *id)
{
  g_signal_emit_by_name (gtk_window_get_focus (GTK_WINDOW (window)), "insert-at-cursor", "1");
}

static void
rename_variable (CfWindow *window, const char *id)
{
  cf_edit_rename_variable (window->editor, "n", "total", NULL);
}

static void
rename_node (CfWindow *window, const char *id)
{
  cf_edit_set_id (window->editor, id, "renamed", NULL);
}

static void
extract (CfWindow *window, const char *id)
{
  g_auto (GStrv) ids = cf_canvas_dup_selection (window->canvas);

  cf_edit_extract (window->editor, (const char *const *) ids, "part", CF_CARD_WIDTH, NULL);
}

static const Command commands[] = {
  { "select all", "select-all", NONE },
  { "copy all", "copy", STEPS },
  { "paste all", "paste", NONE, TRUE },
  { "undo the paste", "undo", KEEP, TRUE },
  { "redo the paste", "redo", KEEP, TRUE },
  { NULL, "undo", KEEP, TRUE },
  { "duplicate all", "duplicate", STEPS, TRUE },
  { NULL, "undo", KEEP, TRUE },
  { "cut all", "cut", STEPS, TRUE },
  { "undo the cut", "undo", KEEP, TRUE },
  { "delete one and heal", "delete", ONE, TRUE },
  { NULL, "undo", KEEP, TRUE },
  { "insert one", "add-node::Log", ONE, TRUE },
  { NULL, "undo", KEEP, TRUE },
  { "align all", "line-up::top", STEPS, TRUE },
  { NULL, "undo", KEEP, TRUE },
  { "wrap one in Try", "wrap", ONE, TRUE },
  { NULL, "undo", KEEP, TRUE },
  { "wrap all in Try", "wrap", STEPS, TRUE },
  { "collapse it", "collapse", ONE, TRUE },
  { "expand it", "undo", KEEP, TRUE },
  { "unwrap it", "unwrap", ONE, TRUE },
  { NULL, "undo", KEEP, TRUE },
  { NULL, "undo", KEEP, TRUE },
  { "extract all", NULL, STEPS, TRUE, extract },
  { NULL, "undo", KEEP, TRUE },
  { "wire Exception exits", "wire-exceptions", NONE, TRUE },
  { "tidy up", "tidy", NONE, TRUE },
  { "add a note", "add-note", NONE, TRUE },
  { "rename a variable", NULL, NONE, TRUE, rename_variable },
  { "change an id", NULL, ONE, TRUE, rename_node },
  { "zoom to 100%", "zoom-reset", NONE },
  { "zoom to fit", "zoom-fit", KEEP },
  { "compare with saved", "compare-saved", KEEP },
  { NULL, "end-compare", KEEP },
  { "save", "save", KEEP },
  { "find", "find", KEEP, FALSE, type_digit },
  { "find next", "find-next", KEEP },
  { "show the outline", "outline", KEEP },
  { "run", "run", KEEP },
  { "step back", "step-back", KEEP },
  { "clear the run", "clear-run", KEEP },
  { "open Export", "export", KEEP },
};

/* Turns the main loop until no thread has work left. */
static void
settle (void)
{
  double before;

  do
    {
      before = bench_read_clock (CLOCK_PROCESS_CPUTIME_ID);
      bench_rest (LULL_MS);
    }
  while (bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - before > IDLE_CPU_MS);
}

static void
select_for (CfCanvas *canvas, Selection selection, const char *id)
{
  if (selection == NONE)
    cf_canvas_select_none (canvas);
  else if (selection == ONE)
    cf_canvas_reveal (canvas, id);
  else if (selection == STEPS)
    {
      cf_canvas_select_all (canvas);
      cf_canvas_select_node (canvas, "t0", TRUE);
    }
}

static void
activate (CfWindow *window, const char *action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_action_parse_detailed_name (action, &name, &target, NULL);
  if (!g_action_group_get_action_enabled (G_ACTION_GROUP (window), name))
    g_error ("The window does not offer %s.", name);
  g_action_group_activate_action (G_ACTION_GROUP (window), name, target);
}

static void
measure (CfWindow *window, const Command *command, const char *id)
{
  gboolean edited = FALSE;

  select_for (window->canvas, command->selection, id);
  settle ();

  gulong watch =
      g_signal_connect_swapped (window->editor, "changed", G_CALLBACK (bench_set_flag), &edited);
  double began = bench_read_clock (CLOCK_THREAD_CPUTIME_ID);

  if (command->action)
    activate (window, command->action);
  if (command->gesture)
    command->gesture (window, id);
  settle ();
  if (command->title)
    g_print ("\"%s\": %.1f,\n", command->title, bench_read_clock (CLOCK_THREAD_CPUTIME_ID) - began);
  g_signal_handler_disconnect (window->editor, watch);
  if (command->edits && !edited)
    g_error ("%s changed nothing.", command->title ? command->title : command->action);
}

static void
measure_commands (CfWindow *window, const char *id)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    measure (window, &commands[i], id);
}

static void
note_time (GDateTime **time, const char *level, const char *node, const char *message)
{
  *time = g_date_time_new_from_iso8601 (message, NULL);
}

/* In milliseconds by the clock, until the Finally begins. $now is cut off at the millisecond, so
 * this may be up to one too long, but is never too short. */
static double
time_stop (CfWindow *window, guint working_ms)
{
  g_autoptr (GDateTime) began = NULL;

  activate (window, "run");
  bench_rest (working_ms);

  gulong watch =
      g_signal_connect_swapped (window->run.runner, "logged", G_CALLBACK (note_time), &began);
  g_autoptr (GDateTime) stopped = g_date_time_new_now_utc ();

  activate (window, "stop");
  while (window->run.active)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (window->run.runner, watch);
  if (!began || cf_runner_get_picture (window->run.runner)->status != CF_STATUS_CANCELLED)
    g_error ("The run did not work until it was stopped, and then run its Finally.");
  return (double) g_date_time_difference (began, stopped) / G_TIME_SPAN_MILLISECOND + 1;
}

static void
measure_stopping (CfWindow *window)
{
  static const guint moments[] = { 150, 400, 900, 2000 };
  double slowest = 0;

  for (guint i = 0; i < G_N_ELEMENTS (moments); i++)
    {
      settle ();

      double time = time_stop (window, moments[i]);
      slowest = MAX (slowest, time);
    }
  g_print ("\"stop\": %.1f,\n", slowest);
}

int
main (int argc, char **argv)
{
  if (argc != 3)
    {
      g_printerr ("Usage: bench-actions FILE NODE|--stop\n");
      return 2;
    }

  g_autoptr (AdwApplication) application = cf_application_new ();
  g_autoptr (GFile) file = g_file_new_for_path (argv[1]);
  CfWindow *window = bench_open_window (GTK_APPLICATION (application));

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, NULL);
  cf_window_open (window, file);
  g_print ("{\n");
  if (g_str_equal (argv[2], "--stop"))
    measure_stopping (window);
  else
    measure_commands (window, argv[2]);
  g_print ("\"result\": %u\n}\n", cf_editor_get_workflow (window->editor)->nodes->len);
  return 0;
}
