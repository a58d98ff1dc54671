/** The spellings in which a secret may come back: as it is, inside JSON, or inside a URL. */
export function spellingsOf(secret: string): string[] {
  return [
    secret,
    JSON.stringify(secret).slice(1, -1),
    secret.replaceAll('/', '\\/'),
    encodeURIComponent(secret),
  ];
}
