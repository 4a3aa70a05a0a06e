/* Expression fields: colours, faults, completion, previews and the list of values. */
#include "app/diagram.h"
#include "app/window/private.h"

#define ORDERS                                                                                     \
  "$limit=5\n"                                                                                     \
  "start Start >set exception>failed\n"                                                            \
  "set VariableAssignment set[total]=«{{ $json.price * 2 }}» >keep\n"                            \
  "keep VariableAssignment set[key]=«{{ 'hunter' + 2222 }}» secret=true >say\n"                  \
  "say Log message=Hello >check\n"                                                                 \
  "check IfCondition condition=true\n"                                                             \
  "failed WorkflowException >tell\n"                                                               \
  "tell Log message=Oh\n"

static void
open_at (Driver *driver, const char *id)
{
  driver_open_sketch (driver, ORDERS);
  driver_fill (driver, "Run input", "{\"price\": 21, \"first name\": \"Ada\"}");
  diagram_select (driver, id);
}

static const char *
get_setting (Driver *driver, const char *id, const char *name)
{
  return cf_node_get_setting (driver_get_node (driver, id), name);
}

/* `expected` is all the text with that tag, with a bar after each stretch. */
static void
assert_tagged (Driver *driver, const char *label, const char *name, const char *expected)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (
      GTK_TEXT_VIEW (driver_find (driver->window->inspector, GTK_TYPE_TEXT_VIEW, label)));
  GtkTextTag *tag = gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), name);
  g_autoptr (GString) found = g_string_new (NULL);
  GtkTextIter at;

  for (gtk_text_buffer_get_start_iter (buffer, &at); !gtk_text_iter_is_end (&at);)
    {
      if (gtk_text_iter_has_tag (&at, tag))
        g_string_append_unichar (found, gtk_text_iter_get_char (&at));
      gtk_text_iter_forward_char (&at);
      if (gtk_text_iter_ends_tag (&at, tag))
        g_string_append_c (found, '|');
    }
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_colours_and_faults (Driver *driver)
{
  open_at (driver, "say");
  driver_fill (driver, "Message", "$json {{ $json.price.toFixed(2) + '}}' }}!");
  assert_tagged (driver, "Message", "hole", "{{ $json.price.toFixed(2) + '}}' }}|");
  assert_tagged (driver, "Message", "root", "$json|");
  assert_tagged (driver, "Message", "call", "toFixed|");
  assert_tagged (driver, "Message", "text", "'}}'|");
  assert_tagged (driver, "Message", "fault", "");
  desktop_photograph_both ("fields-colours");

  driver_fill (driver, "Message", "{{ 1 + $jsn }}");
  assert_tagged (driver, "Message", "fault", "$jsn|");
  driver_fill (driver, "Message", "{{ $output.nobody }}");
  assert_tagged (driver, "Message", "fault", "$output.nobody|");
  desktop_photograph ("fields-fault");
}

/* A popover is laid out in frames of its own, once the X server has resized it. */
static gboolean
is_in_place (GtkWidget *popover, GtkWidget *label)
{
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds (label, popover, &bounds) && bounds.size.height > 0
         && gtk_widget_pick (popover, bounds.origin.x + 1, bounds.origin.y + 1, GTK_PICK_DEFAULT)
                == label
         && gdk_surface_get_height (gtk_native_get_surface (GTK_NATIVE (popover)))
                > (int) bounds.origin.y;
}

static void
test_completion (Driver *driver)
{
  open_at (driver, "tell");
  driver_fill (driver, "Message", "{{ $ou");
  driver_press ("Return period f Return period");
  desktop_photograph_both ("fields-completion");
  driver_type ("failedT");
  driver_press ("Down Up Return");
  g_assert_cmpstr (get_setting (driver, "tell", "message"), ==, "{{ $output.failed.failedTaskName");

  driver_fill (driver, "Message", "{{ $json.f");
  driver_press ("Return period t o U Return");
  g_assert_cmpstr (get_setting (driver, "tell", "message"), ==,
                   "{{ $json[\"first name\"].toUpperCase(");

  driver_fill (driver, "Message", "{{ $error.");
  GtkWidget *list = driver_find (driver->window, GTK_TYPE_POPOVER, "Completions");
  AWAIT (is_in_place (list, driver_find (list, GTK_TYPE_LABEL, "timestamp")));
  driver_click (list, "nodeName");
  AWAIT (!gtk_widget_get_mapped (list));
  driver_enter (" + $var.t");
  g_assert_cmpstr (get_setting (driver, "tell", "message"), ==, "{{ $error.nodeName + $var.total");
}

static void
test_one_line (Driver *driver)
{
  open_at (driver, "check");
  driver_fill (driver, "Condition", "$json.price > $var.l");
  driver_press ("Escape Return Tab");
  g_assert_cmpstr (get_setting (driver, "check", "condition"), ==, "$json.price > $var.l");

  GtkWidget *view = driver_find (driver->window->inspector, GTK_TYPE_TEXT_VIEW, "Condition");
  g_assert_false (gtk_widget_is_focus (view));
  driver_press ("ctrl+z");
  g_assert_cmpstr (get_setting (driver, "check", "condition"), ==, "true");
  assert_tagged (driver, "Condition", "constant", "true|");
}

static void
test_preview (Driver *driver)
{
  open_at (driver, "say");
  driver_fill (driver, "Message", "{{ $json.price + $var.limit }}");
  desktop_expect (INSPECTOR, "^= 26$");
  driver_fill (driver, "Message", "{{ $var.total }}");
  desktop_expect (INSPECTOR, "^Known once a run gets here$");

  driver_run (driver);
  driver_click (driver->window->inspector, "Settings");
  desktop_expect (INSPECTOR, "^= 42$");
  driver_fill (driver, "Message", "{{ $var.key.slice(1) }}");
  desktop_expect (INSPECTOR, "^Not shown, as it uses a secret$");
  driver_fill (driver, "Message", "{{ $var }}");
  desktop_expect (INSPECTOR, "^= .*key: \"\\[redacted\\]\"");

  g_autofree char *words = desktop_read (INSPECTOR);
  g_assert_null (strstr (words, "unter2222"));

  diagram_select (driver, "tell");
  driver_fill (driver, "Message", "{{ $error.message }}");
  desktop_expect (INSPECTOR, "^Known only while a run is at this step$");
}

static void
test_letters (Driver *driver)
{
  driver_open_sketch (driver, "start Start >send\nsend HttpRequest");
  diagram_select (driver, "send");
  gtk_widget_grab_focus (driver_find (driver->window->inspector, GTK_TYPE_DROP_DOWN, "Method"));
  driver_press ("p");
  g_assert_cmpstr (get_setting (driver, "send", "method"), ==, "POST");
  driver_press ("shift+p q alt+g");
  g_assert_cmpstr (get_setting (driver, "send", "method"), ==, "PUT");
}

static void
test_named_outputs (Driver *driver)
{
  driver_open_sketch (driver, "start Start >get\nget HttpRequest >set\n"
                              "set VariableAssignment set[total]=1 >say\nsay Log");
  diagram_select (driver, "get");
  driver_fill (driver, "Name", "Fetch order");
  diagram_select (driver, "say");
  driver_fill (driver, "Message", "Got ");
  desktop_expect ("Value List", "^\\$output.get\nFetch order$");
  desktop_expect ("Value List", "^\\$var.total\nSet by “set”$");
  desktop_photograph ("fields-earlier");
}

static void
test_insertion (Driver *driver)
{
  open_at (driver, "say");
  driver_fill (driver, "Message", "Pay ");
  driver_press ("alt+Down Down Return");
  g_assert_cmpstr (get_setting (driver, "say", "message"), ==, "Pay {{ $json.price }}");

  diagram_select (driver, "check");
  driver_fill (driver, "Condition", "9 < ");

  GtkWidget *list = driver_find (driver->window, GTK_TYPE_WIDGET, "Value List");
  CfPoint from = driver_locate (driver_find (list, GTK_TYPE_LABEL, "price"));
  CfPoint to =
      driver_locate (driver_find (driver->window->inspector, GTK_TYPE_TEXT_VIEW, "Condition"));
  desktop_sendf ("mousemove %.0f %.0f mousedown 1", from.x, from.y);
  for (int step = 1; step <= 8; step++)
    desktop_sendf ("sleep 0.03 mousemove %.0f %.0f", from.x + (to.x - from.x) * step / 8,
                   from.y + (to.y - from.y) * step / 8);
  desktop_sendf ("mouseup 1");
  AWAIT (g_str_equal (get_setting (driver, "check", "condition"), "9 < $json.price"));
  desktop_expect (INSPECTOR, "^= true$");
}

static void
test_cell_in_small_window (Driver *driver)
{
  open_at (driver, "set");
  driver_shrink (driver);
  driver_fill (driver, "Set, row 1, Value", "{{ $json.price * 3 }}");
  desktop_expect (INSPECTOR, "^= 63$");
  desktop_photograph_both ("fields-small");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_add_test ("/fields/colours-and-faults", test_colours_and_faults);
  driver_add_test ("/fields/cell-in-small-window", test_cell_in_small_window);
  driver_add_test ("/fields/completion", test_completion);
  driver_add_test ("/fields/one-line", test_one_line);
  driver_add_test ("/fields/preview", test_preview);
  driver_add_test ("/fields/insertion", test_insertion);
  driver_add_test ("/fields/named-outputs", test_named_outputs);
  driver_add_test ("/fields/letters", test_letters);
  return driver_run_tests ();
}
