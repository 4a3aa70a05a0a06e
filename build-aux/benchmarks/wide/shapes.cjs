// Large workflows of several shapes. Each has the steps `step0` to `stepN-1`, and `n` counts those run.
'use strict';

const { node } = require('../catchflow.cjs');
const { times } = require('./case.cjs');

/** @typedef {(id: string, exits: Record<string, string>) => string} Step */
/** @typedef {{size: number, nodes: (n: number, step: Step) => string[]}} Shape */

/** @param {string} next */
const enter = (next) => node('first', 'Log', { success: next }, { message: 'Begun' });

/**
 * @param {string} prefix
 * @param {number} index
 * @param {number} n
 */
const following = (prefix, index, n) => (index + 1 < n ? `${prefix}${index + 1}` : 'end');

/**
 * @param {number} i
 * @param {Record<string, string>} exits of the Try
 * @param {string} behavior
 * @param {Step} step
 */
const guard = (i, exits, behavior, step) => [
  node(`try${i}`, 'TryBlock', { ...exits, catch: `catch${i}` }),
  node(`catch${i}`, 'CatchBlock', { finally: `finally${i}` }, { behavior }),
  node(`finally${i}`, 'FinallyBlock', { success: `step${i}` }),
  step(`step${i}`, {}),
];

/**
 * Trys one inside the other from `try0`, which alone stops an error. Each Finally has a step.
 * @param {number} n
 * @param {Step} step
 * @param {string} core the innermost node, whose id is `core`
 * @param {Record<string, string>} [exits] more of the outermost Try
 */
const nest = (n, step, core, exits = {}) => [
  ...times(n, (i) =>
    guard(i, { success: i + 1 < n ? `try${i + 1}` : 'core', ...(i ? {} : exits) }, i ? 'rethrow' : 'continue', step),
  ).flat(),
  core,
];

/**
 * @param {number} n
 * @param {Step} step
 * @param {Record<string, string>} exits of every step
 */
const chain = (n, step, exits = {}) =>
  times(n, (i) => step(`step${i}`, { success: following('step', i, n), ...exits }));

/**
 * @param {number} n
 * @param {(index: number) => [string, string]} entry
 */
const table = (n, entry) => Object.fromEntries(times(n, entry));

/** @param {number} n */
const fan = (n) => table(n, (i) => [`way${i}`, `step${i}`]);

/** @type {Record<string, Shape>} */
const shapes = {
  long: { size: 1000, nodes: (n, step) => [enter('step0'), ...chain(n, step)] },
  guarded: {
    size: 200,
    nodes: (n, step) => [
      enter('try0'),
      ...times(n, (i) => [
        ...guard(i, { success: `body${i}`, after: following('try', i, n) }, 'continue', step),
        node(`body${i}`, 'Throw', {}, { message: 'No' }),
      ]).flat(),
    ],
  },
  deep: {
    size: 90,
    nodes: (n, step) => [
      enter('try0'),
      ...nest(n, step, node('core', 'Throw', {}, { message: 'No' }), { after: 'end' }),
    ],
  },
  parallel: {
    size: 1000,
    nodes: (n, step) => [
      node('first', 'Parallel', { ...fan(n), done: 'end' }),
      ...times(n, (i) => step(`step${i}`, {})),
    ],
  },
  switch: {
    size: 1000,
    nodes: (n, step) => [
      node('first', 'Loop', { body: 'choose', done: 'end' }, { items: `$range(${n})` }),
      node('choose', 'Switch', fan(n), { expression: '$item', ...table(n, (i) => [`cases.${i}`, `way${i}`]) }),
      ...times(n, (i) => step(`step${i}`, {})),
    ],
  },
  handler: {
    size: 1000,
    nodes: (n, step) => [
      enter('step0'),
      ...chain(n, step, { exception: 'handler' }),
      node('handler', 'WorkflowException', {}),
    ],
  },
  variables: {
    size: 1000,
    nodes: (n, step) => [
      ...times(n, (i) => `<variable name="given${i}">${i}</variable>`),
      node(
        'first',
        'VariableAssignment',
        { success: 'step0' },
        table(n, (i) => [`set.copy${i}`, `{{ $var.given${i} }}`]),
      ),
      ...chain(n, step),
    ],
  },
};

module.exports = { shapes, nest };
