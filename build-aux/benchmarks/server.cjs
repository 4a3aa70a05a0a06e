// The loopback server of the http workload. Prints its URL, and ends when its input does.
'use strict';

const http = require('node:http');

const server = http.createServer((_request, response) => {
  response.setHeader('content-type', 'application/json');
  response.end('{"score":1}');
});
server.listen(0, '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`http://127.0.0.1:${port}/score`);
});
process.stdin.on('end', () => process.exit()).resume();
