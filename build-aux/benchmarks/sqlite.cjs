// The rows of the SQLite workload, and the sqlite3 shell running the same inserts.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const { measure } = require('./measure.cjs');

const COLUMNS = 'id,name,email,amount';
const CREATE = 'create table people (id integer primary key, name text, email text, amount real)';
const COUNT = 'select count(*) as n from people';

/**
 * @param {number} size
 * @param {string} folder
 */
function prepare(size, folder) {
  const rows = Array.from({ length: size }, (_, id) => [id, `Person ${id}`, `p${id}@example.org`, id / 4]);
  const inserts = rows.map((row) => `insert into people (${COLUMNS}) values ('${row.join("', '")}');`);
  const answer = `select json_object('result', json_object('n', (${COUNT})));`;
  const script = [`${CREATE};`, 'begin;', ...inserts, 'commit;', answer];
  fs.writeFileSync(path.join(folder, 'rows.csv'), [COLUMNS, ...rows].join('\n'));
  fs.writeFileSync(path.join(folder, 'rows.sql'), script.join('\n'));
  for (const name of ['own.db', 'peer.db']) {
    fs.rmSync(path.join(folder, name), { force: true });
  }
}

const shell = {
  name: 'sqlite3',
  /**
   * @param {number} _size
   * @param {string} folder
   */
  run: (_size, folder) =>
    measure('sqlite3', '-bail', path.join(folder, 'peer.db'), `.read '${path.join(folder, 'rows.sql')}'`),
};

module.exports = { CREATE, COUNT, prepare, shell };
