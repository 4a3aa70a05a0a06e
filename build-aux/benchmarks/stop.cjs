// Usage: node stop.cjs PATH-TO-catchflow [WORKLOAD...]
// Sends SIGINT to a busy run, and prints how long it takes until the Finally begins.
'use strict';

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const { node, workflow } = require('./catchflow.cjs');

// Milliseconds of work after which to stop, so that the signal meets different parts of it.
const MOMENTS = [20, 150, 400, 900];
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
  group: evaluating('Object.groupBy($var.a, row => row.name)', ROWS),
  sort: evaluating('$var.a.sort((x, y) => x.name.localeCompare(y.name))', ROWS),
  sort_numbers: evaluating('$var.a.sort((x, y) => x % 999 - y % 999)', '$range(1e7)'),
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

/** @param {(typeof workloads)[string]} workload */
const guard = ({ data, work }) => [
  node('first', 'VariableAssignment', { success: 'try' }, data),
  node('try', 'TryBlock', { success: 'began', catch: 'catch' }),
  node('began', 'Log', { success: 'work' }, { message: 'began' }),
  work,
  node('catch', 'CatchBlock', { finally: 'finally' }, { behavior: 'rethrow' }),
  node('finally', 'FinallyBlock', { success: 'ended' }),
  node('ended', 'Log', { success: 'rest' }, { message: 'ended {{ $error.errorCode }}' }),
  node('rest', 'Delay', {}, { duration: '1m' }),
];

/**
 * The processor time of a process's main thread, in milliseconds.
 * @param {number | undefined} pid
 */
const readWork = (pid) => parseInt(fs.readFileSync(`/proc/${pid}/schedstat`, 'utf8')) / 1e6;

/**
 * @param {string} catchflow
 * @param {string} file
 * @param {number} moment
 */
async function stopOnce(catchflow, file, moment) {
  const child = spawn(catchflow, ['run', file, '--json'], { stdio: ['ignore', 'ignore', 'pipe'] });
  const closed = once(child, 'close');
  let log = '';
  child.stderr.on('data', (text) => (log += text));

  /** @param {string} word */
  async function waitFor(word) {
    while (!log.includes(word)) {
      if (child.exitCode !== null || /ended (?!CANCELLED)/.test(log)) {
        throw new Error(`${file} did not work until it was stopped:\n${log}`);
      }
      await sleep(1);
    }
  }

  try {
    await waitFor('began');
    const began = { work: readWork(child.pid), time: performance.now() };
    // A task that works on another thread leaves the main one idle.
    while (readWork(child.pid) - began.work < moment && performance.now() - began.time < moment * 3) {
      await sleep(2);
    }
    child.kill('SIGINT');
    const sent = { work: readWork(child.pid), time: performance.now() };
    await waitFor('ended CANCELLED');
    return { work: readWork(child.pid) - sent.work, time: performance.now() - sent.time };
  } finally {
    child.kill('SIGKILL');
    await closed;
  }
}

async function main() {
  const [catchflow, ...chosen] = process.argv.slice(2);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'catchflow-bench-'));
  process.env.XDG_DATA_HOME = folder;
  try {
    const row = '12345,Some name,someone@example.com,2025-03-15,9.50\n';
    fs.writeFileSync(path.join(folder, 'rows.csv'), `id,name,mail,day,sum\n${row.repeat(CSV_ROWS)}`);
    console.log(`From SIGINT to the Finally: the slowest of ${MOMENTS.length} stops.\n`);
    console.log('|    busy with |  processor |      clock |\n|         ---: |       ---: |       ---: |');
    for (const name of chosen.length > 0 ? chosen : Object.keys(workloads)) {
      const file = path.join(folder, `${name}.catchflow`);
      fs.writeFileSync(file, workflow(guard(workloads[name]), []));

      let [work, time] = [0, 0];
      for (const moment of MOMENTS) {
        const stop = await stopOnce(catchflow, file, moment);
        [work, time] = [Math.max(work, stop.work), Math.max(time, stop.time)];
      }
      const cells = [work, time].map((milliseconds) => `${milliseconds.toFixed(1)} ms`.padStart(10));
      console.log(`| ${name.padStart(12)} | ${cells.join(' | ')} |`);
    }
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
