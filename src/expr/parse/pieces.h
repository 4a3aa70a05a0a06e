/* A template as it is being typed: its tokens, for colours and completion. The text is valid UTF-8,
 * but may be unfinished or wrong. Places are in bytes. */
#pragma once

#include "expr/template.h"

typedef enum
{
  CF_PIECE_CODE, /* a whole hole or bare expression; the pieces in it follow */
  CF_PIECE_BRACES,
  CF_PIECE_ROOT,
  CF_PIECE_NAME,
  CF_PIECE_CALL,
  CF_PIECE_CONSTANT,
  CF_PIECE_TEXT, /* in quotes, or a regular expression */
  CF_PIECE_SYMBOL,
  CF_PIECE_KINDS,
} CfPieceKind;

typedef struct
{
  CfPieceKind kind;
  guint start, end;
} CfPiece;

/* CfPiece, by their starts. `bare` is for a setting whose expression needs no braces. */
GArray *cf_pieces_scan (const char *text, gboolean bare);

/* What stands before the cursor. In `$json.order.to|`, `receiver` is at `$json`, `dot` at the last
 * dot and `word` at `to`. With no dot, all three are at the word. */
typedef struct
{
  gboolean in_code; /* so an expression put here needs no braces */
  guint receiver, dot, word;
} CfCaret;

CfCaret cf_caret_find (const char *text, gboolean bare, guint cursor);
