// Prints "passed", "skipped" or "failed", and the name, for each test case in Meson's testlog.json.
'use strict';

const fs = require('node:fs');

/** @typedef {{name: string, result: string, returncode: number, stdout?: string}} Program */
/** @typedef {{outcome: 'passed' | 'skipped' | 'failed', name: string}} Case */

/**
 * @param {Program} program
 * @returns {Case[]}
 */
function listCases({ name, result, returncode, stdout = '' }) {
  /** @type {Case[]} */
  const cases = [...stdout.matchAll(/^(not )?ok \d+ (.*)$/gm)].map(([, not, title]) => ({
    outcome: not ? 'failed' : / # SKIP/.test(title) ? 'skipped' : 'passed',
    name: `${name}: ${title}`,
  }));

  // A crash, a leak or a timeout belongs to no case, and neither does a program with none.
  const broke = result !== 'OK' && result !== 'SKIP';
  if (broke && !cases.some(({ outcome }) => outcome === 'failed')) {
    cases.push({ outcome: 'failed', name: `${name}: ${result}, exit status ${returncode}` });
  } else if (cases.length === 0) {
    cases.push({ outcome: 'skipped', name: `${name}: it ran no cases` });
  }
  return cases;
}

const log = process.argv[2];
const lines = fs.existsSync(log) ? fs.readFileSync(log, 'utf8').split('\n').filter(Boolean) : [];
for (const { outcome, name } of lines.flatMap((line) => listCases(JSON.parse(line)))) {
  console.log(outcome, name);
}
process.exitCode = lines.length > 0 ? 0 : 1;
