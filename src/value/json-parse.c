/* Builds values from yajl's events. No other file knows of yajl. */
#include "value/json.h"
#include "value/private.h"

#include <glib/gi18n-lib.h>
#include <yajl/yajl_parse.h>

#define MAX_SHARED_KEYS 4096
#define ESCAPE_LENGTH 6 /* \uXXXX */

G_DEFINE_QUARK (cf_json_error, cf_json_error)

/* Children wait in `pending` until their container ends, so that it is made at its exact size. */
typedef struct
{
  CfValue *pending;
  gsize count;
  gsize capacity;
  gsize *starts; /* where the children of each open container begin */
  guint depth;
  CfValue *keys; /* those seen lately, by hash */
  gsize key_slots;
  guint events;
  guint64 weight; /* of what is read so far */
  GSourceFunc keep_going;
  gpointer data;
  gboolean stopped;
} Builder;

static void
builder_clear (Builder *self)
{
  for (gsize i = 0; i < self->count; i++)
    cf_value_unref (self->pending[i]);
  for (gsize i = 0; i < self->key_slots; i++)
    cf_value_unref (self->keys[i]);
  g_free (self->pending);
  g_free (self->keys);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

static gboolean
is_too_heavy (const Builder *self)
{
  return self->weight > CF_MAX_VALUE_WEIGHT;
}

static int
push (Builder *self, CfValue value)
{
  if (self->count == self->capacity)
    {
      self->capacity = self->capacity * 2 + 32;
      self->pending = g_renew (CfValue, self->pending, self->capacity);
    }
  self->pending[self->count++] = value;
  self->weight +=
      sizeof (CfValue) + (cf_value_is_container (value) ? CF_CONTAINER_WEIGHT : value.length);
  if (++self->events % 1024 != 0)
    return TRUE;
  self->stopped = !self->keep_going (self->data);
  return !self->stopped && !is_too_heavy (self);
}

static int
on_null (void *self)
{
  return push (self, CF_NULL);
}

static int
on_boolean (void *self, int truth)
{
  return push (self, CF_BOOLEAN (truth));
}

static int
on_number (void *self, const char *digits, size_t length)
{
  return push (self, cf_number_new_from_digits (digits, length));
}

static int
on_string (void *self, const guchar *text, size_t length)
{
  return push (self, cf_string_new ((const char *) text, (gssize) length));
}

static int
on_key (void *data, const guchar *bytes, size_t length)
{
  Builder *self = data;
  const char *text = (const char *) bytes;
  CfValue *key = &self->keys[cf_text_hash (text, length) & (self->key_slots - 1)];

  if (key->type != CF_VALUE_STRING || !cf_string_holds (*key, text, length))
    cf_value_replace (key, cf_string_new (text, (gssize) length));
  self->weight -= sizeof (CfValue); /* a key weighs only its text */
  return push (self, cf_value_ref (*key));
}

static int
on_open (void *data)
{
  Builder *self = data;

  if (self->depth == CF_JSON_MAX_NESTING)
    return FALSE;
  self->starts[self->depth++] = self->count;
  return TRUE;
}

static int
on_object_end (void *data)
{
  Builder *self = data;
  gsize start = self->starts[--self->depth];
  CfValue object = cf_object_new ((self->count - start) / 2);

  for (gsize i = start; i < self->count; i += 2)
    cf_object_put (&object, self->pending[i], self->pending[i + 1]);
  self->count = start;
  return push (self, object);
}

static int
on_list_end (void *data)
{
  Builder *self = data;
  gsize start = self->starts[--self->depth];
  CfValue list = cf_list_new (self->count - start);

  for (gsize i = start; i < self->count; i++)
    cf_list_append (&list, self->pending[i]);
  self->count = start;
  return push (self, list);
}

static const yajl_callbacks callbacks = {
  .yajl_null = on_null,
  .yajl_boolean = on_boolean,
  .yajl_number = on_number,
  .yajl_string = on_string,
  .yajl_start_map = on_open,
  .yajl_map_key = on_key,
  .yajl_end_map = on_object_end,
  .yajl_start_array = on_open,
  .yajl_end_array = on_list_end,
};

typedef enum
{
  HALF_NONE,
  HALF_HIGH,
  HALF_LOW,
} Half;

static Half
read_surrogate (const char *at, const char *end)
{
  if (end - at < ESCAPE_LENGTH || at[0] != '\\' || at[1] != 'u' || g_ascii_tolower (at[2]) != 'd'
      || g_ascii_xdigit_value (at[3]) < 8 || !g_ascii_isxdigit (at[4]) || !g_ascii_isxdigit (at[5]))
    return HALF_NONE;
  return g_ascii_xdigit_value (at[3]) < 12 ? HALF_HIGH : HALF_LOW;
}

/* At half a surrogate pair, yajl drops the next character or writes invalid UTF-8. Returns a copy
 * without such halves, or NULL if there are none. */
static char *
replace_lone_surrogates (const char *text, gsize length)
{
  const char *end = text + length;
  char *copy = NULL;

  for (const char *at = text; (at = memchr (at, '\\', end - at)) != NULL && end - at > 2; at += 2)
    {
      Half half = read_surrogate (at, end);

      if (half == HALF_HIGH && read_surrogate (at + ESCAPE_LENGTH, end) == HALF_LOW)
        at += ESCAPE_LENGTH;
      else if (half != HALF_NONE)
        {
          if (copy == NULL)
            copy = g_memdup2 (text, length);
          memcpy (copy + (at - text), (char[]){ '\\', 'u', 'f', 'f', 'f', 'd' }, ESCAPE_LENGTH);
        }
    }
  return copy;
}

static gboolean
fail (const char *text, gsize offset, const char *cause, GError **error)
{
  guint line = 1;

  for (gsize i = 0; i < offset; i++)
    line += text[i] == '\n';
  g_set_error (error, CF_JSON_ERROR, 0, _ ("line %u: %s"), line, cause);
  return FALSE;
}

/* yajl's words are for programmers, and are not translated. */
static const char *
describe_fault (yajl_handle parser)
{
  static const struct
  {
    const char *clue;
    const char *cause;
  } faults[] = {
    { "comment", N_ ("JSON cannot have comments") },
    { "trailing garbage", N_ ("more text follows the JSON value") },
    { "object key (", N_ ("a key in double quotes must come next. Is there a comma too many?") },
    { "colon", N_ ("a colon must follow the key") },
    { "I expect", N_ ("a comma or a closing bracket is missing") },
    { "unallowed token", N_ ("a value is missing. Is there a comma too many?") },
    { "malformed number", N_ ("a number lacks a digit") },
    { "inside a string", N_ ("a backslash in text must be written twice") },
    { "inside string",
      N_ ("text has no closing quote, or holds a line break, tab or escape that JSON forbids") },
  };
  guchar *message = yajl_get_error (parser, FALSE, NULL, 0);
  const char *cause = N_ ("this is not JSON. Keys and text need double quotes, and the only bare "
                          "words are true, false and null");

  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    if (strstr ((char *) message, faults[i].clue) != NULL)
      cause = faults[i].cause;
  yajl_free_error (parser, message);
  return _ (cause);
}

static char *
describe_excess (const Builder *builder)
{
  if (is_too_heavy (builder))
    return g_strdup_printf (_ ("the value would be larger than the limit of %d GiB"),
                            CF_MAX_VALUE_GIB);
  return g_strdup_printf (_ ("lists and objects are nested more than %d deep"),
                          CF_JSON_MAX_NESTING);
}

static gboolean
feed (Builder *builder, yajl_handle parser, const char *text, gsize length, GError **error)
{
  yajl_status status = yajl_parse (parser, (const guchar *) text, length);

  if (status != yajl_status_ok)
    {
      if (builder->stopped)
        return FALSE;

      g_autofree char *cause = status == yajl_status_error ? g_strdup (describe_fault (parser))
                                                           : describe_excess (builder);
      return fail (text, MIN (yajl_get_bytes_consumed (parser), length), cause, error);
    }

  /* Without the line break, yajl overlooks an unclosed string after the value. */
  if (yajl_parse (parser, (const guchar *) "\n", 1) == yajl_status_ok
      && yajl_complete_parse (parser) == yajl_status_ok)
    return TRUE;

  while (length > 0 && g_ascii_isspace (text[length - 1]))
    length--;
  return fail (text, length,
               length == 0 ? _ ("there is no JSON value, as the text is empty")
                           : _ ("the JSON ends too soon, as if it were cut off"),
               error);
}

static gboolean
parse_valid_text (const char *text, gsize length, GSourceFunc keep_going, gpointer data,
                  CfValue *result, GError **error)
{
  if (length >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0)
    {
      text += 3;
      length -= 3;
    }

  g_autofree char *mended = replace_lone_surrogates (text, length);
  gsize starts[CF_JSON_MAX_NESTING];
  gsize key_slots = MIN ((gsize) 1 << g_bit_storage (length / 32), MAX_SHARED_KEYS);
  g_auto (Builder) builder = {
    .starts = starts,
    .keys = g_new0 (CfValue, key_slots),
    .key_slots = key_slots,
    .keep_going = keep_going,
    .data = data,
  };

  yajl_handle parser = yajl_alloc (&callbacks, NULL, &builder);
  yajl_config (parser, yajl_dont_validate_strings, TRUE);
  gboolean parsed = feed (&builder, parser, mended != NULL ? mended : text, length, error);
  yajl_free (parser);
  if (parsed)
    *result = cf_value_steal (&builder.pending[0]);
  return parsed;
}

gboolean
cf_json_parse_string (CfValue text, GSourceFunc keep_going, gpointer data, CfValue *result,
                      GError **error)
{
  return parse_valid_text (text.chars, text.length, keep_going, data, result, error);
}

static gboolean
is_wanted (gpointer cancellable)
{
  return !g_cancellable_is_cancelled (cancellable);
}

gboolean
cf_json_parse_cancellable (const char *text, gsize length, GCancellable *cancellable,
                           CfValue *result, GError **error)
{
  const char *invalid;

  if (length == 0)
    text = "";
  if (!g_utf8_validate_len (text, length, &invalid))
    return fail (text, invalid - text,
                 _ ("these bytes are not UTF-8 text. JSON must be saved as UTF-8"), error);
  if (parse_valid_text (text, length, is_wanted, cancellable, result, error))
    return TRUE;
  if (error != NULL && *error == NULL)
    g_cancellable_set_error_if_cancelled (cancellable, error);
  return FALSE;
}

gboolean
cf_json_parse (const char *text, gssize length, CfValue *result, GError **error)
{
  return cf_json_parse_cancellable (text, length < 0 ? strlen (text) : (gsize) length, NULL, result,
                                    error);
}
