// Usage: node run-node-red.cjs FOLDER COUNTER...
// Runs FOLDER/flows.json and prints {seconds, result}. The seconds leave out Node-RED's start-up.
'use strict';

/**
 * @typedef {object} NodeRed
 * @property {(settings: object) => void} init
 * @property {() => Promise<void>} start
 * @property {import('node:events').EventEmitter} events
 * @property {{getNode: (id: string) => {receive: (message: object) => void}}} nodes
 */

// Only build-aux/bench installs it, so the type checker is not sent looking for it.
/** @type {NodeRed} */
const red = module.require('node-red');
const [userDir, ...counters] = process.argv.slice(2);
let began = 0;

/** @param {Record<string, number>} message */
function finish(message) {
  const seconds = (performance.now() - began) / 1000;
  const result = Object.fromEntries(counters.map((name) => [name, message[name]]));
  process.stdout.write(JSON.stringify({ seconds, result }), () => process.exit());
}

red.init({
  userDir,
  flowFile: 'flows.json',
  httpAdminRoot: false,
  httpNodeRoot: false,
  telemetry: { enabled: false },
  externalModules: { palette: { allowInstall: false } },
  logging: { console: { level: 'off' } },
  functionGlobalContext: { finish },
});
red.events.once('flows:started', () => {
  const message = Object.fromEntries(['i', ...counters].map((name) => [name, 0]));
  began = performance.now();
  red.nodes.getNode('first').receive(message);
});
red.start();
