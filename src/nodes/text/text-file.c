#include "nodes/text/text-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MEGABYTE ((gsize) 1024 * 1024)
#define MAX_SIZE (CF_TEXT_FILE_MAX_MEGABYTES * MEGABYTE)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

G_DEFINE_QUARK (cf_text_error, cf_text_error)

gboolean
cf_text_fail (GError **error, gsize line, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_set_error (error, CF_TEXT_ERROR, 0, _ ("line %u: %s"), (guint) line, cause);
  return FALSE;
}

gsize
cf_text_count_breaks (const char *text, gsize length)
{
  gsize count = 0;

  for (gsize i = 0; i < length; i++)
    count += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
  return count;
}

static gboolean
fail_with_errno (int code, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

static gboolean
check_size (gsize size, GError **error)
{
  if (size > MAX_SIZE)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("it is larger than the limit of %d MB. Split it into smaller files"),
                 CF_TEXT_FILE_MAX_MEGABYTES);
  return size <= MAX_SIZE;
}

static gboolean
read_all (int file, GString *bytes, GCancellable *cancellable, GError **error)
{
  struct stat status;

  if (fstat (file, &status) != 0)
    return fail_with_errno (errno, error);
  if (!S_ISREG (status.st_mode))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                           S_ISDIR (status.st_mode)
                               ? _ ("it is a folder, not a file")
                               : _ ("it is a pipe or a device, not an ordinary file"));
      return FALSE;
    }

  /* The file may grow while it is read. */
  while (check_size (MAX ((gsize) status.st_size, bytes->len), error)
         && !g_cancellable_set_error_if_cancelled (cancellable, error))
    {
      gsize had = bytes->len;
      gsize wanted = MIN (MEGABYTE, (gsize) status.st_size + 4096);

      g_string_set_size (bytes, had + wanted);
      gssize count = read (file, bytes->str + had, wanted);
      if (count < 0 && errno != EINTR)
        return fail_with_errno (errno, error);
      g_string_truncate (bytes, had + MAX (count, 0));
      if (count == 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
fail_to_decode (const char *good, gsize length, const char *encoding, GError **error)
{
  return cf_text_fail (error, cf_text_count_breaks (good, length) + 1,
                       _ ("this is not %s text. Set “encoding” to the one that the file was saved "
                          "in, such as Windows-1252 or UTF-16"),
                       encoding);
}

static gboolean
convert (GString *text, const char *encoding, GError **error)
{
  g_autoptr (GError) fault = NULL;
  gsize taken = 0;
  gsize length = 0;
  g_autofree char *converted =
      g_convert (text->str, (gssize) text->len, "UTF-8", encoding, &taken, &length, &fault);

  if (g_error_matches (fault, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
    {
      g_set_error (error, CF_TEXT_ERROR, 0,
                   _ ("“%s” is not a known encoding. Set “encoding” to one such as UTF-8, "
                      "Windows-1252 or UTF-16"),
                   encoding);
      return FALSE;
    }
  if (converted == NULL || taken < text->len)
    {
      g_autofree char *good =
          g_convert (text->str, (gssize) taken, "UTF-8", encoding, NULL, &length, NULL);
      return fail_to_decode (good, good != NULL ? length : 0, encoding, error);
    }

  g_string_append_len (g_string_truncate (text, 0), converted, (gssize) length);
  return TRUE;
}

static gboolean
check_characters (const GString *text, const char *encoding, GError **error)
{
  const char *invalid;

  if (g_utf8_validate_len (text->str, text->len, &invalid))
    return TRUE;
  if (*invalid != '\0')
    return fail_to_decode (text->str, invalid - text->str, encoding, error);
  return cf_text_fail (error, cf_text_count_breaks (text->str, invalid - text->str) + 1,
                       _ ("there is a NUL character. Remove it or, if the file was saved as "
                          "UTF-16, set “encoding” to that"));
}

void
cf_text_tidy (GString *text)
{
  const char *from =
      text->str + (g_str_has_prefix (text->str, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0);
  gsize length = 0;

  if (from == text->str && strchr (from, '\r') == NULL)
    return;
  for (; *from != '\0'; from++)
    if (from[0] != '\r' || from[1] != '\n')
      text->str[length++] = *from;
  g_string_truncate (text, length);
}

GString *
cf_text_file_read (const char *path, const char *encoding, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  /* Opening a pipe would otherwise wait for a writer. */
  int file = open (path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
  gboolean is_read =
      file < 0 ? fail_with_errno (errno, error) : read_all (file, text, cancellable, error);
  if (file >= 0)
    close (file);

  if (!is_read || (g_ascii_strcasecmp (encoding, "UTF-8") != 0 && !convert (text, encoding, error)))
    return NULL;
  if (!check_characters (text, encoding, error))
    return NULL;
  cf_text_tidy (text);
  return g_steal_pointer (&text);
}

const char *
cf_text_file_get_error_type (const GError *error)
{
  if (error->domain != G_IO_ERROR)
    return "FormatException";
  if (error->code == G_IO_ERROR_NOT_FOUND || error->code == G_IO_ERROR_NOT_DIRECTORY)
    return "FileNotFoundException";
  return "IOException";
}

const char *
cf_text_file_get_format (const char *path)
{
  const char *extension = strrchr (path, '.');

  if (extension == NULL)
    return "text";
  if (g_ascii_strcasecmp (extension, ".csv") == 0 || g_ascii_strcasecmp (extension, ".tsv") == 0)
    return "csv";
  return g_ascii_strcasecmp (extension, ".json") == 0 ? "json" : "text";
}
