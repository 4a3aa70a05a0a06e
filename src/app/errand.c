#include "app/errand.h"

typedef struct
{
  const CfErrandType *type;
  gpointer window; /* weak */
  gpointer data;
  GError *error;
} Errand;

/* Under which a window holds its latest errand of the type. */
static GQuark
get_key (const CfErrandType *type)
{
  g_autofree char *name = g_strdup_printf ("errand-%p", (const void *) type);
  return g_quark_from_string (name);
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Errand *errand = data;
  g_task_return_boolean (task, errand->type->work (errand->data, &errand->error));
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Errand *errand = data;

  if (errand->window && gtk_widget_get_visible (errand->window)
      && (errand->type->independent
          || g_object_get_qdata (errand->window, get_key (errand->type)) == errand))
    errand->type->done (errand->window, errand->data, errand->error);
  g_clear_weak_pointer (&errand->window);
  g_clear_error (&errand->error);
  errand->type->free (errand->data);
}

void
cf_errand_start (const CfErrandType *type, gpointer window, gpointer data)
{
  Errand *errand = g_memdup2 (&(Errand){ .type = type, .data = data }, sizeof (Errand));
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_done, errand);

  g_set_weak_pointer (&errand->window, window);
  g_object_set_qdata (window, get_key (type), errand);
  g_task_set_task_data (task, errand, NULL);
  g_task_run_in_thread (task, work_in_thread);
}
