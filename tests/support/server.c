#include "support/server.h"

#include "support/folder.h"
#include "support/match.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define START_SECONDS 60

Server *
server_new (void)
{
  g_autoptr (GError) error = NULL;
  Server *self = g_new0 (Server, 1);

  self->folder = g_dir_make_tmp ("catchflow-server-XXXXXX", &error);
  g_assert_no_error (error);
  return self;
}

void
server_free (Server *self)
{
  if (self->pid != 0)
    {
      kill (self->pid, SIGKILL);
      waitpid (self->pid, NULL, 0);
    }
  remove_tree (self->folder);
  g_free (self->folder);
  g_free (self);
}

guint16
server_pick_port (void)
{
  static gboolean given[G_MAXUINT16 + 1];
  guint16 port;

  do
    {
      g_autoptr (GSocket) probe =
          g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
      g_autoptr (GSocketAddress) any = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
      g_autoptr (GSocketAddress) bound = NULL;

      g_assert_true (g_socket_bind (probe, any, FALSE, NULL));
      bound = g_socket_get_local_address (probe, NULL);
      port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
    }
  while (given[port]);

  given[port] = TRUE;
  return port;
}

gboolean
server_require (const char *program)
{
  g_autofree char *path = g_find_program_in_path (program);

  if (path == NULL)
    g_test_skip_printf ("%s is not on the PATH", program);
  return path != NULL;
}

static void
prepare_child (gpointer unused)
{
  int log = open ("server.log", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);

  dup2 (log, STDOUT_FILENO);
  dup2 (log, STDERR_FILENO);
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

void
server_start (Server *self, const char *const *argv)
{
  g_autoptr (GError) error = NULL;

  g_spawn_async (self->folder, (char **) argv, NULL,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, prepare_child, NULL, &self->pid,
                 &error);
  g_assert_no_error (error);
}

static GSocketConnection *
connect_to (guint16 port)
{
  g_autoptr (GSocketClient) client = g_socket_client_new ();
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string ("127.0.0.1", port);

  g_socket_client_set_enable_proxy (client, FALSE);
  return g_socket_client_connect (client, G_SOCKET_CONNECTABLE (address), NULL, NULL);
}

void
server_await_port (Server *self, guint16 port)
{
  gint64 deadline = g_get_monotonic_time () + START_SECONDS * G_TIME_SPAN_SECOND;

  while (g_get_monotonic_time () < deadline && waitpid (self->pid, NULL, WNOHANG) == 0)
    {
      g_autoptr (GSocketConnection) connection = connect_to (port);

      if (connection != NULL)
        return;
      g_usleep (10 * G_TIME_SPAN_MILLISECOND);
    }
  g_error ("Nothing listens on port %u; see %s/server.log", port, self->folder);
}

void
server_make_certificate (Server *self)
{
  g_auto (GStrv) argv = g_strsplit ("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 "
                                    "-nodes -days 2 -subj /CN=test -keyout key.pem -out cert.pem "
                                    "-addext subjectAltName=IP:127.0.0.1",
                                    " ", -1);
  g_autoptr (GError) error = NULL;
  int status;

  if (g_spawn_sync (self->folder, argv, NULL, G_SPAWN_SEARCH_PATH, prepare_child, NULL, NULL, NULL,
                    &status, &error))
    g_spawn_check_wait_status (status, &error);
  g_assert_no_error (error);
}

void
server_trust (Server *self)
{
  g_autofree char *path = self ? g_build_filename (self->folder, "cert.pem", NULL) : NULL;

  if (path != NULL)
    g_setenv ("SSL_CERT_FILE", path, TRUE);
  else
    g_unsetenv ("SSL_CERT_FILE");
}

char *
server_fetch (guint16 port, const char *method, const char *path)
{
  g_autoptr (GSocketConnection) connection = connect_to (port);
  g_autoptr (GDataInputStream) input = NULL;
  g_autofree char *reply = NULL;

  g_assert_nonnull (connection);
  g_assert_true (
      g_output_stream_printf (g_io_stream_get_output_stream (G_IO_STREAM (connection)), NULL, NULL,
                              NULL, "%s %s HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n", method, path));
  input = g_data_input_stream_new (g_io_stream_get_input_stream (G_IO_STREAM (connection)));
  reply = g_data_input_stream_read_upto (input, "", 1, NULL, NULL, NULL);
  g_assert_true (
      g_regex_match_simple ("^HTTP/1.. 200 .*\r\n\r\n", reply, G_REGEX_DOTALL | G_REGEX_RAW, 0));
  return g_strdup (strstr (reply, "\r\n\r\n") + 4);
}

CfValue
server_fetch_json (guint16 port, const char *path)
{
  g_autofree char *text = server_fetch (port, "GET", path);
  return parse_json (text);
}
