import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';

/** An OIDC issuer on loopback: its discovery document, its keys, and tokens signed with them. */
export class SimulatedIssuer {
  url = '';
  down = false;
  keys;
  server = createServer((request, response) => void this.answer(request, response));

  async start() {
    this.keys = await generateKeyPair('ES256');
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as any).port}`;
  }

  async answer(request, response) {
    if (this.down) return response.writeHead(503).end();
    const keys = [{ ...(await exportJWK(this.keys.publicKey)), kid: 'one' }];
    return response.end(
      JSON.stringify(request.url === '/keys' ? { keys } : { jwks_uri: `${this.url}/keys` }),
    );
  }

  token(claims, key = this.keys.privateKey, alg = 'ES256') {
    const exp = Math.floor(Date.now() / 1000) + 600;
    return new SignJWT({ iss: this.url, aud: 'assay', sub: 'user-1', exp, ...claims })
      .setProtectedHeader({ alg, kid: 'one' })
      .sign(key);
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }
}
