#include "drivers/network/mailbox.h"

#define MAX_ADDRESS_BYTES 254
#define MAX_RECIPIENTS 1000

static void
clear_mailbox (gpointer data)
{
  CfMailbox *mailbox = data;

  g_free (mailbox->name);
  g_free (mailbox->address);
}

/* The first of `stops` outside double quotes, or the end of the text. */
static const char *
find_unquoted (const char *at, const char *stops)
{
  for (gboolean quoted = FALSE; *at != '\0' && (quoted || strchr (stops, *at) == NULL); at++)
    if (*at == '"')
      quoted = !quoted;
    else if (quoted && *at == '\\' && at[1] != '\0')
      at++;
  return at;
}

static char *
unquote (const char *at, const char *end)
{
  GString *name = g_string_new (NULL);

  for (; at < end; at++)
    if (*at == '\\' && at + 1 < end)
      g_string_append_c (name, *++at);
    else if (*at != '"')
      g_string_append_c (name, *at);
  return g_strstrip (g_string_free (name, FALSE));
}

static gboolean
is_made_of (const char *text, const char *signs)
{
  for (const char *at = text; *at != '\0'; at++)
    if (!g_ascii_isalnum (*at) && (guchar) *at < 0x80 && strchr (signs, *at) == NULL)
      return FALSE;
  return *text != '\0';
}

/* With its domain in ASCII, or NULL if it is no address. */
static char *
normalize (const char *text)
{
  g_auto (GStrv) halves = g_strsplit (text, "@", 2);
  g_autofree char *domain = NULL;

  if (strlen (text) > MAX_ADDRESS_BYTES || g_strv_length (halves) != 2
      || !is_made_of (halves[0], ".!#$%&'*+-/=?^_`{|}~"))
    return NULL;
  domain = g_hostname_to_ascii (halves[1]);
  return domain && is_made_of (domain, ".-_") ? g_strconcat (halves[0], "@", domain, NULL) : NULL;
}

static gboolean
add_mailbox (GArray *mailboxes, const char *text, GError **error)
{
  const char *bracket = find_unquoted (text, "<");
  gboolean named = *bracket == '<' && g_str_has_suffix (bracket, ">");
  g_autofree char *bare = named ? g_strndup (bracket + 1, strlen (bracket) - 2) : g_strdup (text);
  CfMailbox mailbox = { .address = normalize (g_strstrip (bare)) };

  if (mailbox.address == NULL)
    return cf_network_refuse (error,
                              _ ("“%s” is not an address. Write ann@example.org or Ann "
                                 "<ann@example.org>, and put a name that has a comma in quotes"),
                              text);
  mailbox.name = unquote (text, named ? bracket : text);
  g_array_append_val (mailboxes, mailbox);
  return TRUE;
}

static gboolean
add_mailboxes (GArray *mailboxes, CfValue value, GError **error)
{
  g_autofree char *text = g_strdelimit (cf_value_dup_text (value), "\r\n\t", ' ');

  for (const char *at = text; *at != '\0';)
    {
      const char *end = find_unquoted (at, ",;");
      g_autofree char *one = g_strstrip (g_strndup (at, end - at));

      if (*one != '\0' && !add_mailbox (mailboxes, one, error))
        return FALSE;
      if (mailboxes->len > MAX_RECIPIENTS)
        return cf_network_refuse (
            error, _ ("a list has more than %d recipients. Send several mails"), MAX_RECIPIENTS);
      at = end + (*end != '\0');
    }
  return TRUE;
}

GArray *
cf_mailboxes_parse (CfValue value, GError **error)
{
  g_autoptr (GArray) mailboxes = g_array_new (FALSE, FALSE, sizeof (CfMailbox));
  gboolean is_list = value.type == CF_VALUE_LIST;

  g_array_set_clear_func (mailboxes, clear_mailbox);
  for (guint i = 0; i < (is_list ? value.length : 1); i++)
    if (!add_mailboxes (mailboxes, is_list ? value.items[i] : value, error))
      return NULL;
  return g_steal_pointer (&mailboxes);
}
