/* read-screen NAME: prints what a screen reader finds in the part of a window with that name, one
 * text a line. It is a program of its own because the window must stay free to answer. */
#include <atspi/atspi.h>
#include <locale.h>

#define PATIENCE_MS 60000

/* Prints from the first part called `wanted`, or everything for NULL. */
static gboolean
read_part (AtspiAccessible *part, const char *wanted)
{
  g_autofree char *name = atspi_accessible_get_name (part, NULL);
  gboolean inside = !wanted || g_strcmp0 (name, wanted) == 0;
  int count = atspi_accessible_get_child_count (part, NULL);

  if (inside && name && *name)
    g_print ("%s\n", name);
  for (int i = 0; i < count; i++)
    {
      AtspiAccessible *child = atspi_accessible_get_child_at_index (part, i, NULL);
      gboolean found = child && read_part (child, inside ? NULL : wanted);

      g_clear_object (&child);
      if (found && !inside)
        return TRUE;
    }
  return inside;
}

int
main (int argc, char **argv)
{
  (void) setlocale (LC_ALL, "");
  if (argc != 2 || atspi_init () != 0)
    return 2;
  atspi_set_timeout (PATIENCE_MS, PATIENCE_MS);
  read_part (atspi_get_desktop (0), argv[1]);
  return 0;
}
