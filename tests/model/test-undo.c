#include "model/edit/clip.h"
#include "model/edit/reshape.h"
#include "model/file/file.h"
#include "model/note.h"
#include "nodes/registry.h"
#include "scene/edit/tidy.h"
#include "support/folder.h"
#include "support/sketch.h"

#include <glib/gstdio.h>

#define RANDOM_EDITS 10000
#define STEPS_IN_A_ROUND 30

static char *
print (CfEditor *editor)
{
  return cf_workflow_print (cf_editor_get_workflow (editor));
}

static void
assert_prints (CfEditor *editor, const char *expected)
{
  g_autofree char *actual = print (editor);
  g_assert_cmpstr (actual, ==, expected);
}

static guint
undo_all (CfEditor *editor)
{
  guint steps = 0;
  for (; cf_editor_can_undo (editor); steps++)
    cf_editor_undo (editor);
  return steps;
}

static void
test_merging (void)
{
  g_autoptr (CfEditor) editor = cf_editor_new (sketch_load ("a Log\nb Log"));

  cf_edit_set_setting (editor, "a", "message", "h");
  cf_edit_set_setting (editor, "a", "message", "hi");
  cf_edit_set_setting (editor, "b", "message", "hi");
  cf_edit_set_id (editor, "b", "be", NULL);
  cf_edit_set_id (editor, "be", "bee", NULL);
  cf_editor_begin (editor, NULL);
  cf_edit_move (editor, CF_NAMES ("a"), 1, 1);
  cf_edit_set_name (editor, "a", "A");
  cf_editor_end (editor);
  cf_edit_set_name (editor, "a", "Ab");
  g_assert_cmpuint (undo_all (editor), ==, 5);
}

static void
test_empty_steps (void)
{
  g_autoptr (CfEditor) editor = cf_editor_new_blank (cf_nodes_get_registry ());

  cf_editor_begin (editor, NULL);
  cf_edit_move (editor, CF_NAMES ("start"), 8, 0);
  cf_edit_move (editor, CF_NAMES ("start"), -8, 0);
  cf_editor_end (editor);
  cf_edit_set_field (editor, CF_WORKFLOW_INPUT, "{");
  cf_edit_set_field (editor, CF_WORKFLOW_INPUT, "");
  g_assert_false (cf_editor_can_undo (editor));
  g_assert_false (cf_editor_is_modified (editor));

  cf_edit_set_name (editor, "start", "Go");
  cf_editor_undo (editor);
  cf_edit_unwire (editor, "start", "success");
  g_assert_true (cf_editor_can_redo (editor));
}

static void
test_saving (void)
{
  g_autoptr (CfEditor) editor = cf_editor_new_blank (cf_nodes_get_registry ());
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "a.catchflow", NULL);
  g_autofree char *impossible = g_build_filename (folder, "absent", "a.catchflow", NULL);

  cf_edit_set_name (editor, "start", "G");
  g_assert_false (cf_editor_save (editor, impossible, NULL));
  g_assert_true (cf_editor_is_modified (editor));
  g_assert_null (cf_editor_get_workflow (editor)->path);

  g_assert_true (cf_editor_save (editor, path, NULL));
  g_assert_false (cf_editor_is_modified (editor));
  g_assert_cmpstr (cf_editor_get_workflow (editor)->path, ==, path);

  cf_edit_set_name (editor, "start", "Go");
  g_assert_true (cf_editor_is_modified (editor));
  cf_editor_undo (editor);
  g_assert_false (cf_editor_is_modified (editor));
  g_autofree char *saved = NULL;
  g_assert_true (g_file_get_contents (path, &saved, NULL, NULL));
  assert_prints (editor, saved);

  /* The same number of steps as at the save, but other ones. */
  cf_editor_undo (editor);
  cf_edit_set_name (editor, "start", "Other");
  g_assert_true (cf_editor_is_modified (editor));

  g_assert_no_errno (g_remove (path));
  g_assert_no_errno (g_rmdir (folder));
}

static void
log_change (CfEditor *editor, guint change, GString *log)
{
  g_string_append_printf (log, "%s%s%s ", change & CF_CHANGE_LAYOUT ? "L" : "",
                          change & CF_CHANGE_SETTINGS ? "S" : "",
                          change & CF_CHANGE_STRUCTURE ? "W" : "");
}

static void
test_signals (void)
{
  g_autoptr (CfEditor) editor = cf_editor_new (sketch_load ("start Start >a\na Switch\nb Log"));
  g_autoptr (GString) log = g_string_new (NULL);
  g_signal_connect (editor, "changed", G_CALLBACK (log_change), log);

  cf_edit_move (editor, CF_NAMES ("a", "b"), 1, 1);
  cf_edit_set_name (editor, "a", "A");
  cf_edit_set_name (editor, "a", "A");
  cf_edit_set_rows (editor, "a", "cases", CF_NAMES ("1", "one"));
  cf_edit_wire (editor, "a", "one", "b", NULL);
  cf_editor_undo (editor);
  cf_edit_delete (editor, CF_NAMES ("a"));
  cf_edit_add_guard (editor, 0, 0, 0);
  cf_edit_set_field (editor, CF_WORKFLOW_NAME, "N");
  g_assert_cmpstr (log->str, ==, "L S SW W W LSW LSW S ");
}

static void
test_problems_follow_edits (void)
{
  g_autoptr (CfEditor) editor = cf_editor_new_blank (cf_nodes_get_registry ());

  g_assert_cmpuint (cf_editor_get_problems (editor)->len, ==, 0);
  cf_edit_delete (editor, CF_NAMES ("start"));
  g_assert_cmpuint (cf_editor_get_problems (editor)->len, ==, 1);
  cf_editor_undo (editor);
  g_assert_cmpuint (cf_editor_get_problems (editor)->len, ==, 0);
}

static int
roll (GRand *rand, guint sides)
{
  return g_rand_int_range (rand, 0, (int) sides);
}

static const char *
pick_word (GRand *rand)
{
  static const char *const words[] = {
    "",        "a",    "b", "one", "log", "{{ $output.a }}", "{{ $var.k }}", "{{ $error }}",
    "rethrow", "<é>\n"
  };
  return words[roll (rand, G_N_ELEMENTS (words))];
}

static void
change_setting (CfEditor *editor, const CfNode *node, GRand *rand, const char *const *cells)
{
  guint count = node->type ? cf_node_type_count_settings (node->type) : 0;
  if (count == 0)
    return;

  const CfSetting *setting = &node->type->settings[roll (rand, count)];
  for (int times = 1 + roll (rand, 3); times > 0; times--)
    if (setting->rows == CF_ROWS_NONE)
      cf_edit_set_setting (editor, node->id, setting->name, pick_word (rand));
    else
      cf_edit_set_rows (editor, node->id, setting->name, cells);
}

static void
edit_at_random (CfEditor *editor, GRand *rand)
{
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);
  if (workflow->nodes->len < (guint) roll (rand, 12) + 1)
    {
      guint types = g_strv_length ((char **) workflow->registry);
      cf_edit_add (editor, workflow->registry[roll (rand, types)], roll (rand, 99), 0);
      return;
    }

  const CfNode *node = workflow->nodes->pdata[roll (rand, workflow->nodes->len)];
  const CfNode *other = workflow->nodes->pdata[roll (rand, workflow->nodes->len)];
  g_autoptr (GPtrArray) exits = cf_node_list_exits (node);
  const char *exit = exits->len ? exits->pdata[roll (rand, exits->len)] : "success";
  const char *word = pick_word (rand);
  const char *cells[] = { "k", pick_word (rand), word, pick_word (rand), NULL };
  cells[2 * roll (rand, 3)] = NULL;

  /* clang-format off */
  switch (roll (rand, 18))
    {
    case 0: cf_edit_add_guard (editor, 0, 0, 50); break;
    case 1: cf_edit_delete (editor, CF_NAMES (node->id, other->id)); break;
    case 2: cf_edit_move (editor, CF_NAMES (node->id, other->id), roll (rand, 3) - 1, 0); break;
    case 3: cf_edit_wire (editor, node->id, exit, other->id, NULL); break;
    case 4: cf_edit_insert (editor, node->id, exit, other->id, NULL); break;
    case 5: cf_edit_unwire (editor, node->id, exit); break;
    case 6: cf_edit_set_name (editor, node->id, word); break;
    case 7: cf_edit_set_id (editor, node->id, word, NULL); break;
    case 8: cf_edit_set_timeout (editor, node->id, word); break;
    case 9: cf_edit_set_retries (editor, node->id, g_rand_boolean (rand)); break;
    case 10: cf_edit_set_retry (editor, node->id, roll (rand, CF_RETRY_FIELDS), word); break;
    case 11: cf_edit_set_field (editor, roll (rand, CF_WORKFLOW_INPUT + 1), word); break;
    case 12: cf_edit_set_variables (editor, cells); break;
    case 13: cf_edit_add_environment (editor, word, NULL); cf_edit_set_environment (editor, word, cells); break;
    case 14: cf_edit_remove_environment (editor, word); break;
    case 15: cf_edit_set_note_text (editor, cf_edit_add_note (editor, 0, 0), word); break;
    default: change_setting (editor, node, rand, cells);
    }
  /* clang-format on */
}

static void
duplicate (CfEditor *editor, const char *const *ids)
{
  g_autoptr (GHashTable) notes = g_hash_table_new (NULL, NULL);

  g_hash_table_add (notes, GUINT_TO_POINTER (1));
  g_autoptr (CfWorkflow) clip = cf_clip_new (editor, ids, notes);
  if (clip)
    g_strfreev (cf_edit_paste (editor, clip, 10, 10, notes));
}

/* Each of these must be one undo step by itself. */
static void
fix_at_random (CfEditor *editor, GRand *rand)
{
  const GPtrArray *problems = cf_editor_get_problems (editor);
  const CfProblem *problem = problems->len > 0 ? problems->pdata[roll (rand, problems->len)] : NULL;

  if (problem != NULL && problem->fix.kind != CF_FIX_NONE)
    g_free (cf_edit_fix (editor, &problem->fix, 260, 120));
}

static void
rename_at_random (CfEditor *editor, const char *new_name)
{
  const GArray *variables = cf_editor_get_workflow (editor)->variables;
  g_autofree char *name =
      variables->len > 0 ? g_strdup (g_array_index (variables, CfParam, 0).name) : NULL;

  if (name != NULL)
    cf_edit_rename_variable (editor, name, new_name, NULL);
}

static void
reshape_at_random (CfEditor *editor, GRand *rand)
{
  const GPtrArray *nodes = cf_editor_get_workflow (editor)->nodes;
  if (nodes->len == 0)
    return;

  const CfNode *node = nodes->pdata[roll (rand, nodes->len)];
  const char *ids[] = { node->id, ((CfNode *) nodes->pdata[roll (rand, nodes->len)])->id, NULL };
  g_autofree char *name = g_strdup_printf ("part%u", g_rand_int (rand));
  gboolean stranded = FALSE;
  guint count = 0;
  ids[1 + roll (rand, 2)] = NULL;

  /* clang-format off */
  switch (roll (rand, 13))
    {
    case 0: cf_edit_remove (editor, ids); break;
    case 1: cf_edit_cut (editor, ids); break;
    case 2: duplicate (editor, ids); break;
    case 3: cf_edit_wrap (editor, ids, 260, 120, NULL); break;
    case 4: cf_edit_unwrap (editor, ids, &stranded, NULL); break;
    case 5: cf_edit_wire_exceptions (editor, 0, 0, &count, NULL); break;
    case 6: cf_edit_extract (editor, ids, name, 260, NULL); break;
    case 7: cf_edit_lift (editor, node->id); break;
    case 8: cf_tidy_up (editor); break;
    case 9: cf_line_up (editor, ids, roll (rand, CF_LINE_UP_DOWN + 1)); break;
    case 10: fix_at_random (editor, rand); break;
    case 11: rename_at_random (editor, name); break;
    default: cf_edit_set_collapsed (editor, node->id, g_rand_boolean (rand));
    }
  /* clang-format on */
}

/* Makes one undo step and returns how many edits it took, or 0 if nothing changed. */
static guint
take_step (CfEditor *editor, GRand *rand, const GPtrArray *files)
{
  if (g_rand_boolean (rand))
    {
      reshape_at_random (editor, rand);
      g_autofree char *after = print (editor);
      return g_str_equal (after, files->pdata[files->len - 1]) ? 0 : 1;
    }

  g_autofree char *mark = g_strdup_printf ("so that step %u is not empty", files->len);
  int edits = 1 + roll (rand, 4);
  cf_editor_begin (editor, NULL);
  for (int i = 0; i < edits; i++)
    edit_at_random (editor, rand);
  cf_edit_set_field (editor, CF_WORKFLOW_NAME, mark);
  cf_editor_end (editor);
  return (guint) edits;
}

static const char untidy_file[] =
    "<!-- top --><workflow version='1' id='w' extra='1'>"
    "<!-- v --><variable name='k'>{{ $output.a }}</variable><unknown/>"
    "<node id='start' type='Start'><!-- wire --><exit name='success' to='a'/></node>"
    "<!-- node --><node id='a' type='Switch'><!-- row --><param name='cases' key='k'>one</param>"
    "<exit name='one' to='twin'/><exit name='default' to='gone'/></node>"
    "<node id='twin' type='Log'><!-- text --><param name='message'>1</param></node>\n"
    "<node id='twin' type='Delay'><!-- retry --><retry attempts='2'/></node>"
    "<node id='alien' type='Martian' hue='green'><limb/><exit name='up' to='a'/></node>"
    "<layout><!-- at --><at node='a' x='1' y='2'/><note>hi</note></layout></workflow>";

static void
test_random_edits (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *path = g_build_filename (folder->path, "main.catchflow", NULL);

  for (guint edits = 0; edits < RANDOM_EDITS;)
    {
      g_autoptr (CfEditor) editor =
          cf_editor_new (cf_workflow_parse (untidy_file, -1, path, cf_nodes_get_registry (), NULL));
      g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
      g_ptr_array_add (files, print (editor));

      while (files->len < STEPS_IN_A_ROUND)
        {
          guint taken = take_step (editor, rand, files);
          if (taken == 0)
            continue;
          edits += taken;
          g_ptr_array_add (files, print (editor));

          if (roll (rand, 5) > 0)
            continue;
          cf_editor_undo (editor);
          g_ptr_array_remove_index (files, files->len - 1);
          assert_prints (editor, files->pdata[files->len - 1]);
        }

      for (guint i = files->len - 1; i-- > 0;)
        {
          cf_editor_undo (editor);
          assert_prints (editor, files->pdata[i]);
        }
      g_assert_false (cf_editor_is_modified (editor));
      for (guint i = 1; i < files->len; i++)
        {
          cf_editor_redo (editor);
          assert_prints (editor, files->pdata[i]);
        }
    }
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static char *
print_problems (const GPtrArray *problems)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < problems->len; i++)
    {
      const CfProblem *problem = problems->pdata[i];
      g_ptr_array_add (lines, g_strdup_printf ("%s %s %s", problem->node ? problem->node : "",
                                               problem->code, problem->message));
    }
  g_ptr_array_sort (lines, compare_lines);
  g_ptr_array_add (lines, NULL);
  return g_strjoinv ("\n", (char **) lines->pdata);
}

static void
test_kept_checks_match_fresh_ones (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (11);
  g_autoptr (CfEditor) editor = cf_editor_new_blank (cf_nodes_get_registry ());
  const CfWorkflow *workflow = cf_editor_get_workflow (editor);

  for (guint step = 0; step < 1000; step++)
    {
      for (int edits = 1 + roll (rand, 2); edits > 0; edits--)
        if (roll (rand, 6) == 0)
          cf_editor_undo (editor);
        else
          edit_at_random (editor, rand);

      g_autoptr (CfStructure) structure = cf_structure_new (workflow);
      g_autoptr (CfChecker) anew = cf_checker_new (workflow, structure, CF_NAMING_TITLES);
      g_autoptr (GPtrArray) problems = cf_checker_list_problems (anew);
      g_autofree char *fresh = print_problems (problems);
      g_autofree char *kept = print_problems (cf_editor_get_problems (editor));
      g_assert_cmpstr (kept, ==, fresh);
    }
}

static const CfProblem *
find_problem (CfEditor *editor, const char *id)
{
  const GPtrArray *problems = cf_editor_get_problems (editor);

  for (guint i = 0; i < problems->len; i++)
    if (g_strcmp0 (((const CfProblem *) problems->pdata[i])->node, id) == 0)
      return problems->pdata[i];
  return NULL;
}

static void
test_checks_outlast_rewiring (void)
{
  g_autoptr (CfEditor) editor = cf_editor_new (sketch_load ("start Start >bad\n"
                                                            "bad Delay duration=never >reader\n"
                                                            "reader Log message={{$output.loose}}\n"
                                                            "loose Log message=a\n"
                                                            "spare Log message=b"));
  g_autoptr (GPtrArray) held = g_ptr_array_ref ((GPtrArray *) cf_editor_get_problems (editor));
  const CfProblem *bad = find_problem (editor, "bad");

  g_assert_nonnull (bad);
  g_assert_true (cf_edit_wire (editor, "reader", "success", "spare", NULL));
  g_assert_null (find_problem (editor, "spare"));
  cf_edit_delete (editor, CF_NAMES ("spare"));
  g_assert_true (find_problem (editor, "bad") == bad);

  g_assert_null (find_problem (editor, "reader"));
  cf_edit_delete (editor, CF_NAMES ("loose"));
  g_assert_cmpstr (find_problem (editor, "reader")->code, ==, "VAL_EXPRESSION");
  cf_editor_undo (editor);
  g_assert_null (find_problem (editor, "reader"));

  g_assert_cmpint (find_problem (editor, "loose")->fix.kind, ==, CF_FIX_NONE);
  cf_edit_delete (editor, CF_NAMES ("reader"));
  g_assert_cmpint (find_problem (editor, "loose")->fix.kind, ==, CF_FIX_DELETE_NODE);
}

static void
test_problems_use_titles (void)
{
  static const char *const cases[][2] = {
    { "SlackNode message=a", "Give a “Webhook”, or a “Token” and a “Channel”." },
    { "EmailSmtp server=smtp://a from=a@b", "in “To”, “Cc” or “Bcc”." },
    { "MongoDB uri=mongodb://a/b collection=c operation=delete", "needs a “Filter”." },
    { "HttpRequest url=http://a nextUrl=null saveTo=a", "“Next page” and “Save to” exclude" },
    { "DatabaseInsert database=a table=b data={} onConflict=update", "in “Key columns”." },
    { "FileOperation operation=copy path=a", "“copy” needs a “To”." },
    { "Switch", "to compare in “Value”," },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *sketch = g_strconcat ("start Start >a\na ", cases[i][0], NULL);
      g_autoptr (CfEditor) editor = cf_editor_new (sketch_load (sketch));
      g_autofree char *problems = print_problems (cf_editor_get_problems (editor));

      g_test_message ("%s", problems);
      g_assert_nonnull (strstr (problems, cases[i][1]));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/undo/merging", test_merging);
  g_test_add_func ("/undo/empty-steps", test_empty_steps);
  g_test_add_func ("/undo/saving", test_saving);
  g_test_add_func ("/undo/signals", test_signals);
  g_test_add_func ("/undo/problems-follow-edits", test_problems_follow_edits);
  g_test_add_func ("/undo/kept-checks-match-fresh-ones", test_kept_checks_match_fresh_ones);
  g_test_add_func ("/undo/checks-outlast-rewiring", test_checks_outlast_rewiring);
  g_test_add_func ("/undo/random-edits", test_random_edits);
  g_test_add_func ("/undo/problems-use-titles", test_problems_use_titles);
  return g_test_run ();
}
