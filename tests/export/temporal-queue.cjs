// Usage: node temporal-queue.cjs NAME=TEXT...
// Runs each export that queue.json lists, and writes reports.json. A worker for each would take
// seconds to start, so one serves them all, with the code installed in out/ and each export's own hosts.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const load = require('node:module').createRequire(path.resolve('out/package.json'));
const { ApplicationFailure, Context } = load('@temporalio/activity');
const { Client, Connection } = load('@temporalio/client');
const { NativeConnection, Worker } = load('@temporalio/worker');
const { HEARTBEAT_MILLISECONDS, openActivities } = load('./lib/activities');
const { readDefinition } = load('./lib/definition');
const { ADVANCE } = load('./lib/messages');
const { awaitReport, startRun } = load('./lib/runs');
const { connectionOptions, dataConverter } = load('./lib/settings');

const AT_ONCE = 8;
const QUEUE = `queue-${process.pid}`;
const served = new Map();
const serve = name => (...given) => served.get(Context.current().info.workflowExecution.workflowId)[name](...given);

// What Temporal has left of a task whose worker died: one that waits to be delivered again.
async function lose(context, given) {
  await serve('default')(...given);
  for (let second = 0; second <= 20; second++) await sleep(1000).then(() => context.heartbeat());
  throw ApplicationFailure.create({ nextRetryDelay: '1h' });
}

// The worker of another machine, which keeps the export at a path of its own.
async function performElsewhere(given) {
  const { activities, close } = openActivities(readDefinition(path.resolve('far/away')));
  return activities.default(...given).finally(close);
}

// Mishaps, by the node's id: its first delivery never arrives, or its heartbeats do not.
function perform(...given) {
  const context = Context.current();
  const { activityType, attempt } = context.info;
  if (activityType === 'mislaid' && attempt === 1) return context.cancelled;
  if (activityType === 'lost') return lose(context, given);
  if (activityType.startsWith('far_')) return performElsewhere(given);
  if (activityType === 'silent') context.heartbeat = () => undefined;
  return serve('default')(...given);
}

async function cancelAt(run, node) {
  const hasBegun = ({ historyLength, raw }) =>
    node === '' ? historyLength > 4 : raw.pendingActivities.some(task => task.activityType.name === node && task.lastHeartbeatTime);
  while (!hasBegun(await run.describe())) await sleep(100);
  await run.cancel();
}

async function runOne(client, { name, input, cancelAt: node }) {
  const { activities, close } = openActivities(readDefinition(path.resolve(name)));
  const start = (type, options) => {
    served.set(options.workflowId, activities);
    return client.workflow.start(type, options);
  };
  const run = await startRun({ workflow: { start } }, QUEUE, process.argv.slice(2), input ? Buffer.from(input) : undefined);
  if (node !== null) await cancelAt(run, node);
  const report = await awaitReport(run);
  close();
  return `${JSON.stringify(name)}: ${report}`;
}

async function main() {
  const queue = JSON.parse(fs.readFileSync('queue.json', 'utf8'));
  const converter = dataConverter({ needsKey: true });
  const client = new Client({ dataConverter: converter, connection: await Connection.connect(connectionOptions()) });
  const connection = await NativeConnection.connect(connectionOptions());
  const worker = await Worker.create({
    connection,
    dataConverter: converter,
    taskQueue: QUEUE,
    workflowsPath: load.resolve('./lib/workflow'),
    activities: { [ADVANCE]: serve(ADVANCE), default: perform },
    maxHeartbeatThrottleInterval: HEARTBEAT_MILLISECONDS,
  });
  const reports = [];
  const drain = async () => {
    while (queue.length > 0) reports.push(await runOne(client, queue.shift()));
  };

  await worker.runUntil(Promise.all(Array.from({ length: AT_ONCE }, drain)));
  await connection.close();
  await client.connection.close();
  fs.writeFileSync('reports.json', `{${reports.join(',')}}`);
}

main().catch(error => {
  console.error(error);
  process.exit(1);
});
