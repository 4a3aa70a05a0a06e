// Each workload, written for Catchflow and for its peer. To add one, add an entry.
'use strict';

const cf = require('./catchflow.cjs');
const red = require('./node-red.cjs');
const sqlite = require('./sqlite.cjs');

/**
 * Both sides begin at the node `first` and go on to `end`, which is supplied.
 * @typedef {object} Workload
 * @property {number} size
 * @property {string[]} counters they start at 0, and their last values are the answer
 * @property {boolean} [withStartUp] whether Node-RED's start-up counts; Catchflow's always does
 * @property {(size: number, url: string) => string[]} catchflow
 * @property {(size: number, url: string) => object[]} [nodeRed]
 * @property {{name: string, run: (size: number, folder: string) => import('./measure.cjs').Run}} [peer]
 *   a yardstick other than Node-RED; one that is no program has 0 megabytes
 * @property {(size: number, folder: string) => void} [prepare] makes its files, before each round
 * @property {boolean} [recorded] whether it runs as in the designer: stored, and able to step back
 * @property {number} [jumps] if set, the time is that of the slowest of so many jumps in the recording
 */

const links = Array.from({ length: 100 }, (_, index) => `link${index}`);

/** @type {Record<string, Workload>} */
const workloads = {
  // 100 steps of n + 1, again and again.
  chain: {
    size: 10_000,
    counters: ['n'],
    catchflow: (size) => [
      cf.repeat(size, links[0]),
      ...links.map((id, index) => cf.add(id, 'n', '1', links[index + 1])),
    ],
    nodeRed: (size) => [
      ...red.repeat(size, links[0]),
      ...links.map((id, index) => red.add(id, 'n', '1', links[index + 1] ?? 'first')),
    ],
  },

  // Each item goes through Try, Catch and Finally, and a tenth of them fail.
  guarded: {
    size: 100_000,
    counters: ['n', 'ok', 'bad'],
    catchflow: (size) => [
      cf.repeat(size, 'try'),
      cf.node('try', 'TryBlock', { success: 'check', catch: 'catch' }),
      cf.node('check', 'IfCondition', { true: 'reject', false: 'work' }, {
        condition: '($item + 1) % 10 === 0',
      }),
      cf.add('work', 'ok', '1'),
      cf.node('reject', 'Throw', {}, { message: 'bad item {{ $item + 1 }}' }),
      cf.node('catch', 'CatchBlock', { success: 'handle', finally: 'finally' }),
      cf.add('handle', 'bad', '1'),
      cf.node('finally', 'FinallyBlock', { success: 'cleanup' }),
      cf.add('cleanup', 'n', '1'),
    ],
    nodeRed: (size) => [
      ...red.repeat(size, 'check'),
      red.branch('check', { property: 'i % 10', propertyType: 'jsonata' }, 'eq', 0, 'reject', 'work'),
      red.add('work', 'ok', '1', 'cleanup'),
      red.script('reject', 'throw new Error("bad item " + msg.i);', 'cleanup'),
      red.node('catch', 'catch', { scope: ['reject'] }, 'handle'),
      red.add('handle', 'bad', '1', 'cleanup', { t: 'delete', p: 'error', pt: 'msg' }),
      red.add('cleanup', 'n', '1', 'first'),
    ],
  },

  // GET requests for JSON, one after another, to a server on loopback.
  http: {
    size: 5_000,
    counters: ['n'],
    catchflow: (size, url) => [
      cf.repeat(size, 'get'),
      cf.node('get', 'HttpRequest', { success: 'count' }, { url }),
      cf.add('count', 'n', '$prev.score'),
    ],
    nodeRed: (size, url) => [
      ...red.repeat(size, 'get'),
      red.node('get', 'http request', { method: 'GET', ret: 'obj', url, persist: true }, 'count'),
      red.add('count', 'n', 'payload.score', 'first'),
    ],
  },

  // Requests of 100 ms each, 100 at a time. The goal is under 1.5x the ideal time.
  concurrent: {
    size: 1_000,
    counters: ['n'],
    catchflow: (size, url) => [
      cf.node('first', 'Loop', { body: 'get', done: 'end' }, { items: `$range(${size})`, concurrency: '100' }),
      cf.node('get', 'HttpRequest', { success: 'count' }, { url: `${url}?wait=100` }),
      cf.add('count', 'n', '$prev.score'),
    ],
    peer: {
      name: 'ideal',
      run: (size) => ({ seconds: Math.ceil(size / 100) * 0.1, megabytes: 0, output: { result: { n: size } } }),
    },
  },

  // CSV rows go into SQLite, with a Try for each inside one transaction. The goal is at most 3x the
  // time of the sqlite3 shell, under 150 MB.
  sqlite: {
    size: 100_000,
    counters: ['n'],
    prepare: sqlite.prepare,
    catchflow: () => [
      cf.node('first', 'ImportText', { success: 'make' }, { path: 'rows.csv' }),
      cf.node('make', 'DatabaseQuery', { success: 'all' }, { database: 'own.db', sql: sqlite.CREATE }),
      cf.node('all', 'TryBlock', { success: 'each', catch: 'undone', after: 'count' }, { transaction: 'true' }),
      cf.node('undone', 'CatchBlock', {}, { behavior: 'rethrow' }),
      cf.node('each', 'Loop', { body: 'try' }, { items: '$output.first' }),
      cf.node('try', 'TryBlock', { success: 'insert', catch: 'catch' }),
      cf.node('insert', 'DatabaseInsert', {}, { database: 'own.db', table: 'people', data: '{{ $item }}' }),
      cf.node('catch', 'CatchBlock', { success: 'note' }),
      cf.node('note', 'Log', {}, { message: '{{ $error.message }}' }),
      cf.node('count', 'DatabaseQuery', { success: 'keep' }, { database: 'own.db', sql: sqlite.COUNT }),
      cf.add('keep', 'n', '$prev.rows[0].n', 'end'),
    ],
    peer: sqlite.shell,
  },

  // Start, take one step and exit.
  start: {
    size: 1,
    counters: ['n'],
    withStartUp: true,
    catchflow: () => [cf.add('first', 'n', '1', 'end')],
    nodeRed: () => [red.add('first', 'n', '1', 'end')],
  },
};

// While recording for the debugger, the goals are 40x and 25x.
workloads.chain_recorded = { ...workloads.chain, recorded: true };
workloads.guarded_recorded = { ...workloads.guarded, recorded: true };

// A million recorded steps. The goals are under 200 MB, and under 16 ms for any jump.
workloads.chain_jump = { ...workloads.chain_recorded, jumps: 1_000 };
workloads.guarded_jump = { ...workloads.guarded_recorded, size: 200_000, jumps: 1_000 };

module.exports = workloads;
