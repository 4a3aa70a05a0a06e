/* Splits a pasted command as bash would, $'…' included, which g_shell_parse_argv() lacks. Nothing
 * is expanded or run. */
#pragma once

#include <glib.h>

/* The words of the first command. `rest` is set to what follows it, which may be empty. */
GStrv cf_shell_split (const char *text, const char **rest, GError **error);
