// What the workflow and `catchflow host` say to each other. A workflow's own data is always JSON
// inside a string, and is never parsed here: JavaScript would round its numbers.

/** A task's outcome, the end of a timer (a ticket alone), or a cancel (nothing). */
export interface Event {
  ticket?: number;
  outcome?: string;
}

export interface Turn {
  now: number;
  events: Event[];
}

/** Where this Temporal run began: at the input, or at a snapshot taken after `turn` turns. */
export interface Origin {
  seed: string;
  variables: string[];
  trace: boolean;
  input?: string;
  snapshot?: string;
  turn: number;
}

export interface Advance extends Turn {
  run: string;
  turn: number;
  save: boolean;
  /** Sent only if the host does not have the run. */
  origin?: Origin;
  past?: Turn[];
}

export interface StartTask {
  do: 'startTask';
  ticket: number;
  node: string;
  request: string;
  /** The ticket of its timer, or 0. */
  timeout: number;
}

export type Command =
  | StartTask
  | { do: 'startTimer'; ticket: number; milliseconds: number }
  | { do: 'cancelTask' | 'cancelTimer'; ticket: number };

export interface Reply {
  unknown?: boolean;
  commands?: Command[];
  /** It has more to do without waiting for anything. */
  busy?: boolean;
  snapshot?: string;
  status?: 'succeeded' | 'failed' | 'cancelled' | 'timed_out';
  message?: string | null;
  report?: string;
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
export const LARGEST_PAYLOAD = 1_800_000;

export function failure(type: string, errorCode: string, message: string, mayHaveHappened: boolean): string {
  const retry = mayHaveHappened ? 'may-harm' : 'cannot-help';
  return `${JSON.stringify({ tick: 0, kind: 'task', outcome: 'failed', retry, value: { type, errorCode, message } })}\n`;
}
