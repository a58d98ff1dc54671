import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { TLSSocket } from 'node:tls';

/** A self-signed certificate for 127.0.0.1 and localhost. */
export function makeCertificate(folder) {
  const [key, file] = [join(folder, 'key.pem'), join(folder, 'ca.pem')];
  const request =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1,DNS:localhost';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', file], { stdio: 'ignore' });
  return { file, key: readFileSync(key), cert: readFileSync(file) };
}

/** Puts TLS in front of one of the tests' stores, as a managed one has it, and gives the URL to use instead. */
export async function behindTls(plainUrl, { key, cert }) {
  const { protocol, hostname, port } = new URL(plainUrl);
  const isPostgres = protocol.startsWith('postgres');
  const serve = (socket) => {
    const secure = new TLSSocket(socket, { isServer: true, key, cert });
    pipeline(secure, connect(Number(port), hostname), secure, () => {});
  };
  // PostgreSQL's client first asks for TLS in the clear, and waits for an S.
  const server = createServer((socket) =>
    isPostgres ? socket.once('data', () => socket.write('S', () => serve(socket))) : serve(socket),
  );
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = new URL(plainUrl.replace(/^(redis|http):/, '$1s:'));
  url.host = `localhost:${(server.address() as any).port}`;
  if (isPostgres) url.searchParams.set('sslmode', 'verify-full');
  return url.href;
}
