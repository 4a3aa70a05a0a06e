// Starts a run, waits for it, and prints its report as `catchflow run --json --trace` does.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Client, Connection } from '@temporalio/client';
import { readDefinition } from './definition';
import { awaitReport, startRun } from './runs';
import { connectionOptions, dataConverter, namespace } from './settings';

const EXIT_STATUSES: Record<string, number> = { succeeded: 0, failed: 1, timed_out: 124, cancelled: 130 };

// npm runs this in its own folder, and says where it was asked from.
const readInput = (name: string) => readFileSync(name === '-' ? 0 : resolve(process.env.INIT_CWD ?? '.', name));

async function main(): Promise<void> {
  const { values } = parseArgs({ options: { input: { type: 'string' }, var: { type: 'string', multiple: true } } });
  const input = values.input === undefined ? undefined : readInput(values.input);
  const definition = readDefinition();
  const converter = dataConverter(definition);
  // Connecting first would hide why it fails, such as a certificate, behind a timeout.
  const connection = Connection.lazy(connectionOptions());
  try {
    const client = new Client({ connection, namespace, dataConverter: converter });
    const run = await startRun(client, definition.name, values.var ?? [], input);
    console.error(`Started ${run.workflowId}`);
    const cancel = () => void run.signal('cancel').catch((error: Error) => console.error(`It was not cancelled: ${error.message}`));
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, cancel);

    const report = await awaitReport(run);
    const { status, omitted } = JSON.parse(report) as { status: string; omitted?: string[] };
    console.log(report);
    if (omitted) console.error(`The report was too large for Temporal, and leaves out: ${omitted.join(', ')}.`);
    process.exitCode = EXIT_STATUSES[status];
  } finally {
    await connection.close();
  }
}

main().catch((error: Error) => {
  console.error(error.cause instanceof Error ? `${error.message}: ${error.cause.message}` : error.message);
  process.exitCode = 2;
});
