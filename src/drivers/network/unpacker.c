#include "drivers/network/unpacker.h"

#include "drivers/network/network.h"

/* Past this size, a response may be only so many times as large as what arrived. */
#define FREE_GROWTH_MIB 128
#define MAX_GROWTH 200

struct CfUnpacker
{
  GConverter *inflater; /* NULL if nothing is packed */
  CfByteSink sink;
  gpointer data;
  guint64 packed;
  guint64 unpacked;
  gboolean is_midway;
};

CfUnpacker *
cf_unpacker_new (const char *encoding, CfByteSink sink, gpointer data, GError **error)
{
  g_autofree char *name = g_ascii_strdown (encoding, -1);
  GZlibDecompressor *inflater = NULL;

  if (g_strv_contains (CF_NAMES ("gzip", "x-gzip"), name))
    inflater = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  else if (g_str_equal (name, "deflate"))
    inflater = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  else if (!g_strv_contains (CF_NAMES ("", "identity", "none"), name))
    {
      cf_network_refuse (error,
                         _ ("the response is packed as “%s”, which cannot be unpacked. Set the "
                            "header Accept-Encoding to gzip or identity"),
                         name);
      return NULL;
    }

  CfUnpacker *self = g_new (CfUnpacker, 1);
  *self = (CfUnpacker){ (GConverter *) inflater, sink, data };
  return self;
}

void
cf_unpacker_free (CfUnpacker *self)
{
  g_clear_object (&self->inflater);
  g_free (self);
}

static gboolean
check_growth (const CfUnpacker *self, GError **error)
{
  if (self->unpacked <= MAX ((guint64) FREE_GROWTH_MIB << 20, self->packed * MAX_GROWTH))
    return TRUE;
  return cf_network_refuse (error,
                            _ ("the response unpacks to more than %d times its size. If you expect "
                               "that, set the header Accept-Encoding to identity"),
                            MAX_GROWTH);
}

gboolean
cf_unpacker_feed (CfUnpacker *self, const char *bytes, gsize length, GError **error)
{
  char piece[1 << 16];
  gsize made = 0;

  if (self->inflater == NULL)
    return self->sink (self->data, bytes, length, error);

  /* After a full piece there may be more to come, even from no input. */
  while (length > 0 || (self->is_midway && made == sizeof piece))
    {
      gsize taken = 0;
      GConverterResult result =
          g_converter_convert (self->inflater, bytes, length, piece, sizeof piece,
                               G_CONVERTER_NO_FLAGS, &taken, &made, NULL);
      if (result == G_CONVERTER_ERROR)
        return length == 0 || cf_network_refuse (error, _ ("the compressed response is damaged"));

      bytes += taken;
      length -= taken;
      self->packed += taken;
      self->unpacked += made;
      self->is_midway = result != G_CONVERTER_FINISHED;
      if (!self->is_midway)
        g_converter_reset (self->inflater); /* gzip files may follow one another */
      if (!self->sink (self->data, piece, made, error) || !check_growth (self, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
cf_unpacker_is_whole (const CfUnpacker *self)
{
  return !self->is_midway;
}
