#include "app/examples.h"

#include "app/application.h"
#include "data/example-files.h"
#include "model/file/file.h"
#include "model/file/source.h"
#include "model/note.h"
#include "nodes/registry.h"

#define SAMPLES "samples/"

static const char *const files[] = { CF_EXAMPLE_FILES };

static GBytes *
read_bundled (const char *file, GError **error)
{
  g_autofree char *path = g_strconcat (CF_RESOURCE ("examples/"), file, NULL);
  return g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);
}

static char *
dup_first_paragraph (const GArray *notes)
{
  g_autofree char *text = g_strdup (notes->len > 0 ? g_array_index (notes, CfNote, 0).text : "");
  char *end = strstr (g_strstrip (text), "\n\n");

  return g_strdelimit (g_strndup (text, end ? (gsize) (end - text) : strlen (text)), "\n", ' ');
}

static CfExample *
describe (const char *file)
{
  g_autoptr (GBytes) xml = read_bundled (file, NULL);
  g_autoptr (CfWorkflow) workflow =
      cf_workflow_parse (g_bytes_get_data (xml, NULL), -1, file, cf_nodes_get_registry (), NULL);
  CfExample *example = g_new (CfExample, 1);

  g_assert (workflow != NULL);
  *example = (CfExample){ file, g_strdup (workflow->name ? workflow->name : file),
                          dup_first_paragraph (workflow->notes) };
  return example;
}

static void
free_example (gpointer data)
{
  CfExample *example = data;

  g_free (example->name);
  g_free (example->needs);
  g_free (example);
}

GPtrArray *
cf_examples_list (void)
{
  GPtrArray *examples = g_ptr_array_new_with_free_func (free_example);

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    if (!g_str_has_prefix (files[i], SAMPLES))
      g_ptr_array_add (examples, describe (files[i]));
  return examples;
}

gboolean
cf_examples_include (const char *digest)
{
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GBytes) bytes = read_bundled (files[i], NULL);
      g_autofree char *bundled =
          cf_digest_text (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

      if (g_str_equal (bundled, digest))
        return TRUE;
    }
  return FALSE;
}

/* A folder that was not there before, so that no earlier copy is written over. */
static GFile *
make_fresh_folder (const char *file, GError **error)
{
  const char *documents = g_get_user_special_dir (G_USER_DIRECTORY_DOCUMENTS);
  g_autofree char *stem = g_strndup (file, strcspn (file, "."));

  for (guint n = 1;; n++)
    {
      g_autofree char *name = n == 1 ? g_strdup (stem) : g_strdup_printf ("%s-%u", stem, n);
      g_autoptr (GFile) folder = g_file_new_build_filename (
          documents ? documents : g_get_home_dir (), _ ("Catchflow Examples"), name, NULL);
      g_autoptr (GError) failure = NULL;

      if (g_file_make_directory_with_parents (folder, NULL, &failure))
        return g_steal_pointer (&folder);
      if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_EXISTS))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
    }
}

static gboolean
write_bundled (const char *file, GFile *folder, GError **error)
{
  g_autoptr (GBytes) bytes = read_bundled (file, error);
  g_autofree char *path = g_build_filename (g_file_peek_path (folder), file, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  /* If this fails, the write does too, and says why. */
  g_mkdir_with_parents (parent, 0777);
  return bytes
         && g_file_set_contents (path, g_bytes_get_data (bytes, NULL),
                                 (gssize) g_bytes_get_size (bytes), error);
}

GFile *
cf_example_copy (const char *file, GError **error)
{
  g_autoptr (GFile) folder = make_fresh_folder (file, error);

  if (!folder || !write_bundled (file, folder, error))
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    if (g_str_has_prefix (files[i], SAMPLES) && !write_bundled (files[i], folder, error))
      return NULL;
  return g_file_get_child (folder, file);
}
