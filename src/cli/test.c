#include "cli/command.h"

#include "cli/load.h"
#include "debug/testing/testing.h"
#include "model/file/disk.h"
#include "model/file/xml.h"

static char *junit_file;

static void
print_report (const char *file, const CfTestReport *report)
{
  guint count = report->results->len;

  cf_print (stdout, "%s\n", file);
  if (count == 0)
    {
      cf_print (stdout, "  %s\n", _ ("It has no tests."));
      return;
    }
  for (guint i = 0; i < count; i++)
    {
      const CfTestResult *result = report->results->pdata[i];

      cf_print (stdout, "  %s  %s\n", result->differences[0] == NULL ? _ ("passed") : _ ("FAILED"),
                result->name);
      for (char **difference = result->differences; *difference != NULL; difference++)
        cf_print (stdout, "          %s\n", *difference);
    }
  cf_print (stdout, _ ("  %u passed, %u failed; %u of %u exits taken\n"), count - report->failed,
            report->failed, report->exits - report->untaken->len, report->exits);
  for (guint i = 0; i < report->untaken->len; i++)
    {
      const CfExitName *name = report->untaken->pdata[i];
      cf_print (stdout, _ ("  No test takes the exit “%s” of “%s”.\n"), name->exit, name->node);
    }
}

/* A sentence goes in an attribute, where a character that XML cannot hold is replaced. */
static void
append_case (GString *xml, const char *suite, const CfTestResult *result)
{
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *message = g_strjoinv ("\n", result->differences);

  g_string_append (xml, "    <testcase");
  cf_xml_append_attribute (xml, "classname", suite);
  cf_xml_append_attribute (xml, "name", result->name);
  cf_xml_append_attribute (xml, "time",
                           g_ascii_formatd (seconds, sizeof seconds, "%.3f", result->seconds));
  if (result->differences[0] == NULL)
    {
      g_string_append (xml, "/>\n");
      return;
    }
  g_string_append (xml, ">\n      <failure");
  cf_xml_append_attribute (xml, "message", message);
  g_string_append (xml, "/>\n    </testcase>\n");
}

/* A NULL report is that of a bad file, which must not pass for one whose tests passed. */
static void
append_suite (GString *xml, const char *file, const CfTestReport *report)
{
  g_autofree char *name = g_filename_display_name (file);

  g_string_append (xml, "  <testsuite");
  cf_xml_append_attribute (xml, "name", name);
  if (report == NULL)
    {
      g_string_append (xml, " tests=\"1\" failures=\"0\" errors=\"1\">\n    <testcase");
      cf_xml_append_attribute (xml, "name", name);
      g_string_append (xml, ">\n      <error");
      cf_xml_append_attribute (xml, "message", _ ("The file is not a valid workflow."));
      g_string_append (xml, "/>\n    </testcase>\n  </testsuite>\n");
      return;
    }
  g_string_append_printf (xml, " tests=\"%u\" failures=\"%u\" errors=\"0\">\n",
                          report->results->len, report->failed);
  for (guint i = 0; i < report->results->len; i++)
    append_case (xml, name, report->results->pdata[i]);
  g_string_append (xml, "  </testsuite>\n");
}

static int
test_file (const char *file, GString *xml)
{
  g_autoptr (CfWorkflow) workflow = NULL;
  g_autoptr (CfProgram) program = cf_load_checked (file, (CfProgramOptions){ 0 }, &workflow);
  g_autoptr (CfTestReport) report = program != NULL ? cf_tests_run (workflow, NULL, NULL) : NULL;

  append_suite (xml, file, report);
  if (report == NULL)
    return CF_EXIT_INVALID;
  print_report (file, report);
  return report->failed > 0 ? CF_EXIT_FAILED : CF_EXIT_SUCCEEDED;
}

static int
run (char **files)
{
  g_autoptr (GString) xml =
      g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
  int worst = CF_EXIT_SUCCEEDED;

  for (char **file = files; *file != NULL; file++)
    {
      int status = test_file (*file, xml);
      worst = MAX (worst, status);
    }
  g_string_append (xml, "</testsuites>\n");

  int fault = junit_file != NULL ? cf_disk_replace (junit_file, xml->str, xml->len, NULL) : 0;
  return fault == 0 ? worst : cf_complain ("%s: %s", junit_file, cf_disk_describe (fault));
}

static const GOptionEntry options[] = {
  { "junit", 0, 0, G_OPTION_ARG_FILENAME, &junit_file, N_ ("Also write the results as JUnit XML"),
    N_ ("FILE") },
  G_OPTION_ENTRY_NULL,
};

const CfCommand cf_test_command = {
  "test", N_ ("FILE…"), N_ ("Run the tests that workflows hold"), 1, G_MAXUINT, options, run,
};
