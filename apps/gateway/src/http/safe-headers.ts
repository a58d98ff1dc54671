import type { RequestHandler } from 'express';

/** No reply can run as a page on the gateway's origin, unless its route sets a policy of its own. */
export const safeHeaders: RequestHandler = (_request, response, next) => {
  response.setHeader('Content-Security-Policy', "sandbox; default-src 'none'");
  response.setHeader('X-Content-Type-Options', 'nosniff');
  // A signed link is a credential.
  response.setHeader('Referrer-Policy', 'no-referrer');
  next();
};
