// The cases of the tasks: many small ones in turn, and one with much data.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');

const { node, add, repeat, workflow } = require('../catchflow.cjs');
const { andCheck, run, times } = require('./case.cjs');

/** @typedef {import('./case.cjs').Case} Case */
/** @typedef {[type: string, settings: Record<string, string>]} Task */

const MEGABYTE = 1e6;

/**
 * @param {Task[]} tasks done once each, in turn
 * @param {string} answer an expression
 * @param {number} expected
 */
const once = (tasks, answer, expected) =>
  run(
    [
      ...tasks.map(([type, settings], i) =>
        node(i ? `task${i}` : 'first', type, { success: `task${i + 1}` }, settings),
      ),
      add(`task${tasks.length}`, 'n', answer, 'end'),
    ],
    expected,
  );

/**
 * @param {number} n
 * @param {Task} task
 * @param {string} one an expression that is 1 if the task went well
 */
const often = (n, [type, settings], one = '1') =>
  run([repeat(n, 'task'), node('task', type, { success: 'count' }, settings), add('count', 'n', one)], n);

/** @param {number} n */
const rows = (n) => `{{ $range(${n}).map((id) => ({ id, name: 'Customer ' + id, price: id / 4 })) }}`;
/** @param {number} megabytes */
const filler = (megabytes) => `{{ 'Nine more\\n'.repeat(${(megabytes * MEGABYTE) / 10}) }}`;
/** @param {string} file */
const countLines = (file) => fs.readFileSync(file, 'latin1').split('\n').length - 1;

/**
 * Writes a file of records, each 100 bytes long, and gives their number.
 * @param {string} file
 * @param {number} megabytes
 */
function writeOrders(file, megabytes) {
  const isJson = file.endsWith('.json');
  const block = times(MEGABYTE / 100, (i) => {
    const [id, name, price] = [100_000 + i, `Customer ${i}`, (i * 37) / 100];
    const line = isJson
      ? `{"id":${id},"name":"${name}","price":${price},"paid":true,"note":"`
      : `${id},${name},${price},true,"a, `;
    return isJson ? `${line.padEnd(96, 'x')}"},\n` : `${line.padEnd(98, 'x')}"\n`;
  }).join('');
  const body = block.repeat(megabytes);
  fs.writeFileSync(file, isJson ? `[${body.slice(0, -2)}]` : `id,name,price,paid,note\n${body}`);
  return (megabytes * MEGABYTE) / 100;
}

/**
 * @param {string} path
 * @param {Record<string, string>} settings
 * @param {string} answer the number of records
 * @returns {Case}
 */
const importing = (path, settings = {}, answer = '$prev.length') => ({
  size: 10,
  plan: (n) => once([['ImportText', { path, ...settings }]], answer, writeOrders(path, n)),
});

/**
 * @param {string} name
 * @param {Case['server']} server
 * @returns {Record<string, Case>}
 */
function sqlCases(name, server) {
  /** @type {(address: string, sql: string) => Task} */
  const query = (address, sql) => ['DatabaseQuery', { database: address || 'data.db', sql }];
  /** @type {Case['plan']} */
  const fillAndRead = (n, { address }) =>
    once(
      [
        query(address, 'drop table if exists orders'),
        query(address, 'create table orders (id integer primary key, name text, price real)'),
        ['DatabaseInsert', { database: address || 'data.db', table: 'orders', data: rows(n) }],
        query(address, 'select * from orders'),
      ],
      '$prev.rows.length',
      n,
    );
  return {
    [`${name}/queries`]: {
      size: 500,
      server,
      flat: true,
      plan: (n, { address }) =>
        often(n, query(address, 'select cast({{ $item }} as integer) as id'), '$prev.rows[0].id - $item + 1'),
    },
    [`${name}/rows`]: { size: 10_000, server, plan: fillAndRead },
  };
}

/** @type {(server: string, settings: Record<string, string>) => Task} */
const mail = (server, settings) => [
  'EmailSmtp',
  { server, from: 'a@example.org', to: 'b@example.org', subject: 'Report', ...settings },
];
/** @type {(uri: string, operation: string, settings?: Record<string, string>) => Task} */
const mongo = (uri, operation, settings) => ['MongoDB', { uri, collection: 'orders', operation, ...settings }];

/** @type {Record<string, Case>} */
module.exports = {
  'sub-workflow/calls': {
    size: 500,
    flat: true,
    plan(n) {
      fs.writeFileSync('child.catchflow', workflow([add('first', 'n', '$json.one', 'end')], ['n']));
      return often(n, ['SubWorkflow', { path: 'child.catchflow', input: '{ one: 1 }' }], '$prev.n');
    },
  },
  'import/csv': importing('orders.csv'),
  'import/json': importing('orders.json'),
  'import/lines': importing('orders.csv', { format: 'lines' }, '$prev.length - 1'),
  'import/input': {
    size: 10,
    plan: (n) => run([add('first', 'n', '$json.length', 'end')], writeOrders('in.json', n), '--input', 'in.json'),
  },
  'import/columns': {
    size: 1000,
    plan(n) {
      fs.writeFileSync('wide.csv', `${times(n, (i) => `column${i % 10}`)}\n${`${times(n, String)}\n`.repeat(20)}`);
      return once([['ImportText', { path: 'wide.csv' }]], 'Object.keys($prev[19]).length', n);
    },
  },
  'import/files': {
    size: 500,
    flat: true,
    plan(n) {
      fs.writeFileSync('one.csv', 'id,name\n1,One\n');
      return often(n, ['ImportText', { path: 'one.csv' }], '$prev.length');
    },
  },
  'write/csv': {
    size: 20_000,
    plan: (n) =>
      andCheck(once([['WriteFile', { path: 'out.csv', content: rows(n) }]], '1', 1), () =>
        assert.equal(countLines('out.csv'), n + 1),
      ),
  },
  'write/json': {
    size: 20_000,
    plan: (n) =>
      andCheck(once([['WriteFile', { path: 'out.json', content: rows(n) }]], '1', 1), () =>
        assert.equal(JSON.parse(fs.readFileSync('out.json', 'utf8')).length, n),
      ),
  },
  'write/appends': {
    size: 50,
    flat: true,
    plan: (n) =>
      andCheck(often(n, ['WriteFile', { path: 'out.csv', mode: 'append', content: rows(100) }]), () =>
        assert.equal(countLines('out.csv'), n * 100 + 1),
      ),
  },
  'write/report': {
    size: 20_000,
    plan: (n) => ({
      ...run([node('first', 'StopWorkflow', {}, { result: rows(n) })], n),
      check: (output) => assert.equal(JSON.parse(output).result.length, n),
    }),
  },
  'file/list': {
    size: 500,
    plan(n) {
      fs.mkdirSync('many');
      times(n, (i) => fs.writeFileSync(`many/${i}.txt`, ''));
      return once([['FileOperation', { operation: 'list', path: 'many' }]], '$prev.entries.length', n);
    },
  },
  'file/copy': {
    size: 10,
    flat: true,
    plan(n) {
      const lines = writeOrders('in.csv', n) + 1;
      const job = once([['FileOperation', { operation: 'copy', path: 'in.csv', to: 'out.csv' }]], '1', 1);
      return andCheck(job, () => assert.equal(countLines('out.csv'), lines));
    },
  },
  'command/runs': {
    size: 30,
    flat: true,
    plan: (n) => often(n, ['Command', { program: 'cat', stdin: 'x' }], '$prev.stdout.length'),
  },
  'command/megabytes': {
    size: 1,
    plan: (n) => once([['Command', { program: 'cat', stdin: filler(n) }]], '$prev.stdout.length', n * MEGABYTE),
  },
  'http/requests': {
    size: 300,
    server: 'web',
    flat: true,
    plan: (n, { address }) =>
      often(n, ['HttpRequest', { method: 'POST', url: address, json: '{ id: {{ $item }} }' }], '$prev.score'),
  },
  'http/rows': {
    size: 20_000,
    server: 'web',
    plan: (n, { address }) => once([['HttpRequest', { url: `${address}/rows/${n}` }]], '$prev.length', n),
  },
  'http/pages': {
    size: 100,
    server: 'web',
    plan: (n, { address }) =>
      once(
        [['HttpRequest', { url: `${address}/pages/${n}/1`, nextUrl: '$page.body.next', maxPages: `${n}` }]],
        '$prev.length',
        n,
      ),
  },
  'http/download': {
    size: 100,
    server: 'web',
    flat: true,
    plan: (n, { address }) =>
      andCheck(once([['HttpRequest', { url: `${address}/megabytes/${n}`, saveTo: 'out' }]], '1', 1), () =>
        assert.equal(fs.statSync('out').size, n * MEGABYTE),
      ),
  },
  'http/upload': {
    size: 10,
    server: 'web',
    flat: true,
    plan(n, { address }) {
      fs.writeFileSync('in', Buffer.alloc(n * MEGABYTE));
      return once([['HttpRequest', { method: 'PUT', url: address, bodyFile: 'in' }]], '$prev.received', n * MEGABYTE);
    },
  },
  'slack/messages': {
    size: 100,
    server: 'web',
    flat: true,
    plan: (n, { address }) => often(n, ['SlackNode', { webhook: `${address}/slack`, message: 'Item {{ $item }}' }]),
  },
  'mail/messages': {
    size: 10,
    server: 'mail',
    flat: true,
    plan: (n, { address }) => often(n, mail(address, { body: 'Item {{ $item }}' }), "Number('messageId' in $prev)"),
  },
  'mail/attachment': {
    size: 1,
    server: 'mail',
    plan(n, { address }) {
      writeOrders('orders.csv', n);
      return once(
        [mail(address, { body: 'Attached', 'attachments.Orders': 'orders.csv' })],
        "Number('messageId' in $prev)",
        1,
      );
    },
  },
  ...sqlCases('sqlite', undefined),
  ...sqlCases('postgres', 'postgres'),
  'mongo/inserts': {
    size: 200,
    server: 'mongo',
    flat: true,
    plan: (n, { address }) => often(n, mongo(address, 'insert', { document: '{ id: {{ $item }} }' }), '$prev.changed'),
  },
  'mongo/documents': {
    size: 5000,
    server: 'mongo',
    plan: (n, { address }) =>
      once(
        [
          mongo(address, 'delete', { filter: '{}', many: 'true' }),
          mongo(address, 'insert', { document: rows(n) }),
          mongo(address, 'find'),
        ],
        '$prev.documents.length',
        n,
      ),
  },
};
