// Usage: node temporal-gate.mjs FOLDER PORT
// Stands before the server at TEMPORAL_ADDRESS, which has no TLS. It lets in the calls of a client that
// shows FOLDER's gate.pem, which is also its own certificate, and has the API key “sesame”.
import fs from 'node:fs';
import http2 from 'node:http2';

const UNAUTHENTICATED = 16;
const [folder, port] = process.argv.slice(2);
const [key, cert] = ['key', 'pem'].map(ending => fs.readFileSync(`${folder}/gate.${ending}`));
const temporal = http2.connect(`http://${process.env.TEMPORAL_ADDRESS}`);

function pass(outer, headers) {
  outer.on('error', () => {});
  if (headers.authorization !== 'Bearer sesame') {
    const refusal = { 'content-type': 'application/grpc', 'grpc-status': UNAUTHENTICATED, 'grpc-message': 'no such key' };
    return outer.respond(refusal, { endStream: true });
  }

  const inner = temporal.request({ ...headers, ':scheme': 'http', authorization: undefined }).on('error', () => {});
  inner.on('response', head => {
    const isWhole = 'grpc-status' in head;
    if (outer.destroyed) return;
    outer.respond(head, { endStream: isWhole, waitForTrailers: !isWhole });
    if (!isWhole) inner.pipe(outer);
  });
  inner.on('trailers', trailers => outer.on('wantTrailers', () => outer.sendTrailers(trailers)));
  outer.on('close', () => inner.close()).pipe(inner);
}

http2.createSecureServer({ key, cert, ca: cert, requestCert: true }).on('stream', pass).listen(Number(port), '127.0.0.1');
