/* A radix tree: adding a word rebuilds nothing, and matching does not slow with their number. */
#include "value/redact/word-set.h"

#include <string.h>

typedef struct Branch Branch;

struct Branch
{
  const char *label;
  gsize length;
  gboolean ends_word;
  guint count;
  char *initials; /* of the children's labels */
  Branch **children;
};

struct CfWordSet
{
  Branch *roots[256];
  GPtrArray *branches;
  GStringChunk *labels;
};

static void
branch_free (gpointer data)
{
  Branch *branch = data;

  g_free (branch->initials);
  g_free (branch->children);
  g_free (branch);
}

static Branch *
keep_branch (CfWordSet *self, Branch contents)
{
  Branch *branch = g_memdup2 (&contents, sizeof contents);

  g_ptr_array_add (self->branches, branch);
  return branch;
}

static Branch *
new_leaf (CfWordSet *self, const char *label, gsize length)
{
  const char *copy = g_string_chunk_insert_len (self->labels, label, (gssize) length);

  return keep_branch (self, (Branch){ .label = copy, .length = length, .ends_word = TRUE });
}

static void
adopt (Branch *parent, Branch *child)
{
  parent->initials = g_renew (char, parent->initials, parent->count + 1);
  parent->children = g_renew (Branch *, parent->children, parent->count + 1);
  parent->initials[parent->count] = child->label[0];
  parent->children[parent->count++] = child;
}

static Branch *
find_child (const Branch *parent, char initial)
{
  const char *found = parent->count > 0 ? memchr (parent->initials, initial, parent->count) : NULL;

  return found != NULL ? parent->children[found - parent->initials] : NULL;
}

static void
split (CfWordSet *self, Branch *branch, gsize length)
{
  Branch *rest = keep_branch (self, *branch);

  *branch = (Branch){ .label = rest->label, .length = length };
  rest->label += length;
  rest->length -= length;
  adopt (branch, rest);
}

CfWordSet *
cf_word_set_new (void)
{
  CfWordSet *self = g_new0 (CfWordSet, 1);

  self->branches = g_ptr_array_new_with_free_func (branch_free);
  self->labels = g_string_chunk_new (1024);
  return self;
}

void
cf_word_set_free (CfWordSet *self)
{
  g_ptr_array_unref (self->branches);
  g_string_chunk_free (self->labels);
  g_free (self);
}

void
cf_word_set_add (CfWordSet *self, const char *word, gsize length)
{
  if (length == 0)
    return;

  Branch *parent = NULL;
  Branch **root = &self->roots[(guchar) *word];
  for (Branch *branch = *root; branch != NULL; branch = find_child (parent, *word))
    {
      gsize shared = 0;

      while (shared < MIN (length, branch->length) && word[shared] == branch->label[shared])
        shared++;
      if (shared < branch->length)
        split (self, branch, shared);
      if (shared == length)
        {
          branch->ends_word = TRUE;
          return;
        }
      word += shared;
      length -= shared;
      parent = branch;
    }

  if (parent == NULL)
    *root = new_leaf (self, word, length);
  else
    adopt (parent, new_leaf (self, word, length));
}

gsize
cf_word_set_match (const CfWordSet *self, const char *text, gsize length)
{
  const Branch *branch = length > 0 ? self->roots[(guchar) *text] : NULL;
  gsize longest = 0;
  gsize at = 0;

  while (branch != NULL && branch->length <= length - at
         && memcmp (text + at, branch->label, branch->length) == 0)
    {
      at += branch->length;
      if (branch->ends_word)
        longest = at;
      branch = at < length ? find_child (branch, text[at]) : NULL;
    }
  return longest;
}
