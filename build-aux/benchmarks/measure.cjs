// The time and the memory of one run.
'use strict';

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');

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

/**
 * Runs a program that times the window on a grid of `size` nodes, under Xvfb.
 * @param {string} program
 * @param {string} workflow
 * @param {number} size
 * @param {string} [argument] in place of the id of a node in the middle
 * @returns {Run}
 */
function measureWindow(program, workflow, size, argument = `t${Math.floor(size * 0.505)}`) {
  // No bus and a home of its own keep the window out of the user's settings, drafts and recent files.
  const home = fs.mkdtempSync(`${workflow}-`);
  const settings = ['CONFIG', 'DATA', 'STATE'].map((kind) => `XDG_${kind}_HOME=${home}`);
  const desktop = ['xvfb-run', '-a', '-s', '-screen 0 1400x900x24'];
  const run = measure(
    ...['env', ...settings, 'DBUS_SESSION_BUS_ADDRESS=disabled:', 'GTK_A11Y=none'],
    ...['GDK_BACKEND=x11', 'GSK_RENDERER=cairo', 'GSETTINGS_BACKEND=memory', ...desktop],
    ...['time', '--format', '%M', '--output', `${home}/memory`, program, workflow, argument],
  );
  return { ...run, megabytes: Number(fs.readFileSync(`${home}/memory`, 'utf8')) / 1024 };
}

module.exports = { measureWindow, measure };
