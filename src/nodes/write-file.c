#include "model/file/disk.h"
#include "nodes/files/append.h"
#include "nodes/job.h"
#include "nodes/summary.h"
#include "nodes/text/csv-writer.h"
#include "nodes/text/text-file.h"
#include "value/json.h"

#include <string.h>

#define JSON_INDENT 2

typedef struct
{
  char *path;
  char *format;
  CfValue content;
  gboolean appends;
  CfAppend file;
} Write;

static void
write_free (gpointer data)
{
  Write *self = data;

  g_free (self->path);
  g_free (self->format);
  cf_value_unref (self->content);
  g_free (self);
}

static gboolean
check_errno (int number, GError **error)
{
  if (number != 0)
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (number),
                         number == ENOENT ? _ ("its folder does not exist. Make that first")
                                          : cf_disk_describe (number));
  return number == 0;
}

static void
print_lines (CfValue content, const char *newline, GString *out)
{
  gboolean is_list = content.type == CF_VALUE_LIST;

  for (guint i = 0; i < (is_list ? content.length : 1); i++)
    {
      gsize start = out->len;

      cf_value_append_text (is_list ? content.items[i] : content, out);
      if (out->len == start || out->str[out->len - 1] != '\n')
        g_string_append (out, newline);
    }
}

/* `head` is the start of what the file already holds, or NULL. */
static gboolean
print (Write *self, const GString *head, GString *out, GCancellable *cancellable, GError **error)
{
  const char *line_end = head != NULL ? strchr (head->str, '\n') : NULL;
  const char *newline = line_end && line_end > head->str && line_end[-1] == '\r' ? "\r\n" : "\n";
  const char *extension = strrchr (self->path, '.');
  char delimiter = extension && g_ascii_strcasecmp (extension, ".tsv") == 0 ? '\t' : ',';

  if (head != NULL && self->file.ends_in_line)
    g_string_append (out, newline);
  if (g_str_equal (self->format, "csv"))
    return cf_csv_write (self->content, (CfCsvStyle){ delimiter, newline, head }, out, cancellable,
                         error);

  if (g_str_equal (self->format, "lines"))
    print_lines (self->content, newline, out);
  else if (g_str_equal (self->format, "text"))
    cf_value_append_text (self->content, out);
  else
    {
      cf_json_append (self->content, JSON_INDENT, out);
      g_string_append (out, newline);
    }
  return TRUE;
}

static gboolean
append (Write *self, GString *text, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) head = g_str_equal (self->format, "text") ? NULL : g_string_new (NULL);

  if (g_str_equal (self->format, "json"))
    {
      g_set_error_literal (error, CF_TEXT_ERROR, 0,
                           _ ("a JSON file holds one value, so nothing can be appended to it. Set "
                              "“format” to lines for one JSON object a line"));
      return FALSE;
    }

  gboolean is_written = check_errno (cf_append_open (&self->file, self->path, cancellable), error)
                        && (!head || check_errno (cf_append_read_head (&self->file, head), error))
                        && print (self, head, text, cancellable, error)
                        && check_errno (cf_append_write (&self->file, text, cancellable), error);
  int closed = cf_append_close (&self->file);
  return is_written && check_errno (closed, error);
}

static gboolean
work (gpointer data, GCancellable *cancellable, GError **error)
{
  Write *self = data;
  g_autoptr (GString) text = g_string_new (NULL);

  if (self->appends)
    return append (self, text, cancellable, error);
  return print (self, NULL, text, cancellable, error)
         && check_errno (cf_disk_replace (self->path, text->str, text->len, cancellable), error);
}

static void
end_task (CfTask *task, gpointer data, const GError *error)
{
  Write *self = data;
  g_autofree char *path = g_utf8_make_valid (self->path, -1);

  if (error == NULL)
    {
      cf_task_succeed (task, CF_OBJECT ({ CF_LITERAL ("path"), cf_string_new (path, -1) }));
      return;
    }

  CfFailure failure = { .type = cf_text_file_get_error_type (error) };
  if (self->file.is_spoilt)
    failure.advice = CF_RETRY_MAY_HARM;
  else if (error->domain == CF_TEXT_ERROR)
    failure.advice = CF_RETRY_CANNOT_HELP;
  cf_task_fail (task, failure, _ ("Could not write “%s”: %s"), path, error->message);
}

static void
perform (CfTask *task)
{
  static const CfJobClass class = { work, end_task, write_free };
  g_autofree char *path = cf_task_dup_text (task, "path");
  g_autofree char *format = cf_task_dup_text (task, "format");
  Write *self = g_new (Write, 1);

  *self = (Write){
    .path = cf_task_resolve_path (task, path),
    .format = g_strdup (format != NULL ? format : cf_text_file_get_format (path)),
    .content = cf_value_ref (cf_task_get (task, "content")),
    .appends = cf_string_is (cf_task_get (task, "mode"), "append"),
  };
  cf_job_start (task, &class, self);
}

static char *
summarize (const CfNode *node)
{
  g_autofree char *path = cf_summarize_setting (node, "path");

  if (path != NULL && cf_node_setting_is (node, "mode", "append"))
    return g_strdup_printf (_ ("Append to %s"), path);
  return g_steal_pointer (&path);
}

static const CfSetting settings[] = {
  { "path", N_ ("File"), CF_SETTING_PATH,
    N_ ("The file to write, in a folder that exists. A relative path begins at the workflow’s "
        "folder."),
    .example = "report.csv", .effect = CF_EFFECT_WRITE, .required = TRUE },
  { "content", N_ ("Content"), CF_SETTING_TEXT,
    N_ ("Text, a list of lines, rows for a CSV file, or any value for a JSON file."),
    .example = "{{ $prev }}", .required = TRUE, .multiline = TRUE, .bulky = TRUE },
  { "format", N_ ("Format"), CF_SETTING_CHOICE,
    N_ ("How to write it. Unless this is set, .csv and .tsv files are csv, .json files are json, "
        "and all others are text. Choose text for content that is already JSON text."),
    .choices = CF_NAMES ("text", "lines", "csv", "json") },
  { "mode", N_ ("Mode"), CF_SETTING_CHOICE,
    N_ ("Whether to replace the file in one step, or add to its end. Rows that are added to a CSV "
        "file follow its header."),
    .fallback = "replace", .choices = CF_NAMES ("replace", "append") },
  { NULL },
};

const CfNodeType cf_write_file_node = {
  .name = "WriteFile",
  .title = N_ ("Write file"),
  .help = N_ ("Saves text, lines, CSV rows or JSON in a file."),
  .icon = "write-file",
  .keywords = N_ ("save export append file csv tsv json lines spreadsheet report"),
  .category = CF_CATEGORY_TASKS,
  .settings = settings,
  .output_help = N_ ("Where the file is."),
  .outputs = CF_OUTPUTS ({ "path", N_ ("The file’s full path.") }),
  .summarize = summarize,
  .perform = perform,
  .error_type = "IOException",
  .error_code = "FILE_FAILED",
};
