import { z } from 'zod';
import { readSettings, urlLike } from './read-settings.ts';

/** As in curl, a proxy with no scheme is an HTTP one. */
const proxy = z
  .preprocess(
    (text: string) => (text.includes('://') ? text : `http://${text}`),
    urlLike(/^(https?|socks5?)$/, 'http://proxy.example.com:3128'),
  )
  .optional();

const variables = z.object({ http_proxy: proxy, HTTP_PROXY: proxy, https_proxy: proxy, HTTPS_PROXY: proxy });

/** The corporate proxies for outbound calls. Empty means none. */
export function proxySettings(): { httpProxy: string; httpsProxy: string } {
  const env = readSettings(variables);
  return {
    httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? '',
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? '',
  };
}
