// Usage: node editor.cjs PATH-TO-bench-actions
// Does each of the editor's commands on two shapes of workflow at two sizes, and prints a Markdown table.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const { add, node } = require('./catchflow.cjs');
const { beginTable, fail, withFolder } = require('./common.cjs');
const { catchflowGrid } = require('./grid.cjs');
const { measureWindow } = require('./measure.cjs');

const SIZES = [1000, 10000];

/**
 * A Try, a Catch and a Finally in every five nodes, with no positions.
 * @param {number} size
 */
function guardedSteps(size) {
  const blocks = Array.from({ length: size / 5 - 1 }, (_, block) => {
    const i = 5 * (block + 1);
    const after = i + 5 < size ? `try${i + 5}` : 't1';
    return [
      node(`try${i}`, 'TryBlock', { success: `t${i}`, catch: `catch${i}`, after }),
      add(`t${i}`, 'n', '1'),
      node(`catch${i}`, 'CatchBlock', { finally: `finally${i}` }, { behavior: 'rethrow' }),
      node(`finally${i}`, 'FinallyBlock', { success: `tidy${i}` }),
      add(`tidy${i}`, 'n', '1'),
    ];
  });
  const tail = [1, 2, 3, 4].map((i) => add(`t${i}`, 'n', '1', i < 4 ? `t${i + 1}` : undefined));
  const head = '<workflow version="1" id="wf_guarded"><variable name="n">0</variable>';
  return [head, node('t0', 'Start', { success: 'try5' }), ...blocks.flat(), ...tail, '</workflow>'].join('\n');
}

/**
 * @param {(size: number) => string} shape
 * @param {number} size
 */
const timeCommands = (shape, size) => withFolder((folder) => {
  const workflow = path.join(folder, 'edited.catchflow');
  fs.writeFileSync(workflow, shape(size));
  const run = measureWindow(process.argv[2], workflow, size);
  const { result, ...times } = /** @type {Record<string, number>} */ (run.output);
  // All is undone but the Workflow Exception.
  if (result !== size + 1) {
    throw new Error(`${size} nodes became ${result}.`);
  }
  return times;
});

async function main() {
  const headings = [];
  const columns = [];
  for (const [name, shape] of Object.entries({ chain: catchflowGrid, Trys: guardedSteps })) {
    for (const size of SIZES) {
      headings.push([`${name}, ${size}`, 0]);
      columns.push(await timeCommands(shape, size));
    }
  }

  console.log("CPU time of the window's thread, from the command until the window is idle again.\n");
  const printRow = beginTable({ editor: 22, ...Object.fromEntries(headings) });
  for (const title of Object.keys(columns[0])) {
    printRow([title, ...columns.map((times) => `${times[title].toFixed(0)} ms`)]);
  }
}

main().catch(fail);
