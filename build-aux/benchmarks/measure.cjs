// The time and the memory of one run.
'use strict';

const { spawnSync } = require('node:child_process');

/** @typedef {{seconds: number, megabytes: number, output: {result: unknown, seconds?: number}}} Run */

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

module.exports = { measure };
