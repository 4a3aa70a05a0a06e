#include "drivers/network/message.h"

#include "drivers/network/mailbox.h"

/* These keep a header's lines within 76 columns. */
#define MAX_PLAIN_BYTES 66
#define MAX_WORD_BYTES 39

static gboolean
is_plain (const char *text)
{
  for (const char *at = text; *at != '\0'; at++)
    if (!g_ascii_isprint (*at))
      return FALSE;
  return strlen (text) <= MAX_PLAIN_BYTES && strstr (text, "=?") == NULL;
}

/* RFC 2047 words, one to a line, each of whole characters. */
static void
append_encoded (GString *line, const char *text)
{
  for (gsize left = strlen (text); left > 0;)
    {
      gsize length = left <= MAX_WORD_BYTES
                         ? left
                         : (gsize) (g_utf8_prev_char (text + MAX_WORD_BYTES + 1) - text);
      g_autofree char *word = g_base64_encode ((const guchar *) text, length);

      text += length;
      left -= length;
      g_string_append_printf (line, "=?UTF-8?B?%s?=%s", word, left > 0 ? "\r\n " : "");
    }
}

static void
append_mailbox (GString *line, const CfMailbox *mailbox)
{
  if (*mailbox->name == '\0')
    {
      g_string_append (line, mailbox->address);
      return;
    }
  if (is_plain (mailbox->name) && strpbrk (mailbox->name, "\"\\") == NULL)
    g_string_append_printf (line, "\"%s\"", mailbox->name);
  else
    append_encoded (line, mailbox->name);
  g_string_append_printf (line, " <%s>", mailbox->address);
}

/* Takes `line`. */
static void
add_header (CfMessage *self, char *line)
{
  self->headers = curl_slist_append (self->headers, line);
  g_free (line);
}

static void
add_address_header (CfMessage *self, const char *name, GArray *mailboxes)
{
  GString *line = g_string_new (name);

  for (guint i = 0; i < mailboxes->len; i++)
    {
      g_string_append (line, i == 0 ? ": " : ",\r\n ");
      append_mailbox (line, &g_array_index (mailboxes, CfMailbox, i));
    }
  add_header (self, g_string_free (line, FALSE));
}

static gboolean
add_sender (CfMessage *self, CfTask *task, CURL *handle, GError **error)
{
  g_autoptr (GArray) senders = cf_mailboxes_parse (cf_task_get (task, "from"), error);
  g_autofree char *unique = g_uuid_string_random ();
  const char *address;

  if (senders == NULL)
    return FALSE;
  if (senders->len != 1)
    return cf_network_refuse (error, _ ("“from” must be exactly one address"));

  address = g_array_index (senders, CfMailbox, 0).address;
  curl_easy_setopt (handle, CURLOPT_MAIL_FROM, address);
  self->id = g_strdup_printf ("<%s%s>", unique, strchr (address, '@'));
  add_header (self, g_strconcat ("Message-ID: ", self->id, NULL));
  add_address_header (self, "From", senders);
  return TRUE;
}

/* With no `header`, they are only on the envelope. */
static gboolean
add_recipients (CfMessage *self, CfValue value, const char *header, GError **error)
{
  g_autoptr (GArray) mailboxes = cf_mailboxes_parse (value, error);

  if (mailboxes == NULL)
    return FALSE;
  for (guint i = 0; i < mailboxes->len; i++)
    self->recipients =
        curl_slist_append (self->recipients, g_array_index (mailboxes, CfMailbox, i).address);
  if (header != NULL && mailboxes->len > 0)
    add_address_header (self, header, mailboxes);
  return TRUE;
}

static void
add_subject (CfMessage *self, CfValue value)
{
  g_autofree char *subject = g_strstrip (g_strdelimit (cf_value_dup_text (value), "\r\n", ' '));
  GString *line = g_string_new ("Subject: ");

  if (is_plain (subject))
    g_string_append (line, subject);
  else
    append_encoded (line, subject);
  add_header (self, g_string_free (line, FALSE));
}

/* The names of days and months must be English, whatever the locale. */
static void
add_date (CfMessage *self)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *rest = g_date_time_format (now, "%Y %H:%M:%S %z");
  gsize day = g_date_time_get_day_of_week (now) - 1;
  gsize month = g_date_time_get_month (now) - 1;

  add_header (self, g_strdup_printf ("Date: %.3s, %d %.3s %s", &"MonTueWedThuFriSatSun"[day * 3],
                                     g_date_time_get_day_of_month (now),
                                     &"JanFebMarAprMayJunJulAugSepOctNovDec"[month * 3], rest));
}

static void
add_text (curl_mime *parts, CfValue value, const char *type)
{
  g_auto (CfValue) text = cf_value_to_string (value);
  g_autoptr (GString) lines = g_string_sized_new (text.length);
  curl_mimepart *part = curl_mime_addpart (parts);

  for (guint i = 0; i < text.length; i++)
    {
      if (text.chars[i] == '\n' && (i == 0 || text.chars[i - 1] != '\r'))
        g_string_append_c (lines, '\r');
      g_string_append_c (lines, text.chars[i]);
    }
  curl_mime_data (part, lines->str, lines->len);
  curl_mime_type (part, type);
  curl_mime_encoder (part, "quoted-printable");
}

static void
add_content (CfMessage *self, CURL *handle, CfValue text, CfValue html)
{
  gboolean has_html = cf_value_is_truthy (html);
  gboolean has_text = !has_html || !(cf_value_is_nullish (text) || cf_string_is (text, ""));
  curl_mime *parts = self->parts;

  if (has_text && has_html)
    {
      curl_mimepart *choice = curl_mime_addpart (self->parts);

      parts = curl_mime_init (handle);
      curl_mime_subparts (choice, parts);
      curl_mime_type (choice, "multipart/alternative");
    }
  if (has_text)
    add_text (parts, text, "text/plain; charset=utf-8");
  if (has_html)
    add_text (parts, html, "text/html; charset=utf-8");
}

/* libcurl would write a name's bytes as they are, which only suits plain ones. */
static void
name_attachment (curl_mimepart *part, const char *name)
{
  g_autofree char *escaped = g_uri_escape_string (name, NULL, FALSE);
  g_autofree char *line =
      g_strconcat ("Content-Disposition: attachment; filename*=UTF-8''", escaped, NULL);

  curl_mime_filename (part, is_plain (name) ? name : NULL);
  if (!is_plain (name))
    curl_mime_headers (part, curl_slist_append (NULL, line), TRUE);
}

static gboolean
add_attachment (CfMessage *self, CfTask *task, CfValue row, GError **error)
{
  g_autofree char *name = g_strstrip (cf_value_dup_text (row.items[0]));
  g_autofree char *given = cf_value_dup_text (row.items[1]);
  g_autofree char *path = cf_task_resolve_path (task, given);
  g_autofree char *own_name = g_path_get_basename (given);
  g_autofree char *type = NULL;
  curl_mimepart *part;
  goffset size;

  if (!cf_network_inspect_file (path, &size, &type, error))
    return FALSE;

  part = curl_mime_addpart (self->parts);
  curl_mime_filedata (part, path);
  /* MIME forbids base64 for message types. */
  curl_mime_type (part, g_str_has_prefix (type, "message/") ? "application/octet-stream" : type);
  curl_mime_encoder (part, "base64");
  name_attachment (part, g_str_equal (name, "*") ? own_name : name);
  return TRUE;
}

gboolean
cf_message_init (CfMessage *self, CfTask *task, CURL *handle, GError **error)
{
  CfValue attachments = cf_task_get (task, "attachments");

  if (!add_sender (self, task, handle, error)
      || !add_recipients (self, cf_task_get (task, "to"), "To", error)
      || !add_recipients (self, cf_task_get (task, "cc"), "Cc", error)
      || !add_recipients (self, cf_task_get (task, "bcc"), NULL, error))
    return FALSE;
  if (self->recipients == NULL)
    return cf_network_refuse (error, _ ("it has no recipient. Give an address in to, cc or bcc"));
  add_subject (self, cf_task_get (task, "subject"));
  add_date (self);

  self->parts = curl_mime_init (handle);
  add_content (self, handle, cf_task_get (task, "body"), cf_task_get (task, "html"));
  for (guint i = 0; i < attachments.length; i++)
    if (!add_attachment (self, task, attachments.items[i], error))
      return FALSE;

  curl_easy_setopt (handle, CURLOPT_MAIL_RCPT, self->recipients);
  curl_easy_setopt (handle, CURLOPT_HTTPHEADER, self->headers);
  curl_easy_setopt (handle, CURLOPT_MIMEPOST, self->parts);
  return TRUE;
}

void
cf_message_clear (CfMessage *self)
{
  g_free (self->id);
  curl_slist_free_all (self->recipients);
  curl_slist_free_all (self->headers);
  curl_mime_free (self->parts);
}
