/* --env, and secrets from a real keyring or in want of one. */
#include "support/keyring.h"
#include "support/program.h"

#include <signal.h>

#define WORKFLOW(head, type, setting, text)                                                        \
  "<workflow version='1' id='w'>" head                                                             \
  "<node id='start' type='Start'><exit name='success' to='a'/></node>"                             \
  "<node id='a' type='" type "'><param name='" setting "'>" text "</param></node></workflow>"
#define LOGGER(head, text) WORKFLOW (head, "Log", "message", text)
#define PLACES "<environment name='test'/><environment name='prod'/>"
#define HOSTS                                                                                      \
  "<variable name='host'>local</variable><variable name='url'>//{{ $var.host }}</variable>"        \
  "<environment name='test'/><environment name='prod'><variable "                                  \
  "name='host'>live</variable></environment>"

static void
test_precedence (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write (folder, "a", LOGGER (HOSTS, "{{ $var.url }}"));
  assert_catchflow (folder, "run a", "{'err': '[info] a: //local\\n'}");
  assert_catchflow (folder, "run a --env test", "{'err': '[info] a: //local\\n'}");
  assert_catchflow (folder, "run a --env prod", "{'err': '[info] a: //live\\n'}");
  assert_catchflow (folder, "run a --env prod --var host=mine", "{'err': '[info] a: //mine\\n'}");
  assert_catchflow (folder, "run a --env Prod", "{'exit': 2, 'err': '/“Prod”.*test, prod/'}");
  folder_write (folder, "b", LOGGER ("", "x"));
  assert_catchflow (folder, "run b --env prod", "{'exit': 2, 'err': '/only the default/'}");
}

static void
test_sub_workflow (void)
{
  g_autoptr (Folder) folder = folder_new ();

  folder_write (folder, "a", WORKFLOW (PLACES, "SubWorkflow", "path", "b"));
  folder_write (folder, "b", WORKFLOW ("", "SubWorkflow", "path", "c"));
  folder_write (folder, "c", LOGGER (HOSTS, "{{ $var.url }}"));
  assert_catchflow (folder, "run a --env prod", "{'exit': 0, 'err': '/live/'}");
  folder_write (folder, "c", LOGGER ("<environment name='qa'/>", "x"));
  assert_catchflow (folder, "run a --env prod --json",
                    "{'exit': 1, 'out': '/no environment “prod”. It has: qa/'}");
}

static Folder *
write_secret_user (void)
{
  Folder *folder = folder_new ();

  folder_write (folder, "a",
                LOGGER (PLACES, "{{ $secret.A }} {{ $secret.A.length + $secret.B.length }}"));
  return folder;
}

static void
test_keyring (void)
{
  g_autoptr (Folder) folder = write_secret_user ();
  g_autoptr (Server) keyring = keyring_start ();
  if (keyring == NULL)
    return;

  keyring_store ("prod", "A", "prod-äpple");
  keyring_store ("prod", "B", "prod-banana");
  assert_catchflow (folder, "run a", "{'exit': 2, 'err': '/“A”, “B” are not set/'}");
  keyring_store (NULL, "A", "apple");
  keyring_store (NULL, "B", "banana");
  assert_catchflow (folder, "run a", "{'err': '[info] a: [redacted] 11\\n'}");
  assert_catchflow (folder, "run a --env prod", "{'err': '[info] a: [redacted] 21\\n'}");
  assert_catchflow (folder, "run a --env test", "{'exit': 2, 'err': '/“A”, “B”.*“test”/'}");

  folder_write (folder, "B", "a-longer-credential");
  g_setenv ("CREDENTIALS_DIRECTORY", folder->path, TRUE);
  assert_catchflow (folder, "run a", "{'err': '[info] a: [redacted] 24\\n'}");
  g_unsetenv ("CREDENTIALS_DIRECTORY");

  keyring_lock ();
  assert_catchflow (folder, "run a", "{'exit': 2, 'err': '/SECRET_B. The keyring is locked/'}");
  g_assert_no_errno (kill (keyring->pid, SIGSTOP));
  assert_catchflow (folder, "run a", "{'exit': 2, 'err': '/The keyring does not answer/'}");
}

static void
test_no_keyring (void)
{
  g_autoptr (Folder) folder = write_secret_user ();
  g_autofree char *usual = g_strdup (g_getenv ("DBUS_SESSION_BUS_ADDRESS"));
  g_autofree char *dead = g_strdup_printf ("%s-gone", usual);
  const char *addresses[] = { "", dead, usual };

  for (guint i = 0; i < G_N_ELEMENTS (addresses); i++)
    {
      g_setenv ("DBUS_SESSION_BUS_ADDRESS", addresses[i], TRUE);
      assert_catchflow (
          folder, "run a",
          "{'exit': 2, 'err': '/SECRET_A, CATCHFLOW_SECRET_B. There is no keyring/'}");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/environments/precedence", test_precedence);
  g_test_add_func ("/environments/sub-workflow", test_sub_workflow);
  g_test_add_func ("/environments/no-keyring", test_no_keyring);
  g_test_add_func ("/environments/keyring", test_keyring);

  g_autoptr (Server) bus = keyring_start_bus ();
  return g_test_run ();
}
