// Usage: node editor.cjs PATH-TO-bench-actions
// Does each of the editor's commands on a grid and on one ten times as large, and prints a Markdown table.
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const { catchflowGrid } = require('./grid.cjs');
const { measureWindow } = require('./measure.cjs');

const SIZES = [1000, 10000];

/**
 * @param {string} folder
 * @param {number} size
 */
function timeCommands(folder, size) {
  const workflow = path.join(folder, 'grid.catchflow');
  fs.writeFileSync(workflow, catchflowGrid(size));
  const { result, ...times } = /** @type {Record<string, number>} */ (
    measureWindow(process.argv[2], workflow, size).output
  );
  // All is undone but the Workflow Exception.
  if (result !== size + 1) {
    throw new Error(`${size} nodes became ${result}.`);
  }
  return times;
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'catchflow-bench-'));
try {
  const [small, large] = SIZES.map((size) => timeCommands(folder, size));
  console.log("CPU time of the window's thread, from the command until the window is idle again.\n");
  console.log(`| editor | ${SIZES.map((size) => `${size} nodes`).join(' | ')} | growth |\n| --- | ---: | ---: | ---: |`);
  for (const [title, time] of Object.entries(small)) {
    const cells = [`${time.toFixed(0)} ms`, `${large[title].toFixed(0)} ms`, `${(large[title] / time).toFixed(1)}x`];
    console.log(`| ${title.padEnd(22)} | ${cells.map((cell) => cell.padStart(9)).join(' | ')} |`);
  }
} finally {
  fs.rmSync(folder, { recursive: true });
}
