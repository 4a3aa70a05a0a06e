// The one Temporal workflow. It knows no rule of Catchflow: it asks the engine what comes next,
// performs those tasks as activities and those waits as timers, and tells the engine how they ended.
import * as temporal from '@temporalio/workflow';
import { ADVANCE, failure, MAX_PAYLOAD, NOT_STARTED, weigh } from './messages';
import type { Arguments, Command, Event, Origin, Parcel, Place, Question, Reply, Shortcut, StartTask, Timer, Turn } from './messages';

const HEARTBEAT_TIMEOUT = 20_000;
const MAX_DELIVERIES = 5;
const NO_TIMEOUT = '3650d';
const TURN_MILLISECONDS = 500;
const MAX_TASKS_AT_ONCE = 200;

// Temporal's limits: it terminates a run whose history passes them, and takes 4 MB in one message.
const MAX_EVENTS = 51_200;
const MAX_HISTORY = 50_000_000;
const MAX_BATCH = 3_900_000;
// It refuses a name of over 1,000 bytes, and some servers are set to take only this many.
const MAX_NAME = 255;

// Parts of a full history: when to move to a new one, when to try again if the run's data was too
// large for that, how far tasks may fill it, when the run fails, and how far its Finally lanes may go.
const FIRST_MOVE = 0.08;
const LAST_MOVE = 0.5;
const TASKS_END = 0.7;
const NO_ROOM = 0.8;
const FINALLY_END = 0.94;

// A task's outcome goes into the history unasked, so each has an allowance, reserved as it starts.
const SHARED_ALLOWANCE = 30_000_000;
const MIN_ALLOWANCE = 4_000;
const MAX_EVENT_BYTES_MOVED = 100_000;

function fullness(bytesToCome = 0): number {
  const { historyLength, historySize } = temporal.workflowInfo();
  return Math.max(historyLength / MAX_EVENTS, (historySize + bytesToCome) / MAX_HISTORY);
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
  /** The allowances of the tasks in flight. */
  private reserved = 0;
  private hasGivenUp = false;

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
      if (reply.report !== undefined) return this.makeRoom(MAX_PAYLOAD).then(() => reply);
      reply.commands?.forEach((command) => this.obey(command));

      if (this.isMoving() && this.isAtRest() && !reply.more) await this.move();
      else if (!this.hasGivenUp && fullness(this.batch + this.reserved) > NO_ROOM) this.giveUp();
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
    if (this.batch + bytes > MAX_BATCH) await this.flush();
  }

  private isMoving(): boolean {
    const suggested = this.nextMove === FIRST_MOVE && temporal.workflowInfo().continueAsNewSuggested;
    return !this.hasGivenUp && (suggested || fullness() > this.nextMove);
  }

  // Large outcomes go to the engine first, which may keep nothing of them.
  private isAtRest(): boolean {
    return this.tasks.size === 0 && weigh(this.events) <= MAX_EVENT_BYTES_MOVED;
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
    await this.makeRoom(MAX_PAYLOAD);
    if (snapshot !== undefined) await temporal.continueAsNew(pack(snapshot));
    if (fullness() > LAST_MOVE) this.giveUp();
    else this.nextMove = LAST_MOVE;
  }

  private giveUp(): void {
    this.hasGivenUp = true;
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
    await this.makeRoom(MAX_PAYLOAD);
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
    } else if (command.do === 'dropTask') {
      this.events.push({ ticket, outcome: NOT_STARTED });
    } else if (command.do === 'startTask') {
      this.held.push(command);
      this.setDue(command.timeout, () => null);
    } else if (this.held.some((task) => task.ticket === ticket)) {
      this.held = this.held.filter((task) => task.ticket !== ticket);
      this.events.push({ ticket, outcome: NOT_STARTED });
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
    const crowd = Math.min(this.tasks.size + this.held.length, MAX_TASKS_AT_ONCE);
    const share = Math.min(Math.floor(SHARED_ALLOWANCE / crowd), MAX_PAYLOAD);

    while (this.held.length > 0 && this.tasks.size < MAX_TASKS_AT_ONCE) {
      const [task] = this.held;
      const bytes = weigh(task);
      const free = this.countFreeBytes() - bytes;
      if (free < share && this.tasks.size > 0) return;

      const allowance = Math.max(Math.min(share, free), MIN_ALLOWANCE);
      await this.makeRoom(bytes);
      this.batch += bytes;
      this.held.shift();
      // A shortcut may fill a payload.
      this.start(task, allowance, isAlone && allowance === MAX_PAYLOAD);
    }
  }

  private countFreeBytes(): number {
    const end = (this.hasGivenUp ? FINALLY_END : TASKS_END) * MAX_HISTORY;
    return end - temporal.workflowInfo().historySize - this.batch - this.reserved;
  }

  private start(task: StartTask, allowance: number, mayTakeShortcut: boolean): void {
    const { ticket } = task;
    const { stamp } = this;
    const scope = new temporal.CancellationScope();
    const place = mayTakeShortcut ? { run: temporal.workflowInfo().runId, stamp, ticket } : null;

    this.tasks.set(ticket, scope);
    this.reserved += allowance;
    this.setDue(task.timeout, (timer) => Date.now() + timer.milliseconds);
    void scope.run(() => perform(task, allowance, place)).then((result) => {
      this.tasks.delete(ticket);
      this.reserved -= allowance;
      this.events.push(typeof result === 'string' ? { ticket, outcome: result } : result.turn.events[0]);
      if (typeof result !== 'string' && stamp === this.stamp) this.shortcut = result;
    });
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

// Retries and timeouts are the engine's. Temporal's only deliver again a task that no worker began.
async function perform({ node, request }: StartTask, allowance: number, place: Place | null): Promise<Parcel | Shortcut> {
  const scheduled = Date.now();
  try {
    return await temporal.scheduleActivity<Parcel | Shortcut>(node.slice(0, MAX_NAME), [request, allowance, place], {
      startToCloseTimeout: NO_TIMEOUT,
      heartbeatTimeout: HEARTBEAT_TIMEOUT,
      cancellationType: temporal.ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
      retry: { maximumAttempts: MAX_DELIVERIES, backoffCoefficient: 1 },
    });
  } catch (error) {
    // Temporal says the same of a task that lost its worker and was waiting for the next.
    if (temporal.isCancellation(error) && Date.now() - scheduled < HEARTBEAT_TIMEOUT) return NOT_STARTED;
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
