/* Encoders differ in which characters they escape, so the text is unescaped and then searched.
 * Base64 cannot be told from other text, so its spellings are searched for as they are. */
#include "value/redact/redactor.h"

#include "value/redact/unescape.h"
#include "value/redact/word-set.h"

#include <string.h>

/* A shorter piece of base64 turns up everywhere by chance. */
#define MIN_BASE64_LENGTH 4
/* How many escapings deep a secret is found: of mixed kinds, and of one kind again and again. */
#define MAX_MIXED_LAYERS 2
#define MAX_LAYERS 4
/* More bytes than all those layers can make of one. */
#define MAX_SWELLING 100

struct CfRedactor
{
  CfValue secrets; /* an object, for its keys */
  CfWordSet *spellings;
  gsize longest;
};

/* A container whose children are being visited. */
typedef struct
{
  CfValue original;
  CfValue copy;
  guint next;
} Level;

CfRedactor *
cf_redactor_new (void)
{
  CfRedactor *self = g_new0 (CfRedactor, 1);

  self->secrets = cf_object_new (0);
  return self;
}

void
cf_redactor_free (CfRedactor *self)
{
  cf_value_unref (self->secrets);
  g_clear_pointer (&self->spellings, cf_word_set_free);
  g_free (self);
}

/* In longer data a secret begins `shift` bytes into a group of three. */
static void
learn_base64 (CfRedactor *self, const char *text, gsize length, gsize shift)
{
  g_autofree guchar *shifted = g_malloc0 (shift + length);

  memcpy (shifted + shift, text, length);
  g_autofree char *encoded = g_base64_encode (shifted, shift + length);
  gsize first = (shift * 8 + 5) / 6;
  /* With more data after it, at the end of the data, and padded. */
  gsize ends[] = { (shift + length) * 8 / 6, strcspn (encoded, "="), strlen (encoded) };

  for (int alphabet = 0; alphabet < 2; alphabet++)
    {
      for (gsize i = 0; i < G_N_ELEMENTS (ends); i++)
        if (ends[i] >= first + MIN_BASE64_LENGTH)
          cf_word_set_add (self->spellings, encoded + first, ends[i] - first);
      g_strdelimit (g_strdelimit (encoded, "+", '-'), "/", '_');
    }
}

static void
learn_spellings (CfRedactor *self, const char *text, gsize length)
{
  if (length == 0)
    return;

  g_autofree char *in_form = g_memdup2 (text, length);
  for (gsize i = 0; i < length; i++)
    if (in_form[i] == ' ')
      in_form[i] = '+';
  cf_word_set_add (self->spellings, text, length);
  cf_word_set_add (self->spellings, in_form, length);
  for (gsize shift = 0; shift < 3; shift++)
    learn_base64 (self, text, length, shift);
}

static void
learn (CfRedactor *self, CfValue secret)
{
  const char *text = secret.chars;
  gsize length = secret.length;

  if (length == 0 || cf_object_find (self->secrets, secret) != NULL)
    return;
  if (self->spellings == NULL)
    self->spellings = cf_word_set_new ();
  self->longest = MAX (self->longest, length);
  cf_object_put (&self->secrets, cf_string_new (text, (gssize) length), CF_NULL);
  learn_spellings (self, text, length);

  /* Escapes that a secret holds itself are undone along with those around it. */
  for (CfEscaping escaping = 0; escaping < CF_ESCAPING_COUNT; escaping++)
    {
      g_autoptr (CfUnescaped) plain = cf_unescaped_new (escaping, text, length);

      if (plain != NULL && g_utf8_validate_len (plain->text->str, plain->text->len, NULL))
        learn_spellings (self, plain->text->str, plain->text->len);
    }

  /* One that was read from a file is often sent without its line break. */
  while (length > 0 && g_ascii_isspace (text[length - 1]))
    length--;
  for (; length > 0 && g_ascii_isspace (*text); length--)
    text++;
  if (length < secret.length)
    learn_spellings (self, text, length);
}

static CfValue
get_child (CfValue container, guint position)
{
  return container.type == CF_VALUE_LIST ? container.items[position]
                                         : container.members[position].value;
}

static gboolean
may_be_secret (CfValue value)
{
  return value.type == CF_VALUE_STRING || cf_value_is_numeric (value);
}

void
cf_redactor_add (CfRedactor *self, CfValue secret)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (CfValue));

  g_array_append_val (pending, secret);
  for (guint i = 0; i < pending->len; i++)
    {
      CfValue value = g_array_index (pending, CfValue, i);

      if (may_be_secret (value))
        {
          g_auto (CfValue) text = cf_value_to_string (value);
          learn (self, text);
        }
      for (guint j = 0; cf_value_is_container (value) && j < value.length; j++)
        g_array_append_vals (pending, (CfValue[]){ get_child (value, j) }, 1);
    }
}

void
cf_redactor_add_all (CfRedactor *self, const CfRedactor *other)
{
  for (guint i = 0; i < other->secrets.length; i++)
    learn (self, other->secrets.members[i].key);
}

/* The text is `layers` escapings deep, of which the last was `last`. */
static void
find_spans (CfRedactor *self, const char *text, gsize length, guint layers, CfEscaping last,
            GArray **spans)
{
  for (gsize i = 0; i < length; i++)
    {
      CfSpan span = { i, i + cf_word_set_match (self->spellings, text + i, length - i) };

      if (span.end == span.start)
        continue;
      if (*spans == NULL)
        *spans = g_array_new (FALSE, FALSE, sizeof (CfSpan));
      g_array_append_val (*spans, span);
    }

  for (CfEscaping escaping = 0; escaping < CF_ESCAPING_COUNT && layers < MAX_LAYERS; escaping++)
    {
      if (layers >= MAX_MIXED_LAYERS && escaping != last)
        continue;

      g_autoptr (CfUnescaped) plain = cf_unescaped_new (escaping, text, length);
      if (plain == NULL)
        continue;

      guint first = *spans != NULL ? (*spans)->len : 0;
      find_spans (self, plain->text->str, plain->text->len, layers + 1, escaping, spans);
      for (guint i = first; *spans != NULL && i < (*spans)->len; i++)
        {
          CfSpan *span = &g_array_index (*spans, CfSpan, i);
          cf_unescaped_trace (plain, &span->start, &span->end);
        }
    }
}

static int
compare_spans (gconstpointer first, gconstpointer second)
{
  const CfSpan *a = first;
  const CfSpan *b = second;

  return (a->start > b->start) - (a->start < b->start);
}

GArray *
cf_redactor_find (CfRedactor *self, const char *text, gsize length)
{
  GArray *spans = NULL;

  if (self->spellings != NULL && length > 0)
    find_spans (self, text, length, 0, CF_ESCAPING_COUNT, &spans);
  if (spans == NULL)
    return NULL;

  g_array_sort (spans, compare_spans);
  CfSpan *first = &g_array_index (spans, CfSpan, 0);
  CfSpan *last = first;
  for (const CfSpan *span = first + 1; span < first + spans->len; span++)
    if (span->start < last->end)
      last->end = MAX (last->end, span->end);
    else
      *++last = *span;
  return g_array_set_size (spans, last - first + 1);
}

/* The first `shown` bytes, or NULL if there is nothing to hide. */
static GString *
hide_start (CfRedactor *self, const char *text, gsize length, gsize shown)
{
  g_autoptr (GArray) spans = cf_redactor_find (self, text, length);
  gsize done = 0;
  if (spans == NULL)
    return NULL;

  GString *out = g_string_new (NULL);
  for (guint i = 0; i < spans->len && g_array_index (spans, CfSpan, i).start < shown; i++)
    {
      CfSpan span = g_array_index (spans, CfSpan, i);

      g_string_append_len (out, text + done, (gssize) (span.start - done));
      g_string_append (out, CF_REDACTED);
      done = span.end;
    }
  return g_string_append_len (out, text + done, (gssize) (MAX (shown, done) - done));
}

static GString *
hide (CfRedactor *self, const char *text, gsize length)
{
  return hide_start (self, text, length, length);
}

static gsize
cut_at_character (CfValue string, gsize most)
{
  if (string.length <= most)
    return string.length;
  return g_utf8_find_prev_char (string.chars, string.chars + most + 1) - string.chars;
}

CfValue
cf_redactor_hide_start (CfRedactor *self, CfValue string, gsize most)
{
  gsize shown = cut_at_character (string, most);
  gsize searched = cut_at_character (string, most + self->longest * MAX_SWELLING);
  g_autoptr (GString) hidden = hide_start (self, string.chars, searched, shown);

  return hidden != NULL ? cf_string_new (hidden->str, (gssize) hidden->len)
                        : cf_string_new (string.chars, (gssize) shown);
}

char *
cf_redactor_hide_text (CfRedactor *self, const char *text)
{
  GString *hidden = text != NULL ? hide (self, text, strlen (text)) : NULL;

  return hidden != NULL ? g_string_free (hidden, FALSE) : g_strdup (text);
}

static CfValue
hide_scalar (CfRedactor *self, CfValue value)
{
  if (!may_be_secret (value))
    return value;

  g_auto (CfValue) text = cf_value_to_string (value);
  g_autoptr (GString) hidden = hide (self, text.chars, text.length);
  return hidden != NULL ? cf_string_new (hidden->str, (gssize) hidden->len) : cf_value_ref (value);
}

/* Takes `child`. */
static void
add_child (CfRedactor *self, Level *level, CfValue child)
{
  guint position = level->next++;

  if (level->original.type == CF_VALUE_LIST)
    {
      cf_list_append (&level->copy, child);
      return;
    }

  /* Two keys may read the same once hidden, and both members must stay. */
  CfValue key = hide_scalar (self, level->original.members[position].key);
  while (cf_object_find (level->copy, key) != NULL)
    {
      g_autofree char *suffix = g_strdup_printf (" %u", position + 1);
      cf_string_append (&key, suffix, strlen (suffix));
    }
  cf_object_put (&level->copy, key, child);
}

static void
enter (GArray *levels, CfValue container)
{
  Level level = { container, container.type == CF_VALUE_LIST ? cf_list_new (container.length)
                                                             : cf_object_new (container.length) };

  g_array_append_val (levels, level);
}

/* What holds no secret stays shared, so the copy takes no more memory than it must. */
static CfValue
leave (Level *level)
{
  gsize size = level->copy.type == CF_VALUE_LIST ? sizeof (CfValue) : sizeof (CfMember);

  if (memcmp (level->copy.data, level->original.data, level->copy.length * size) == 0)
    cf_value_replace (&level->copy, cf_value_ref (level->original));
  return level->copy;
}

CfValue
cf_redactor_hide (CfRedactor *self, CfValue value)
{
  if (self->spellings == NULL)
    return cf_value_ref (value);
  if (!cf_value_is_container (value))
    return hide_scalar (self, value);

  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (Level));
  enter (levels, value);
  for (;;)
    {
      Level *level = &g_array_index (levels, Level, levels->len - 1);

      if (level->next < level->original.length)
        {
          CfValue child = get_child (level->original, level->next);

          if (cf_value_is_container (child))
            enter (levels, child);
          else
            add_child (self, level, hide_scalar (self, child));
        }
      else if (levels->len == 1)
        return leave (level);
      else
        {
          add_child (self, level - 1, leave (level));
          g_array_set_size (levels, levels->len - 1);
        }
    }
}

CfValue
cf_redactor_list (CfRedactor *self)
{
  CfValue list = cf_list_new (self->secrets.length);

  for (guint i = 0; i < self->secrets.length; i++)
    cf_list_append (&list, cf_value_ref (self->secrets.members[i].key));
  return list;
}
