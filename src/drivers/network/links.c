#include "drivers/network/links.h"

#include "drivers/network/url.h"

#define SPACES " \t"

/* A token or a quoted string. */
static char *
read_value (const char **cursor)
{
  const char *at = *cursor + strspn (*cursor, SPACES);
  GString *value;

  if (*at != '"')
    {
      *cursor = at + strcspn (at, ";,");
      return g_strndup (at, *cursor - at);
    }

  value = g_string_new (NULL);
  for (at++; *at != '\0' && *at != '"'; at++)
    {
      at += at[0] == '\\' && at[1] != '\0';
      g_string_append_c (value, *at);
    }
  *cursor = at + strcspn (at, ";,");
  return g_string_free (value, FALSE);
}

/* Reads a link's parameters for its relations. One with an anchor is about another resource. */
static char *
read_relations (const char **cursor)
{
  g_autofree char *relations = NULL;
  gboolean anchored = FALSE;
  const char *at = *cursor + strcspn (*cursor, ";,");

  while (*at == ';')
    {
      gsize length = strcspn (++at, "=;,");
      g_autofree char *name = g_strstrip (g_ascii_strdown (at, (gssize) length));
      g_autofree char *value = NULL;

      at += length + (at[length] == '=');
      value = read_value (&at);
      anchored |= g_str_equal (name, "anchor") && *g_strstrip (value) != '\0';
      if (relations == NULL && g_str_equal (name, "rel"))
        relations = g_ascii_strdown (value, -1);
    }
  *cursor = at;
  return anchored ? NULL : g_steal_pointer (&relations);
}

static void
add_link (CfValue *links, const char *relations, const char *target, const char *base)
{
  g_auto (GStrv) names = g_strsplit_set (relations, SPACES, -1);
  g_autofree char *resolved = cf_url_resolve (base, target);
  g_auto (CfValue) address = cf_string_new (resolved != NULL ? resolved : target, -1);

  for (char **name = names; *name != NULL; name++)
    if (**name != '\0' && cf_object_get (*links, *name).type == CF_VALUE_UNDEFINED)
      cf_object_put (links, cf_string_new (*name, -1), cf_value_ref (address));
}

CfValue
cf_links_parse (const char *header, const char *base)
{
  CfValue links = cf_object_new (0);
  const char *at = header;
  const char *end;

  while ((at = strchr (at, '<')) != NULL && (end = strchr (at, '>')) != NULL)
    {
      g_autofree char *target = g_strndup (at + 1, end - at - 1);
      g_autofree char *relations = read_relations (&end);

      if (relations != NULL)
        add_link (&links, relations, target, base);
      at = end;
    }
  return links;
}
