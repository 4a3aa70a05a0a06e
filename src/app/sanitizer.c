/* GLib abandons its first table of quarks once a program has 2,048 of them, as this one does. That
 * leak's stack is too short to suppress, so a sanitized build keeps a pointer to the table. */
#include <glib.h>

#ifdef __SANITIZE_ADDRESS__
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
#endif
