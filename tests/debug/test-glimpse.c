/* Completion and previews, without a window. */
#include "debug/views/proposals.h"
#include "expr/parse/pieces.h"
#include "support/sketch.h"

static CfWorkflow *
load (void)
{
  CfWorkflow *workflow = sketch_load ("$limit=5\n"
                                      "$token=«{{ $secret.TOKEN }}»\n"
                                      "start Start >fetch\n"
                                      "fetch Command program=true >say\n"
                                      "say Log message=Hello\n");

  workflow->input = g_strdup ("{\"items\": [{\"sku\": \"é\"}], \"a b\": 1}");
  return workflow;
}

static void
test_proposals (void)
{
  static const char *const cases[][2] = {
    { "$js", NULL },
    { "{{ 1 }} $js", NULL },
    { "{{ '$js", NULL },
    { "{{ /}}/.test($js", "$json" },
    { "{{ `a ${$js", "$json" },
    { "{{ $json", NULL },
    { "{{ 1 + $json.items[0]?.s", "sku" },
    { "{{ [...$json.items.filter(x => x.sku).ma", "map(" },
    { "{{ $json.a", "[\"a b\"]" },
    { "{{ Math.flo", "floor(" },
    { "{{ $dateA", "$dateAdd(" },
    { "{{ $output.", "fetch" },
    { "{{ $prev.stdo", "stdout" },
    { "{{ $var.t", "token" },
  };
  g_autoptr (CfWorkflow) workflow = load ();
  g_autoptr (CfGlimpse) glimpse = cf_glimpse_new (workflow, "say", NULL, NULL, 0);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GPtrArray) list =
          cf_proposals_list (glimpse, workflow, cases[i][0], FALSE, strlen (cases[i][0]), FALSE);
      g_assert_cmpstr (list->len > 0 ? ((CfProposal *) list->pdata[0])->text : NULL, ==,
                       cases[i][1]);
    }
}

static void
test_previews (void)
{
  static const char *const cases[][2] = {
    { "plain", NULL },
    { "{{ 1 +", NULL },
    { "{{ $var.limit * 2 }}", "10" },
    { "{{ $secret.TOKEN }}", "Not shown, as it uses a secret" },
    { "{{ $prev.body }}", "Known once a run gets here" },
    { "{{ $range(9000).map(a => $range(9000).map(b => a * b).length) }}", "Too slow to preview" },
  };
  g_autoptr (CfWorkflow) workflow = load ();
  g_autoptr (CfGlimpse) glimpse = cf_glimpse_new (workflow, "say", NULL, NULL, 0);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      CfPreviewKind kind;
      g_autofree char *preview =
          cf_glimpse_preview (glimpse, &(CfSetting){ NULL }, cases[i][0], &kind);
      g_assert_cmpstr (preview, ==, cases[i][1]);
    }
}

static void
test_unfinished_text (void)
{
  static const char *const parts[] = { "{{", "}}", "{",  "}", "`",     "${", "'", "\\",
                                       "/",  ".",  "?.", "(", ")",     "[",  "]", " ",
                                       "é",  "1",  "a",  "$", "$json", "//" };
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (CfWorkflow) workflow = load ();
  g_autoptr (CfGlimpse) glimpse = cf_glimpse_new (workflow, "say", NULL, NULL, 0);

  for (guint round = 0; round < 5000; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      gboolean bare = round % 2 == 0;

      for (guint i = 0; i < round % 13; i++)
        g_string_append (text, parts[g_rand_int_range (random, 0, G_N_ELEMENTS (parts))]);

      g_autoptr (GArray) pieces = cf_pieces_scan (text->str, bare);
      for (guint i = 0, start = 0; i < pieces->len; i++)
        {
          CfPiece piece = g_array_index (pieces, CfPiece, i);
          g_assert_true (start <= piece.start && piece.start <= piece.end
                         && piece.end <= text->len);
          start = piece.start;
        }
      g_ptr_array_unref (cf_proposals_list (glimpse, workflow, text->str, bare, text->len, TRUE));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/glimpse/proposals", test_proposals);
  g_test_add_func ("/glimpse/previews", test_previews);
  g_test_add_func ("/glimpse/unfinished-text", test_unfinished_text);
  return g_test_run ();
}
