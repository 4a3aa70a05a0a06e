// The one Temporal workflow. It knows no rule of Catchflow: it asks the engine what comes next,
// performs those tasks as activities and those waits as timers, and tells the engine how they ended.
import * as temporal from '@temporalio/workflow';
import { ADVANCE, failure } from './messages';
import type { Advance, Arguments, Command, Event, Origin, Reply, StartTask, Timer, Turn } from './messages';

const HEARTBEAT_TIMEOUT = '10s';
const NO_TIMEOUT = '3650d';
const LONGEST_HISTORY = 8000;
const LARGEST_HISTORY = 12_000_000;

class Relay {
  private readonly origin: Origin;
  private readonly past: Turn[] = [];
  private readonly timers = new Map<number, Timer>();
  private readonly tasks = new Map<number, temporal.CancellationScope>();
  private held: StartTask[];
  private events: Event[];
  private alarm: { due: number; scope: temporal.CancellationScope } | undefined;

  constructor({ origin, timers, held, events }: Arguments) {
    this.origin = origin;
    this.held = held;
    this.events = events;
    timers.forEach((timer) => this.timers.set(timer.ticket, timer));
  }

  cancel(): void {
    this.events.push({});
  }

  async run(): Promise<Reply> {
    for (;;) {
      const moving = this.shouldMove();
      const reply = await this.advance(moving && this.tasks.size === 0);
      reply.commands?.forEach((command) => this.obey(command));
      if (reply.report !== undefined) return reply;
      if (reply.snapshot !== undefined) await this.move(reply.snapshot);

      // Tasks cannot follow a run into a new history, so none starts until the others have ended.
      if (!moving || this.tasks.size === 0) this.startHeldTasks();
      this.setAlarm();
      if (!reply.busy) await temporal.condition(() => this.events.length > 0);
    }
  }

  private shouldMove(): boolean {
    const { historyLength, historySize, continueAsNewSuggested } = temporal.workflowInfo();
    const full = continueAsNewSuggested || historyLength > LONGEST_HISTORY || historySize > LARGEST_HISTORY;
    return full && this.past.length > 0;
  }

  private move(snapshot: string): Promise<never> {
    const { seed, variables, trace, turn } = this.origin;
    const origin = { seed, variables, trace, snapshot, turn: turn + this.past.length };
    return temporal.continueAsNew({ origin, timers: [...this.timers.values()], held: this.held, events: this.events });
  }

  private async advance(save: boolean): Promise<Reply> {
    const turn = { now: Date.now(), events: this.events.splice(0) };
    const run = temporal.workflowInfo().runId;
    const brief: Advance = { ...turn, run, save, turn: this.origin.turn + this.past.length };
    const whole: Advance = { ...brief, origin: this.origin, past: this.past };
    const ask = (message: Advance) =>
      temporal.scheduleLocalActivity<Reply>(ADVANCE, [message], { startToCloseTimeout: '10m' });

    let reply = await ask(this.past.length === 0 ? whole : brief);
    if (reply.unknown) reply = await ask(whole);
    this.past.push(turn);
    return reply;
  }

  private obey(command: Command): void {
    const { ticket } = command;
    if (command.do === 'startTimer') {
      this.timers.set(ticket, { ticket, milliseconds: command.milliseconds, due: Date.now() + command.milliseconds });
    } else if (command.do === 'cancelTimer') {
      this.timers.delete(ticket);
    } else if (command.do === 'startTask') {
      this.held.push(command);
      this.setDue(command.timeout, () => null);
    } else if (this.held.some((task) => task.ticket === ticket)) {
      this.held = this.held.filter((task) => task.ticket !== ticket);
      this.events.push({ ticket, outcome: failure('CancelledException', 'CANCELLED', 'It was not started.', false) });
    } else {
      this.tasks.get(ticket)?.cancel();
    }
  }

  private setDue(ticket: number, due: (timer: Timer) => number | null): void {
    const timer = this.timers.get(ticket);
    if (timer) timer.due = due(timer);
  }

  private startHeldTasks(): void {
    for (const task of this.held.splice(0)) {
      const scope = new temporal.CancellationScope();
      this.tasks.set(task.ticket, scope);
      this.setDue(task.timeout, (timer) => Date.now() + timer.milliseconds);
      void scope.run(() => perform(task)).then((outcome) => {
        this.tasks.delete(task.ticket);
        this.events.push({ ticket: task.ticket, outcome });
      });
    }
  }

  // Most timers are timeouts that never ring, so one Temporal timer serves them all, and one that is
  // early is left to ring.
  private setAlarm(): void {
    let due = Infinity;
    for (const timer of this.timers.values()) due = Math.min(due, timer.due ?? Infinity);
    if (due >= (this.alarm?.due ?? Infinity)) return;

    const scope = new temporal.CancellationScope();
    this.alarm?.scope.cancel();
    this.alarm = { due, scope };
    scope.run(() => temporal.sleep(Math.max(1, due - Date.now()))).then(() => this.ring(due), () => undefined);
  }

  private ring(due: number): void {
    const now = Math.max(due, Date.now());
    const rung = [...this.timers.values()].filter((timer) => timer.due !== null && timer.due <= now);
    for (const { ticket } of rung.sort((a, b) => Number(a.due) - Number(b.due))) {
      this.timers.delete(ticket);
      this.events.push({ ticket });
    }
    this.alarm = undefined;
    this.setAlarm();
  }
}

// One attempt, as retries and timeouts are the engine's.
async function perform({ node, request }: StartTask): Promise<string> {
  try {
    return await temporal.scheduleActivity<string>(node, [request], {
      startToCloseTimeout: NO_TIMEOUT,
      heartbeatTimeout: HEARTBEAT_TIMEOUT,
      cancellationType: temporal.ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
      retry: { maximumAttempts: 1 },
    });
  } catch (error) {
    if (temporal.isCancellation(error)) return failure('CancelledException', 'CANCELLED', 'It was not started.', false);
    const message = `The worker was lost during “${node}”, which may or may not have taken effect.`;
    return failure('InterruptedException', 'INTERRUPTED', message, true);
  }
}

/** Returns the report. A run that did not succeed carries it in the details of its failure. */
export default async function run(start: Arguments): Promise<string> {
  const relay = new Relay(start);
  const cancelled = temporal.CancellationScope.current();
  cancelled.cancelRequested.catch(() => relay.cancel());
  temporal.setHandler(temporal.defineSignal('cancel'), () => relay.cancel());

  const { status, message, report = '' } = await temporal.CancellationScope.nonCancellable(() => relay.run());
  if (status === 'succeeded') return report;
  if (status === 'cancelled' && cancelled.consideredCancelled) {
    // Temporal keeps no details of a cancelled run.
    temporal.setHandler(temporal.defineQuery<string>('report'), () => report);
    throw new temporal.CancelledFailure(message ?? '');
  }
  throw temporal.ApplicationFailure.nonRetryable(message ?? '', status, report);
}
