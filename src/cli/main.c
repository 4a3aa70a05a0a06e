#include "config.h"

#include "cli/command.h"
#include "engine/host/startup.h"
#include "value/translations.h"

static const CfCommand *const commands[] = {
  &cf_run_command,     &cf_check_command,  &cf_test_command, &cf_explore_command,
  &cf_history_command, &cf_resume_command, &cf_fmt_command,  &cf_nodes_command,
  &cf_diff_command,    &cf_export_command, &cf_host_command,
};

static void
print_usage (FILE *stream)
{
  cf_print (stream, "%s\n\n", _ ("Usage: catchflow COMMAND [OPTION…]"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    cf_print (stream, "  %-9s%s\n", commands[i]->name, _ (commands[i]->summary));
  cf_print (stream, "\n%s\n", _ ("“catchflow COMMAND --help” lists a command’s options."));
}

static int
run_command (const CfCommand *command, char **argv)
{
  g_autofree char *name = g_strconcat ("catchflow ", command->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (_ (command->arguments));
  g_autofree char *description = command->describe != NULL ? command->describe () : NULL;
  g_auto (GStrv) arguments = g_strdupv (argv);
  g_auto (GStrv) given = NULL;
  g_autoptr (GError) error = NULL;
  const GOptionEntry remaining[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given },
    G_OPTION_ENTRY_NULL,
  };

  g_set_prgname (name);
  g_option_context_set_summary (context, _ (command->summary));
  g_option_context_set_description (context, description);
  g_option_context_add_main_entries (context, remaining, NULL);
  if (command->options != NULL)
    g_option_context_add_main_entries (context, command->options, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &arguments, &error))
    return cf_complain ("%s", error->message);

  char **rest = given != NULL ? given : (char *[]){ NULL };
  guint count = g_strv_length (rest);
  if (count < command->least || count > command->most)
    return cf_complain (_ ("Usage: %s [OPTION…] %s"), name, _ (command->arguments));
  return command->run (rest);
}

static int
dispatch (char **argv)
{
  if (argv[0] == NULL)
    {
      print_usage (stderr);
      return CF_EXIT_INVALID;
    }
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argv[0], commands[i]->name))
      return run_command (commands[i], argv);

  if (g_str_equal (argv[0], "--version"))
    cf_print (stdout, "catchflow %s\n", CF_VERSION);
  else if (g_strv_contains (CF_NAMES ("help", "--help", "-h"), argv[0]))
    print_usage (stdout);
  else
    return cf_complain (_ ("There is no command “%s”. “catchflow --help” lists them."), argv[0]);
  return CF_EXIT_SUCCEEDED;
}

int
main (int argc, char **argv)
{
  cf_prepare_process ();
  cf_use_translations ();

  int status = dispatch (argv + MIN (argc, 1));
  int fault = cf_flush_output ();
  if (fault == 0)
    return status;
  cf_complain (_ ("Standard output could not be written: %s"), g_strerror (fault));
  return status != CF_EXIT_SUCCEEDED ? status : CF_EXIT_FAILED;
}
