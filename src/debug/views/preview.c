#include "debug/views/preview.h"

#include "value/json.h"

#define PREVIEW_BYTES 160
#define PREVIEW_DEPTH 2

static void
append_scalar (GString *out, CfValue value, CfRedactor *redactor, gboolean bare)
{
  gboolean is_long = value.type == CF_VALUE_STRING && value.length > PREVIEW_BYTES;
  g_autoptr (CfRedactor) none = redactor ? NULL : cf_redactor_new ();
  CfRedactor *hider = redactor ? redactor : none;
  g_auto (CfValue) shown = is_long ? cf_redactor_hide_start (hider, value, PREVIEW_BYTES)
                                   : cf_redactor_hide (hider, value);
  gsize start = out->len;

  if (is_long)
    cf_string_append (&shown, "…", strlen ("…"));
  if (shown.type == CF_VALUE_NUMBER || (bare && shown.type == CF_VALUE_STRING))
    cf_value_append_text (shown, out);
  else
    cf_json_append (shown, 0, out);
  if (shown.type == CF_VALUE_EXACT && shown.length > PREVIEW_BYTES)
    g_string_append (g_string_truncate (out, start + PREVIEW_BYTES), "…");
  for (gsize i = start; i < out->len; i++)
    if (g_ascii_iscntrl (out->str[i]))
      out->str[i] = ' ';
}

static void
append_preview (GString *out, CfValue value, CfRedactor *redactor, guint depth)
{
  if (!cf_value_is_container (value))
    {
      append_scalar (out, value, redactor, FALSE);
      return;
    }

  g_string_append_c (out, value.type == CF_VALUE_LIST ? '[' : '{');
  for (guint i = 0; i < value.length; i++)
    {
      g_string_append (out, i > 0 ? ", " : "");
      if (depth == PREVIEW_DEPTH || out->len > PREVIEW_BYTES)
        {
          g_string_append (out, "…");
          break;
        }
      if (value.type == CF_VALUE_OBJECT)
        {
          append_scalar (out, value.members[i].key, redactor, TRUE);
          g_string_append (out, ": ");
        }
      append_preview (out, value.type == CF_VALUE_LIST ? value.items[i] : value.members[i].value,
                      redactor, depth + 1);
    }
  g_string_append_c (out, value.type == CF_VALUE_LIST ? ']' : '}');
}

char *
cf_value_preview (CfValue value, CfRedactor *redactor)
{
  GString *out = g_string_new (NULL);

  append_preview (out, value, redactor, 0);
  return g_string_free (out, FALSE);
}

char *
cf_value_preview_bare (CfValue value, CfRedactor *redactor)
{
  if (cf_value_is_container (value))
    return cf_value_preview (value, redactor);

  GString *out = g_string_new (NULL);
  append_scalar (out, value, redactor, TRUE);
  return g_string_free (out, FALSE);
}
