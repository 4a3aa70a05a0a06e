// The cases of the expression methods. Node.js evaluates the same text for the right answer.
'use strict';

const crypto = require('node:crypto');

const { node } = require('../catchflow.cjs');
const { run, times } = require('./case.cjs');

/** What an expression may read, besides its size `N`. Only those it names are made. */
const data = {
  numbers: '$range(N).map((i) => (i * 7919) % N)',
  words: "$range(N).map((i) => 'wörd' + ((i * 7919) % N))",
  rows: "$range(N).map((i) => ({ id: (i * 7919) % N, team: 'team' + (i % 1000), price: i / 4 }))",
  text: "'one twö 33,'.repeat(N)",
  object: "Object.fromEntries($range(N).map((i) => ['key' + i, i]))",
};

const helpers = {
  $range: (/** @type {number} */ n) => times(n, (i) => i),
  $base64Encode: (/** @type {string} */ text) => Buffer.from(text).toString('base64'),
  $base64Decode: (/** @type {string} */ text) => Buffer.from(text, 'base64').toString(),
  $hash: (/** @type {string} */ name, /** @type {string} */ text) => crypto.createHash(name).update(text).digest('hex'),
};

/** @type {Record<string, [size: number, expression: string, answer?: (n: number) => unknown]>} */
const expressions = {
  map: [100_000, 'rows.map((row) => ({ ...row, total: row.price * 2 })).at(-1)'],
  filter: [100_000, 'rows.filter((row) => row.id % 3 === 0).length'],
  'sort-numbers': [100_000, 'numbers.toSorted((a, b) => a - b).slice(-3)'],
  'sort-rows': [100_000, 'rows.toSorted((a, b) => b.id - a.id)[7]'],
  'sort-text': [20_000, 'words.toSorted()[7]'],
  'sort-locale': [5000, 'words.toSorted((a, b) => a.localeCompare(b))[7]'],
  group: [
    100_000,
    'Object.values(Object.groupBy(rows, (row) => row.team)).map((team) => team.length)',
    (n) => times(Math.min(n, 1000), (team) => Math.ceil((n - team) / 1000)),
  ],
  reduce: [100_000, 'numbers.reduce((sum, i) => sum + i, 0)'],
  'reduce-list': [20_000, 'numbers.reduce((all, i) => [...all, i], []).length', (n) => n],
  'reduce-text': [20_000, 'words.reduce((all, word) => all + word, "").length'],
  'reduce-object': [20_000, 'Object.keys(words.reduce((all, word) => ({ ...all, [word]: 1 }), {})).length', (n) => n],
  'reduce-counts': [
    2000,
    "Object.keys(numbers.reduce((all, i) => ({ ...all, ['k' + (i >> 1)]: (all['k' + (i >> 1)] ?? 0) + 1 }), {})).length",
    (n) => Math.ceil(n / 2),
  ],
  'reduce-groups': [
    2000,
    "Object.keys(numbers.reduce((all, i) => ({ ...all, ['k' + (i >> 2)]: [...(all['k' + (i >> 2)] ?? []), i] }), {})).length",
    (n) => Math.ceil(n / 4),
  ],
  find: [100_000, '[numbers.find((i) => i < 0) ?? 0, numbers.some((i) => i < 0), numbers.every((i) => i >= 0)]'],
  includes: [50_000, "[words.includes('none'), words.indexOf('wörd1'), words.lastIndexOf('wörd0')]"],
  flat: [50_000, 'numbers.flatMap((i) => [i, [i]]).flat().length'],
  slice: [100_000, 'numbers.slice(1).concat(numbers).toReversed().with(0, 1).length'],
  batches: [100_000, '$range(N / 10).map((i) => numbers.slice(i * 10, i * 10 + 10)).at(-1)'],
  spread: [10_000, 'Math.max(...numbers)'],
  join: [50_000, "words.join(', ').length"],
  split: [50_000, "text.split(',').length"],
  replace: [50_000, "text.replaceAll('twö', '2').length"],
  'replace-pattern': [20_000, 'text.replace(/\\d+/g, (digits) => digits * 2).length'],
  match: [20_000, '[text.match(/\\d+/g).length, [...text.matchAll(/(o)(n)/g)].length]'],
  test: [20_000, 'words.filter((word) => /7$/.test(word)).length'],
  case: [20_000, '[text.toUpperCase().toLowerCase().trim().length, words.map((word) => word.toUpperCase()).at(-1)]'],
  search: [100_000, "[text.includes('none'), text.indexOf('none'), text.lastIndexOf('none'), text.endsWith(',')]"],
  characters: [2000, "$range(N).filter((i) => text[i * 11] === 'o' && text.charAt(i * 11 + 1) === 'n').length"],
  substrings: [2000, '$range(N).map((i) => text.slice(i * 11, i * 11 + 3)).at(-1)'],
  pad: [50_000, "numbers.map((i) => `#${String(i).padStart(8, '0')}`).at(-1)"],
  numbers: [20_000, 'numbers.map((i) => parseFloat((i / 7).toFixed(2)) + Math.round(Math.sqrt(i))).at(-1)'],
  'number-text': [20_000, 'numbers.map((i) => String(i / 7)).at(-1)'],
  entries: [20_000, 'Object.entries(object).length + Object.keys(object).length + Object.values(object).length'],
  lookup: [20_000, "numbers.filter((i) => object['key' + i] === i && 'key' + i in object).length"],
  json: [20_000, 'JSON.parse(JSON.stringify(rows)).at(-1)'],
  encode: [20_000, 'decodeURIComponent(encodeURIComponent(text)).length'],
  base64: [100_000, '$base64Decode($base64Encode(text)).length'],
  hash: [10_000, "[$hash('sha256', text), words.map((word) => $hash('md5', word)).at(-1)]"],
  uuid: [10_000, '$range(N).filter(() => $uuid().length === 36).length', (n) => n],
  dates: [
    5000,
    "$range(N).filter((i) => $dateFormat($dateAdd('2025-01-01T12:00', i % 9000, 'days', 'Europe/Paris'), 'mm', 'Europe/Paris') === '00').length",
    (n) => n,
  ],
};

/**
 * @param {number} n
 * @param {string} expression
 * @param {(n: number) => unknown} [answer] where JavaScript lacks a helper or would take too long
 */
function plan(n, expression, answer) {
  const used = Object.entries(data).filter(([name]) => new RegExp(`\\b${name}\\b`).test(expression));
  const rows = [...used, ['n', expression]].map(([name, text]) => [name, text.replace(/\bN\b/g, `${n}`)]);
  const script = `${rows.map(([name, text]) => `const ${name} = ${text};`).join('')} return n;`;
  const expected = answer ? answer(n) : new Function(...Object.keys(helpers), script)(...Object.values(helpers));
  const variables = new RegExp(`\\b(${Object.keys(data).join('|')})\\b`, 'g');
  const settings = rows.map(([name, text]) => [`set.${name}`, `{{ ${text.replace(variables, '$$var.$1')} }}`]);
  return run([node('first', 'VariableAssignment', { success: 'end' }, Object.fromEntries(settings))], expected);
}

/** @type {Record<string, import('./case.cjs').Case>} */
module.exports = Object.fromEntries(
  Object.entries(expressions).map(([name, [size, expression, answer]]) => [
    `expression/${name}`,
    { size, plan: (/** @type {number} */ n) => plan(n, expression, answer) },
  ]),
);
