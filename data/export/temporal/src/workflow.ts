// The one Temporal workflow. It knows no rule of Catchflow: it asks the engine what comes next,
// performs those tasks as activities and those waits as timers, and tells the engine how they ended.
import * as temporal from '@temporalio/workflow';
import { ADVANCE, failure, LARGEST_PAYLOAD, weigh } from './messages';
import type { Arguments, Command, Event, Origin, Parcel, Place, Question, Reply, Shortcut, StartTask, Timer, Turn } from './messages';

const HEARTBEAT_TIMEOUT = '10s';
const NO_TIMEOUT = '3650d';
const TURN_MILLISECONDS = 500;
const MOST_TASKS_AT_ONCE = 200;

// Temporal's limits: it terminates a run whose history passes them, and takes 4 MB in one message.
const MOST_EVENTS = 51_200;
const LARGEST_HISTORY = 50_000_000;
const LARGEST_BATCH = 3_900_000;

// Parts of a full history: when to move to a new one, when to try again if the run's data was too
// large for that, and when to stop waiting for the tasks in flight.
const FIRST_MOVE = 0.08;
const LAST_MOVE = 0.5;
const NO_ROOM = 0.75;

function fullness(): number {
  const { historyLength, historySize } = temporal.workflowInfo();
  return Math.max(historyLength / MOST_EVENTS, historySize / LARGEST_HISTORY);
}

class Relay {
  private readonly origin: Origin;
  private readonly past: Turn[] = [];
  private readonly timers = new Map<number, Timer>();
  private readonly tasks = new Map<number, temporal.CancellationScope>();
  private held: StartTask[];
  private events: Event[];
  private alarm: { due: number; scope: temporal.CancellationScope } | undefined;
  private stamp: string | undefined;
  private shortcut: Shortcut | undefined;
  private patience = TURN_MILLISECONDS;
  private nextMove = FIRST_MOVE;
  /** The bytes that will go to the server when the workflow next waits. */
  private batch = 0;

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
      const shortcut = this.followShortcut();
      const reply = shortcut ?? (await this.advance());
      if (reply.report !== undefined) return this.makeRoom(LARGEST_PAYLOAD).then(() => reply);
      reply.commands?.forEach((command) => this.obey(command));

      if (this.isMoving() && this.tasks.size === 0 && !reply.more) await this.move();
      else if (this.isMoving() && fullness() > NO_ROOM) this.giveUp();
      // Tasks cannot follow a run into a new history, so none starts until the others have ended.
      if (!this.isMoving()) await this.startHeldTasks(!reply.busy);
      this.setAlarm();

      if (reply.busy && !shortcut) await this.flush();
      if (!reply.busy && this.events.length === 0) await this.awaitEvent();
    }
  }

  private async awaitEvent(): Promise<void> {
    await temporal.condition(() => this.events.length > 0);
    this.batch = 0;
  }

  // Local activities alone neither send anything to the server nor hear of a cancel or a timer.
  private async flush(): Promise<void> {
    await temporal.sleep(1);
    this.batch = 0;
  }

  private async makeRoom(bytes: number): Promise<void> {
    if (this.batch + bytes > LARGEST_BATCH) await this.flush();
  }

  private isMoving(): boolean {
    const suggested = this.nextMove === FIRST_MOVE && temporal.workflowInfo().continueAsNewSuggested;
    return suggested || fullness() > this.nextMove;
  }

  /** Returns only if the run's data is too large to move. */
  private async move(): Promise<void> {
    const { seed, variables, trace, turn } = this.origin;
    const pack = (snapshot?: Parcel): Arguments => ({
      origin: { seed, variables, trace, snapshot, turn: turn + this.past.length },
      timers: [...this.timers.values()],
      held: this.held,
      events: this.events,
    });

    const { snapshot } = await this.ask({ luggage: pack() });
    await this.makeRoom(LARGEST_PAYLOAD);
    if (snapshot !== undefined) await temporal.continueAsNew(pack(snapshot));
    if (fullness() > LAST_MOVE) this.giveUp();
    else this.nextMove = LAST_MOVE;
  }

  private giveUp(): void {
    this.nextMove = Infinity;
    this.events.push({ outgrown: true });
  }

  // It holds only if nothing else has happened since its task began.
  private followShortcut(): Reply | undefined {
    const { shortcut } = this;
    this.shortcut = undefined;
    if (shortcut === undefined || this.events.length !== 1) return undefined;

    this.events = [];
    this.stamp = shortcut.reply.stamp;
    this.past.push({ ...shortcut.turn, extent: shortcut.reply.extent });
    return shortcut.reply;
  }

  private async advance(): Promise<Reply> {
    const turn = { now: Date.now(), events: this.events.splice(0) };
    const untilAlarm = Math.max(TURN_MILLISECONDS, (this.alarm?.due ?? Infinity) - turn.now);
    const reply = await this.ask({ turn, patience: Math.min(this.patience, untilAlarm) });

    this.past.push({ ...turn, extent: reply.extent });
    this.patience = reply.stuck ? this.patience * 2 : TURN_MILLISECONDS;
    return reply;
  }

  // A local activity's result goes into the history, but its arguments do not.
  private async ask(question: Pick<Question, 'turn' | 'patience' | 'luggage'>): Promise<Reply> {
    const brief: Question = { ...question, run: temporal.workflowInfo().runId, stamp: this.stamp };
    const whole: Question = { ...brief, origin: this.origin, past: this.past };
    const send = (message: Question) =>
      temporal.scheduleLocalActivity<Reply>(ADVANCE, [message], { startToCloseTimeout: NO_TIMEOUT });

    this.stamp = undefined; // so that no shortcut is followed from a place that is being left
    await this.makeRoom(LARGEST_PAYLOAD);
    let reply = await send(brief.stamp === undefined ? whole : brief);
    if (reply.unknown) reply = await send(whole);
    this.stamp = reply.stamp;
    this.batch += weigh(reply);
    return reply;
  }

  private obey(command: Command): void {
    const { ticket } = command;
    if (command.do === 'startTimer') {
      this.timers.set(ticket, { ticket, milliseconds: command.milliseconds, due: Date.now() + command.milliseconds });
    } else if (command.do === 'cancelTimer') {
      this.timers.delete(ticket);
    } else if (command.do === 'refuseTask') {
      this.events.push({ ticket, outcome: command.outcome });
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

  private async startHeldTasks(isWaiting: boolean): Promise<void> {
    const isAlone = isWaiting && this.held.length === 1 && this.tasks.size + this.events.length === 0;
    const { stamp } = this;
    for (const task of this.held.splice(0, MOST_TASKS_AT_ONCE - this.tasks.size)) {
      const scope = new temporal.CancellationScope();
      const bytes = weigh(task);
      await this.makeRoom(bytes);
      this.batch += bytes;
      this.tasks.set(task.ticket, scope);
      this.setDue(task.timeout, (timer) => Date.now() + timer.milliseconds);
      const place = isAlone ? { run: temporal.workflowInfo().runId, stamp, ticket: task.ticket } : null;
      void scope.run(() => perform(task, place)).then((result) => {
        this.tasks.delete(task.ticket);
        this.events.push(typeof result === 'string' ? { ticket: task.ticket, outcome: result } : result.turn.events[0]);
        if (typeof result !== 'string' && stamp === this.stamp) this.shortcut = result;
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
async function perform({ node, request }: StartTask, place: Place | null): Promise<Parcel | Shortcut> {
  try {
    return await temporal.scheduleActivity<Parcel | Shortcut>(node, [request, place], {
      startToCloseTimeout: NO_TIMEOUT,
      heartbeatTimeout: HEARTBEAT_TIMEOUT,
      cancellationType: temporal.ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
      retry: { maximumAttempts: 1 },
    });
  } catch (error) {
    if (temporal.isCancellation(error)) return failure('CancelledException', 'CANCELLED', 'It was not started.', false);
    const cause = error instanceof temporal.ActivityFailure ? error.cause?.message : undefined;
    const message = `The worker was lost during “${node}”, which may or may not have taken effect (${cause ?? 'no cause'}).`;
    return failure('InterruptedException', 'INTERRUPTED', message, true);
  }
}

/** Returns the report. A run that did not succeed carries it in the details of its failure. */
export default async function run(start: Arguments): Promise<Parcel> {
  const relay = new Relay(start);
  const cancelled = temporal.CancellationScope.current();
  cancelled.cancelRequested.catch(() => relay.cancel());
  temporal.setHandler(temporal.defineSignal('cancel'), () => relay.cancel());

  const { status, message, report = '' } = await temporal.CancellationScope.nonCancellable(() => relay.run());
  if (status === 'succeeded') return report;
  if (status === 'cancelled' && cancelled.consideredCancelled) {
    // Temporal keeps no details of a cancelled run.
    temporal.setHandler(temporal.defineQuery<Parcel>('report'), () => report);
    throw new temporal.CancelledFailure(message ?? '');
  }
  throw temporal.ApplicationFailure.nonRetryable(message ?? '', status, report);
}
