// Usage: node canvas.cjs PATH-TO-bench-canvas [SIZE...]
// Opens the same grid in the designer's window and in bpmn-js, and prints a Markdown table.
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const { bpmnGrid, catchflowGrid } = require('./grid.cjs');
const { measure, measureWindow } = require('./measure.cjs');

const SIZES = [2000, 10000];
const STEPS = {
  open: 'open, to the first frame',
  pan: 'pan',
  panAll: 'pan, all in view',
  drag: 'drag a node',
  drop: 'drop it',
  type: 'type in a setting',
  add: 'add a node',
  wire: 'wire it',
  delete: 'delete it',
  undo: 'undo that',
};

/** @param {number | undefined} ms */
const formatTime = (ms) => (ms ? `${ms.toFixed(1)} ms` : '');

/** @param {string[]} cells */
const printRow = (cells) =>
  console.log(`| ${cells.map((cell, index) => (index ? cell.padStart(10) : cell.padEnd(24))).join(' | ')} |`);

/**
 * @param {string} program
 * @param {number} size
 * @param {string} folder
 */
function compare(program, size, folder) {
  const [workflow, diagram] = ['grid.catchflow', 'grid.bpmn'].map((name) => path.join(folder, name));
  fs.writeFileSync(workflow, catchflowGrid(size));
  fs.writeFileSync(diagram, bpmnGrid(size));

  const own = measureWindow(program, workflow, size);
  const peer = measure(process.execPath, path.join(__dirname, 'run-bpmn-js.cjs'), diagram);
  const [ours, theirs] = [own, peer].map((run) => /** @type {Record<string, number>} */ (run.output));
  if (ours.result !== size || theirs.result !== size) {
    throw new Error(`Of ${size} nodes, Catchflow opened ${ours.result} and bpmn-js ${theirs.result}.`);
  }

  for (const [step, title] of Object.entries(STEPS)) {
    const times = [ours[step], ours[`${step}Slowest`], ours[`${step}Cpu`], theirs[step]].map(formatTime);
    printRow([title, String(size), ...times, theirs[step] ? `${(theirs[step] / ours[step]).toFixed(1)}x` : '']);
  }
  printRow(['peak memory', String(size), `${own.megabytes.toFixed(1)} MB`, '', '', '', '']);
}

const [program, ...sizes] = process.argv.slice(2);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'catchflow-bench-'));
try {
  console.log('Medians of 31 whole frames, but for opening and dropping. Only bpmn-js waits for a 60 Hz display.\n');
  printRow(['canvas', 'nodes', 'Catchflow', 'slowest', 'mean CPU', 'bpmn-js', 'speed-up']);
  printRow(['---', ...Array(6).fill('---:')]);
  for (const size of sizes.length > 0 ? sizes.map(Number) : SIZES) {
    compare(program, size, folder);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  fs.rmSync(folder, { recursive: true });
}
