#include "support/pseudo-locale.h"

#include "model/workflow.h"
#include "nodes/registry.h"

#define CYRILLIC_A 0x410
#define CYRILLIC_SMALL_A 0x430

/* Unlike camelCase and snake_case, which are names. */
#define WORD "\\b([a-zA-Z][a-z]{2,}|[A-Z]{4,})\\b"
/* Elements, roots, and values of status and executionPath. */
#define FIXED_NAMES "<[^<>]*>|\\$[\\w.]+|\\b(succeeded|failed|cancelled|unhandled)\\b"

static void
run_script (Folder *folder, const char *script)
{
  const char *argv[] = { "sh", "-ec", script, g_test_get_dir (G_TEST_DIST), NULL };
  g_autoptr (GError) error = NULL;
  int status = 0;

  g_spawn_sync (folder->path, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                &status, &error);
  g_assert_no_error (error);
  g_assert_cmpint (status, ==, 0);
}

/* Escapes, printf directives and markup stay as they are. */
static gboolean
disguise_letter (const GMatchInfo *match, GString *result, gpointer unused)
{
  g_autofree char *text = g_match_info_fetch (match, 0);

  if (g_ascii_isupper (*text))
    g_string_append_unichar (result, CYRILLIC_A + *text - 'A');
  else if (g_ascii_islower (*text))
    g_string_append_unichar (result, CYRILLIC_SMALL_A + *text - 'a');
  else
    g_string_append (result, text);
  return FALSE;
}

static gboolean
disguise_translation (const GMatchInfo *match, GString *result, gpointer letter)
{
  g_autofree char *text = g_match_info_fetch (match, 0);
  g_autofree char *disguised =
      g_regex_replace_eval (letter, text, -1, 0, 0, disguise_letter, NULL, NULL);

  g_string_append (result, disguised);
  return FALSE;
}

void
pseudo_locale_use (Folder *folder)
{
  g_autoptr (GRegex) translation =
      g_regex_new ("^msgstr\\S* \\K\".*(\\n\".*)*", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GRegex) letter =
      g_regex_new ("\\\\.|%[-#'$*.0-9]*[lhz]*[%a-zA-Z]|%?<[^<>]*>|&\\w+;|[a-zA-Z]", 0, 0, NULL);

  run_script (folder, "\"$0/build-aux/write-template\" \"$PWD/template.pot\"\n"
                      "sed s/charset=CHARSET/charset=UTF-8/ template.pot |"
                      "  msgen --no-wrap - | sed '/^#, fuzzy/d; /Plural-Forms/d' >english.po");
  g_autofree char *english = folder_read (folder, "english.po");
  int header = (int) (strstr (english, "\n\n") - english);
  g_autofree char *catalogue = g_regex_replace_eval (translation, english, -1, header, 0,
                                                     disguise_translation, letter, NULL);
  folder_write (folder, "pseudo.po", catalogue);

  /* gettext ignores catalogues in the C locale, so that locale gets another name. */
  run_script (folder, "mkdir -p qps.UTF-8/LC_MESSAGES\n"
                      "cp -R /usr/lib/locale/C.utf8/. qps.UTF-8\n"
                      "msgfmt --check-format -o qps.UTF-8/LC_MESSAGES/catchflow.mo pseudo.po");
  g_setenv ("LOCPATH", folder->path, TRUE);
  g_setenv ("CATCHFLOW_LOCALE_DIR", folder->path, TRUE);
  g_setenv ("LC_ALL", "qps.UTF-8", TRUE);
  g_unsetenv ("LANGUAGE");
}

static void
add_name (GString *pattern, const char *name)
{
  if (name == NULL || *name == '\0')
    return;

  g_autofree char *escaped = g_regex_escape_string (name, -1);
  g_string_append_printf (pattern, "|(?<!\\w)%s(?!\\w)", escaped);
}

static void
add_names (GString *pattern, const CfNodeType *type)
{
  g_autoptr (CfNode) node = cf_node_new (cf_nodes_get_registry (), "node", type->name);
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);

  add_name (pattern, type->name);
  add_name (pattern, type->timeout);
  add_name (pattern, type->error_type);
  add_name (pattern, type->error_code);
  for (guint i = 0; i < exits->len; i++)
    add_name (pattern, exits->pdata[i]);
  for (const CfOutputField *field = type->outputs; field != NULL && field->name != NULL; field++)
    add_name (pattern, field->name);
  for (guint i = 0; i < cf_node_type_count_settings (type); i++)
    {
      const CfSetting *setting = &type->settings[i];

      add_name (pattern, setting->fallback);
      add_name (pattern, setting->name);
      for (guint j = 0; setting->choices != NULL && setting->choices[j] != NULL; j++)
        add_name (pattern, setting->choices[j]);
    }
}

static GRegex *
get_names (void)
{
  static GRegex *names;

  if (names != NULL)
    return names;

  g_autoptr (GString) pattern = g_string_new (FIXED_NAMES);
  for (CfRegistry type = cf_nodes_get_registry (); *type != NULL; type++)
    add_names (pattern, *type);
  names = g_regex_new (pattern->str, 0, 0, NULL);
  return names;
}

void
assert_translated (const char *text, const char *foreign)
{
  g_autoptr (GRegex) others = g_regex_new (foreign, G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *ours = g_regex_replace_literal (others, text, -1, 0, " ", 0, NULL);
  g_autofree char *prose = g_regex_replace_literal (get_names (), ours, -1, 0, " ", 0, NULL);
  g_auto (GStrv) lines = g_strsplit (prose, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    if (g_regex_match_simple (WORD, *line, 0, 0))
      {
        g_printerr ("Not translated: %s\n", *line);
        g_test_fail ();
      }
}
