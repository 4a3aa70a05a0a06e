/* UUIDs, and MongoDB's ids and dates as Extended JSON. */
#include "expr/builtins/instant.h"

#include <glib/gi18n-lib.h>

#define OBJECT_ID_LENGTH 24

static guint64
draw (CfCall *call)
{
  CfEnvironment *environment = call->evaluation->environment;
  return environment->draw_random (environment);
}

static CfValue
uuid (CfCall *call)
{
  guint64 high = draw (call);
  guint64 low = draw (call);

  return cf_string_printf ("%08x-%04x-4%03x-%04x-%012" G_GINT64_MODIFIER "x", (guint) (high >> 32),
                           (guint) (high >> 16) & 0xffff, (guint) high & 0xfff,
                           0x8000 | (guint) (low >> 50), low & G_GUINT64_CONSTANT (0xffffffffffff));
}

static CfValue
make_object_id (CfCall *call)
{
  CfEnvironment *environment = call->evaluation->environment;
  g_auto (CfValue) now = environment->read_root (environment, CF_ROOT_NOW);
  g_autoptr (GDateTime) instant = cf_read_instant (call, now, CF_UNDEFINED);

  return cf_string_printf ("%08x%016" G_GINT64_MODIFIER "x",
                           instant ? (guint32) g_date_time_to_unix (instant) : 0, draw (call));
}

static CfValue
read_object_id (CfCall *call, CfValue value)
{
  CfValue given = value.type == CF_VALUE_OBJECT ? cf_object_get (value, "$oid") : value;

  if (given.type == CF_VALUE_STRING && given.length == OBJECT_ID_LENGTH)
    {
      g_autofree char *digits = g_ascii_strdown (given.chars, given.length);

      if (strspn (digits, "0123456789abcdef") == OBJECT_ID_LENGTH)
        return cf_string_new (digits, OBJECT_ID_LENGTH);
    }
  return cf_call_reject (call, 0, _ ("an id of 24 hex digits"));
}

static CfValue
object_id (CfCall *call)
{
  return CF_OBJECT ({ CF_LITERAL ("$oid"), call->count == 0
                                               ? make_object_id (call)
                                               : read_object_id (call, call->args[0]) });
}

static CfValue
mongo_date (CfCall *call)
{
  return CF_OBJECT (
      { CF_LITERAL ("$date"),
        cf_instant_finish (call, cf_read_instant (call, call->args[0], CF_UNDEFINED)) });
}

const CfBuiltin cf_id_helpers[] = {
  { "$mongoDate", "r", mongo_date },
  { "$objectId", "v", object_id },
  { "$uuid", "", uuid },
  { NULL },
};
