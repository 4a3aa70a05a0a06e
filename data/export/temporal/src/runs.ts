// Starts runs and fetches their reports, for start.ts or for a program of your own.
import { isUtf8 } from 'node:buffer';
import { randomBytes, randomUUID } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { ApplicationFailure, CancelledFailure, WorkflowFailedError } from '@temporalio/client';
import type { Client, WorkflowHandle } from '@temporalio/client';
import { MAX_PAYLOAD, weigh } from './messages';
import type { Arguments, Parcel } from './messages';

const COMPRESSED = 'gzip:';
const MAX_PLAIN_BYTES = 16_384;

function pack(json: Buffer): Parcel {
  return json.length <= MAX_PLAIN_BYTES && isUtf8(json) ? json.toString() : COMPRESSED + gzipSync(json).toString('base64');
}

function unpack(parcel: Parcel): string {
  return parcel.startsWith(COMPRESSED) ? gunzipSync(Buffer.from(parcel.slice(COMPRESSED.length), 'base64')).toString() : parcel;
}

/** `name` is the definition's, `variables` are NAME=TEXT, and `input` is JSON. */
export async function startRun(client: Client, name: string, variables: string[], input?: Buffer): Promise<WorkflowHandle> {
  const origin = { seed: randomBytes(32).toString('hex'), variables, trace: true, input: input && pack(input), turn: 0 };
  const start: Arguments = { origin, timers: [], held: [], events: [] };
  if (weigh(start) > MAX_PAYLOAD) {
    throw new Error('The input of the Start node is over Temporal’s 2 MB, even compressed, so nothing was run. Split it among runs.');
  }
  return client.workflow.start(name, { taskQueue: name, workflowId: `${name}-${randomUUID()}`, args: [start] });
}

/** The report as JSON, whatever the run's status. */
export async function awaitReport(run: WorkflowHandle): Promise<string> {
  try {
    return unpack((await run.result()) as Parcel);
  } catch (error) {
    const cause = error instanceof WorkflowFailedError ? error.cause : undefined;
    if (cause instanceof CancelledFailure) return unpack(await run.query<Parcel>('report'));
    const report = cause instanceof ApplicationFailure ? cause.details?.[0] : undefined;
    if (typeof report !== 'string') throw cause ?? error;
    return unpack(report);
  }
}
