// Usage: node compare.cjs PATH-TO-catchflow [WORKLOAD[=SIZE]...]
// Runs each workload on both engines in turn, and prints a Markdown table.
'use strict';

const { spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { isDeepStrictEqual } = require('node:util');

const { workflow } = require('./catchflow.cjs');
const { flow } = require('./node-red.cjs');
const workloads = require('./workloads.cjs');

const ROUNDS = 3;
const COLUMNS = ['workload', 'size', 'Catchflow', 'Node-RED', 'speed-up', 'Catchflow peak', 'Node-RED peak'];

/** @typedef {{seconds: number, megabytes: number, output: {result: unknown, seconds?: number}}} Run */
/** @typedef {{name: string, size: number}} Choice */

/**
 * Runs a program that prints JSON, under GNU time for its peak memory.
 * @param {string[]} command
 * @returns {Run}
 */
function measure(...command) {
  const env = { ...process.env, no_proxy: '127.0.0.1' };
  const began = performance.now();
  const child = spawnSync('time', ['--format', '\n%M', ...command], { encoding: 'utf8', env });
  const seconds = (performance.now() - began) / 1000;
  if (child.status !== 0) {
    throw child.error ?? new Error(`${command.join(' ')} failed:\n${child.stdout}${child.stderr}`);
  }
  const kilobytes = Number(child.stderr.trim().split('\n').at(-1));
  return { seconds, megabytes: kilobytes / 1024, output: JSON.parse(child.stdout) };
}

/** @param {Run[]} runs */
const medianSeconds = (runs) => runs.map((run) => run.seconds).sort((a, b) => a - b)[runs.length >> 1];

/** @param {Run[]} runs */
const peakMemory = (runs) => `${Math.max(...runs.map((run) => run.megabytes)).toFixed(1)} MB`;

/** @param {string[]} cells */
function printRow(cells) {
  const padded = cells.map((cell, index) => cell.padStart(Math.max(COLUMNS[index].length, 10)));
  console.log(`| ${padded.join(' | ')} |`);
}

/**
 * @param {string[]} command
 * @param {Choice} choice
 * @param {{seconds: number, result: unknown}} ideal
 */
function compareWithIdeal(command, { name, size }, ideal) {
  const runs = Array.from({ length: ROUNDS }, () => measure(...command));
  if (!runs.every((run) => isDeepStrictEqual(run.output.result, ideal.result))) {
    throw new Error(`Catchflow's answer on ${name} is not ${JSON.stringify(ideal.result)}`);
  }
  const seconds = medianSeconds(runs);
  const ratio = `${(seconds / ideal.seconds).toFixed(2)}x ideal`;
  printRow([name, String(size), `${(seconds * 1000).toFixed(1)} ms`, '', ratio, peakMemory(runs), '']);
}

/**
 * @param {string} catchflow
 * @param {Choice} choice
 * @param {string} url
 * @param {string} folder
 */
function compare(catchflow, { name, size }, url, folder) {
  const workload = workloads[name];
  const file = path.join(folder, `${name}.catchflow`);
  fs.writeFileSync(file, workflow(workload.catchflow(size, url), workload.counters));
  if (workload.ideal) {
    compareWithIdeal([catchflow, 'run', file, '--json'], { name, size }, workload.ideal(size));
    return;
  }
  fs.writeFileSync(path.join(folder, 'flows.json'), flow(workload.nodeRed?.(size, url) ?? []));
  const runner = path.join(__dirname, 'run-node-red.cjs');

  const ours = [];
  const theirs = [];
  for (let round = 0; round < ROUNDS; round++) {
    const own = measure(catchflow, 'run', file, '--json');
    const peer = measure(process.execPath, runner, folder, ...workload.counters);
    const answers = [own.output.result, peer.output.result];
    if (!isDeepStrictEqual(answers[0], answers[1])) {
      throw new Error(`Catchflow and Node-RED disagree on ${name}: ${JSON.stringify(answers)}`);
    }
    ours.push(own);
    theirs.push(workload.withStartUp ? peer : { ...peer, seconds: Number(peer.output.seconds) });
  }

  const times = [ours, theirs].map(medianSeconds);
  printRow([
    name,
    String(size),
    ...times.map((seconds) => `${(seconds * 1000).toFixed(1)} ms`),
    `${(times[1] / times[0]).toFixed(1)}x`,
    ...[ours, theirs].map(peakMemory),
  ]);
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

async function main() {
  const [catchflow, ...chosen] = process.argv.slice(2);
  const choices = (chosen.length > 0 ? chosen : Object.keys(workloads)).map(parseChoice);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'catchflow-bench-'));
  const server = spawn(process.execPath, [path.join(__dirname, 'server.cjs')]);
  try {
    const url = String(await once(server.stdout, 'data')).trim();
    console.log(`Medians of ${ROUNDS} runs. Catchflow's times are of its whole process.\n`);
    printRow(COLUMNS);
    printRow(COLUMNS.map(() => '---:'));
    for (const choice of choices) {
      compare(catchflow, choice, url, folder);
    }
  } finally {
    server.stdin.end();
    fs.rmSync(folder, { recursive: true });
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
