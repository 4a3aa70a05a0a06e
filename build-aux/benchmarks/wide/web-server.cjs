// Usage: node web-server.cjs PORT
// The HTTP and Slack server of the wide benchmark. A path is /KIND/NUMBER/NUMBER.
'use strict';

const http = require('node:http');
const { Readable } = require('node:stream');

const MEGABYTE = Buffer.alloc(1e6, 'x');

const server = http.createServer(async (request, response) => {
  const [, kind, ...numbers] = String(request.url).split('/');
  const [size, page] = numbers.map(Number);
  /** @param {unknown} value */
  const answer = (value) => response.setHeader('content-type', 'application/json').end(JSON.stringify(value));
  let received = 0;

  for await (const chunk of request) {
    received += chunk.length;
  }
  if (kind === 'megabytes') {
    Readable.from(Array(size).fill(MEGABYTE)).pipe(response);
  } else if (kind === 'rows') {
    answer(Array.from({ length: size }, (_, id) => ({ id, name: `Customer ${id}` })));
  } else if (kind === 'pages') {
    answer({ next: page < size ? `http://${request.headers.host}/pages/${size}/${page + 1}` : null });
  } else if (kind === 'slack') {
    response.end('ok');
  } else {
    answer({ score: 1, received });
  }
});
server.listen(Number(process.argv[2]), '127.0.0.1');
