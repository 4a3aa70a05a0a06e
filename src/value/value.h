/* Immutable, reference-counted values: JSON's kinds, plus undefined and exact numbers.
 *
 * A CfValue is two words and is passed by value; all zeroes is undefined. Arguments are borrowed
 * unless a comment says "takes". `get` results are borrowed, all others are the caller's.
 * Counts are not atomic: a value belongs to one thread at a time. */
#pragma once

#include <glib.h>

typedef enum
{
  CF_VALUE_UNDEFINED,
  CF_VALUE_NULL,
  CF_VALUE_BOOLEAN,
  CF_VALUE_NUMBER,
  CF_VALUE_EXACT, /* a number that a double would alter, kept as its digits in `chars` */
  CF_VALUE_STRING,
  CF_VALUE_LIST,
  CF_VALUE_OBJECT,
} CfValueType;

typedef struct CfValue CfValue;
typedef struct CfMember CfMember;

/* A string, list or object is a length over a buffer that longer values may share. So `chars` is
 * valid UTF-8, but may hold NUL and need not end with one: use cf_value_dup_text() for C text. */
struct CfValue
{
  guint8 type;
  guint8 counted; /* whether a CfBuffer lies just before the data */
  guint16 weight; /* of a list or object: see value/weight.h */
  guint32 length; /* bytes, items or members */
  union
  {
    gboolean boolean;
    double number;
    const char *chars;
    const CfValue *items;
    const CfMember *members;
    gpointer data;
  };
};

struct CfMember
{
  CfValue key;
  CfValue value;
};

typedef struct
{
  guint32 references;
  guint32 used;
  guint32 capacity;
  guint32 depth; /* more than that of any buffer it holds, which rules out cycles */
} CfBuffer;

#define CF_UNDEFINED ((CfValue){ .type = CF_VALUE_UNDEFINED })
#define CF_NULL ((CfValue){ .type = CF_VALUE_NULL })
#define CF_BOOLEAN(truth) ((CfValue){ .type = CF_VALUE_BOOLEAN, .boolean = !!(truth) })
#define CF_NUMBER(amount) ((CfValue){ .type = CF_VALUE_NUMBER, .number = (double) (amount) })
#define CF_LITERAL(text)                                                                           \
  ((CfValue){ .type = CF_VALUE_STRING, .length = sizeof ("" text) - 1, .chars = (text) })

void cf_value_destroy (CfValue value);

static inline CfValue
cf_value_ref (CfValue value)
{
  if (value.counted)
    ((CfBuffer *) value.data - 1)->references++;
  return value;
}

static inline void
cf_value_unref (CfValue value)
{
  if (value.counted && --((CfBuffer *) value.data - 1)->references == 0)
    cf_value_destroy (value);
}

/* Takes `value`, and releases what `place` held. */
static inline void
cf_value_replace (CfValue *place, CfValue value)
{
  CfValue old = *place;
  *place = value;
  cf_value_unref (old);
}

static inline void
cf_value_clear (CfValue *place)
{
  cf_value_replace (place, CF_UNDEFINED);
}

static inline CfValue
cf_value_steal (CfValue *place)
{
  CfValue value = *place;
  *place = CF_UNDEFINED;
  return value;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CfValue, cf_value_clear)

static inline gboolean
cf_value_is_nullish (CfValue value)
{
  return value.type <= CF_VALUE_NULL;
}

static inline CfValue
cf_value_or_null (CfValue value)
{
  return value.type == CF_VALUE_UNDEFINED ? CF_NULL : value;
}

/* Strings. Text must be valid UTF-8; a length of -1 means up to NUL, and NULL text gives null. */
CfValue cf_string_new (const char *text, gssize length);
CfValue cf_string_new_static (const char *text); /* not copied: it must outlive the value */
CfValue cf_string_printf (const char *format, ...) G_GNUC_PRINTF (1, 2);
CfValue cf_string_new_sized (gsize capacity);             /* empty */
gboolean cf_string_has_room (CfValue string, gsize more); /* so appending will not move it */
void cf_string_append (CfValue *string, const char *text, gsize length);
gboolean cf_string_is (CfValue value, const char *text);

#define CF_MAX_SAFE_INTEGER 9007199254740991.0 /* a double holds every whole number up to it */

/* The number that JSON's `digits` spell: a double if that keeps it, else an exact number. */
CfValue cf_number_new_from_digits (const char *digits, gsize length);
/* Both take a number or an exact number. Comparing is exact and gives -1, 0 or 1; NaN comes last.
 */
int cf_number_compare (CfValue a, CfValue b);
double cf_number_round (CfValue number); /* to the nearest double */

static inline gboolean
cf_value_is_numeric (CfValue value)
{
  return value.type == CF_VALUE_NUMBER || value.type == CF_VALUE_EXACT;
}

static inline gboolean
cf_value_is_container (CfValue value)
{
  return value.type >= CF_VALUE_LIST;
}

/* Lists. Appending replaces `*list` by a longer one in O(1); other holders see no change. */
CfValue cf_list_new (guint capacity);
void cf_list_append (CfValue *list, CfValue item); /* takes `item` */
/* A value that goes along with the list, unseen by all but its owner. A changed list has none. */
void cf_list_annex (CfValue *list, gpointer owner, CfValue annex); /* takes `annex` */
CfValue cf_list_get_annex (CfValue list, gconstpointer owner);

/* Objects keep their keys in order. Setting replaces `*object`; other holders see no change. */
CfValue cf_object_new (guint capacity);
CfValue cf_object_new_from (const CfMember *members, guint count); /* takes them; keys differ */
void cf_object_reserve (CfValue *object, guint more); /* a copy with just that much room */
void cf_object_put (CfValue *object, CfValue key, CfValue value);            /* takes both */
void cf_object_set (CfValue *object, const char *static_key, CfValue value); /* takes `value` */
/* Undefined if the key is absent or `object` is no object. */
CfValue cf_object_lookup (CfValue object, CfValue key);
CfValue cf_object_get (CfValue object, const char *key);
const CfValue *cf_object_find (CfValue object, CfValue key); /* NULL if absent */

/* CF_OBJECT ({ CF_LITERAL ("index"), CF_NUMBER (1) }, …) takes its members. */
#define CF_OBJECT(...)                                                                             \
  cf_object_new_from ((CfMember[]){ __VA_ARGS__ },                                                 \
                      sizeof ((CfMember[]){ __VA_ARGS__ }) / sizeof (CfMember))

/* It only reads `value` and shares nothing with it, so another thread may do this while the owner
 * keeps the value alive. */
CfValue cf_value_copy_apart (CfValue value);

gboolean cf_value_is_truthy (CfValue value);
gboolean cf_value_equal (CfValue a, CfValue b); /* by content; exact numbers exactly */

/* As a template shows it: null and undefined are empty, lists and objects are JSON. */
void cf_value_append_text (CfValue value, GString *out);
char *cf_value_dup_text (CfValue value);
CfValue cf_value_to_string (CfValue value); /* cut at 4 GiB, which is all that a string holds */

/* "a list", "null", "text"…, translated, for messages. */
const char *cf_value_describe_type (CfValue value);
