// Usage: node stop.cjs PATH-TO-catchflow [WORKLOAD...]
// Ends a busy Try by SIGINT and by its timeout, and prints how long its Finally takes to begin.
'use strict';

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const readline = require('node:readline');
const { setTimeout: sleep } = require('node:timers/promises');

const { node, workflow } = require('./catchflow.cjs');
const { beginTable, fail, withFolder } = require('./common.cjs');

// Milliseconds of work after which to stop, so that different parts of it are met.
const MOMENTS = [20, 150, 400, 900, 1500];
const CSV_ROWS = 2_000_000;

const TEXT = "'Some words, é. '.repeat(6_250_000)"; // 100 MB
const ROWS = "$range(1e6).map(id => ({ id, name: 'n' + (id * 7919) % 1e6 }))";

/**
 * An expression that is evaluated again and again, with `data` as $var.a, and made anew as $var.b.
 * @param {string} expression
 * @param {string} [data]
 */
const evaluating = (expression, data = '0') => ({
  data: { 'set.a': `{{ ${data} }}`, 'set.b': `{{ ${expression.includes('$var.b') ? data : 0} }}` },
  work: node('work', 'IfCondition', { true: 'work', false: 'work' }, { condition: expression }),
});

/**
 * @param {string} type
 * @param {Record<string, string>} settings
 * @param {string} [data]
 */
const doing = (type, settings, data = '0') => ({
  data: { 'set.a': `{{ ${data} }}` },
  work: node('work', type, { success: 'work' }, settings),
});

/** @type {Record<string, {data: Record<string, string>, work: string}>} */
const workloads = {
  nodes: evaluating('true'),
  busy_nodes: evaluating("$range(1500).map(n => 'n' + n / 7)"),
  map: evaluating("$var.a.map(row => ({ ...row, mail: row.name + '@example.com' }))", ROWS),
  long_map: evaluating('$range(1e7).map(id => ({ ids: [id] }))'),
  group: evaluating('Object.groupBy($var.a, row => row.name)', ROWS),
  sort: evaluating('$var.a.sort((x, y) => x.name.localeCompare(y.name))', ROWS),
  sort_numbers: evaluating('$var.a.sort((x, y) => x % 999 - y % 999)', '$range(1e7)'),
  sort_text: evaluating('$var.a.sort()', '$range(1e7)'),
  join: evaluating('$var.a.join()', '$range(1e7)'),
  split: evaluating("$var.a.split('. ')", TEXT),
  parse: evaluating('JSON.parse($var.a)', `JSON.stringify(${ROWS})`),
  print: evaluating('JSON.stringify($var.a)', ROWS),
  print_text: evaluating('JSON.stringify($var.a)', TEXT),
  backtrack: evaluating("$var.a.replace(/(a+)+b|!/g, '')", "('a'.repeat(20) + '!').repeat(1000)"),
  scan: evaluating('/a+\\d/.test($var.a)', "'a'.repeat(1e7)"),
  repeat: evaluating("'ab'.repeat(5e7)"),
  compare: evaluating('$var.a === $var.b', '$range(22).reduce(x => [x, x], [1])'),
  hash: evaluating("$hash('sha256', $var.a)", TEXT),
  base64: evaluating('$base64Decode($base64Encode($var.a))', TEXT),
  percent: evaluating('decodeURIComponent(encodeURIComponent($var.a))', TEXT),
  upper_case: evaluating('$var.a.toUpperCase()', TEXT),
  slice: evaluating('$var.a.slice(1).slice(1)', TEXT),
  csv: doing('ImportText', { path: 'rows.csv' }),
  sqlite: doing('DatabaseQuery', {
    database: 'own.db',
    sql: 'with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) from n',
  }),
};

/**
 * @param {(typeof workloads)[string]} workload
 * @param {string} timeout
 */
const guard = ({ data, work }, timeout) => [
  node('first', 'VariableAssignment', { success: 'try' }, data),
  node('try', 'TryBlock', { success: 'began', catch: 'catch' }).replace('>', ` timeout="${timeout}">`),
  node('began', 'Log', { success: 'work' }, { message: 'began' }),
  work,
  node('catch', 'CatchBlock', { finally: 'finally' }, { behavior: 'rethrow' }),
  node('finally', 'FinallyBlock', { success: 'ended' }),
  node('ended', 'Log', { success: 'rest' }, { message: 'ended {{ $error.errorCode }}' }),
  node('rest', 'Delay', {}, { duration: '1m' }),
];

/**
 * The milliseconds from the signal, or from the end of the Try's time, to its Finally.
 * @param {string} catchflow
 * @param {string} file
 * @param {(typeof workloads)[string]} workload
 * @param {number} moment
 * @param {'CANCELLED' | 'TIMEOUT'} ending
 */
async function stopOnce(catchflow, file, workload, moment, ending) {
  fs.writeFileSync(file, workflow(guard(workload, ending === 'TIMEOUT' ? `${moment}ms` : '1m'), []));
  const child = spawn(catchflow, ['run', file, '--json'], { stdio: ['ignore', 'ignore', 'pipe'] });
  const closed = once(child, 'close');
  const lines = readline.createInterface(child.stderr)[Symbol.asyncIterator]();

  /** @param {string} words */
  async function expect(words) {
    const { value = '' } = await lines.next();
    if (!value.includes(words)) throw new Error(`${file} did not work until it was stopped: ${value}`);
    return performance.now();
  }

  try {
    let due = (await expect('began')) + moment;
    if (ending === 'CANCELLED') {
      await sleep(moment);
      due = performance.now();
      child.kill('SIGINT');
    }
    return (await expect(`ended ${ending}`)) - due;
  } finally {
    child.kill('SIGKILL');
    await closed;
  }
}

/** @param {string} folder */
async function main(folder) {
  const [catchflow, ...chosen] = process.argv.slice(2);
  const unknown = chosen.find((name) => !(name in workloads));
  if (unknown) throw new Error(`There is no workload “${unknown}”.`);

  const row = '12345,Some name,someone@example.com,2025-03-15,9.50\n';
  fs.writeFileSync(path.join(folder, 'rows.csv'), `id,name,mail,day,sum\n${row.repeat(CSV_ROWS)}`);
  console.log(`The wait for the Finally: the longest of ${MOMENTS.length} stops.\n`);
  const printRow = beginTable({ 'busy with': 12, SIGINT: 10, timeout: 10 });
  for (const name of chosen.length > 0 ? chosen : Object.keys(workloads)) {
    const file = path.join(folder, `${name}.catchflow`);
    const cells = [name];
    for (const ending of /** @type {const} */ (['CANCELLED', 'TIMEOUT'])) {
      let longest = 0;
      for (const moment of MOMENTS) {
        longest = Math.max(longest, await stopOnce(catchflow, file, workloads[name], moment, ending));
      }
      cells.push(`${longest.toFixed(1)} ms`);
    }
    printRow(cells);
  }
}

withFolder(main).catch(fail);
