// What a case of the wide benchmark is, and the helpers that most of them use.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');

const { workflow } = require('../catchflow.cjs');

/**
 * One command. It runs in an empty folder, which is also the current one of `plan` and `check`.
 * @typedef {object} Job
 * @property {string[]} args
 * @property {number} [status] the exit status, if not 0
 * @property {(output: string) => void} check throws if the answer is wrong
 */

/**
 * @typedef {object} Context
 * @property {string} address of the case's server
 * @property {(...args: string[]) => string} catchflow runs it untimed, and gives its output
 */

/**
 * @typedef {object} Case
 * @property {number} size the usual one
 * @property {(size: number, context: Context) => Job} plan
 * @property {'web' | 'mail' | 'postgres' | 'mongo'} [server]
 * @property {boolean} [flat] whether its memory must not grow with its size
 * @property {number} [growth] of the job itself at ten times the size, if not 10
 */

const FILE = 'case.catchflow';

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} make
 */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/**
 * Runs a workflow whose variable `n` starts at 0 and must end as `expected`.
 * @param {string[]} nodes they begin at `first` and go on to `end`
 * @param {unknown} expected
 * @param {string[]} options
 * @returns {Job}
 */
function run(nodes, expected, ...options) {
  fs.writeFileSync(FILE, workflow(nodes, ['n']));
  return {
    args: ['run', FILE, '--json', ...options],
    check: (output) => assert.deepEqual(JSON.parse(output).result, { n: expected }),
  };
}

/**
 * @param {Job} job
 * @param {() => void} check of what the job left behind
 * @returns {Job}
 */
const andCheck = (job, check) => ({
  ...job,
  check(output) {
    job.check(output);
    check();
  },
});

module.exports = { FILE, times, run, andCheck };
