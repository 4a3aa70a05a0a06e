#include "support/generator.h"

#define MAX_DEPTH 4
#define ENOUGH_NODES 60 /* after these, no new scope opens */

typedef struct
{
  GRand *random;
  GString *sketch;
  guint count;
} Generator;

/* What the checks allow at a place. */
typedef struct
{
  guint depth;
  gboolean may_jump;
  gboolean may_stop;
  gboolean may_retry;
  gboolean in_handler;
} Place;

static char *add_chain (Generator *self, Place place);

static guint
pick (Generator *self, guint count)
{
  return g_rand_int_range (self->random, 0, (gint32) count);
}

#define PICK(self, ...)                                                                            \
  ((const char *[]){ __VA_ARGS__ }[pick (self, G_N_ELEMENTS (((const char *[]){ __VA_ARGS__ })))])

/* " exit>first", or "" for an empty chain. */
static char *
wire_chain (Generator *self, const char *exit, Place place)
{
  g_autofree char *first = add_chain (self, place);
  return first != NULL ? g_strdup_printf (" %s>%s", exit, first) : g_strdup ("");
}

static char *
wire_exception (Generator *self, Place place)
{
  guint choice = pick (self, 10);

  if (choice == 0 && !place.in_handler)
    return g_strdup (" exception>handler");
  place.depth++;
  return choice == 1 ? wire_chain (self, "exception", place) : g_strdup ("");
}

static Place
go_inside (Place place)
{
  place.depth++;
  place.may_retry = FALSE;
  return place;
}

static char *
describe_try (Generator *self, guint number, Place place)
{
  Place in_catch = go_inside (place);
  Place in_finally = go_inside (place);

  in_catch.may_retry = TRUE;
  in_finally.may_jump = in_finally.may_stop = FALSE;
  g_autofree char *body = wire_chain (self, "success", go_inside (place));
  g_autofree char *recovery = wire_chain (self, "success", in_catch);
  g_autofree char *cleanup = wire_chain (self, "success", in_finally);
  g_autofree char *after = wire_chain (self, "after", place);
  const char *behavior = PICK (self, "continue", "continue", "transform", "rethrow", "stop");

  g_string_append_printf (self->sketch,
                          "c%u CatchBlock behavior=%s%s finally>f%u\nf%u FinallyBlock%s\n", number,
                          behavior, recovery, number, number, cleanup);
  return g_strdup_printf ("TryBlock%s catch>c%u%s%s", body, number, after,
                          PICK (self, "", "", " @timeout=15ms", " @timeout=40ms"));
}

static char *
describe_loop (Generator *self, Place place)
{
  Place in_body = go_inside (place);

  in_body.may_jump = TRUE;
  g_autofree char *body = wire_chain (self, "body", in_body);
  g_autofree char *done = wire_chain (self, "done", place);
  guint items = pick (self, 4);
  const char *extra =
      PICK (self, "", " collect=$prev", " concurrency=2", " concurrency=3 collect=$prev");
  return g_strdup_printf ("Loop items=$range(%u)%s%s%s", items, extra, body, done);
}

static char *
describe_parallel (Generator *self, Place place)
{
  Place in_branch = go_inside (place);

  in_branch.may_jump = FALSE;
  g_autofree char *left = wire_chain (self, "left", in_branch);
  g_autofree char *middle = wire_chain (self, "middle", in_branch);
  g_autofree char *right = wire_chain (self, "right", in_branch);
  g_autofree char *done = wire_chain (self, "done", place);
  return g_strconcat ("Parallel", left, middle, right, done, NULL);
}

static char *
describe_condition (Generator *self, Place place)
{
  place.depth++;
  g_autofree char *yes = wire_chain (self, "true", place);
  g_autofree char *no = wire_chain (self, "false", place);
  return g_strdup_printf ("IfCondition condition=«%s»%s%s",
                          PICK (self, "$index === 1", "$ctx.attemptNumber > 1", "$error"), yes, no);
}

static char *
describe_step (Generator *self, Place place)
{
  place.depth = MAX (place.depth, 1); /* from there on, a chain may end */
  g_autofree char *next = wire_chain (self, "success", place);

  return g_strconcat (PICK (self, "Delay duration=12ms", "ImportText path=ok",
                            "ImportText path=hopeless",
                            "ImportText path=flaky/3 retry.attempts=2 retry.delay=5ms",
                            "ImportText path=write @timeout=20ms",
                            "VariableAssignment append[seen]=«{{ $error?.nodeId }}»",
                            "VariableAssignment scope=block set[local]=«{{ $prev }}»"),
                      next, NULL);
}

static const char *
choose_jump (Generator *self, Place place)
{
  if (place.may_retry)
    return "Retry attempts=2";
  if (place.may_jump)
    return PICK (self, "Break", "Continue");
  return place.may_stop ? "StopWorkflow" : "Log message=end";
}

/* The id of its first node, or NULL. */
static char *
add_chain (Generator *self, Place place)
{
  guint choice = pick (self, place.depth < MAX_DEPTH && self->count < ENOUGH_NODES ? 14 : 6);
  guint number = ++self->count;
  g_autofree char *words = NULL;
  char letter = 'n';

  if (choice < 2 && place.depth > 0)
    return NULL;
  if (choice == 2 && place.depth > 0)
    {
      g_string_append_printf (self->sketch, "n%u %s\n", number, choose_jump (self, place));
      return g_strdup_printf ("n%u", number);
    }

  if (choice == 3 && place.depth > 0)
    {
      letter = 'x';
      words = g_strdup ("Throw");
    }
  else if (choice < 6)
    words = describe_step (self, place);
  else if (choice == 6)
    words = describe_condition (self, place);
  else if (choice == 7)
    words = describe_loop (self, place);
  else if (choice < 10)
    words = describe_parallel (self, place);
  else
    {
      letter = 't';
      words = describe_try (self, number, place);
    }

  g_autofree char *exception = wire_exception (self, place);
  g_string_append_printf (self->sketch, "%c%u %s%s\n", letter, number, words, exception);
  return g_strdup_printf ("%c%u", letter, number);
}

char *
generate_sketch (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Generator self = { random, g_string_new (NULL) };
  g_autofree char *flow = wire_chain (&self, "success", (Place){ .may_stop = TRUE });
  g_autofree char *alert =
      wire_chain (&self, "success", (Place){ MAX_DEPTH - 1, .may_stop = TRUE, .in_handler = TRUE });

  g_string_append (self.sketch, PICK (&self, "", "", "", "@timeout=30ms\n"));
  g_string_append_printf (self.sketch, "start Start%s%s\nhandler WorkflowException%s\n", flow,
                          PICK (&self, "", " exception>handler"), alert);
  return g_string_free (self.sketch, FALSE);
}
