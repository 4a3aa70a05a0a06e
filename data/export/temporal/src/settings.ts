// How to reach Temporal, from the environment.
import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { DataConverter, Payload, PayloadCodec } from '@temporalio/common';
import type { Definition } from './definition';

const ENCRYPTED = 'binary/catchflow-encrypted';
const COMPRESSED = 'binary/catchflow-gzip';
const MAX_PLAIN_BYTES = 1_900_000;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const MIN_KEY_LENGTH = 32;
const env = process.env;

/** On another thread: megabytes take seconds, in which this one would send no heartbeat. */
export const compress = promisify(gzip);

type Transform = (data: Uint8Array) => Uint8Array | Promise<Uint8Array>;

// The name of each codec's encoding is also the key under which it keeps the one that it replaced.
function codec(encoding: string, shortest: number, wrap: Transform, unwrap: Transform): PayloadCodec {
  const encode = async (payload: Payload): Promise<Payload> => {
    const { metadata, data } = payload;
    if ((data?.length ?? 0) < shortest) return payload;
    const inner = metadata?.encoding ?? new Uint8Array();
    return { metadata: { ...metadata, encoding: Buffer.from(encoding), [encoding]: inner }, data: await wrap(data ?? new Uint8Array()) };
  };
  const decode = async (payload: Payload): Promise<Payload> => {
    const { metadata, data } = payload;
    if (!metadata || !data || Buffer.from(metadata.encoding).toString() !== encoding) return payload;
    return { metadata: { ...metadata, encoding: metadata[encoding] }, data: await unwrap(data) };
  };
  return {
    encode: (payloads) => Promise.all(payloads.map(encode)),
    decode: (payloads) => Promise.all(payloads.map(decode)),
  };
}

function encrypting(key: Buffer): PayloadCodec {
  const encrypt: Transform = (data) => {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', key, nonce);
    return Buffer.concat([nonce, cipher.update(data), cipher.final(), cipher.getAuthTag()]);
  };
  const decrypt: Transform = (data) => {
    const cipher = createDecipheriv('aes-256-gcm', key, data.subarray(0, NONCE_BYTES));
    cipher.setAuthTag(data.subarray(-TAG_BYTES));
    return Buffer.concat([cipher.update(data.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()]);
  };
  return codec(ENCRYPTED, 0, encrypt, decrypt);
}

// For a run that takes thousands of waiting tasks to a new history.
const compressing = codec(COMPRESSED, MAX_PLAIN_BYTES, compress, promisify(gunzip));

export function dataConverter(definition: Definition): DataConverter {
  const key = env.CATCHFLOW_PAYLOAD_KEY ?? '';
  if (key === '' && !definition.needsKey) return { payloadCodecs: [compressing] };
  if (key.length < MIN_KEY_LENGTH) {
    throw new Error(
      `This workflow's data is encrypted before it reaches Temporal. Set CATCHFLOW_PAYLOAD_KEY to at least ` +
        `${MIN_KEY_LENGTH} random characters (openssl rand -base64 32), the same for every worker and starter.`,
    );
  }
  return { payloadCodecs: [compressing, encrypting(createHash('sha256').update(key).digest())] };
}

export const namespace = env.TEMPORAL_NAMESPACE || 'default';

function readPem(name: string): Buffer | undefined {
  const path = env[`TEMPORAL_TLS_${name}_PATH`];
  const data = env[`TEMPORAL_TLS_${name}_DATA`];
  if (path && data) throw new Error(`Set TEMPORAL_TLS_${name}_PATH or TEMPORAL_TLS_${name}_DATA, but not both.`);
  if (data) return Buffer.from(data);
  return path ? readFileSync(path) : undefined;
}

function readTlsSwitch(): boolean | undefined {
  if (!env.TEMPORAL_TLS) return undefined;
  if (!/^(true|1|false|0)$/i.test(env.TEMPORAL_TLS)) throw new Error('Set TEMPORAL_TLS to true or false.');
  return /^(true|1)$/i.test(env.TEMPORAL_TLS);
}

function readMetadata(): Record<string, string> {
  const prefix = 'TEMPORAL_GRPC_META_';
  const names = Object.keys(env).filter((name) => name.startsWith(prefix) && env[name]);
  return Object.fromEntries(names.map((name) => [name.slice(prefix.length).toLowerCase().replaceAll('_', '-'), String(env[name])]));
}

export function connectionOptions() {
  const [authority, crt, key] = ['SERVER_CA_CERT', 'CLIENT_CERT', 'CLIENT_KEY'].map(readPem);
  if (!crt !== !key) throw new Error('Mutual TLS needs both TEMPORAL_TLS_CLIENT_CERT_… and TEMPORAL_TLS_CLIENT_KEY_….');

  const apiKey = env.TEMPORAL_API_KEY || undefined;
  const serverNameOverride = env.TEMPORAL_TLS_SERVER_NAME || undefined;
  const secure = readTlsSwitch() ?? [apiKey, authority, crt, serverNameOverride].some(Boolean);
  const tls = { serverNameOverride, serverRootCACertificate: authority, clientCertPair: crt && key && { crt, key } };
  return { address: env.TEMPORAL_ADDRESS || '127.0.0.1:7233', apiKey, tls: secure && tls, metadata: readMetadata() };
}
