/* Percent-encoding, base64 and hashes. Text is encoded as UTF-8 first. */
#include "expr/builtins.h"
#include "expr/convert.h"

#include <glib/gi18n-lib.h>

#define UNRESERVED "-_.!~*'()"

static CfValue
encode_uri (CfCall *call)
{
  GString *out = g_string_new (NULL);

  for (CfValue piece = CF_UNDEFINED; cf_next_piece (call->evaluation, call->args[0], &piece);)
    cf_percent_encode (out, piece, call->builtin->variant ? UNRESERVED ";/?:@&=+$,#" : UNRESERVED);
  return cf_finish_string (call->evaluation, out);
}

static CfValue
text_from_bytes (CfCall *call, const char *bytes, gsize length)
{
  const char *end = bytes + length;

  /* GLib stops at a NUL, and at a character that the end of a piece cuts. */
  for (const char *at = bytes, *reached; at < end; at = reached + (reached == at))
    {
      g_utf8_validate_len (at, MIN (end - at, CF_PIECE_BYTES), &reached);
      if (reached == at && *at != '\0')
        return cf_fail (call->evaluation, _ ("the decoded bytes are not UTF-8 text"));
      if (!cf_keep_going (call->evaluation, 1 + (reached - at) / CF_BYTES_PER_STEP))
        return CF_UNDEFINED;
    }
  return cf_copy_text (call->evaluation, bytes, length);
}

static CfValue
decode_uri_component (CfCall *call)
{
  CfValue text = call->args[0];
  g_autoptr (GString) out = g_string_sized_new (text.length);

  for (CfValue piece = CF_UNDEFINED; cf_next_piece (call->evaluation, text, &piece);)
    {
      /* An escape that the end of the piece would cut is left for the next. */
      const char *end = piece.chars + piece.length;
      if (end < text.chars + text.length)
        piece.length -= end[-1] == '%' ? 1 : end[-2] == '%' ? 2 : 0;

      g_autoptr (GBytes) bytes = g_uri_unescape_bytes (piece.chars, piece.length, NULL, NULL);
      if (!bytes)
        return cf_fail (call->evaluation, _ ("a percent sign is not followed by two hex digits"));
      g_string_append_len (out, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
    }
  return text_from_bytes (call, out->str, out->len);
}

/* `encoding` is hex, base64 or base64url. */
static CfValue
encode_bytes (CfCall *call, const guchar *bytes, gsize length, CfValue encoding)
{
  gboolean for_url = cf_string_is (encoding, "base64url");

  if (cf_string_is (encoding, "hex"))
    {
      GString *out = g_string_new (NULL);

      for (gsize i = 0; i < length; i++)
        g_string_append_printf (out, "%02x", bytes[i]);
      return cf_finish_string (call->evaluation, out);
    }
  if (!for_url && !cf_string_is (encoding, "base64"))
    return cf_fail (call->evaluation, _ ("the encoding must be hex, base64 or base64url"));
  if (!cf_allow_text (call->evaluation, (double) length * 4 / 3))
    return CF_UNDEFINED;

  CfValue whole = { .type = CF_VALUE_STRING, .length = length, .chars = (const char *) bytes };
  CfValue out = CF_LITERAL ("");
  for (CfValue piece = CF_UNDEFINED; cf_next_piece (call->evaluation, whole, &piece);)
    {
      g_autofree char *text = g_base64_encode ((const guchar *) piece.chars, piece.length);

      if (for_url)
        g_strdelimit (g_strdelimit (g_strdelimit (text, "+", '-'), "/", '_'), "=", '\0');
      cf_string_append (&out, text, strlen (text));
    }
  return out;
}

static CfValue
encode_base64 (CfCall *call)
{
  return encode_bytes (call, (const guchar *) call->args[0].chars, call->args[0].length,
                       call->builtin->variant ? CF_LITERAL ("base64url") : CF_LITERAL ("base64"));
}

/* GLib skips what is not base64 and drops an unpadded end, so the text is checked and padded. */
static CfValue
decode_base64 (CfCall *call)
{
  g_autofree guchar *bytes = g_malloc ((gsize) call->args[0].length / 4 * 3 + 6);
  g_autoptr (GString) clean = g_string_new (NULL);
  gboolean padded = FALSE;
  gboolean valid = TRUE;
  gsize letters = 0;
  gsize length = 0;
  guint saved = 0;
  int state = 0;

  for (CfValue piece = CF_UNDEFINED; cf_next_piece (call->evaluation, call->args[0], &piece);)
    {
      g_string_truncate (clean, 0);
      for (guint i = 0; i < piece.length; i++)
        {
          char letter = piece.chars[i];

          padded |= letter == '=';
          if (letter == '=' || g_ascii_isspace (letter))
            continue;
          valid &= !padded && (g_ascii_isalnum (letter) || (letter && strchr ("+/-_", letter)));
          g_string_append_c (clean, letter == '-' ? '+' : letter == '_' ? '/' : letter);
        }
      letters += clean->len;
      length += g_base64_decode_step (clean->str, clean->len, bytes + length, &state, &saved);
    }
  if (!valid || letters % 4 == 1)
    return cf_fail (call->evaluation, _ ("the text is not base64"));

  length += g_base64_decode_step ("==", (4 - letters % 4) % 4, bytes + length, &state, &saved);
  return text_from_bytes (call, (const char *) bytes, length);
}

static gboolean
find_algorithm (CfCall *call, GChecksumType *type)
{
  static const char *const names[] = {
    [G_CHECKSUM_MD5] = "md5",       [G_CHECKSUM_SHA1] = "sha1",     [G_CHECKSUM_SHA256] = "sha256",
    [G_CHECKSUM_SHA384] = "sha384", [G_CHECKSUM_SHA512] = "sha512",
  };

  for (*type = 0; *type < G_N_ELEMENTS (names); ++*type)
    if (cf_string_is (call->args[0], names[*type]))
      return TRUE;
  cf_fail (call->evaluation, _ ("the first argument must be md5, sha1, sha256, sha384 or sha512"));
  return FALSE;
}

static CfValue
digest (CfCall *call)
{
  gboolean keyed = call->builtin->variant;
  CfValue text = call->args[1 + keyed];
  CfValue encoding = call->args[2 + keyed];
  guint8 bytes[64];
  gsize length = sizeof bytes;
  GChecksumType type;

  if (!find_algorithm (call, &type))
    return CF_UNDEFINED;

  if (keyed)
    {
      GHmac *hmac = g_hmac_new (type, (const guchar *) call->args[1].chars, call->args[1].length);
      for (CfValue piece = CF_UNDEFINED; cf_next_piece (call->evaluation, text, &piece);)
        g_hmac_update (hmac, (const guchar *) piece.chars, piece.length);
      g_hmac_get_digest (hmac, bytes, &length);
      g_hmac_unref (hmac);
    }
  else
    {
      g_autoptr (GChecksum) checksum = g_checksum_new (type);
      for (CfValue piece = CF_UNDEFINED; cf_next_piece (call->evaluation, text, &piece);)
        g_checksum_update (checksum, (const guchar *) piece.chars, piece.length);
      g_checksum_get_digest (checksum, bytes, &length);
    }
  return encode_bytes (call, bytes, length,
                       encoding.type == CF_VALUE_STRING ? encoding : CF_LITERAL ("hex"));
}

const CfBuiltin cf_encoding_helpers[] = {
  { "$base64Decode", "t", decode_base64 },
  { "$base64Encode", "t", encode_base64, .variant = FALSE },
  { "$base64UrlEncode", "t", encode_base64, .variant = TRUE },
  { "$hash", "ttT", digest, .variant = FALSE },
  { "$hmac", "tttT", digest, .variant = TRUE },
  { "decodeURIComponent", "s", decode_uri_component },
  { "encodeURI", "s", encode_uri, .variant = TRUE },
  { "encodeURIComponent", "s", encode_uri, .variant = FALSE },
  { NULL },
};
