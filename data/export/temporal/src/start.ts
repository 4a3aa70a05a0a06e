// Starts a run, waits for it, and prints its report as `catchflow run --json --trace` does.
import { randomBytes, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ApplicationFailure, CancelledFailure, Client, Connection, WorkflowFailedError } from '@temporalio/client';
import type { WorkflowHandle } from '@temporalio/client';
import { definition } from './definition';
import type { Arguments } from './messages';
import { connectionOptions, dataConverter, namespace } from './settings';

const EXIT_STATUSES: Record<string, number> = { succeeded: 0, failed: 1, timed_out: 124, cancelled: 130 };

function readArguments(): Arguments {
  const { values } = parseArgs({ options: { input: { type: 'string' }, var: { type: 'string', multiple: true } } });
  // npm runs this in its own folder, and says where it was asked from.
  const file = values.input === '-' ? 0 : values.input && resolve(process.env.INIT_CWD ?? '.', values.input);
  const input = file === undefined ? undefined : readFileSync(file, 'utf8');
  const origin = { seed: randomBytes(32).toString('hex'), variables: values.var ?? [], trace: true, input, turn: 0 };
  return { origin, timers: [], held: [], events: [] };
}

async function awaitReport(run: WorkflowHandle): Promise<string> {
  try {
    return (await run.result()) as string;
  } catch (error) {
    const cause = error instanceof WorkflowFailedError ? error.cause : undefined;
    if (cause instanceof CancelledFailure) return run.query<string>('report');
    const report = cause instanceof ApplicationFailure ? cause.details?.[0] : undefined;
    if (typeof report !== 'string') throw cause ?? error;
    return report;
  }
}

async function main(): Promise<void> {
  const start = readArguments();
  const converter = dataConverter();
  const connection = await Connection.connect(connectionOptions());
  try {
    const client = new Client({ connection, namespace, dataConverter: converter });
    const { name } = definition;
    const run = await client.workflow.start(name, { taskQueue: name, workflowId: `${name}-${randomUUID()}`, args: [start] });
    console.error(`Started ${run.workflowId}`);
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void run.signal('cancel'));

    const report = await awaitReport(run);
    console.log(report);
    process.exitCode = EXIT_STATUSES[(JSON.parse(report) as { status: string }).status];
  } finally {
    await connection.close();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
