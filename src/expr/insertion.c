#include "expr/insertion.h"

#include "expr/convert.h"
#include "expr/evaluator.h"
#include "expr/filter.h"

#include <glib/gi18n-lib.h>

/* Where a hole's text went. */
typedef struct
{
  CfSyntax *hole;
  gboolean is_first; /* nothing stands before it in the template */
  guint start, end;
} Span;

/* A kind either escapes each hole and then checks where it went, or finishes the usual result. */
struct CfInsertion
{
  CfTemplateKind kind;
  gboolean refuses_null;
  void (*escape) (GString *out, CfValue text, const Span *span);
  void (*check) (CfEvaluation *evaluation, const GString *text, const Span *span);
  CfValue (*finish) (CfEvaluation *evaluation, CfValue value);
  CfValue (*evaluate) (CfEvaluation *evaluation, CfSyntax *root); /* instead of all that */
};

static void
refuse (CfEvaluation *evaluation, CfExprError code, const Span *span, const char *cause)
{
  cf_raise (evaluation, code, _ ("%s: %s"), cf_syntax_get_source (span->hole->a), cause);
}

static void
copy_text (GString *out, CfValue text, const Span *span)
{
  g_string_append_len (out, text.chars, text.length);
}

/* Widens a span to the whole segments that it touches. */
static Span
widen (const GString *text, Span span, const char *separators)
{
  while (span.start > 0 && !strchr (separators, text->str[span.start - 1]))
    span.start--;
  span.end += strcspn (text->str + span.end, separators);
  return span;
}

static void
escape_url (GString *out, CfValue text, const Span *span)
{
  if (span->is_first)
    copy_text (out, text, span);
  else
    cf_percent_encode (out, text, "-._~");
}

static void
check_url (CfEvaluation *evaluation, const GString *text, const Span *span)
{
  if (span->is_first)
    {
      if (span->end == 0)
        refuse (evaluation, CF_EXPR_ERROR_ARGUMENT_NULL, span, _ ("the base address is empty"));
      else if (memchr (text->str, '\0', span->end))
        refuse (evaluation, CF_EXPR_ERROR_FAILED, span,
                _ ("an address cannot hold a NUL character"));
      return;
    }
  if (strcspn (text->str, "?#") < span->start)
    return;

  Span segment = widen (text, *span, "/?#");
  g_autofree char *plain =
      g_uri_unescape_segment (text->str + segment.start, text->str + segment.end, NULL);

  if (segment.start == segment.end)
    refuse (evaluation, CF_EXPR_ERROR_ARGUMENT_NULL, span,
            _ ("it is empty, which would leave out a part of the URL’s path"));
  else if (g_strcmp0 (plain, ".") == 0 || g_strcmp0 (plain, "..") == 0)
    refuse (evaluation, CF_EXPR_ERROR_FAILED, span,
            _ ("it would make “.” or “..” a part of the URL’s path"));
}

static void
escape_as_entities (GString *out, CfValue text, const char *signs)
{
  static const char *const entities[G_MAXUINT8 + 1] = {
    ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;",
  };

  for (guint i = 0; i < text.length; i++)
    if (entities[(guchar) text.chars[i]] && strchr (signs, text.chars[i]))
      g_string_append (out, entities[(guchar) text.chars[i]]);
    else
      g_string_append_c (out, text.chars[i]);
}

static void
escape_html (GString *out, CfValue text, const Span *span)
{
  escape_as_entities (out, text, "&<>\"'");
}

/* Slack decodes no other entity. */
static void
escape_slack (GString *out, CfValue text, const Span *span)
{
  escape_as_entities (out, text, "&<>");
}

/* In <{{ $json.url }}|label>, the first sign decides between a link and a mention. */
static void
check_slack (CfEvaluation *evaluation, const GString *text, const Span *span)
{
  const char *at = text->str + span->start;

  if (span->start > 0 && span->start < span->end && at[-1] == '<' && strspn (at, "!@#") > 0)
    refuse (evaluation, CF_EXPR_ERROR_FAILED, span,
            _ ("it would turn a link into a mention; write the “@”, “#” or “!” in the message"));
}

static gboolean
climbs (const GString *text, Span span)
{
  span = widen (text, span, "/");
  for (gsize at = span.start; at < span.end; at += strcspn (text->str + at, "/") + 1)
    if (strncmp (text->str + at, "..", 2) == 0 && strcspn (text->str + at, "/") == 2)
      return TRUE;
  return FALSE;
}

static void
check_path (CfEvaluation *evaluation, const GString *text, const Span *span)
{
  const CfSyntax *next = span->hole->next;
  gboolean is_free = span->is_first && (!next || next->start[0] == '/');

  if (span->start == span->end)
    refuse (evaluation, CF_EXPR_ERROR_ARGUMENT_NULL, span,
            _ ("it is empty, which would leave out a part of the path"));
  else if (strlen (text->str) < text->len)
    refuse (evaluation, CF_EXPR_ERROR_FAILED, span, _ ("a path cannot hold a NUL character"));
  else if (!is_free && span->is_first && text->str[0] == '/')
    refuse (evaluation, CF_EXPR_ERROR_FAILED, span,
            _ ("it would make the path absolute; only a hole that is the whole path or its whole "
               "first folder may"));
  else if (!is_free && climbs (text, *span))
    refuse (evaluation, CF_EXPR_ERROR_FAILED, span,
            _ ("it would climb out of the folder with “..”"));
}

static void
check_argument (CfEvaluation *evaluation, const GString *text, const Span *span)
{
  if (memchr (text->str + span->start, '\0', span->end - span->start))
    refuse (evaluation, CF_EXPR_ERROR_FAILED, span,
            _ ("a program cannot be given a NUL character"));
}

static gboolean
is_url (const GString *text)
{
  return g_uri_peek_scheme (text->str) && g_str_has_prefix (strchr (text->str, ':'), "://");
}

static void
escape_database (GString *out, CfValue text, const Span *span)
{
  (is_url (out) ? escape_url : copy_text) (out, text, span);
}

static void
check_database (CfEvaluation *evaluation, const GString *text, const Span *span)
{
  const CfSyntax *next = span->hole->next;

  if (!is_url (text))
    check_path (evaluation, text, span);
  else if (span->start < strcspn (text->str, ":") + strlen ("://")
           && (!span->is_first || (next && !strchr ("/?:", next->start[0]))))
    refuse (evaluation, CF_EXPR_ERROR_FAILED, span,
            _ ("it would turn the name of a file into a server’s address"));
  else
    check_url (evaluation, text, span);
}

static gboolean
breaks_header (char byte)
{
  return byte == '\r' || byte == '\n' || byte == '\0';
}

static CfValue
finish_header (CfEvaluation *evaluation, CfValue value)
{
  if (value.type == CF_VALUE_LIST)
    {
      CfValue list = cf_list_new (value.length);

      for (guint i = 0; i < value.length && !evaluation->error; i++)
        cf_add_item (evaluation, &list, finish_header (evaluation, value.items[i]));
      return list;
    }
  if (value.type != CF_VALUE_STRING)
    return cf_value_ref (value);

  GString *line = g_string_sized_new (value.length);
  for (guint i = 0; i < value.length; i++)
    if (!breaks_header (value.chars[i]))
      g_string_append_c (line, value.chars[i]);
    else if (i == 0 || !breaks_header (value.chars[i - 1]))
      g_string_append_c (line, ' ');
  return cf_finish_string (evaluation, line);
}

static CfValue
finish_json (CfEvaluation *evaluation, CfValue value)
{
  return cf_value_ref (cf_value_or_null (value));
}

static const CfInsertion insertions[] = {
  { CF_TEMPLATE_URL, .refuses_null = TRUE, .escape = escape_url, .check = check_url },
  { CF_TEMPLATE_JSON, .finish = finish_json },
  { CF_TEMPLATE_FILTER, .evaluate = cf_filter_evaluate },
  { CF_TEMPLATE_HEADER, .finish = finish_header },
  { CF_TEMPLATE_HTML, .escape = escape_html },
  { CF_TEMPLATE_SLACK, .escape = escape_slack, .check = check_slack },
  { CF_TEMPLATE_ARGUMENT, .refuses_null = TRUE, .escape = copy_text, .check = check_argument },
  { CF_TEMPLATE_PATH, .refuses_null = TRUE, .escape = copy_text, .check = check_path },
  { CF_TEMPLATE_DATABASE, .refuses_null = TRUE, .escape = escape_database,
    .check = check_database },
};

const CfInsertion *
cf_insertion_find (CfTemplateKind kind)
{
  for (guint i = 0; i < G_N_ELEMENTS (insertions); i++)
    if (insertions[i].kind == kind)
      return &insertions[i];
  return NULL;
}

static Span
insert (const CfInsertion *self, CfEvaluation *evaluation, CfSyntax *hole, gboolean is_first,
        GString *out)
{
  g_auto (CfValue) value = cf_evaluate (evaluation, hole);
  g_auto (CfValue) text = CF_LITERAL ("");
  Span span = { hole, is_first, out->len };

  evaluation->site = hole->a;
  if (self->refuses_null && cf_value_is_nullish (value))
    cf_fail_type (evaluation, hole->a, value, _ ("a value"));
  cf_add_shown (evaluation, &text, value);
  if (cf_allow_text (evaluation, (double) (out->len + text.length)))
    self->escape (out, text, &span);
  span.end = out->len;
  return span;
}

CfValue
cf_insertion_evaluate (const CfInsertion *self, CfEvaluation *evaluation, CfSyntax *root)
{
  if (self->evaluate)
    return self->evaluate (evaluation, root);
  if (self->finish)
    {
      g_auto (CfValue) value = cf_evaluate (evaluation, root);
      return self->finish (evaluation, value);
    }

  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (Span));
  GString *text = g_string_new (NULL);
  CfSyntax *first = root->kind == CF_SYNTAX_HOLE ? root : root->items;

  for (CfSyntax *part = first; part; part = part->next)
    if (part->kind == CF_SYNTAX_HOLE)
      {
        Span span = insert (self, evaluation, part, part == first, text);
        g_array_append_val (spans, span);
      }
    else
      copy_text (text, part->value, NULL);

  for (guint i = 0; self->check && i < spans->len && !evaluation->error; i++)
    self->check (evaluation, text, &g_array_index (spans, Span, i));
  return cf_finish_string (evaluation, text);
}
