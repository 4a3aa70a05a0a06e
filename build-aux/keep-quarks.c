/* GLib abandons its first table of quarks once a program has 2,048, as the designer does. That
 * leak's stack is too short for leaks.supp, so a sanitized build links this to keep a pointer to
 * the table. */
#include <glib.h>

#define FIRST_TABLE_BYTES (2048 * sizeof (char *))

static const volatile void *volatile first_table;

__attribute__ ((visibility ("default"))) void __sanitizer_malloc_hook (const volatile void *block,
                                                                       size_t size);

void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  if (size == FIRST_TABLE_BYTES && !first_table)
    first_table = block;
}
