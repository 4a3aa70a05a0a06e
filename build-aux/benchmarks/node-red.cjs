// The pieces of a Node-RED workload. Change and Switch nodes are used wherever they serve, as they
// run about twice as fast as Function nodes.
'use strict';

/**
 * @param {string} id
 * @param {string} type
 * @param {object} settings
 * @param {string[]} targets one for each output
 */
function node(id, type, settings, ...targets) {
  return { id, type, z: 'tab', x: 0, y: 0, ...settings, wires: targets.map((target) => [target]) };
}

/**
 * @param {string} id
 * @param {string} func
 * @param {string[]} targets
 */
const script = (id, func, ...targets) =>
  node(id, 'function', { func, outputs: targets.length }, ...targets);

/**
 * @param {string} id
 * @param {string} counter
 * @param {string} amount an expression
 * @param {string} next
 * @param {object[]} more further rules
 */
function add(id, counter, amount, next, ...more) {
  const rule = { t: 'set', p: counter, pt: 'msg', to: `${counter} + ${amount}`, tot: 'jsonata' };
  return node(id, 'change', { rules: [rule, ...more] }, next);
}

/**
 * @param {string} id
 * @param {{property: string, propertyType: string}} subject
 * @param {string} test
 * @param {number} value
 * @param {string} yes
 * @param {string} no
 */
function branch(id, subject, test, value, yes, no) {
  const rules = [{ t: test, v: String(value), vt: 'num' }, { t: 'else' }];
  return node(id, 'switch', { ...subject, rules, checkall: 'false', outputs: 2 }, yes, no);
}

/**
 * The body counts `i` from 1, and must lead back to `first`.
 * @param {number} times
 * @param {string} body
 */
const repeat = (times, body) => [
  add('first', 'i', '1', 'more'),
  branch('more', { property: 'i', propertyType: 'msg' }, 'lte', times, body, 'end'),
];

/** @param {object[]} nodes they begin at `first` and go on to `end` */
const flow = (nodes) =>
  JSON.stringify([{ id: 'tab', type: 'tab' }, ...nodes, script('end', 'global.get("finish")(msg);')]);

module.exports = { node, script, add, branch, repeat, flow };
