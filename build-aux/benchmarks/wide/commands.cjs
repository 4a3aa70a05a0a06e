// The cases of the subcommands, each on every shape of workflow.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');

const { node, add, repeat, workflow } = require('../catchflow.cjs');
const { FILE, run, times } = require('./case.cjs');
const { shapes } = require('./shapes.cjs');

/** @typedef {import('./case.cjs').Case} Case */
/** @typedef {import('./case.cjs').Job} Job */
/** @typedef {import('./shapes.cjs').Shape} Shape */
/** @typedef {(n: number, shape: Shape, context: import('./case.cjs').Context) => Job} Command */

/** @type {import('./shapes.cjs').Step} */
const counting = (id, exits) => node(id, 'VariableAssignment', exits, { 'set.n': '{{ $var.n + 1 }}' });
/** @type {import('./shapes.cjs').Step} */
const fetching = (id, exits) => node(id, 'HttpRequest', exits, { url: `http://127.0.0.1/${id}` });

/**
 * @param {string[]} nodes
 * @param {string} file
 */
function save(nodes, file = FILE) {
  fs.writeFileSync(file, workflow(nodes, ['n']));
  return file;
}

/**
 * @param {string} text
 * @param {number} n
 */
const assertNamesSteps = (text, n) => assert.equal(new Set(text.match(/step\d+/g)).size, n);

/**
 * @param {string} target
 * @param {(n: number) => void} check of `out`
 * @returns {Command}
 */
const exporting = (target, check) => (n, shape) => ({
  args: ['export', save(shape.nodes(n, counting)), '--to', target, '--output', 'out'],
  check: () => check(n),
});

/** @param {number} n */
const checkText = (n) => assertNamesSteps(fs.readFileSync('out', 'utf8'), n);

/** @param {number} n */
function checkFolder(n) {
  const files = fs
    .readdirSync('out', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.catchflow'));
  assertNamesSteps(fs.readFileSync(`out/${files[0]}`, 'utf8'), n);
}

/** @param {string} ending */
const checkEnding = (ending) => () => assert.ok(fs.readFileSync('out').subarray(-12).includes(ending));

/**
 * @param {Job} job
 * @param {import('./case.cjs').Context} context
 * @returns {string} the id of its recorded run
 */
const record = (job, { catchflow }) => JSON.parse(catchflow(...job.args, '--record')).executionId;

/**
 * @param {string[]} elements
 * @param {number} n how many of them are tests
 * @returns {Job}
 */
const testing = (elements, n) => ({
  args: ['test', save(elements), '--junit', 'out'],
  check: () => assert.ok(fs.readFileSync('out', 'utf8').includes(`tests="${n}" failures="0"`)),
});

/** @type {Record<string, Command>} */
const commands = {
  run: (n, shape) => run(shape.nodes(n, counting), n),
  check: (n, shape) => ({
    args: ['check', save([...shape.nodes(n, fetching), add('stray', 'n', '1')]), '--json'],
    check: (output) => assert.match(output, /"node": ?"stray"/),
  }),
  fmt: (n, shape) => ({
    args: ['fmt', save(shape.nodes(n, counting))],
    check: () => assertNamesSteps(String(fs.readFileSync(FILE, 'utf8').match(/^ {2}<node id="\w+"/gm)), n),
  }),
  diff: (n, shape) => ({
    args: [
      'diff',
      save(shape.nodes(n, counting), 'old.catchflow'),
      save(shape.nodes(n, counting).map((xml) => xml.replace('+ 1', '+ 2'))),
    ],
    status: 1,
    check: (output) => assertNamesSteps(output, n),
  }),
  test(n, shape) {
    const answers = times(n, (i) => `<output node="step${i}">${i}</output>`).join('');
    const test = `<test name="All is well">${answers}<status>succeeded</status></test>`;
    return testing([...shape.nodes(n, fetching), test], 1);
  },
  explore: (n, shape) => ({
    args: ['explore', save(shape.nodes(n, fetching)), '--json'],
    check: (output) =>
      assert.equal(
        JSON.parse(output).failures.filter((/** @type {{reached: boolean}} */ task) => task.reached).length,
        n,
      ),
  }),
  'history-show'(n, shape, context) {
    const job = run(shape.nodes(n, counting), n);
    return { ...job, args: ['history', 'show', record(job, context), '--json'] };
  },
  'export-json': exporting('json', checkText),
  'export-bpmn': exporting('bpmn', checkText),
  'export-systemd': exporting('systemd', checkFolder),
  'export-temporal': exporting('temporal', checkFolder),
  'export-svg': exporting('svg', checkEnding('</svg>')),
  'export-pdf': exporting('pdf', checkEnding('%%EOF')),
  'export-png': exporting('png', checkEnding('IEND')),
};

/** @type {Record<string, Partial<Case> & {scale: number}>} */
const adjustments = {
  // It runs the workflow once for each task.
  explore: { scale: 0.1, growth: 100 },
  'export-svg': { scale: 0.1 },
  'export-pdf': { scale: 0.1 },
  'export-png': { scale: 0.1 },
};

/** @param {number} n */
const busy = (n) =>
  run(
    [
      repeat(n, 'stamp'),
      node('stamp', 'VariableAssignment', { success: 'count' }, { 'set.id': '{{ $uuid() }}' }),
      add('count', 'n', '1'),
    ],
    n,
  );

/** @type {Record<string, Case>} */
const cases = {
  'test/many': {
    size: 100,
    plan(n) {
      const tests = times(n, (i) => `<test name="Test ${i}"><expect variable="n">20</expect></test>`);
      return testing([...shapes.long.nodes(20, counting), ...tests], n);
    },
  },
  'check/mistakes': {
    size: 1000,
    plan: (n) => ({
      args: ['check', save(shapes.long.nodes(n, (id, exits) => add(id, 'n', `$output.${id}x`, `${exits.success}x`)))],
      status: 2,
      check: (output) => assertNamesSteps(output, n),
    }),
  },
  'history/list': {
    size: 10,
    plan(n, context) {
      times(n, () => record(busy(1), context));
      return {
        args: ['history', '--json', '--limit', `${n}`],
        check: (output) => assert.equal(JSON.parse(output).runs.length, n),
      };
    },
  },
  'history/record': { size: 10_000, plan: (n) => ({ ...busy(n), args: ['run', FILE, '--json', '--record'] }) },
  'history/show': {
    size: 10_000,
    plan: (n, context) => ({ ...busy(n), args: ['history', 'show', record(busy(n), context), '--json'] }),
  },
  'history/export': {
    size: 10_000,
    plan: (n, context) => ({
      args: ['history', 'export', record(busy(n), context), '--output', 'out.catchflow-run'],
      check: () => busy(n).check(context.catchflow('history', 'show', 'out.catchflow-run', '--json')),
    }),
  },
};

for (const [name, command] of Object.entries(commands)) {
  for (const [shapeName, shape] of Object.entries(shapes)) {
    const { scale, ...rest } = adjustments[name] ?? { scale: 1 };
    cases[`${name}/${shapeName}`] = {
      ...rest,
      size: Math.round(shape.size * scale),
      plan: (n, context) => command(n, shape, context),
    };
  }
}

module.exports = cases;
