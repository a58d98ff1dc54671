import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type Response, Router } from 'express';
import { packageFile } from '#config/package-file';

const { resolve } = createRequire(import.meta.url);
const inPackage = (name: string, file: string): string =>
  join(dirname(resolve(`${name}/package.json`)), file);
const own = (file: string): string => packageFile(`apps/gateway/playground/${file}`);

/** Everything is served from here, so the Playground works offline and tells no CDN of its use. */
const ASSETS: Record<string, string> = {
  'react.js': inPackage('react', 'umd/react.production.min.js'),
  'react-dom.js': inPackage('react-dom', 'umd/react-dom.production.min.js'),
  'graphql-ws.js': inPackage('graphql-ws', 'umd/graphql-ws.min.js'),
  'graphiql.js': inPackage('graphiql', 'graphiql.min.js'),
  'graphiql.css': inPackage('graphiql', 'graphiql.min.css'),
  'playground.js': own('playground.js'),
  'playground.css': own('playground.css'),
  'tabs.js': own('tabs.js'),
};

const POLICY =
  "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; " +
  "font-src data:; img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

function send(response: Response, file: string): void {
  response.sendFile(file, { dotfiles: 'allow', headers: { 'Content-Security-Policy': POLICY } });
}

/** The page holds no data and needs no key. What it asks the API for does. */
export function servePlayground(): Router {
  const router = Router({ strict: true });
  router.get('/', (_request, response) => response.redirect('playground'));
  router.get('/playground/', (_request, response) => response.redirect('../playground'));
  router.get('/playground', (_request, response) => send(response, own('index.html')));
  router.get('/graphql', (request, response, next) =>
    request.accepts(['json', 'html']) === 'html' ? send(response, own('index.html')) : next(),
  );
  for (const [name, file] of Object.entries(ASSETS)) {
    router.get(`/playground/${name}`, (_request, response) => send(response, file));
  }
  return router;
}
