#include "engine/task.h"
#include "nodes/summary.h"
#include "nodes/text/csv-reader.h"
#include "nodes/text/text-file.h"
#include "value/json.h"
#include "value/weight.h"

#include <string.h>

#define BAD_DELIMITER                                                                              \
  N_ ("“delimiter” must be one character, such as a comma or a semicolon, or “tab”.")

/* All that the reading thread touches. */
typedef struct
{
  char *path;
  char *format;
  char *encoding;
  CfCsvOptions csv;
  CfValue output;
} Import;

static void
import_free (gpointer data)
{
  Import *self = data;

  g_free (self->path);
  g_free (self->format);
  g_free (self->encoding);
  cf_value_unref (self->output);
  g_free (self);
}

static gboolean
parse_delimiter (const char *text, char *delimiter)
{
  if (text == NULL || *text == '\0')
    *delimiter = 0;
  else if (g_ascii_strcasecmp (text, "tab") == 0 || g_str_equal (text, "\\t"))
    *delimiter = '\t';
  else if (text[1] == '\0' && strchr ("\"\r\n", *text) == NULL)
    *delimiter = *text;
  else
    return FALSE;
  return TRUE;
}

static gboolean
split_lines (const char *text, GCancellable *cancellable, CfValue *lines, GError **error)
{
  /* The engine refuses a list that does not fit, so it need grow no further. */
  *lines = cf_list_new (0);
  while (*text != '\0' && cf_value_fits (*lines))
    {
      gsize length = strcspn (text, "\r\n");

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      cf_list_append (lines, cf_string_new (text, (gssize) length));
      text += length + (text[length] != '\0');
    }
  return TRUE;
}

static gboolean
import_read (Import *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) text = cf_text_file_read (self->path, self->encoding, cancellable, error);

  if (text == NULL)
    return FALSE;
  if (g_str_equal (self->format, "csv"))
    return cf_csv_read (text, self->csv, cancellable, &self->output, error);
  if (g_str_equal (self->format, "json"))
    return cf_json_parse_cancellable (text->str, text->len, cancellable, &self->output, error);
  if (g_str_equal (self->format, "lines"))
    return split_lines (text->str, cancellable, &self->output, error);

  self->output = cf_string_new (text->str, (gssize) text->len);
  return TRUE;
}

static void
read_on_thread (GTask *work, gpointer source, gpointer import, GCancellable *cancellable)
{
  GError *error = NULL;

  if (import_read (import, cancellable, &error))
    g_task_return_boolean (work, TRUE);
  else
    g_task_return_error (work, error);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer task)
{
  Import *import = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    {
      cf_task_mark_harmless (task);
      cf_task_succeed (task, cf_value_steal (&import->output));
      return;
    }

  g_autofree char *shown = g_filename_display_name (import->path);
  cf_task_fail (task, (CfFailure){ .type = cf_text_file_get_error_type (error) },
                _ ("Could not read “%s”: %s"), shown, error->message);
}

static void
perform (CfTask *task)
{
  g_autofree char *path = cf_task_dup_text (task, "path");
  g_autofree char *format = cf_task_dup_text (task, "format");
  g_autofree char *encoding = cf_task_dup_text (task, "encoding");
  g_autofree char *delimiter = cf_task_dup_text (task, "delimiter");
  CfCsvOptions csv = {
    .has_header = cf_value_is_truthy (cf_task_get (task, "header")),
    .first_line = (guint) cf_task_get (task, "firstLine").number,
  };

  if (!parse_delimiter (delimiter, &csv.delimiter))
    {
      cf_task_fail (task, (CfFailure){ .type = "FormatException", .advice = CF_RETRY_CANNOT_HELP },
                    "%s", _ (BAD_DELIMITER));
      return;
    }

  Import *import = g_new (Import, 1);
  *import = (Import){
    .path = cf_task_resolve_path (task, path),
    .format = g_strdup (format != NULL ? format : cf_text_file_get_format (path)),
    .encoding = g_strdup (encoding != NULL && *encoding != '\0' ? g_strstrip (encoding) : "UTF-8"),
    .csv = csv,
  };

  /* The run does not wait for a thread that a dead network drive holds. */
  g_autoptr (GTask) work = g_task_new (NULL, cf_task_get_cancellable (task), on_read, task);
  g_task_set_task_data (work, import, import_free);
  g_task_set_return_on_cancel (work, TRUE);
  g_task_run_in_thread (work, read_on_thread);
}

static char *
summarize (const CfNode *node)
{
  return cf_summarize_setting (node, "path");
}

static char *
check (const CfNode *node)
{
  const char *text = cf_node_get_setting (node, "delimiter");
  char delimiter;

  if (parse_delimiter (text, &delimiter) || strstr (text, "{{") != NULL)
    return NULL;
  return g_strdup (_ (BAD_DELIMITER));
}

static const CfSetting settings[] = {
  { "path", N_ ("File"), CF_SETTING_PATH,
    N_ ("The file to read. A relative path begins at the workflow’s folder."),
    .example = "orders.csv", .required = TRUE },
  { "format", N_ ("Format"), CF_SETTING_CHOICE,
    N_ ("How to read it. Unless this is set, .csv and .tsv files are csv, .json files are json, "
        "and all others are text."),
    .choices = CF_NAMES ("text", "lines", "csv", "json") },
  { "encoding", N_ ("Encoding"), CF_SETTING_TEXT,
    N_ ("The encoding that the file was saved in, such as Windows-1252 or UTF-16."),
    .fallback = "UTF-8", .advanced = TRUE },
  { "delimiter", N_ ("Delimiter"), CF_SETTING_TEXT,
    N_ ("The character between CSV cells, or “tab”. Unless this is set, it is the comma, "
        "semicolon, tab or bar that the header uses."),
    .example = ";", .advanced = TRUE, .chooser = "format", .applies_to = CF_NAMES ("csv") },
  { "header", N_ ("Has a header"), CF_SETTING_BOOLEAN,
    N_ ("Whether a CSV file names its columns. If not, they are column1, column2 and so on."),
    .fallback = "true", .advanced = TRUE, .chooser = "format", .applies_to = CF_NAMES ("csv") },
  { "firstLine", N_ ("First line"), CF_SETTING_COUNT,
    N_ ("The line on which a CSV table begins. Set it if a title looks like the header."),
    .advanced = TRUE, .chooser = "format", .applies_to = CF_NAMES ("csv") },
  { NULL },
};

const CfNodeType cf_import_text_node = {
  .name = "ImportText",
  .title = N_ ("Import text"),
  .help = N_ ("Reads a file as text, lines, CSV rows or JSON."),
  .icon = "import-text",
  .keywords = N_ ("read open load file csv tsv json lines spreadsheet"),
  .category = CF_CATEGORY_TASKS,
  .settings = settings,
  .output_help = N_ (
      "The text, a list of its lines, a list of rows as objects of text cells, or the JSON value."),
  .summarize = summarize,
  .check = check,
  .perform = perform,
  .error_type = "IOException",
  .error_code = "FILE_FAILED",
};
