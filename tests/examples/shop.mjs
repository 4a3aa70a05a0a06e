// The HTTP service that the examples talk to, on the loopback port given. An id or a card token
// chooses what goes wrong. GET /take gives the requests that arrived since it was last asked.
import http from 'node:http';

const TOKEN = 'Bearer shop-token';
const seen = [];
const customers = [
  { id: 1, company: 'Tea room', balance: 120.5, region: 'north' },
  { id: 2, company: 'Bakery', balance: 0, region: 'south' },
  { id: 3, company: 'Canteen', balance: -14.25, region: 'north' },
];

// Two to a page, with the next one in a Link header.
function page(list, { url }) {
  const from = Number(url.searchParams.get('from'));
  const link = `<${url.origin}${url.pathname}?from=${from + 2}>; rel="next"`;
  return [200, list.slice(from, from + 2), from + 2 < list.length ? { link } : {}];
}

const isFirstAsk = ({ line }) => seen.filter(other => other.line === line).length === 1;
const guarded = route => call => (call.token === TOKEN ? route(call) : [401, {}]);
const choose = (key, cases, usual) => (Object.hasOwn(cases, key) ? cases[key] : usual);

// By the path's first segment. Each gives [status, body, headers], or null to never answer.
const routes = {
  slots: () => [200, { slot: 7 }],
  jobs: ({ id }) => choose(id, { broken: [500, {}], endless: null }, [200, {}]),
  scores: ({ id }) => choose(id, { unknown: [404, {}] }, [200, { score: 712 }]),
  payments: guarded(({ body }) =>
    choose(body.token, { declined: [402, {}], endless: null }, [200, { chargeId: 'ch_1' }])),
  shipments: guarded(call => {
    const found = [200, { shipment: { state: 'on its way' } }];
    const flaky = isFirstAsk(call) ? [503, {}] : found;
    return choose(call.id, { flaky, down: [503, {}], endless: null, odd: [200, {}] }, found);
  }),
  customers: guarded(call => page(customers, call)),
  // As /faulty/customers: every balance has changed, and the last page has a nameless customer.
  faulty: call => page([...customers.map(each => ({ ...each, balance: 1 })), { id: 4, balance: 1 }], call),
  tickets: () => [201, {}],
  events: () => [202, {}],
};

async function serve(request, response) {
  const url = new URL(request.url, `http://${request.headers.host}`);
  const [, route, id] = url.pathname.split('/');
  const text = Buffer.concat(await request.toArray()).toString();
  const call = { line: `${request.method} ${request.url}`, body: JSON.parse(text || '{}') };

  if (route !== 'take') seen.push(call);
  const answer = route === 'take'
    ? [200, seen.splice(0)]
    : choose(route, routes, () => [404, {}])({ ...call, url, id, token: request.headers.authorization });
  if (!answer) return;
  response.writeHead(answer[0], { 'content-type': 'application/json', ...answer[2] });
  response.end(JSON.stringify(answer[1]));
}

http.createServer((request, response) => serve(request, response).catch(() => response.writeHead(400).end()))
  .listen(Number(process.argv[2]), '127.0.0.1');
