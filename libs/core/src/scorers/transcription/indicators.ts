import ipaddr from 'ipaddr.js';

/** Stretches of the characters that indicators are written in, defanged ones included. */
const TOKEN = /(?:[\p{L}\p{N}_.:@-]|\[(?:[.:@]|at|dot)\]){1,300}/gu;

const DOT = String.raw`(?:\.|\[\.\]|\[dot\])`;

const INDICATOR = new RegExp(
  String.raw`(?<![\p{L}\p{N}])(?:${[
    String.raw`CVE-\d{4}-\d{4,}`,
    String.raw`\d{1,3}(?:${DOT}\d{1,3}){3}(?!${DOT}\d)`,
    String.raw`(?:[\w.-]{1,64}(?:@|\[@\]|\[at\]))?(?:[a-z\d-]{1,63}${DOT}){1,10}[a-z]{2,24}`,
    String.raw`[a-f\d]{32,128}`,
  ].join('|')})(?![\p{L}\p{N}])`,
  'giu',
);

/** The distinct hashes, CVE ids, and IP, host and mail addresses of a text, where one wrong character ruins it. */
export function indicatorsIn(text: string): Set<string> {
  const found = new Set<string>();
  for (const [token] of text.matchAll(TOKEN)) {
    if (!/[\d.@[]/.test(token)) continue;
    const bare = token.replace(/\.$/, '');
    if (bare.includes(':') && ipaddr.IPv6.isValid(bare.replaceAll('[:]', ':'))) found.add(bare);
    else for (const [indicator] of token.matchAll(INDICATOR)) found.add(indicator);
  }
  return found;
}
