/* A small object is searched in order. A large one has a hash index after its members, in which
 * each slot is a member's position plus one, or zero. */
#include "value/private.h"

#define MAX_UNINDEXED 24

static inline gsize
count_slots (gsize capacity)
{
  return capacity <= MAX_UNINDEXED ? 0 : (gsize) 2 << g_bit_storage (capacity - 1);
}

static inline gboolean
is_indexed (CfValue object)
{
  return object.counted && cf_buffer_of (object)->capacity > MAX_UNINDEXED;
}

static inline CfValue
allocate (gsize capacity)
{
  gsize index_size = count_slots (capacity) * sizeof (guint32);
  CfValue object =
      cf_buffer_new (CF_VALUE_OBJECT, capacity, capacity * sizeof (CfMember) + index_size);

  if (index_size > 0)
    memset ((CfMember *) object.data + capacity, 0, index_size);
  return object;
}

/* The slot that holds the key, or else the free one where it belongs. */
static guint32 *
find_slot (CfValue object, const char *key, gsize length)
{
  guint32 capacity = cf_buffer_of (object)->capacity;
  guint32 *slots = (guint32 *) ((CfMember *) object.data + capacity);
  gsize mask = count_slots (capacity) - 1;
  gsize at = cf_text_hash (key, length) & mask;

  while (slots[at] != 0 && !cf_string_holds (object.members[slots[at] - 1].key, key, length))
    at = (at + 1) & mask;
  return &slots[at];
}

static inline gssize
find (CfValue object, const char *key, gsize length)
{
  if (is_indexed (object))
    {
      /* The index also knows the keys of longer objects that share the buffer. */
      guint32 slot = *find_slot (object, key, length);
      return slot <= object.length ? (gssize) slot - 1 : -1;
    }
  for (guint i = 0; i < object.length; i++)
    if (cf_string_holds (object.members[i].key, key, length))
      return i;
  return -1;
}

static inline void
append_in_place (CfValue *object, CfValue key, CfValue value)
{
  ((CfMember *) object->data)[object->length++] = (CfMember){ key, value };
  cf_buffer_of (*object)->used = object->length;
  cf_container_count_in (object, value, key.length);
  if (is_indexed (*object))
    *find_slot (*object, key.chars, key.length) = object->length;
}

static void
move_to_own_buffer (CfValue *object, gsize capacity)
{
  CfValue copy = allocate (capacity);

  for (guint i = 0; i < object->length; i++)
    append_in_place (&copy, cf_value_ref (object->members[i].key),
                     cf_value_ref (object->members[i].value));
  cf_value_replace (object, copy);
}

CfValue
cf_object_new (guint capacity)
{
  static const CfMember nothing;

  if (capacity == 0)
    return (CfValue){ .type = CF_VALUE_OBJECT, .members = &nothing };
  return allocate (capacity);
}

CfValue
cf_object_new_from (const CfMember *members, guint count)
{
  if (count == 0)
    return cf_object_new (0);

  CfValue object = allocate (count);
  guint64 weight = 0;
  guint32 depth = 0;

  for (guint i = 0; i < count; i++)
    {
      ((CfMember *) object.data)[i] = members[i];
      weight += cf_child_weigh (members[i].value) + members[i].key.length;
      depth = MAX (depth, cf_value_get_depth (members[i].value));
      if (count > MAX_UNINDEXED)
        *find_slot (object, members[i].key.chars, members[i].key.length) = i + 1;
    }
  object.length = cf_buffer_of (object)->used = count;
  cf_container_grow (&object, weight, depth);
  return object;
}

void
cf_object_reserve (CfValue *object, guint more)
{
  move_to_own_buffer (object, (gsize) object->length + more);
}

void
cf_object_put (CfValue *object, CfValue key, CfValue value)
{
  gssize position = find (*object, key.chars, key.length);

  if (position < 0)
    {
      if (!cf_buffer_has_room (*object, 1) || !cf_buffer_may_hold (*object, value))
        move_to_own_buffer (object, (gsize) object->length * 2 + 4);
      append_in_place (object, key, value);
      return;
    }

  if (cf_buffer_of (*object)->references > 1 || cf_buffer_of (*object)->used > object->length)
    move_to_own_buffer (object, object->length);
  cf_container_of (*object)->weight -= cf_child_weigh (object->members[position].value);
  cf_container_count_in (object, value, 0);
  cf_value_replace (&((CfMember *) object->data)[position].value, value);
  cf_value_unref (key);
}

void
cf_object_set (CfValue *object, const char *static_key, CfValue value)
{
  cf_object_put (object, cf_string_new_static (static_key), value);
}

const CfValue *
cf_object_find (CfValue object, CfValue key)
{
  if (object.type != CF_VALUE_OBJECT || key.type != CF_VALUE_STRING)
    return NULL;

  gssize position = find (object, key.chars, key.length);
  return position < 0 ? NULL : &object.members[position].value;
}

CfValue
cf_object_lookup (CfValue object, CfValue key)
{
  const CfValue *value = cf_object_find (object, key);

  return value != NULL ? *value : CF_UNDEFINED;
}

CfValue
cf_object_get (CfValue object, const char *key)
{
  return cf_object_lookup (object, cf_string_new_static (key));
}
