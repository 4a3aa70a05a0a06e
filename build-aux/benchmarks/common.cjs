// What the benchmarks share, apart from measuring.
'use strict';

const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const os = require('node:os');
const path = require('node:path');

/** @param {number[]} numbers */
const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];

/**
 * Prints the head of a Markdown table, and gives a function that prints a row, which may end early.
 * @param {Record<string, number>} columns the least width under each heading
 */
function beginTable(columns) {
  const widths = Object.entries(columns).map(([heading, width]) => Math.max(heading.length, width));
  /** @param {string[]} cells */
  function printRow(cells) {
    const padded = widths.map((width, index) => (index ? (cells[index] ?? '').padStart(width) : cells[0].padEnd(width)));
    console.log(`| ${padded.join(' | ')} |`);
  }

  printRow(Object.keys(columns));
  printRow(widths.map((_, index) => (index ? '---:' : '---')));
  return printRow;
}

/**
 * Lends `work` an empty folder, which also keeps recorded runs out of the user's history.
 * @template T
 * @param {(folder: string) => T | Promise<T>} work
 */
async function withFolder(work) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'catchflow-bench-'));
  process.env.XDG_DATA_HOME = folder;
  try {
    return await work(folder);
  } finally {
    await fs.promises.rm(folder, { recursive: true });
  }
}

async function pickPort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {net.AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/** @param {Error} error */
function fail(error) {
  console.error(error.message);
  process.exitCode = 1;
}

module.exports = { beginTable, fail, median, pickPort, withFolder };
