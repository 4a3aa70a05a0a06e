#include "cli/command.h"

#include "value/json.h"

#include <errno.h>

static int output_fault;

static void
put (FILE *stream, const char *text)
{
  if (fputs (text, stream) == EOF && stream == stdout && output_fault == 0)
    output_fault = errno;
}

int
cf_flush_output (void)
{
  if (fflush (stdout) != 0 && output_fault == 0)
    output_fault = errno;
  return output_fault == 0 && ferror (stdout) ? EIO : output_fault;
}

static void
write_harmless (FILE *stream, const char *text)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (const guchar *c = (const guchar *) text; *c != '\0'; c++)
    if (c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0)
      g_string_append_printf (line, "\\x%02x", *++c);
    else if (g_ascii_iscntrl (*c) && *c != '\n' && *c != '\t' && (c[0] != '\r' || c[1] != '\n'))
      g_string_append_printf (line, "\\x%02x", *c);
    else
      g_string_append_c (line, (char) *c);
  put (stream, line->str);
}

void
cf_print (FILE *stream, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  write_harmless (stream, text);
}

int
cf_complain (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  cf_print (stderr, "catchflow: %s\n", text);
  return CF_EXIT_INVALID;
}

void
cf_print_json (CfValue value)
{
  g_autofree char *text = cf_json_print (value, 2);
  put (stdout, text);
  put (stdout, "\n");
}

void
cf_print_problem (FILE *stream, const char *file, const CfProblem *problem)
{
  g_autofree char *node =
      problem->node != NULL ? g_strconcat (problem->node, ": ", NULL) : g_strdup ("");

  cf_print (stream, "%s:%d: %s: %s%s [%s]\n", file, problem->line,
            problem->severity == CF_SEVERITY_ERROR ? _ ("error") : _ ("warning"), node,
            problem->message, problem->code);
}
