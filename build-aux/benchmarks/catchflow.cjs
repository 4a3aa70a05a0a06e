// The pieces of a Catchflow workload, as XML.
'use strict';

/** @param {string} text */
const escapeXml = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/**
 * @param {string} id
 * @param {string} type
 * @param {Record<string, string>} exits
 * @param {Record<string, string>} [settings] a row is named like "set.n"
 */
function node(id, type, exits, settings = {}) {
  const params = Object.entries(settings).map(([setting, text]) => {
    const [name, key] = setting.split('.');
    return `<param name="${name}"${key ? ` key="${key}"` : ''}>${escapeXml(text)}</param>`;
  });
  const wires = Object.entries(exits).map(([name, to]) => `<exit name="${name}" to="${to}"/>`);
  return `<node id="${id}" type="${type}">${[...params, ...wires].join('')}</node>`;
}

/**
 * @param {string} id
 * @param {string} counter
 * @param {string} amount an expression
 * @param {string} [next]
 */
const add = (id, counter, amount, next) =>
  node(id, 'VariableAssignment', next ? { success: next } : {}, {
    [`set.${counter}`]: `{{ $var.${counter} + ${amount} }}`,
  });

/**
 * @param {number} times
 * @param {string} body
 */
const repeat = (times, body) =>
  node('first', 'Loop', { body, done: 'end' }, { items: `$range(${times})` });

/**
 * @param {string[]} nodes they begin at `first` and go on to `end`
 * @param {string[]} counters
 */
function workflow(nodes, counters) {
  const answer = counters.map((name) => `${name}: $var.${name}`).join(', ');
  return [
    '<workflow version="1" id="wf_benchmark">',
    ...counters.map((name) => `<variable name="${name}">0</variable>`),
    node('start', 'Start', { success: 'first' }),
    ...nodes,
    node('end', 'StopWorkflow', {}, { result: `{{ { ${answer} } }}` }),
    '</workflow>',
  ].join('\n');
}

module.exports = { node, add, repeat, workflow };
