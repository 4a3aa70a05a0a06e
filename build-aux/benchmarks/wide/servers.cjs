// The loopback servers of the wide benchmark. Each starts when a case first needs it.
'use strict';

const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const { pickPort } = require('../common.cjs');

const START_SECONDS = 60;
const DEBIAN_POSTGRES = '/usr/lib/postgresql';
// PostgreSQL refuses to run as root.
const UNPRIVILEGED = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

/** @param {string} name */
function findPostgres(name) {
  const version = fs.existsSync(DEBIAN_POSTGRES) && fs.readdirSync(DEBIAN_POSTGRES).sort().at(-1);
  return version ? path.join(DEBIAN_POSTGRES, version, 'bin', name) : name;
}

/** @type {Record<string, (port: number, folder: string) => {command: string[], address: string}>} */
const kinds = {
  web: (port) => ({
    command: [process.execPath, path.join(__dirname, 'web-server.cjs'), `${port}`],
    address: `http://127.0.0.1:${port}`,
  }),
  mail: (port) => ({
    command: `mailpit --smtp 127.0.0.1:${port} --listen unix:web.socket:600 --database mail.db
      --disable-version-check --smtp-disable-rdns`.split(/\s+/),
    address: `smtp://127.0.0.1:${port}`,
  }),
  mongo: (port) => ({
    command: `mongod --bind_ip 127.0.0.1 --port ${port} --dbpath . --nounixsocket`.split(' '),
    address: `mongodb://127.0.0.1:${port}/bench`,
  }),
  postgres(port, folder) {
    fs.chownSync(folder, UNPRIVILEGED.uid ?? -1, UNPRIVILEGED.gid ?? -1);
    const options = '-D data --no-sync --no-locale -E UTF8 -A trust -U bench'.split(' ');
    execFileSync(findPostgres('initdb'), options, { cwd: folder, ...UNPRIVILEGED });
    return {
      command: [findPostgres('postgres'), ...`-D data -h 127.0.0.1 -p ${port} -F -k ${folder}`.split(' ')],
      address: `postgresql://bench@127.0.0.1:${port}/postgres`,
    };
  },
};

/** @param {number} port */
function isListening(port) {
  const socket = net.connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** @type {(() => Promise<void>)[]} */
const endings = [];
/** @type {Record<string, Promise<string>>} */
const addresses = {};

/** @param {string} kind */
async function start(kind) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), `catchflow-${kind}-`));
  endings.push(() => fs.promises.rm(folder, { recursive: true }));

  const port = await pickPort();
  const { command, address } = kinds[kind](port, folder);
  const user = kind === 'postgres' ? UNPRIVILEGED : {};
  const child = spawn(command[0], command.slice(1), { cwd: folder, stdio: 'ignore', ...user });
  await once(child, 'spawn');
  const ended = once(child, 'exit');
  endings.push(async () => {
    child.kill('SIGINT');
    await ended;
  });

  for (const deadline = Date.now() + START_SECONDS * 1000; !(await isListening(port)); await sleep(50)) {
    if (child.exitCode !== null || Date.now() > deadline) {
      throw new Error(`${command[0]} did not start.`);
    }
  }
  // PostgreSQL listens a moment before it lets anyone in.
  await sleep(300);
  return address;
}

/** @param {string} kind */
const addressOf = (kind) => (addresses[kind] ??= start(kind));

async function stopServers() {
  for (const end of endings.splice(0).reverse()) {
    await end();
  }
}

module.exports = { addressOf, stopServers };
