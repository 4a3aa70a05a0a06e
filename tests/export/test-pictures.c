/* Pictures are read back with other programs: xmllint, Poppler and ImageMagick. */
#include "scene/draw/color.h"
#include "shell.h"

#define CAUGHT                                                                                     \
  "start Start >t\n"                                                                               \
  "t TryBlock >a catch>c\n"                                                                        \
  "a Throw @name=«Charge the card» message=«Refused {{ $secret.PIN }}»\n"                      \
  "c CatchBlock"
#define PIN "zq81x7"
#define SVG_TEXT "xmllint --nonet --xpath \"//*[local-name()='text']/text()\" "

static const char *const formats[] = { "svg", "png", "pdf" };

/* The shell command must succeed, and have no complaint. */
static void
assert_says (Folder *folder, const char *command, const char *wanted, const char *unwanted)
{
  g_auto (CfValue) ended = shell_run (folder, command);
  g_autofree char *out = cf_value_dup_text (cf_object_get (ended, "out"));

  assert_matches (ended, "{'exit': 0, 'err': ''}");
  if (strstr (out, wanted) == NULL || (unwanted != NULL && strstr (out, unwanted) != NULL))
    g_error ("“%s” should give “%s”, but gave: %s", command, wanted, out);
}

/* Of a.catchflow, as NAME.svg, NAME.png and NAME.pdf. */
static void
export_all (Folder *folder, const char *name, const char *options)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *line = g_strdup_printf ("export a.catchflow --to %s --output %s.%s %s",
                                               formats[i], name, formats[i], options);
      assert_catchflow (folder, line, "{'exit': 0, 'err': ''}");
    }
}

static char *
record_run (Folder *folder)
{
  g_auto (CfValue) ended = catchflow (folder, "run a.catchflow --record --json");
  return cf_value_dup_text (cf_object_get (cf_object_get (ended, "json"), "executionId"));
}

static void
test_same_bytes (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "a.catchflow", CAUGHT);
  export_all (folder, "one", "");
  export_all (folder, "two", "");
  assert_says (folder, "for f in svg png pdf; do cmp one.$f two.$f; done; echo same", "same",
               "differ");
  assert_says (folder, "pdfinfo -rawdates one.pdf", "19700101000000Z", "ModDate");
}

static void
test_formats_agree (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *example = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "data/examples/nightly-sync.catchflow", NULL), &example,
      NULL, NULL));
  folder_write (folder, "a.catchflow", example);
  export_all (folder, "a", "");
  assert_says (folder, SVG_TEXT "a.svg", "Fetch every page\n", NULL);
  assert_says (folder, "pdftotext a.pdf -", "Fetch every page", NULL);
  assert_says (folder, "pdfimages -list a.pdf | wc -l", "2\n", NULL);

  /* Drawn by other programs and blurred, no spot differs from the PNG as a lost icon would. */
  assert_says (folder,
               "rsvg-convert -z 2 a.svg >svg.png && pdftoppm -r 192 -png -singlefile a.pdf pdf &&"
               "for f in svg pdf; do convert a.png $f.png -compose difference -composite "
               "-scale 4% -threshold 20% -format '%[max] ' info:; done",
               "0 0 ", "65535");
}

static void
test_dark (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "a.catchflow", CAUGHT);
  for (int dark = 0; dark < 2; dark++)
    {
      guint32 rgb = cf_color_get_rgb (CF_COLOR_CANVAS, dark);
      g_autofree char *paper = g_strdup_printf ("%06X %06X %06X ", rgb, rgb, rgb);

      export_all (folder, "a", dark ? "--dark" : "");
      assert_says (folder,
                   "rsvg-convert a.svg >svg.png && pdftoppm -png -singlefile a.pdf pdf &&"
                   "convert a.png svg.png pdf.png -alpha off -format '%[hex:p{2,2}] ' info:",
                   paper, NULL);
    }
}

static void
test_text_stays_text (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write (
      folder, "a.catchflow",
      "<workflow version='1' id='w' name='&lt;/title&gt; #1 &amp;'>"
      "<node id='s' type='Start' name='&lt;b&gt;]]&gt; &amp; \"%s\" #'><exit name='success' "
      "to='a'/></node>"
      "<node id='a' type='Log' name='A name that goes on for far too long to fit, UNSEEN'>"
      "<param name='message'>a<char code='27'/>b&#xfdd0;c</param></node>"
      "<layout><note x='0' y='-200' width='300'>one\ttwo\nשלום עולם</note></layout></workflow>");
  export_all (folder, "a", "");
  assert_says (folder, "xmllint --nonet --xpath \"string(//*[local-name()='title'])\" a.svg",
               "</title> #1 &", NULL);
  assert_says (folder, SVG_TEXT "a.svg", "&lt;b&gt;]]&gt; &amp; \"%s\" #\n", NULL);
  assert_says (folder, SVG_TEXT "a.svg", "one    two\nשלום עולם\n", NULL);
  assert_says (folder, SVG_TEXT "a.svg", "a�b�c\n", NULL);
  assert_says (folder, SVG_TEXT "a.svg | grep '^A name'", "…\n", "UNSEEN");
  assert_says (folder, "pdftotext a.pdf -", "<b>]]> & \"%s\" #", "UNSEEN");
}

static void
test_run (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "a.catchflow", CAUGHT);
  g_autofree char *id = record_run (folder);
  g_autofree char *by_id = g_strconcat ("--run ", id, NULL);
  g_autofree char *save = g_strdup_printf ("history export %s --output a.catchflow-run", id);

  export_all (folder, "plain", "");
  export_all (folder, "id", by_id);
  assert_catchflow (folder, save, "{'exit': 0}");
  export_all (folder, "file", "--run a.catchflow-run");
  assert_says (folder, SVG_TEXT "plain.svg", "Charge the card", "handled");
  assert_says (folder, SVG_TEXT "id.svg", "catch_handled", NULL);
  assert_says (folder, SVG_TEXT "id.svg", "Refused ", PIN);
  assert_says (folder, "pdftotext id.pdf -", "Refused ", PIN);
  assert_says (folder, "for f in svg png pdf; do cmp id.$f file.$f; done; echo same", "same",
               "differ");
  assert_says (folder, "cmp id.png plain.png || true", "differ", NULL);

  const char *again = "export a.catchflow --to svg --output b.svg --run a.catchflow-run";
  folder_write_sketch (folder, "a.catchflow", "start Start");
  assert_catchflow (folder, again, "{'exit': 0, 'err': '/has changed since that run/'}");
  folder_write (folder, "a.catchflow",
                "<workflow version='1' id='other'><node id='s' type='Start'/></workflow>");
  assert_catchflow (folder, again, "{'exit': 2, 'err': '/a run of another workflow/'}");
}

static void
write_far_apart (Folder *folder, int x, int y)
{
  g_autofree char *xml = g_strdup_printf (
      "<workflow version='1' id='w'><node id='s' type='Start'><exit name='success' to='a'/></node>"
      "<node id='a' type='StopWorkflow' name='Far away'/>"
      "<layout><at node='s' x='0' y='0'/><at node='a' x='%d' y='%d'/></layout></workflow>",
      x, y);

  folder_write (folder, "a.catchflow", xml);
}

static void
test_limits (void)
{
  g_autoptr (Folder) folder = folder_new ();
  const char *png = "export a.catchflow --to png --output a.png";

  write_far_apart (folder, 3000000, 0);
  assert_catchflow (folder, png, "{'exit': 0, 'err': '/too large for a PNG/'}");
  assert_says (folder, "od -An -tu2 --endian=big -j18 -N2 a.png", " 1638", NULL);
  assert_catchflow (folder, "export a.catchflow --to pdf --output a.pdf", "{'exit': 0}");
  assert_says (folder, "pdfinfo a.pdf", " 14400 x ", NULL);

  write_far_apart (folder, 10000, 10000);
  assert_catchflow (folder, png, "{'exit': 0, 'err': '/drawn at 55%/'}");

  write_far_apart (folder, 5000000, 0);
  assert_catchflow (folder, png, "{'exit': 2, 'err': '/too large for a picture/'}");
}

static void
test_refusals (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write_sketch (folder, "a.catchflow", CAUGHT);
  folder_write_sketch (folder, "password.catchflow",
                       "start Start >a\na HttpRequest url=http://me:hunter2x@127.0.0.1");
  assert_catchflow (folder, "export password.catchflow --to svg --output out", "{'exit': 2}");
  assert_catchflow (folder, "export a.catchflow --to json --output out --dark",
                    "{'exit': 2, 'err': '/go with a picture/'}");
  assert_catchflow (folder, "export a.catchflow --to svg --output out --run none",
                    "{'exit': 2, 'err': '/none/'}");
  g_assert_null (folder_read (folder, "out"));
}

/* A copy of the core library has no module beside it. */
static void
test_without_the_module (void)
{
  g_autoptr (Folder) folder = folder_new ();
  g_autofree char *build = g_shell_quote (g_test_get_filename (G_TEST_BUILT, "src", NULL));
  g_autofree char *command = g_strdup_printf (
      "cp %s/libcatchflow-core.so . && ! ldd %s/cli/catchflow | grep -E 'cairo|pango|gtk' &&"
      "! LD_LIBRARY_PATH=$PWD %s/cli/catchflow export a.catchflow --to png --output a.png 2>&1",
      build, build, build);

  folder_write_sketch (folder, "a.catchflow", CAUGHT);
  assert_says (folder, command, "Install catchflow-pictures", NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_unsetenv ("DISPLAY");
  g_unsetenv ("WAYLAND_DISPLAY");
  g_setenv ("CATCHFLOW_SECRET_PIN", PIN, TRUE);
  g_test_add_func ("/pictures/same-bytes", test_same_bytes);
  g_test_add_func ("/pictures/formats-agree", test_formats_agree);
  g_test_add_func ("/pictures/dark", test_dark);
  g_test_add_func ("/pictures/text-stays-text", test_text_stays_text);
  g_test_add_func ("/pictures/run", test_run);
  g_test_add_func ("/pictures/limits", test_limits);
  g_test_add_func ("/pictures/refusals", test_refusals);
  g_test_add_func ("/pictures/without-the-module", test_without_the_module);
  return g_test_run ();
}
