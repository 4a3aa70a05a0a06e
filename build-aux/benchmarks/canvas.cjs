// Usage: node canvas.cjs PATH-TO-bench-canvas SIZE...
// Opens the same grid in the designer's window and in bpmn-js, and prints a Markdown table.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const { beginTable, fail, withFolder } = require('./common.cjs');
const { bpmnGrid, catchflowGrid } = require('./grid.cjs');
const { measure, measureWindow } = require('./measure.cjs');

const COLUMNS = { canvas: 24, nodes: 6, Catchflow: 10, slowest: 10, 'mean CPU': 10, 'bpmn-js': 10, 'speed-up': 0 };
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
  printRow(['peak memory', String(size), `${own.megabytes.toFixed(1)} MB`]);
}

const [program, ...sizes] = process.argv.slice(2);
console.log('Medians of 31 whole frames, but for opening and dropping. Only bpmn-js waits for a 60 Hz display.\n');
const printRow = beginTable(COLUMNS);
withFolder((folder) => sizes.forEach((size) => compare(program, Number(size), folder))).catch(fail);
