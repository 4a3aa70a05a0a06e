// The two activities, and the hosts that do their work.
import { ApplicationFailure, Context } from '@temporalio/activity';
import { ActivityCancelledError } from '@temporalio/client';
import type { Definition } from './definition';
import { Host, Refusal } from './host';
import { ADVANCE, failure, MAX_PAYLOAD, NOT_STARTED, weigh } from './messages';
import type { Parcel, Place, Question, Reply, Shortcut } from './messages';
import { compress } from './settings';

/** A task hears of its cancel in the answer to a heartbeat. */
export const HEARTBEAT_MILLISECONDS = 500;
/** Each heartbeat is a write to Temporal's database, so many tasks beat more slowly. */
const MILLISECONDS_PER_HEARTBEAT = 10;
const BEGUN = 'begun';
const SHORTCUT_MILLISECONDS = 20;
const MAX_SHORTCUT_OUTCOME = 40_000;

// A busy Temporal can record that it has handed out a task, and then fail to. So a task begins only
// once Temporal has noted that it does, and one without that note is safe to deliver again.
async function claim({ client, info }: Context): Promise<boolean> {
  if (info.heartbeatDetails === BEGUN) throw ApplicationFailure.nonRetryable('it stopped answering');
  try {
    await client.activity.heartbeat(info.taskToken, BEGUN);
    return true;
  } catch (error) {
    if (error instanceof ActivityCancelledError) return false;
    throw error;
  }
}

function refuseOutput(node: string, allowance: number, bytes: number): Parcel {
  const message =
    bytes > MAX_PAYLOAD
      ? `The output of “${node}” is over Temporal’s 2 MB, even compressed. Ask for less at a time.`
      : `The output of “${node}” is over the ${Math.floor(allowance / 1000)} kB that is its share of the run’s history in ` +
        'Temporal, even compressed. Lower the concurrency, or ask for less at a time.';
  return failure('ExpressionException', 'TOO_LARGE', message, true);
}

export function openActivities(definition: Definition) {
  // Two, so that a task that keeps its host busy does not hold up its own timeout.
  const engine = new Host(definition);
  const tasks = new Host(definition);
  let inFlight = 0;

  async function advance({ luggage, ...question }: Question): Promise<Reply> {
    try {
      const reply = await engine.ask<Reply>({ advance: question });
      const fits = !luggage || (await compress(JSON.stringify([luggage, reply.snapshot]))).length <= MAX_PAYLOAD;
      return fits ? reply : { ...reply, snapshot: undefined };
    } catch (error) {
      // A run that cannot begin has nothing to clean up. Any other waits for a worker that can go on.
      const isFirst = question.stamp === undefined && question.origin?.turn === 0;
      if (error instanceof Refusal && isFirst) throw ApplicationFailure.nonRetryable(error.message, 'invalid');
      throw error;
    }
  }

  // Only the worker that has the run in memory can, and the workflow asks for itself otherwise.
  async function takeShortcut({ run, stamp, ticket }: Place, outcome: Parcel): Promise<Shortcut | undefined> {
    const turn = { now: Date.now(), events: [{ ticket, outcome }] };
    const question: Question = { run, stamp, turn, patience: SHORTCUT_MILLISECONDS };
    const reply = await engine.ask<Reply>({ advance: question }).catch(() => undefined);
    return reply && !reply.unknown ? { turn, reply } : undefined;
  }

  // A cancelled task still ends with an outcome, which says whether it may have taken effect.
  async function perform(request: Parcel, allowance = MAX_PAYLOAD, place?: Place | null): Promise<Parcel | Shortcut> {
    const context = Context.current();
    if (!(await claim(context))) return NOT_STARTED;

    const pause = Math.max(HEARTBEAT_MILLISECONDS, ++inFlight * MILLISECONDS_PER_HEARTBEAT);
    const pulse = setInterval(() => context.heartbeat(BEGUN), pause);
    try {
      const outcome = await tasks.ask<Parcel>({ perform: request }, context.cancellationSignal);
      if (place && outcome.length <= MAX_SHORTCUT_OUTCOME) return (await takeShortcut(place, outcome)) ?? outcome;
      const bytes = weigh(outcome);
      return bytes <= allowance ? outcome : refuseOutput(context.info.activityType, allowance, bytes);
    } catch (error) {
      throw ApplicationFailure.fromError(error, { nonRetryable: true });
    } finally {
      inFlight--;
      clearInterval(pulse);
    }
  }

  return {
    activities: { [ADVANCE]: advance, default: perform },
    close: () => [engine, tasks].forEach((host) => host.close()),
  };
}
