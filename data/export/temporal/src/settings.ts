// How to reach Temporal, from the environment.
import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { DataConverter, Payload, PayloadCodec } from '@temporalio/common';
import { definition } from './definition';

const ENCRYPTED = 'binary/catchflow-encrypted';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const SHORTEST_KEY = 32;
const env = process.env;

function encrypting(key: Buffer): PayloadCodec {
  const encrypt = ({ metadata, data }: Payload): Payload => {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', key, nonce);
    const sealed = [nonce, cipher.update(data ?? new Uint8Array()), cipher.final(), cipher.getAuthTag()];
    const inner = metadata?.encoding ?? new Uint8Array();
    return { metadata: { encoding: Buffer.from(ENCRYPTED), inner }, data: Buffer.concat(sealed) };
  };
  const decrypt = (payload: Payload): Payload => {
    const { metadata, data } = payload;
    if (!metadata || !data || Buffer.from(metadata.encoding).toString() !== ENCRYPTED) return payload;
    const cipher = createDecipheriv('aes-256-gcm', key, data.subarray(0, NONCE_BYTES));
    cipher.setAuthTag(data.subarray(-TAG_BYTES));
    const opened = [cipher.update(data.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()];
    return { metadata: { encoding: metadata.inner }, data: Buffer.concat(opened) };
  };
  return {
    encode: (payloads) => Promise.resolve(payloads.map(encrypt)),
    decode: (payloads) => Promise.resolve(payloads.map(decrypt)),
  };
}

export function dataConverter(): DataConverter {
  const key = env.CATCHFLOW_PAYLOAD_KEY ?? '';
  if (key === '' && !definition.needsKey) return {};
  if (key.length < SHORTEST_KEY) {
    throw new Error(
      `This workflow's data is encrypted before it reaches Temporal. Set CATCHFLOW_PAYLOAD_KEY to at least ` +
        `${SHORTEST_KEY} random characters (openssl rand -base64 32), the same for every worker and starter.`,
    );
  }
  return { payloadCodecs: [encrypting(createHash('sha256').update(key).digest())] };
}

export const namespace = env.TEMPORAL_NAMESPACE || 'default';

export function connectionOptions() {
  const read = (path?: string) => (path ? readFileSync(path) : undefined);
  const authority = read(env.TEMPORAL_TLS_SERVER_CA_CERT_PATH);
  const crt = read(env.TEMPORAL_TLS_CLIENT_CERT_PATH);
  const key = read(env.TEMPORAL_TLS_CLIENT_KEY_PATH);
  const apiKey = env.TEMPORAL_API_KEY || undefined;
  const secure = apiKey !== undefined || authority !== undefined || crt !== undefined || /^(true|1)$/i.test(env.TEMPORAL_TLS ?? '');
  const tls = {
    serverNameOverride: env.TEMPORAL_TLS_SERVER_NAME,
    serverRootCACertificate: authority,
    clientCertPair: crt && key ? { crt, key } : undefined,
  };
  return { address: env.TEMPORAL_ADDRESS || '127.0.0.1:7233', apiKey, tls: secure && tls };
}
