// Usage: node compare.cjs PATH-TO-catchflow PATH-TO-bench-recording [WORKLOAD[=SIZE]...]
// Runs each workload on Catchflow and on its peer in turn, and prints a Markdown table.
'use strict';

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { isDeepStrictEqual } = require('node:util');

const { workflow } = require('./catchflow.cjs');
const { beginTable, fail, median, withFolder } = require('./common.cjs');
const { measure } = require('./measure.cjs');
const { flow } = require('./node-red.cjs');
const workloads = require('./workloads.cjs');

const ROUNDS = 3;
const COLUMNS = {
  workload: 16, size: 7, peer: 8, Catchflow: 10, 'peer time': 10, 'speed-up': 0, 'Catchflow peak': 0, 'peer peak': 0,
};

/** @typedef {import('./measure.cjs').Run} Run */
/** @typedef {{name: string, size: number}} Choice */

/** @param {Run[]} runs */
const medianSeconds = (runs) => median(runs.map((run) => run.seconds));

/** @param {Run[]} runs */
function peakMemory(runs) {
  const megabytes = Math.max(...runs.map((run) => run.megabytes));
  return megabytes > 0 ? `${megabytes.toFixed(1)} MB` : '';
}

/**
 * @param {(typeof workloads)[string]} workload
 * @param {string} url
 * @returns {NonNullable<(typeof workloads)[string]['peer']>}
 */
const nodeRedPeer = (workload, url) => ({
  name: 'Node-RED',
  run(size, folder) {
    fs.writeFileSync(path.join(folder, 'flows.json'), flow(workload.nodeRed?.(size, url) ?? []));
    const run = measure(process.execPath, path.join(__dirname, 'run-node-red.cjs'), folder, ...workload.counters);
    return workload.withStartUp ? run : { ...run, seconds: Number(run.output.seconds) };
  },
});

/** @param {string[]} command */
function timeJumps(command) {
  const runs = Array.from({ length: ROUNDS }, () => measure(...command));
  const seconds = median(runs.map((run) => Number(run.output.seconds)));
  return ['', `${(seconds * 1000).toFixed(1)} ms`, '', '', peakMemory(runs)];
}

/**
 * @param {{catchflow: string, recorder: string}} programs
 * @param {Choice} choice
 * @param {string} url
 * @param {string} folder
 * @returns {string[]} the cells after its size
 */
function compare({ catchflow, recorder }, { name, size }, url, folder) {
  const workload = workloads[name];
  const file = path.join(folder, `${name}.catchflow`);
  fs.writeFileSync(file, workflow(workload.catchflow(size, url), workload.counters));
  const command = workload.recorded ? [recorder, file] : [catchflow, 'run', file, '--json'];
  if (workload.jumps) {
    return timeJumps([...command, String(workload.jumps)]);
  }
  const peer = workload.peer ?? nodeRedPeer(workload, url);

  const ours = [];
  const theirs = [];
  for (let round = 0; round < ROUNDS; round++) {
    workload.prepare?.(size, folder);
    const own = measure(...command);
    const other = peer.run(size, folder);
    const answers = [own.output.result, other.output.result];
    if (!isDeepStrictEqual(answers[0], answers[1])) {
      throw new Error(`Catchflow and ${peer.name} disagree on ${name}: ${JSON.stringify(answers)}`);
    }
    ours.push(own);
    theirs.push(other);
  }

  const times = [ours, theirs].map(medianSeconds);
  return [
    peer.name,
    ...times.map((seconds) => `${(seconds * 1000).toFixed(1)} ms`),
    `${(times[1] / times[0]).toFixed(2)}x`,
    ...[ours, theirs].map(peakMemory),
  ];
}

/**
 * @param {string} argument
 * @returns {Choice}
 */
function parseChoice(argument) {
  const [, name = '', size] = /^(\w+)(?:=([1-9]\d*))?$/.exec(argument) ?? [];
  if (!Object.hasOwn(workloads, name)) {
    throw new Error(`"${argument}" is not NAME or NAME=SIZE, for ${Object.keys(workloads).join(', ')}.`);
  }
  return { name, size: size ? Number(size) : workloads[name].size };
}

/** @param {string} folder */
async function main(folder) {
  const [catchflow, recorder, ...chosen] = process.argv.slice(2);
  const choices = (chosen.length > 0 ? chosen : Object.keys(workloads)).map(parseChoice);
  const server = spawn(process.execPath, [path.join(__dirname, 'server.cjs')]);
  try {
    const url = String(await once(server.stdout, 'data')).trim();
    console.log(`Medians of ${ROUNDS} runs. Catchflow's times are of its whole process.\n`);
    const printRow = beginTable(COLUMNS);
    for (const choice of choices) {
      printRow([choice.name, String(choice.size), ...compare({ catchflow, recorder }, choice, url, folder)]);
    }
  } finally {
    server.stdin.end();
  }
}

withFolder(main).catch(fail);
