/* Ten thousand runs in one process leave no memory, descriptor, thread or child behind. */
#include "engine/host/host.h"
#include "engine/host/startup.h"
#include "support/folder.h"
#include "support/run.h"
#include "support/web-server.h"

#include <dlfcn.h>
#include <malloc.h>
#include <unistd.h>

#define RUNS 10000
#define WARM_UP 1000
/* Less than the smallest block for each run. The sanitizer finds rarer leaks, at the exit. */
#define PATIENCE (10 * G_TIME_SPAN_SECOND)
#define MAX_GROWTH ((gssize) (RUNS - WARM_UP) * 8)

#define GET(route) "HttpRequest url=«{{ $var.api }}/" route "»"
#define SQL(text) "DatabaseQuery database=a.db sql=«" text "»"
/* The cancel comes from the Log, once the other branch is at work. */
#define CANCELLED(task)                                                                            \
  "Parallel a>work b>wait\nwait Delay duration=2ms >stop\n"                                        \
  "stop Log message=stop\nwork " task

typedef struct
{
  const char *task;
  CfStatus status;
  guint share; /* of each hundred runs: starting a program or syncing a file takes long */
} Kind;

static const Kind kinds[] = {
  { "ImportText path=a.csv", CF_STATUS_SUCCEEDED, 14 },
  { "ImportText path=absent.csv", CF_STATUS_FAILED, 14 },
  { "WriteFile path=b.txt content=b", CF_STATUS_SUCCEEDED, 1 },
  { "WriteFile path=a.csv/b.txt content=b", CF_STATUS_FAILED, 8 },
  { GET ("gzip/10"), CF_STATUS_SUCCEEDED, 8 },
  { GET ("cut") " saveTo=c.txt", CF_STATUS_FAILED, 5 },
  { CANCELLED (GET ("hang") " saveTo=c.txt"), CF_STATUS_CANCELLED, 4 },
  { SQL ("select 1"), CF_STATUS_SUCCEEDED, 20 },
  { SQL ("create table t (n); select absent"), CF_STATUS_FAILED, 18 },
  { CANCELLED (SQL ("create table t (n)") " >idle\nidle Delay duration=1h"), CF_STATUS_CANCELLED,
    4 },
  { "Command program=true", CF_STATUS_SUCCEEDED, 1 },
  { "Command program=false", CF_STATUS_FAILED, 1 },
  { "Command program=./absent", CF_STATUS_FAILED, 1 },
  { CANCELLED ("Command program=sleep arguments[1]=600"), CF_STATUS_CANCELLED, 1 },
};

static CfHost *host;
static guint tidied;

static void
hear (const char *level, const char *node, const char *message, guint64 moment, gpointer data)
{
  if (g_str_equal (message, "stop"))
    cf_host_cancel (host);
  else
    tidied++;
}

static void
run_once (CfProgram *program, CfStatus status)
{
  host = cf_host_new ((CfHostListener){ hear });
  CfRun *run = cf_run_new (program, (CfRunOptions){ 0 }, cf_host_get_world (host), NULL);

  cf_host_drive (host, run);
  g_assert_cmpint (cf_run_get_status (run), ==, status);
  cf_run_free (run);
  cf_host_free (host);
}

static void
run_until (CfProgram **programs, guint total)
{
  for (guint runs = tidied; runs < total;)
    for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
      for (guint j = 0; j < kinds[i].share; j++)
        {
          run_once (programs[i], kinds[i].status);
          g_assert_cmpuint (tidied, ==, ++runs);
        }
}

static guint
count_entries (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (folder) != NULL)
    count++;
  return count;
}

/* GLib keeps a varying number of idle workers, and a joined thread is listed a moment longer. */
static guint
count_settled_threads (guint expected)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE;
  guint count;

  while ((count = count_entries ("/proc/self/task")) > expected
         && g_get_monotonic_time () < deadline)
    {
      g_thread_pool_stop_unused_threads ();
      g_usleep (10 * G_TIME_SPAN_MILLISECOND);
    }
  return count;
}

/* Dead ones that nobody has waited for count too. */
static guint
count_children (void)
{
  g_autoptr (GDir) processes = g_dir_open ("/proc", 0, NULL);
  g_autofree char *wanted = g_strdup_printf ("\nPPid:\t%d\n", getpid ());
  guint count = 0;

  for (const char *name; (name = g_dir_read_name (processes)) != NULL;)
    {
      g_autofree char *path = g_build_filename ("/proc", name, "status", NULL);
      g_autofree char *status = NULL;
      count += g_file_get_contents (path, &status, NULL, NULL) && strstr (status, wanted) != NULL;
    }
  return count;
}

static gssize
measure_heap (void)
{
  size_t (*ask_sanitizer) (void) = NULL;

  *(void **) &ask_sanitizer = dlsym (RTLD_DEFAULT, "__sanitizer_get_current_allocated_bytes");
  return (gssize) (ask_sanitizer != NULL ? ask_sanitizer () : mallinfo2 ().uordblks);
}

static void
test_many_runs (void)
{
  g_autoptr (WebServer) web = web_server_start ();
  g_autoptr (Folder) folder = folder_new ();
  RunOptions options = { .folder = folder->path,
                         .variables = (const char *const *) web->variables };
  CfProgram *programs[G_N_ELEMENTS (kinds)];

  folder_write (folder, "a.csv", "a,b\n1,2\n");
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *sketch =
          g_strconcat ("start Start >t\nt TryBlock transaction=true >task catch>c\n"
                       "c CatchBlock behavior=rethrow finally>f\nf FinallyBlock >tidy\n"
                       "tidy Log message=tidied\ntask ",
                       kinds[i].task, NULL);
      programs[i] = compile_sketch (sketch, options);
    }

  run_until (programs, WARM_UP);
  guint descriptors = count_entries ("/proc/self/fd");
  guint threads = count_entries ("/proc/self/task");
  guint files = count_entries (folder->path);
  gssize heap = measure_heap ();

  run_until (programs, RUNS);
  g_test_message ("The heap grew by %zd bytes", measure_heap () - heap);
  g_assert_cmpint (measure_heap () - heap, <, MAX_GROWTH);
  g_assert_cmpuint (count_entries ("/proc/self/fd"), ==, descriptors);
  g_assert_cmpuint (count_settled_threads (threads), <=, threads);
  g_assert_cmpuint (count_entries (folder->path), ==, files);
  g_assert_cmpuint (count_children (), ==, 1); /* the web server */
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    cf_program_unref (programs[i]);
}

int
main (int argc, char **argv)
{
  cf_prepare_process ();
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/endurance/many-runs", test_many_runs);
  return g_test_run ();
}
