// What the workflow and `catchflow host` say to each other. A workflow's own data travels in parcels,
// and is never parsed here: JavaScript would round its numbers.

/** JSON, or for a long one "gzip:" and the Base64 of that. */
export type Parcel = string;

/** A task's outcome, the end of a timer (a ticket alone), or a cancel (nothing). */
export interface Event {
  ticket?: number;
  outcome?: Parcel;
  /** The run has outgrown its history, and is to fail while there is room for its Finally lanes. */
  outgrown?: boolean;
}

/** How far a turn went, so that it can be taken again. Only the host reads it. */
export type Extent = Record<string, number>;

export interface Turn {
  now: number;
  events: Event[];
  extent?: Extent;
}

/** Where this Temporal run began: at the input, or at a snapshot taken after `turn` turns. */
export interface Origin {
  seed: string;
  variables: string[];
  trace: boolean;
  input?: Parcel;
  snapshot?: Parcel;
  turn: number;
}

export interface Question {
  run: string;
  /** Of the last reply in the history. A host's copy of the run with another is out of date. */
  stamp?: string;
  /** A turn to take, in about `patience` milliseconds. Without one, a snapshot is wanted. */
  turn?: Turn;
  patience?: number;
  /** What would go to the new history beside the snapshot. */
  luggage?: object;
  /** Sent only if the host does not have the run. */
  origin?: Origin;
  past?: Turn[];
}

export interface StartTask {
  do: 'startTask';
  ticket: number;
  node: string;
  request: Parcel;
  /** The ticket of its timer, or 0. */
  timeout: number;
}

export type Command =
  | StartTask
  | { do: 'refuseTask'; ticket: number; outcome: Parcel }
  | { do: 'startTimer'; ticket: number; milliseconds: number }
  /** A task that was cancelled before its `startTask` could be sent. */
  | { do: 'dropTask'; ticket: number }
  | { do: 'cancelTask' | 'cancelTimer'; ticket: number };

export interface Reply {
  unknown?: boolean;
  stamp?: string;
  extent?: Extent;
  commands?: Command[];
  /** It has more to do without waiting for anything. */
  busy?: boolean;
  /** Some commands had no room in this reply. */
  more?: boolean;
  /** The whole turn went on one expression, which begins again in the next. */
  stuck?: boolean;
  /** Left out if it is too large, with the luggage, for one payload. */
  snapshot?: Parcel;
  status?: 'succeeded' | 'failed' | 'cancelled' | 'timed_out';
  message?: string | null;
  report?: Parcel;
}

/** Where a run stands while it waits for just one task. */
export interface Place {
  run: string;
  stamp?: string;
  ticket: number;
}

/** The turn that follows from that task's outcome, taken by its activity to spare a local one. */
export interface Shortcut {
  turn: Turn;
  reply: Reply;
}

export interface Timer {
  ticket: number;
  milliseconds: number;
  /** Null while its task is held back. */
  due: number | null;
}

export interface Arguments {
  origin: Origin;
  timers: Timer[];
  held: StartTask[];
  events: Event[];
}

export const ADVANCE = 'catchflow.advance';

/** Temporal takes 2 MB, and encoding a payload makes it grow. */
export const MAX_PAYLOAD = 1_950_000;

export const weigh = (payload: unknown): number => new TextEncoder().encode(JSON.stringify(payload)).length;

export function failure(type: string, errorCode: string, message: string, mayHaveHappened: boolean): Parcel {
  const retry = mayHaveHappened ? 'may-harm' : 'cannot-help';
  return `${JSON.stringify({ tick: 0, kind: 'task', outcome: 'failed', retry, value: { type, errorCode, message } })}\n`;
}

export const NOT_STARTED = failure('CancelledException', 'CANCELLED', 'It was not started.', false);
