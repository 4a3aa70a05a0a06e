// Usage: node editor.cjs PATH-TO-bench-actions
// Does each of the editor's commands on two shapes of workflow at two sizes, and stops two endless runs.
// Prints Markdown tables.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const { add, node, workflow } = require('./catchflow.cjs');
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

// Each is the condition of a node that leads back to itself. The second takes ten billion additions.
const ENDLESS_WORK = {
  'a loop of nodes': 'true',
  'one long expression': '$range(1e5).reduce(total => $range(1e5).reduce((sum, n) => sum + n, total), 0)',
};

/** @param {string} condition */
const endlessRun = (condition) =>
  workflow(
    [
      node('first', 'TryBlock', { success: 'work', catch: 'catch', after: 'end' }),
      node('work', 'IfCondition', { true: 'work', false: 'work' }, { condition }),
      node('catch', 'CatchBlock', { finally: 'finally' }, { behavior: 'rethrow' }),
      node('finally', 'FinallyBlock', { success: 'began' }),
      node('began', 'Log', {}, { message: '{{ $now }}' }),
    ],
    [],
  );

/**
 * @param {string} xml
 * @param {number} size
 * @param {string} [argument]
 */
const timeWindow = (xml, size, argument) => withFolder((folder) => {
  const file = path.join(folder, 'edited.catchflow');
  fs.writeFileSync(file, xml);
  return /** @type {Record<string, number>} */ (measureWindow(process.argv[2], file, size, argument).output);
});

/**
 * @param {(size: number) => string} shape
 * @param {number} size
 */
async function timeCommands(shape, size) {
  const { result, ...times } = await timeWindow(shape(size), size);
  // All is undone but the Workflow Exception.
  if (result !== size + 1) {
    throw new Error(`${size} nodes became ${result}.`);
  }
  return times;
}

async function printStops() {
  console.log("From the window's Stop to the Finally: the slowest of four stops.\n");
  const printRow = beginTable({ 'busy with': 22, clock: 9 });
  for (const [title, condition] of Object.entries(ENDLESS_WORK)) {
    const { stop } = await timeWindow(endlessRun(condition), 0, '--stop');
    printRow([title, `${stop.toFixed(0)} ms`]);
  }
  console.log();
}

async function printCommands() {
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

printStops().then(printCommands).catch(fail);
