// The cases of the nodes that only compute or route.
'use strict';

const assert = require('node:assert/strict');

const { node, add, repeat } = require('../catchflow.cjs');
const { run, times } = require('./case.cjs');
const { nest } = require('./shapes.cjs');

/** @typedef {import('./case.cjs').Case} Case */

const count = add('count', 'n', '1');
/** @param {string} id */
const fail = (id, exits = {}) => node(id, 'Throw', exits, { message: 'Item {{ $index }} is bad' });

/**
 * @param {number} size
 * @param {string[]} nodes one pass, which begins at `pass` and adds 1 to `n`
 * @returns {Case}
 */
const passes = (size, ...nodes) => ({ size, flat: true, plan: (n) => run([repeat(n, 'pass'), ...nodes], n) });

/**
 * @param {Record<string, string>} step the settings that make `$var.all` longer
 * @param {string} start
 * @returns {Case}
 */
const growing = (step, start = '{{ [] }}', length = '$var.all.length', size = 100_000) => ({
  size,
  plan: (n) =>
    run(
      [
        node('first', 'VariableAssignment', { success: 'each' }, { 'set.all': start }),
        node('each', 'Loop', { body: 'grow', done: 'count' }, { items: `$range(${n})` }),
        node('grow', 'VariableAssignment', {}, step),
        add('count', 'n', length, 'end'),
      ],
      n,
    ),
});

/**
 * @param {string[]} options
 * @returns {Case}
 */
const steps = (...options) => ({
  size: 1_000_000,
  flat: true,
  plan: (n) => run([repeat(n / 2, 'one'), add('one', 'n', '1', 'count'), count], n, ...options),
});

/**
 * @param {number} size
 * @param {(n: number) => Record<string, string>} settings of a Loop that collects
 * @param {string} body
 * @returns {Case}
 */
const collecting = (size, settings, body) => ({
  size,
  plan: (n) =>
    run(
      [
        node(
          'first',
          'Loop',
          { body: 'pass', done: 'count' },
          { items: `$range(${n})`, collect: '{ id: $item }', ...settings(n) },
        ),
        body,
        add('count', 'n', '$prev.length', 'end'),
      ],
      n,
    ),
});

const wait = node('pass', 'Delay', {}, { duration: '1ms' });

/** @type {Record<string, Case>} */
module.exports = {
  'node/loop': passes(100_000, add('pass', 'n', '1')),
  'node/loop-collect': collecting(50_000, () => ({}), add('pass', 'n', '0')),
  'node/loop-concurrent': collecting(5000, () => ({ concurrency: '1000' }), wait),
  'node/loop-all-at-once': collecting(1000, (n) => ({ concurrency: `${n}` }), wait),
  'node/condition': passes(100_000, node('pass', 'IfCondition', { true: 'count' }, { condition: '$item >= 0' }), count),
  'node/switch': passes(
    100_000,
    node(
      'pass',
      'Switch',
      { even: 'count', odd: 'count' },
      { expression: '$item % 2', 'cases.0': 'even', 'cases.1': 'odd' },
    ),
    count,
  ),
  'node/break': passes(
    50_000,
    node('pass', 'Loop', { body: 'leave', done: 'count' }, { items: '[1, 2]' }),
    node('leave', 'Break', {}),
    count,
  ),
  'node/continue': passes(100_000, add('pass', 'n', '1', 'skip'), node('skip', 'Continue', {})),
  'node/parallel': passes(20_000, node('pass', 'Parallel', { a: 'count', b: 'other' }), count, add('other', 'n', '0')),
  'node/delay': passes(10_000, node('pass', 'Delay', { success: 'count' }, { duration: '0ms' }), count),
  'node/log': passes(10_000, node('pass', 'Log', { success: 'count' }, { message: 'Item {{ $item }}' }), count),
  'node/throw': passes(20_000, fail('pass', { exception: 'count' }), count),
  'node/try-catch-finally': passes(
    20_000,
    node('pass', 'TryBlock', { success: 'fail', catch: 'catch' }),
    fail('fail'),
    node('catch', 'CatchBlock', { finally: 'finally' }),
    node('finally', 'FinallyBlock', { success: 'count' }),
    count,
  ),
  'node/retry': passes(
    10_000,
    node('pass', 'TryBlock', { success: 'fail', catch: 'catch' }),
    fail('fail'),
    node('catch', 'CatchBlock', { success: 'again' }),
    node('again', 'Retry', { exhausted: 'count' }),
    count,
  ),
  'node/workflow-exception': {
    size: 1000,
    plan(n) {
      const branches = Object.fromEntries(times(n, (i) => [`b${i}`, `wait${i}`]));
      const failures = times(n, (i) => node(`fail${i}`, 'Throw', { exception: 'handler' }, { message: 'No' }));
      const waits = times(n, (i) => node(`wait${i}`, 'Delay', { success: `fail${i}` }, { duration: '1ms' }));
      const fork = node('first', 'Parallel', { ...branches, done: 'end' });
      return {
        ...run([fork, ...waits, ...failures, node('handler', 'WorkflowException', {})], 0),
        status: 1,
        check: (output) => assert.equal(JSON.parse(output).errors.length, n),
      };
    },
  },
  'node/trys-nested': {
    size: 20,
    plan: (n) => run([repeat(2000, 'try0'), ...nest(n, (id) => add(id, 'n', '1'), fail('core'))], n * 2000),
  },
  'node/block-variables': {
    size: 500,
    plan(n) {
      const rows = times(n, (i) => [`set.v${i}`, i ? `{{ $var.v${i - 1} + 1 }}` : '1']);
      const assign = node(
        'pass',
        'VariableAssignment',
        { success: 'count' },
        { scope: 'block', ...Object.fromEntries(rows) },
      );
      return run([repeat(10, 'pass'), assign, add('count', 'n', `$var.v${n - 1}`)], n * 10);
    },
  },
  'node/secret-variables': {
    size: 300,
    plan(n) {
      const keep = node(
        'pass',
        'VariableAssignment',
        { success: 'log' },
        { secret: 'true', 'set.token': '{{ $uuid() }}' },
      );
      return run(
        [
          repeat(n, 'pass'),
          keep,
          node('log', 'Log', { success: 'count' }, { message: 'With {{ $var.token }}' }),
          count,
        ],
        n,
      );
    },
  },
  'append/list': growing({ 'append.all': '{{ $item }}' }),
  'append/list-of-objects': growing({ 'append.all': '{{ { id: $item, tags: [$item] } }}' }),
  'append/list-spread': growing({ 'set.all': '{{ [...$var.all, $item] }}' }),
  'append/list-concat': growing({ 'set.all': '{{ $var.all.concat([{ id: $item }]) }}' }),
  'append/text': growing({ 'set.all': "{{ $var.all + 'x' }}" }, "{{ '' }}"),
  'append/text-template': growing({ 'set.all': '{{ $var.all }}é' }, "{{ '' }}"),
  'append/text-measured': growing(
    { 'set.all': "{{ $var.all + 'x' }}", 'set.size': '{{ $var.all.length }}' },
    "{{ '' }}",
    '$var.size',
    10_000,
  ),
  'append/object': growing(
    { 'set.all': "{{ { ...$var.all, ['k' + $item]: 1 } }}" },
    '{{ {} }}',
    'Object.keys($var.all).length',
    10_000,
  ),
  'append/object-counts': growing(
    { 'set.all': "{{ { ...$var.all, ['k' + ($item >> 1)]: ($var.all['k' + ($item >> 1)] ?? 0) + 1 } }}" },
    '{{ {} }}',
    'Object.values($var.all).reduce((a, b) => a + b)',
    2000,
  ),
  'steps/plain': steps(),
  'steps/recorded': steps('--record'),
};
