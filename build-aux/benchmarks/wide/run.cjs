// Usage: node run.cjs PATH-TO-catchflow [PATTERN[=SIZE]...]
// Runs each case at its usual size and at ten times that, and prints a Markdown table.
'use strict';

const { execFileSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const { beginTable, fail, withFolder } = require('../common.cjs');
const { addressOf, stopServers } = require('./servers.cjs');

/** @typedef {import('./case.cjs').Case} Case */
/** @typedef {{milliseconds: number, megabytes: number}} Cost */

const FACTOR = 10;
const TOLERANCE = 2; // caches and sorting make an honest job grow somewhat faster than its size
const NOISE = { milliseconds: 5, megabytes: 4 };
const MAX_SECONDS = 60;
const COLUMNS = { case: 30, size: 9, CPU: 9, 'CPU at 10x': 0, growth: 0, peak: 8, 'peak at 10x': 0, fault: 0 };

/** @type {Record<string, Case>} */
const cases = {
  ...require('./flow.cjs'),
  ...require('./tasks.cjs'),
  ...require('./expressions.cjs'),
  ...require('./commands.cjs'),
};
const catchflow = path.resolve(process.argv[2]);

/**
 * GNU time gives the peak memory, and the shell's the CPU time, as only it counts milliseconds.
 * @param {import('./case.cjs').Job} job
 * @returns {Cost}
 */
function measure({ args, status = 0, check }) {
  const script = `TIMEFORMAT='%3U %3S'; time command time -qf %M timeout -s KILL ${MAX_SECONDS} "$@" >stdout 2>stderr`;
  const child = spawnSync('bash', ['-c', script, 'bash', catchflow, ...args], { encoding: 'utf8' });
  const output = fs.readFileSync('stdout', 'utf8');
  const complaints = fs.readFileSync('stderr', 'utf8');
  if (child.status !== status) {
    throw new Error(`exit status ${child.status}: ${complaints}${output}`);
  }
  check(output);
  const [user, system] = child.stderr.split(' ').map(Number);
  const kilobytes = Number(complaints.trim().split('\n').at(-1));
  return { milliseconds: (user + system) * 1000, megabytes: kilobytes / 1024 };
}

/**
 * @param {Case} chosen
 * @param {number} size
 */
async function runAt({ plan, server }, size) {
  const address = server ? await addressOf(server) : '';
  /** @param {string[]} args */
  const runUntimed = (...args) => String(execFileSync(catchflow, args, { stdio: 'pipe' }));

  return withFolder((folder) => {
    process.chdir(folder);
    try {
      return measure(plan(size, { address, catchflow: runUntimed }));
    } finally {
      process.chdir(os.tmpdir());
    }
  });
}

/**
 * @param {Case} chosen
 * @param {number} size
 * @param {Cost} idle what starting and ending cost, which does not grow
 */
async function compareSizes(chosen, size, idle) {
  const usual = await runAt(chosen, size);
  const large = await runAt(chosen, size * FACTOR);
  /** @param {keyof Cost} cost */
  const growthOf = (cost) => Math.max(large[cost] - idle[cost], 0) / Math.max(usual[cost] - idle[cost], NOISE[cost]);
  const allowed = (chosen.growth ?? FACTOR) * TOLERANCE;
  const memoryGrows = chosen.flat
    ? large.megabytes > usual.megabytes + NOISE.megabytes
    : growthOf('megabytes') > allowed;
  const faults = [growthOf('milliseconds') > allowed && 'TIME GROWS', memoryGrows && 'MEMORY GROWS'].filter(Boolean);
  return { usual, large, growth: growthOf('milliseconds'), faults };
}

/**
 * @param {string} name
 * @param {number} size
 * @param {Cost} idle
 * @returns {Promise<string[]>} the cells after its size; the last is empty if all is well
 */
async function judge(name, size, idle) {
  try {
    const first = await compareSizes(cases[name], size, idle);
    // A busy machine can upset one run, so a fault must show twice.
    const { usual, large, growth, faults } = first.faults.length ? await compareSizes(cases[name], size, idle) : first;
    return [
      ...[usual, large].map((cost) => `${cost.milliseconds.toFixed(0)} ms`),
      `${growth.toFixed(1)}x`,
      ...[usual, large].map((cost) => `${cost.megabytes.toFixed(0)} MB`),
      faults.join(', '),
    ];
  } catch (error) {
    return ['', '', '', '', '', `FAILED: ${String(error).replace(/\s+/g, ' ').slice(0, 400)}`];
  }
}

/** @param {string} argument */
function choose(argument) {
  const [, pattern = '', size] = /^([\w/*-]+)(?:=([1-9]\d*))?$/.exec(argument) ?? [];
  const matcher = new RegExp(`^${pattern.replaceAll('*', '.*')}(/|$)`);
  const names = Object.keys(cases).filter((name) => matcher.test(name));
  if (names.length === 0) {
    throw new Error(`"${argument}" names none of these cases:\n${Object.keys(cases).join(' ')}`);
  }
  return names.map((name) => ({ name, size: size ? Number(size) : cases[name].size }));
}

async function main() {
  const chosen = (process.argv.length > 3 ? process.argv.slice(3) : ['*']).flatMap(choose);
  const faulty = [];

  process.env.no_proxy = '127.0.0.1';
  process.env.LC_ALL = 'C.UTF-8';
  const idle = await runAt(cases['node/loop'], 1);
  const printRow = beginTable(COLUMNS);
  for (const { name, size } of chosen) {
    const cells = await judge(name, size, idle);
    printRow([name, size.toLocaleString('en'), ...cells]);
    if (cells.at(-1)) {
      faulty.push(name);
    }
  }
  console.log(`\nCases: ${chosen.length}. Flagged: ${faulty.join(' ') || 'none'}.`);
  process.exitCode = faulty.length > 0 ? 1 : 0;
}

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => stopServers().finally(() => process.exit(130)));
}
main().catch(fail).finally(stopServers);
