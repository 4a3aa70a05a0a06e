// Usage: node temporal.cjs PATH-TO-catchflow (temporal | temporal_loop)[=SIZE]...
// Runs an exported worker on a Temporal server of its own.
'use strict';

const { deepStrictEqual } = require('node:assert');
const { execFileSync, spawn } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const { once } = require('node:events');
const fs = require('node:fs');
const { createRequire } = require('node:module');
const os = require('node:os');
const path = require('node:path');

const cf = require('./catchflow.cjs');
const { median, pickPort } = require('./common.cjs');

const ROUNDS = 5;
const TASKS = 3;
const RUNS_AT_ONCE = 20;

/** @typedef {{client: any, load: NodeRequire, definition: {name: string}}} Installed */

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'catchflow-bench-'));
const out = path.join(folder, 'out');
/** @type {import('node:child_process').ChildProcess[]} */
const children = [];

/**
 * @param {string} program
 * @param {string[]} words
 */
function keep(program, ...words) {
  const child = spawn(program, words, { cwd: folder, stdio: 'ignore' });
  children.push(child);
  return child;
}

/**
 * A Try around a Loop of requests, and one more in its Finally.
 * @param {string} url
 */
const workflow = (url) => cf.workflow([
  '<variable name="tasks">1</variable><variable name="atOnce">1</variable>',
  cf.node('first', 'TryBlock', { success: 'each', catch: 'catch', after: 'end' }),
  cf.node('each', 'Loop', { body: 'fetch' }, { items: '$range($var.tasks)', concurrency: '{{ $var.atOnce }}' }),
  cf.node('fetch', 'HttpRequest', { success: 'count' }, { url }),
  cf.add('count', 'n', '$prev.score'),
  cf.node('catch', 'CatchBlock', { finally: 'finally' }, { behavior: 'rethrow' }),
  cf.node('finally', 'FinallyBlock', { success: 'release' }),
  cf.node('release', 'HttpRequest', {}, { url }),
], ['n']);

async function startServer() {
  const port = await pickPort();

  for (const name of Object.keys(process.env).filter((each) => each.startsWith('TEMPORAL_'))) delete process.env[name];
  Object.assign(process.env, { TEMPORAL_ADDRESS: `127.0.0.1:${port}`, TEMPORAL_VERSION_CHECK_DISABLED: '1', no_proxy: '127.0.0.1' });
  keep('temporal', 'server', 'start-dev', '--ip', '127.0.0.1', '--port', String(port), '--headless',
    '--dynamic-config-value', 'frontend.enableServerVersionCheck=false');
}

/**
 * @param {string} url
 * @returns {Promise<Installed>}
 */
async function install(url) {
  fs.writeFileSync(path.join(folder, 'main.catchflow'), workflow(url));
  execFileSync('catchflow', ['export', 'main.catchflow', '--to', 'temporal', '--output', out], { cwd: folder, stdio: 'pipe' });
  execFileSync('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund'], { cwd: out });
  fs.cpSync(path.join(__dirname, 'temporal-peer'), path.join(out, 'peer'), { recursive: true });
  await startServer();
  execFileSync('sh', ['-c', 'for i in $(seq 100); do temporal workflow count && exit; sleep 0.3; done; exit 1'], { stdio: 'ignore' });
  keep(process.execPath, path.join(out, 'lib/worker.js'));

  const load = createRequire(path.join(out, 'package.json'));
  const { Client, Connection } = load('@temporalio/client');
  const { connectionOptions, dataConverter } = load('./lib/settings');
  const definition = load('./lib/definition').readDefinition();
  const connection = await Connection.connect(connectionOptions());
  return { client: new Client({ connection, dataConverter: dataConverter(definition) }), load, definition };
}

/**
 * @param {Installed} installed
 * @param {number} tasks
 * @param {number} atOnce
 */
async function runExported({ client, load, definition }, tasks, atOnce) {
  const { startRun, awaitReport } = load('./lib/runs');
  const run = await startRun(client, definition.name, [`tasks=${tasks}`, `atOnce=${atOnce}`]);
  deepStrictEqual(JSON.parse(await awaitReport(run)).result, { n: tasks });
  return run;
}

/**
 * The argument of the activity, as the engine writes it.
 * @param {Installed} installed
 */
async function findRequest({ load, definition }) {
  const host = new (load('./lib/host').Host)(definition);
  const { commands } = await host.ask({ advance: { origin: { seed: '', variables: [] }, turn: {}, patience: 1000 } });
  host.close();
  return commands.at(-1).request;
}

/**
 * @param {number} size
 * @param {() => Promise<unknown>} run
 */
async function runsPerSecond(size, run) {
  const began = performance.now();
  let left = size;
  await Promise.all(Array.from({ length: RUNS_AT_ONCE }, async () => {
    while (left-- > 0) await run();
  }));
  return size / ((performance.now() - began) / 1000);
}

/** @type {Record<string, (installed: Installed, size?: number) => Promise<void>>} */
const workloads = {
  async temporal(installed, size = 100) {
    const peer = keep(process.execPath, path.join(out, 'peer/worker.cjs'));
    const args = [await findRequest(installed), TASKS];
    const sides = [
      () => runExported(installed, TASKS, 1),
      async () => deepStrictEqual(
        await installed.client.workflow.execute('byHand', { taskQueue: 'by-hand', workflowId: randomUUID(), args }),
        { n: TASKS }),
    ];

    /** @type {number[][]} */
    const rates = [[], []];
    for (const side of sides) await runsPerSecond(2 * RUNS_AT_ONCE, side);
    for (let round = 0; round < ROUNDS; round++) {
      for (const side of [round % 2, 1 - (round % 2)]) rates[side].push(await runsPerSecond(size, sides[side]));
    }
    const [ours, theirs] = rates.map(median);
    console.log(`temporal: ${ours.toFixed(1)} runs a second, and ${theirs.toFixed(1)} by hand: ${(ours / theirs).toFixed(2)}x. ` +
      `Medians of ${ROUNDS} rounds of ${size} runs, ${RUNS_AT_ONCE} at once, of ${TASKS + 1} tasks each.`);
    peer.kill('SIGKILL');
  },

  async temporal_loop(installed, size = 10_000) {
    for (const atOnce of [size, 50, 1]) {
      const began = performance.now();
      const { workflowId } = await runExported(installed, size, atOnce);
      const seconds = (performance.now() - began) / 1000;
      const histories = [];
      for await (const { runId } of installed.client.workflow.list({ query: `WorkflowId = '${workflowId}'` })) {
        histories.push(await installed.client.workflow.getHandle(workflowId, runId).describe());
      }
      console.log(`temporal_loop: ${size} tasks, ${atOnce} at once, in ${seconds.toFixed(1)} s and ${histories.length} histories. ` +
        `The largest has ${Math.max(...histories.map((each) => each.historyLength))} events and ` +
        `${(Math.max(...histories.map((each) => each.historySize)) / 1e6).toFixed(1)} MB.`);
    }
  },
};

async function main() {
  const [catchflow, ...chosen] = process.argv.slice(2);
  process.env.PATH = `${path.dirname(path.resolve(catchflow))}:${process.env.PATH}`;
  const web = spawn(process.execPath, [path.join(__dirname, 'server.cjs')]);
  children.push(web);
  const installed = await install(String(await once(web.stdout, 'data')).trim());
  for (const [name, size] of chosen.map((choice) => choice.split('='))) {
    await workloads[name](installed, size ? Number(size) : undefined);
  }
}

process.on('exit', () => {
  children.forEach((child) => child.kill('SIGKILL'));
  fs.rmSync(folder, { recursive: true, maxRetries: 3 });
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
main().then(() => process.exit(), (error) => {
  console.error(error);
  process.exit(1);
});
