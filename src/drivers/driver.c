#include "drivers/driver.h"

#include "engine/module.h"

typedef void (*Perform) (CfTask *task);

void
cf_driver_perform (CfTask *task, const char *driver, const char *function)
{
  g_autoptr (GError) error = NULL;
  Perform perform = (Perform) cf_module_find (driver, function, &error);

  if (perform != NULL)
    perform (task);
  else
    cf_task_fail (task, (CfFailure){ .advice = CF_RETRY_CANNOT_HELP }, "%s", error->message);
}
