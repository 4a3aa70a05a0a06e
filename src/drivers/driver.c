#include "drivers/driver.h"

#include "engine/host/module.h"

typedef void (*Perform) (CfTask *task);

gpointer
cf_driver_find (CfTask *task, const char *driver, const char *symbol)
{
  g_autoptr (GError) error = NULL;
  gpointer found = cf_module_find (driver, symbol, &error);

  if (found == NULL)
    cf_task_fail (task, (CfFailure){ .advice = CF_RETRY_CANNOT_HELP }, "%s", error->message);
  return found;
}

void
cf_driver_perform (CfTask *task, const char *driver, const char *function)
{
  Perform perform = (Perform) cf_driver_find (task, driver, function);

  if (perform != NULL)
    perform (task);
}
