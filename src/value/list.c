#include "value/private.h"

static CfValue
allocate (gsize capacity)
{
  return cf_buffer_new (CF_VALUE_LIST, capacity, capacity * sizeof (CfValue));
}

static inline void
append_in_place (CfValue *list, CfValue item)
{
  ((CfValue *) list->data)[list->length++] = item;
  cf_buffer_of (*list)->used = list->length;
  cf_container_count_in (list, item, 0);
}

static void
move_to_larger_buffer (CfValue *list)
{
  gsize capacity = (gsize) list->length * 2 + 4;

  if (list->counted && cf_buffer_of (*list)->references == 1
      && cf_buffer_of (*list)->used == list->length && capacity <= G_MAXUINT32)
    {
      CfContainer *container =
          g_realloc (cf_container_of (*list), sizeof (CfContainer) + capacity * sizeof (CfValue));

      container->buffer.capacity = capacity;
      list->data = container + 1;
      return;
    }

  CfValue copy = allocate (capacity);
  for (guint i = 0; i < list->length; i++)
    append_in_place (&copy, cf_value_ref (list->items[i]));
  cf_value_replace (list, copy);
}

CfValue
cf_list_new (guint capacity)
{
  static const CfValue nothing;

  if (capacity == 0)
    return (CfValue){ .type = CF_VALUE_LIST, .items = &nothing };
  return allocate (capacity);
}

void
cf_list_append (CfValue *list, CfValue item)
{
  if (!cf_buffer_has_room (*list, 1) || !cf_buffer_may_hold (*list, item))
    move_to_larger_buffer (list);
  append_in_place (list, item);
}

/* It lies in the buffer just past the list's end, behind a mark that no other value looks like. */
void
cf_list_annex (CfValue *list, gpointer owner, CfValue annex)
{
  cf_list_append (list, (CfValue){ .type = CF_VALUE_UNDEFINED, .data = owner });
  cf_list_append (list, annex);
  list->length -= 2;
}

CfValue
cf_list_get_annex (CfValue list, gconstpointer owner)
{
  const CfValue *mark = list.items + list.length;

  return list.counted && cf_buffer_of (list)->used == list.length + 2
                 && mark->type == CF_VALUE_UNDEFINED && mark->data == owner
             ? mark[1]
             : CF_UNDEFINED;
}
