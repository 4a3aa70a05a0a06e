// The two activities, and the hosts that do their work.
import { gzipSync } from 'node:zlib';
import { ApplicationFailure, Context } from '@temporalio/activity';
import type { Definition } from './definition';
import { Host, Refusal } from './host';
import { ADVANCE, failure, LARGEST_PAYLOAD, weigh } from './messages';
import type { Parcel, Place, Question, Reply, Shortcut } from './messages';

/** A task hears of its cancel in the answer to a heartbeat. */
export const HEARTBEAT_MILLISECONDS = 500;
const SHORTCUT_MILLISECONDS = 20;
const LONGEST_SHORTCUT_OUTCOME = 40_000;

export function openActivities(definition: Definition) {
  // Two, so that a task that keeps its host busy does not hold up its own timeout.
  const engine = new Host(definition);
  const tasks = new Host(definition);

  async function advance({ luggage, ...question }: Question): Promise<Reply> {
    try {
      const reply = await engine.ask<Reply>({ advance: question });
      const fits = !luggage || gzipSync(JSON.stringify([luggage, reply.snapshot])).length <= LARGEST_PAYLOAD;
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
  async function perform(request: Parcel, place?: Place | null): Promise<Parcel | Shortcut> {
    const context = Context.current();
    const pulse = setInterval(() => context.heartbeat(), HEARTBEAT_MILLISECONDS);
    try {
      const outcome = await tasks.ask<Parcel>({ perform: request }, context.cancellationSignal);
      if (place && outcome.length <= LONGEST_SHORTCUT_OUTCOME) return (await takeShortcut(place, outcome)) ?? outcome;
      if (weigh(outcome) <= LARGEST_PAYLOAD) return outcome;
      const message = `The output of “${context.info.activityType}” is over Temporal’s 2 MB, even compressed. Ask for less at a time.`;
      return failure('ExpressionException', 'TOO_LARGE', message, true);
    } finally {
      clearInterval(pulse);
    }
  }

  return {
    activities: { [ADVANCE]: advance, default: perform },
    close: () => [engine, tasks].forEach((host) => host.close()),
  };
}
