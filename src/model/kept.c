#include "model/kept.h"

static void
clear_item (gpointer data)
{
  CfKeptItem *item = data;
  g_free (item->xml);
  g_free (item->name);
}

static void
clear_kept (gpointer data)
{
  CfKept *self = data;
  g_array_unref (self->items);
  g_free (self->text);
  for (guint i = 0; i < CF_KEPT_PARTS; i++)
    cf_kept_unref (self->parts[i]);
}

static CfKept *
ensure (CfKept **self)
{
  if (*self)
    return *self;
  *self = g_atomic_rc_box_new0 (CfKept);
  (*self)->items = g_array_new (FALSE, FALSE, sizeof (CfKeptItem));
  g_array_set_clear_func ((*self)->items, clear_item);
  return *self;
}

CfKept *
cf_kept_ref (CfKept *self)
{
  return self ? g_atomic_rc_box_acquire (self) : NULL;
}

void
cf_kept_unref (CfKept *self)
{
  if (self)
    g_atomic_rc_box_release_full (self, clear_kept);
}

void
cf_kept_add (CfKept **self, CfKeptItem item)
{
  g_array_append_val (ensure (self)->items, item);
}

void
cf_kept_set_part (CfKept **self, CfKeptPart part, CfKept *kept)
{
  if (kept)
    ensure (self)->parts[part] = kept;
}

const CfKept *
cf_kept_get_part (const CfKept *self, CfKeptPart part)
{
  return self ? self->parts[part] : NULL;
}

const CfKeptItem *
cf_kept_next (const CfKept *self, CfKeptPlace place, const CfKeptItem *previous)
{
  if (!self)
    return NULL;
  const CfKeptItem *items = (const CfKeptItem *) self->items->data;
  for (gsize i = previous ? previous - items + 1 : 0; i < self->items->len; i++)
    if (items[i].place == place)
      return &items[i];
  return NULL;
}
