/* A growing set of byte strings that can be searched for all at once. */
#pragma once

#include <glib.h>

typedef struct CfWordSet CfWordSet;

CfWordSet *cf_word_set_new (void);
void cf_word_set_free (CfWordSet *self);

void cf_word_set_add (CfWordSet *self, const char *word, gsize length);

/* The length of the longest word that `text` begins with, or 0. */
gsize cf_word_set_match (const CfWordSet *self, const char *text, gsize length);
