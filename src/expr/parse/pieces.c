#include "expr/parse/pieces.h"

#include "expr/builtins.h"
#include "expr/parse/parser.h"
#include "expr/pattern.h"

typedef struct
{
  CfLexer lexer;
  GArray *pieces;
  GString *open;      /* `{` for each open brace, or a backtick where it is that of a `${` */
  gboolean has_value; /* so a slash divides */
  gboolean in_code;   /* where the text ends */
} Scanner;

static void
add (Scanner *self, CfPieceKind kind, const char *start, const char *end)
{
  CfPiece piece = { kind, start - self->lexer.text, end - self->lexer.text };
  g_array_append_val (self->pieces, piece);
}

/* From just past what opens it. */
static const char *
skip_quoted (Scanner *self, const char *at, char quote)
{
  gboolean closed = FALSE;

  cf_value_unref (
      cf_lexer_read_text (&self->lexer, &at, quote, quote == '`' ? "${" : NULL, &closed));
  self->has_value = closed;
  if (closed)
    return at;
  g_string_append_c (self->open, '`');
  return at + 2;
}

static const char *
skip_pattern (Scanner *self, const char *at)
{
  const char *slash = cf_pattern_find_end (at);

  self->has_value = TRUE;
  self->in_code = slash != NULL;
  return slash ? slash + 1 + strspn (slash + 1, "dgimsuvy") : self->lexer.text_end;
}

static CfPieceKind
classify (const CfLexer *lexer)
{
  CfRoot root;

  if (lexer->token == CF_TOKEN_NUMBER)
    return CF_PIECE_CONSTANT;
  if (!cf_lexer_is_word (lexer))
    return CF_PIECE_SYMBOL;
  if (*lexer->end == '(' || lexer->token != CF_TOKEN_NAME)
    return CF_PIECE_CALL;
  if (cf_find_root (lexer, &root))
    return CF_PIECE_ROOT;

  g_autofree char *word = g_strndup (lexer->start, lexer->end - lexer->start);
  const CfBuiltin *builtin = cf_builtin_find (cf_global_tables, word);
  return builtin && !builtin->run ? CF_PIECE_CONSTANT : CF_PIECE_NAME;
}

/* Returns where the token ends. */
static const char *
add_token (Scanner *self)
{
  CfLexer *lexer = &self->lexer;
  CfToken token = lexer->token;
  const char *end = lexer->end;
  CfPieceKind kind = CF_PIECE_TEXT;

  if (token == '{')
    g_string_append_c (self->open, '{');
  if (token == '}' && self->open->len > 0)
    {
      token = self->open->str[self->open->len - 1] == '`' ? '`' : token;
      g_string_truncate (self->open, self->open->len - 1);
    }

  if (token == '"' || token == '\'' || token == '`')
    end = skip_quoted (self, end, (char) token);
  else if (token == '/' && !self->has_value)
    end = skip_pattern (self, end);
  else
    {
      kind = classify (lexer);
      self->has_value = kind != CF_PIECE_SYMBOL || token == ')' || token == ']' || token == '}';
    }
  add (self, kind, lexer->start, end);
  return end;
}

/* Returns where the code ends. */
static const char *
scan_code (Scanner *self, const char *at, gboolean is_hole)
{
  CfLexer *lexer = &self->lexer;
  guint whole = self->pieces->len;

  add (self, CF_PIECE_CODE, at, lexer->text_end);
  if (is_hole)
    add (self, CF_PIECE_BRACES, at, at + 2);
  self->has_value = FALSE;
  self->in_code = TRUE;
  for (cf_lexer_resume (lexer, is_hole ? at + 2 : at); lexer->token != CF_TOKEN_END;
       cf_lexer_resume (lexer, add_token (self)))
    if (is_hole && self->open->len == 0 && g_str_has_prefix (lexer->start, "}}"))
      {
        add (self, CF_PIECE_BRACES, lexer->start, lexer->start + 2);
        g_array_index (self->pieces, CfPiece, whole).end = lexer->start + 2 - lexer->text;
        self->in_code = FALSE;
        return lexer->start + 2;
      }
  self->in_code &= lexer->error == NULL;
  return lexer->text_end;
}

static GArray *
scan (const char *text, gboolean bare, gboolean *ends_in_code)
{
  g_autoptr (GString) open = g_string_new (NULL);
  Scanner self = { { text, strchr (text, '\0') },
                   g_array_new (FALSE, FALSE, sizeof (CfPiece)),
                   open };
  const char *at = text;

  if (bare && !g_str_has_prefix (cf_skip_spaces (text, self.lexer.text_end), "{{"))
    at = scan_code (&self, at, FALSE);
  /* Of three braces, the first opens a JSON object. */
  while ((at = strstr (at, "{{")))
    at = at[2] == '{' ? at + 1 : scan_code (&self, at, TRUE);
  g_clear_error (&self.lexer.error);
  *ends_in_code = self.in_code;
  return self.pieces;
}

GArray *
cf_pieces_scan (const char *text, gboolean bare)
{
  return scan (text, bare, &(gboolean){ FALSE });
}

static gboolean
is_word (const CfPiece *piece, const char *text)
{
  return piece->kind >= CF_PIECE_ROOT && piece->kind <= CF_PIECE_CONSTANT
         && !g_ascii_isdigit (text[piece->start]);
}

static gboolean
is_symbol (const CfPiece *piece, const char *text, const char *among)
{
  return piece->kind == CF_PIECE_SYMBOL && strchr (among, text[piece->end - 1]);
}

/* The first piece of the chain of members and calls that leads to `dot`. */
static const CfPiece *
find_receiver (const CfPiece *dot, const char *text)
{
  const CfPiece *first = dot;

  for (guint depth = 0; first[-1].kind > CF_PIECE_BRACES; first--)
    {
      const CfPiece *piece = first - 1;

      if (depth == 0 && !is_symbol (first, text, ".([") && !is_symbol (piece, text, "."))
        break;
      if (is_symbol (piece, text, ")]"))
        depth++;
      else if (depth > 0 && is_symbol (piece, text, "(["))
        depth--;
      else if (depth == 0 && piece->kind == CF_PIECE_SYMBOL
               && (!is_symbol (piece, text, ".") || piece->end - piece->start > 2))
        break;
    }
  return first;
}

CfCaret
cf_caret_find (const char *text, gboolean bare, guint cursor)
{
  g_autofree char *before = g_strndup (text, cursor);
  CfCaret caret = { FALSE, cursor, cursor, cursor };
  g_autoptr (GArray) pieces = scan (before, bare, &caret.in_code);

  if (!caret.in_code)
    return caret;

  const CfPiece *last = &g_array_index (pieces, CfPiece, pieces->len - 1);
  if (last->end == cursor && is_word (last, before))
    caret.receiver = caret.dot = caret.word = last--->start;
  if (is_symbol (last, before, ".") && last->end - last->start <= 2)
    {
      caret.dot = last->start;
      caret.receiver = find_receiver (last, before)->start;
    }
  return caret;
}
