#include "value/freeing.h"

#include "value/private.h"

/* Counted in children. It is more than an expression makes between two polls. */
#define SLICE 32768
#define TEXT_BYTES_PER_CHILD 128

static _Thread_local gboolean hurries;
static _Thread_local GArray *left; /* containers that nobody holds; NULL if there are none */

static void
free_container (CfValue container, guint level, gssize *budget)
{
  CfBuffer *buffer = cf_buffer_of (container);
  /* A member is two values in a row. */
  gsize width = container.type == CF_VALUE_OBJECT ? 2 : 1;

  while (buffer->used > 0)
    {
      if (--*budget < 0 || level == CF_MAX_RECURSION)
        {
          cf_values_push (&left, container);
          return;
        }

      const CfValue *first = container.items + --buffer->used * width;
      for (const CfValue *child = first; child < first + width; child++)
        if (!child->counted || --cf_buffer_of (*child)->references > 0)
          continue;
        else if (cf_value_is_container (*child))
          free_container (*child, level + 1, budget);
        else
          {
            *budget -= child->length / TEXT_BYTES_PER_CHILD;
            g_free (cf_buffer_of (*child));
          }
    }
  g_free (cf_container_of (container));
}

static CfValue
take_last (void)
{
  CfValue container = g_array_index (left, CfValue, left->len - 1);

  if (g_array_set_size (left, left->len - 1)->len == 0)
    g_clear_pointer (&left, g_array_unref);
  return container;
}

gboolean
cf_freeing_continue (void)
{
  gssize budget = SLICE;

  while (left != NULL && budget > 0)
    free_container (take_last (), 0, &budget);
  return budget < SLICE;
}

static void
finish (void)
{
  while (left != NULL)
    cf_freeing_continue ();
}

void
cf_value_destroy (CfValue value)
{
  if (!cf_value_is_container (value))
    {
      g_free (cf_buffer_of (value));
      return;
    }

  free_container (value, 0, &(gssize){ SLICE });
  if (left != NULL && !hurries)
    finish ();
}

void
cf_freeing_begin_hurry (void)
{
  hurries = TRUE;
}

void
cf_freeing_end_hurry (void)
{
  hurries = FALSE;
  finish ();
}
