/* Splits an expression into tokens, one at a time. After an error every token is the end. */
#pragma once

#include "expr/template.h"

/* A symbol of one character is that character. So is an opening quote: what follows it depends on
 * where it stands, so the parser asks for it with cf_lexer_read_text(). */
typedef int CfToken;
enum
{
  CF_TOKEN_END = 0,
  CF_TOKEN_NAME = 256,
  CF_TOKEN_NUMBER,
  CF_TOKEN_OTHER,
  CF_TOKEN_SAME,
  CF_TOKEN_NOT_SAME,
  CF_TOKEN_EQUAL,
  CF_TOKEN_NOT_EQUAL,
  CF_TOKEN_AT_MOST,
  CF_TOKEN_AT_LEAST,
  CF_TOKEN_AND,
  CF_TOKEN_OR,
  CF_TOKEN_NULLISH,
  CF_TOKEN_OPTIONAL,
  CF_TOKEN_POWER,
  CF_TOKEN_SHIFT_LEFT,
  CF_TOKEN_SHIFT_RIGHT,
  CF_TOKEN_SHIFT_UNSIGNED,
  CF_TOKEN_SPREAD,
  CF_TOKEN_ARROW,
  CF_TOKEN_IN,
  CF_TOKEN_TYPEOF,
};

typedef struct
{
  const char *text, *text_end;
  CfToken token;
  const char *start, *end;
  const char *previous_end;
  CfExprError code; /* of an error met now */
  GError *error;
} CfLexer;

/* Goes on from `position`, to which the last token is taken to reach. */
void cf_lexer_resume (CfLexer *self, const char *position);
void cf_lexer_next (CfLexer *self);
gboolean cf_lexer_accept (CfLexer *self, CfToken token);
void cf_lexer_expect (CfLexer *self, char symbol);

gboolean cf_lexer_is (const CfLexer *self, const char *word);
gboolean cf_lexer_is_word (const CfLexer *self); /* a name, or an operator spelt as one */
CfValue cf_lexer_get_word (const CfLexer *self);
CfValue cf_lexer_get_number (CfLexer *self);

/* Reads quoted text from `*position` to just past the quote, or to the start of `opener`, which
 * may be NULL. Sets `closed` unless it met the opener. */
CfValue cf_lexer_read_text (CfLexer *self, const char **position, char quote, const char *opener,
                            gboolean *closed);

/* Keeps only the first error, and adds its place to the message. */
void cf_lexer_fail (CfLexer *self, const char *position, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void cf_lexer_fail_expecting (CfLexer *self, const char *wanted);

/* Reads what follows \u. The result is not a valid character if that is malformed. */
gunichar cf_read_unicode_escape (const char **position);
