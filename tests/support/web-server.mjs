// Serves each http://, https:// and smtp:// address among its arguments, and notes what arrives.
import fs from 'node:fs';
import http from 'node:http';
import http2 from 'node:http2';
import net from 'node:net';
import zlib from 'node:zlib';

const seen = { requests: [], mails: [], chats: [] };
const gathered = [];

function send(response, status, value, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify(value));
}

function countRequests(line) {
  return seen.requests.filter(other => other === line).length;
}

function sendStatus(response, status, headers) {
  send(response, status, status === 200 ? { ok: true } : { reason: `status ${status}` }, headers);
}

// Slack, by its documentation. The last part of a webhook, or what follows xoxb- in a token, chooses
// what happens: `good` works, `limited-N-S` is told N times to wait S seconds, and any other word
// is answered as the error of that name.
function judgeChat({ response, line }, word, message) {
  const [, times, seconds] = word.match(/^limited-(\d+)-(\d+)$/) ?? [];
  if (times && countRequests(line) <= Number(times)) {
    response.setHeader('retry-after', seconds).statusCode = 429;
    return 'ratelimited';
  }
  if (!times && word !== 'good') return word;
  if (!message) return 'ok';
  if (!message.text) return 'no_text';
  seen.chats.push(message);
  return 'ok';
}

const webhookStatuses = { ok: 200, ratelimited: 429, invalid_token: 403, action_prohibited: 403,
  no_service: 404, no_active_hooks: 404, channel_not_found: 404, channel_is_archived: 410, rollup_error: 500 };

// A path is /ROUTE/N.
const routes = {
  // Describes the request. `port` tells one connection from another.
  echo: ({ request: { method, url, headers, socket }, response, body }) =>
    send(response, 200, { method, url, headers, body, port: socket.remotePort }),
  status: ({ response, n }) => sendStatus(response, n),
  // Answers 503 N times, with the query as headers, and then 200.
  flaky: ({ response, n, query, line }) =>
    sendStatus(response, countRequests(line) <= n ? 503 : 200,
      Object.fromEntries(query)),
  slow: ({ response, n }) => setTimeout(() => sendStatus(response, 200), n),
  hang: () => {},
  // Closes the connection with no answer, or with half of one.
  drop: ({ request }) => request.socket.destroy(),
  cut: ({ request, response }) =>
    response.writeHead(200, { 'content-length': 100 }).write('half', () => request.socket.destroy()),
  // Status N, with `text` or `hex` as the body and the rest of the query as headers.
  reply({ response, n, query }) {
    const headers = [...query].filter(([name]) => name !== 'text' && name !== 'hex');
    response.writeHead(n, headers.flat());
    response.end(query.get('text') ?? Buffer.from(query.get('hex') ?? '', 'hex'));
  },
  // The bytes of `text` and nothing else, with N letters in place of a *.
  raw: ({ request, n, query }) => request.socket.end(query.get('text').replace('*', 'a'.repeat(n))),
  // Turns an HTTP/2 request away unread, as a server does that is retiring the connection.
  retiring: ({ request, response }) =>
    request.stream ? request.stream.close(http2.constants.NGHTTP2_REFUSED_STREAM) : sendStatus(response, 200),
  // N headers in all.
  headers: ({ request, n }) =>
    request.socket.end(`HTTP/1.1 200 OK\r\n${'a: b\r\n'.repeat(n - 1)}content-length: 0\r\n\r\n`),
  // With no `to`, it leads to itself.
  redirect: ({ request, response, n, query }) =>
    send(response, n, 'moved', { location: query.get('to') ?? request.url }),
  // N letters, compressed.
  gzip: ({ response, n }) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(zlib.gzipSync(Buffer.alloc(n, 'a'))),
  // The first half of N compressed numbers, as if that were all.
  'gzip-cut'({ response, n }) {
    const packed = zlib.gzipSync([...Array(n).keys()].join('\n'));
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(packed.subarray(0, packed.length / 2));
  },
  // N MiB of letters from a thousandth of that, as a series of gzip files.
  bomb({ response, n }) {
    const member = zlib.gzipSync(Buffer.alloc(1 << 20, 'a'));
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(Buffer.concat(Array(n).fill(member)));
  },
  // A letter every N ms, for ever.
  drip({ response, n }) {
    const timer = setInterval(() => response.write('a'), n);
    response.on('close', () => clearInterval(timer));
  },
  // Page `page` of N, with a Link to the next. `at` is the origin of the second page.
  pages({ request: { url, headers }, response, n, query }) {
    const page = Number(query.get('page') ?? 1);
    const next = page < n ? `${query.get('at') ?? ''}/pages/${n}?page=${page + 1}` : null;
    send(response, 200, { page, next, url, headers }, next ? { link: `<${next}>; rel="next"` } : {});
  },
  // An incoming webhook: /services/T0/B0/WORD.
  services(call) {
    const verdict = judgeChat(call, call.request.url.split('/').pop(), JSON.parse(call.body));
    call.response.writeHead(webhookStatuses[verdict] ?? 400, { 'content-type': 'text/html' }).end(verdict);
  },
  // The Web API: /slack/chat.postMessage and /slack/auth.test.
  slack(call) {
    const { request: { url, headers }, response, body } = call;
    const word = headers.authorization?.match(/^Bearer xoxb-(.+)/)?.[1] ?? 'invalid_auth';
    const isPost = url === '/slack/chat.postMessage';
    const error = isPost || url === '/slack/auth.test' ? judgeChat(call, word, isPost && JSON.parse(body)) : 'unknown_method';
    send(response, response.statusCode, error === 'ok' ? { ok: true, team: 'Acme', user: 'robot' } : { ok: false, error });
  },
  // Answers nobody until N are waiting.
  gather({ response, n }) {
    if (gathered.push(response) === n) gathered.splice(0).forEach(each => sendStatus(each, 200));
  },
};

async function serveHttp(request, response) {
  const [, route, argument] = request.url.replace(/^http:\/\/[^/]*/, '').split(/[/?]/); // a proxy gets the origin too
  if (route === 'take') return send(response, 200, seen[argument].splice(0));

  const chunks = await request.toArray().catch(() => []);
  const line = `${request.method} ${request.url}`;
  const query = new URL(request.url, 'http://127.0.0.1').searchParams;
  seen.requests.push(line);
  if (!routes[route]) return sendStatus(response, 404);
  routes[route]({ request, response, line, query, n: Number(argument), body: Buffer.concat(chunks).toString() });
}

// It offers no TLS and takes any login. A recipient's name chooses what goes wrong: refused@ and
// busy@ are turned down; after the data, spam@ is rejected, cut@ is hung up on and silent@ hears
// nothing more; rude@ gets no answer to QUIT.
function serveSmtp(socket) {
  let pending = '', mail = { to: [] }, inData = false;
  const say = line => socket.write(`${line}\r\n`);
  const isFor = name => mail.to.some(address => address.startsWith(`${name}@`));

  function endData() {
    inData = false;
    if (isFor('spam')) return say('554 looks like spam');
    seen.mails.push(mail);
    if (isFor('cut')) return socket.destroy();
    if (!isFor('silent')) say('250 queued');
  }

  function hear(line) {
    if (inData) return line === '.' ? endData() : (mail.data += `${line.replace(/^\./, '')}\n`);
    const verb = line.slice(0, 4).toUpperCase(), address = line.match(/<(.*)>/)?.[1];
    if (verb === 'EHLO') return say('250-localhost\r\n250 AUTH PLAIN');
    if (verb === 'AUTH') return say('334 ');
    if (verb === 'MAIL') seen.requests.push(line);
    if (verb === 'MAIL') mail = { to: [], data: '' };
    if (verb === 'RCPT' && address.startsWith('refused@')) return say('550-no such user\r\n550 see the manual');
    if (verb === 'RCPT' && address.startsWith('busy@')) return say('451 try later');
    if (verb === 'RCPT') mail.to.push(address);
    if (verb === 'DATA') inData = true;
    if (verb === 'QUIT') return isFor('silent') || isFor('rude') || socket.end('221 bye\r\n');
    say({ MAIL: '250 ok', RCPT: '250 ok', NOOP: '250 ok', DATA: '354 go on' }[verb] ?? '235 welcome');
  }

  socket.on('error', () => {}).on('data', chunk => {
    const lines = (pending + chunk).split('\r\n');
    pending = lines.pop();
    lines.forEach(hear);
  });
  say('220 localhost');
}

const makers = {
  'http:': () => http.createServer(serveHttp),
  'https:': () => http2.createSecureServer({ allowHTTP1: true, key: fs.readFileSync('key.pem'), cert: fs.readFileSync('cert.pem') }, serveHttp),
  'smtp:': () => net.createServer(serveSmtp),
};

for (const { protocol, hostname, port } of process.argv.slice(2).map(address => new URL(address)))
  await new Promise(done => makers[protocol]().listen(Number(port), hostname, done));
