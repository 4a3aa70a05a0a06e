/* The form for the workflow itself. */
#include "app/inspector/form.h"
#include "model/policy.h"

static const CfSetting name_setting = { .title = N_ ("Name") };

static const CfSetting input_setting = {
  .title = N_ ("Run input"),
  .kind = CF_SETTING_JSON,
  .help = N_ ("The JSON that $json holds when you run from here. It is saved with the workflow."),
  .example = "{\"orderId\": \"A-17\"}",
  .multiline = TRUE,
};

static const CfSetting variables_setting = {
  .title = N_ ("Variables"),
  .kind = CF_SETTING_VALUE,
  .help = N_ ("Set before each run, and read as $var.NAME."),
  .rows = CF_ROWS_VARIABLES,
};

CfForm *
cf_workflow_form_new (CfEditor *editor)
{
  CfForm *form = cf_form_new (editor, NULL);
  GtkBox *box = GTK_BOX (form);

  cf_form_add (form, box, &name_setting, CF_SLOT_WORKFLOW, CF_WORKFLOW_NAME);
  cf_form_add (form, box, &input_setting, CF_SLOT_WORKFLOW, CF_WORKFLOW_INPUT);
  cf_form_add (form, box, &variables_setting, CF_SLOT_VARIABLES, 0);
  cf_form_add (form, box, &cf_run_timeout_setting, CF_SLOT_WORKFLOW, CF_WORKFLOW_TIMEOUT);
  cf_form_add (form, box, &cf_cleanup_timeout_setting, CF_SLOT_WORKFLOW,
               CF_WORKFLOW_CLEANUP_TIMEOUT);
  cf_form_refresh (form);
  return form;
}
