// The loopback server of the HTTP workloads. Prints its URL, and ends when its input does.
// With ?wait=N it answers after N milliseconds.
'use strict';

const http = require('node:http');

const server = http.createServer((request, response) => {
  response.setHeader('content-type', 'application/json');
  const answer = () => response.end('{"score":1}');
  const wait = request.url?.split('?wait=')[1];
  if (wait) {
    setTimeout(answer, Number(wait));
  } else {
    answer();
  }
});
server.listen(0, '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`http://127.0.0.1:${port}/score`);
});
process.stdin.on('end', () => process.exit()).resume();
