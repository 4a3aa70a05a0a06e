// A `catchflow host` process. One that has died is started again for the next message.
import { spawn } from 'node:child_process';
import type { ChildProcessByStdio } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import type { Definition } from './definition';

/** The host understood the message and will not act on it, however often it is sent. */
export class Refusal extends Error {}

interface Answer {
  id: number;
  reply?: unknown;
  error?: string;
}

// Node's readline also ends a line at U+2028 and U+2029, which JSON leaves as they are.
function readLines(stream: Readable, take: (line: string) => void): void {
  let begun = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? '';
    lines.forEach((line) => take(line));
  });
}

export class Host {
  private child: ChildProcessByStdio<Writable, Readable, null> | undefined;
  private readonly waiting = new Map<number, { resolve(reply: unknown): void; reject(error: Error): void }>();
  private lastId = 0;

  constructor(private readonly definition: Definition) {}

  ask<T>(message: object, cancel?: AbortSignal): Promise<T> {
    const id = ++this.lastId;
    const answered = new Promise<T>((resolve, reject) => this.waiting.set(id, { resolve, reject }));
    this.send({ id, ...message });
    cancel?.addEventListener('abort', () => this.waiting.has(id) && this.send({ id, cancel: true }));
    if (cancel?.aborted) this.send({ id, cancel: true });
    return answered;
  }

  close(): void {
    this.child?.stdin.end();
  }

  private send(message: object): void {
    this.child ??= this.start();
    this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  private start(): ChildProcessByStdio<Writable, Readable, null> {
    const { environment, file, folder } = this.definition;
    const options = environment === null ? [] : [`--env=${environment}`];
    const child = spawn('catchflow', ['host', ...options, file], { cwd: folder, stdio: ['pipe', 'pipe', 'inherit'] });
    const lose = (reason: string) => {
      if (this.child !== child) return;
      this.child = undefined;
      this.waiting.forEach((asker) => asker.reject(new Error(`catchflow host ${reason}`)));
      this.waiting.clear();
    };

    child.on('error', (error) => lose(`could not be started (is catchflow on the PATH?): ${error.message}`));
    child.on('close', () => lose('has ended'));
    child.stdin.on('error', () => undefined);
    readLines(child.stdout, (line) => {
      const { id, reply, error } = JSON.parse(line) as Answer;
      if (error === undefined) this.waiting.get(id)?.resolve(reply);
      else this.waiting.get(id)?.reject(new Refusal(error));
      this.waiting.delete(id);
    });
    return child;
  }
}
