import { ApplicationFailure, Context } from '@temporalio/activity';
import { NativeConnection, Worker } from '@temporalio/worker';
import { definition } from './definition';
import { Host, Refusal } from './host';
import { ADVANCE, failure, LARGEST_PAYLOAD } from './messages';
import type { Advance, Reply } from './messages';
import { connectionOptions, dataConverter, namespace } from './settings';

const HEARTBEAT_MILLISECONDS = 250;

// Two, so that a task that keeps its host busy does not hold up its own timeout.
const engine = new Host();
const tasks = new Host();

const isTooLarge = (payload: unknown) => Buffer.byteLength(JSON.stringify(payload)) > LARGEST_PAYLOAD;

async function advance(message: Advance): Promise<Reply> {
  try {
    return await engine.ask<Reply>({ advance: message });
  } catch (error) {
    // A run that cannot begin has nothing to clean up. Any other waits for a worker that can go on.
    if (error instanceof Refusal && message.turn === 0) throw ApplicationFailure.nonRetryable(error.message, 'invalid');
    throw error;
  }
}

// A cancelled task still ends with an outcome, which says whether it may have taken effect.
async function perform(request: string): Promise<string> {
  const context = Context.current();
  const pulse = setInterval(() => context.heartbeat(), HEARTBEAT_MILLISECONDS);
  try {
    const outcome = await tasks.ask<string>({ perform: request }, context.cancellationSignal);
    const message = `The output of “${context.info.activityType}” is too large for Temporal, which takes 2 MB.`;
    return isTooLarge(outcome) ? failure('ExpressionException', 'TOO_LARGE', message, true) : outcome;
  } finally {
    clearInterval(pulse);
  }
}

async function main(): Promise<void> {
  const converter = dataConverter();
  const connection = await NativeConnection.connect(connectionOptions());
  const worker = await Worker.create({
    connection,
    namespace,
    taskQueue: definition.name,
    dataConverter: converter,
    workflowsPath: require.resolve('./workflow'),
    activities: { [ADVANCE]: advance, default: perform },
    maxHeartbeatThrottleInterval: HEARTBEAT_MILLISECONDS,
    shutdownGraceTime: '60s',
  });
  try {
    await worker.run();
  } finally {
    engine.close();
    tasks.close();
    await connection.close();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
