/**
 * Any bytes decode as Windows-1252, and a detector needs far more text than a small file has to tell its neighbours
 * from it. So the text is held to Western spelling, and what fails is refused rather than guessed at.
 */
export const WESTERN = 'windows-1252';

/** UTF-8's pairs, and the bytes that Windows-1252 lacks. */
const NEVER = /[ÃÂ][^\0-\x7fÀ-ÿ”’»…]|â€|ï»¿|\uFFFD/;

/** Letters that are other letters in the Central European code page. */
const TELLING = /[àãåæèêìïñòõøùû]/g;

const CONSONANT = '[b-df-hj-np-tv-z]';

/** Where Western languages do not put a character, and the letter that it then most likely is. */
const MISPLACED = new RegExp(
  [
    '[^\\0-\\x7f\\xa0•…–—“”‘’·«»°¿¡€£]{3}|ƒ', // another script
    '[à-ÿ][¢-¨©¬¯±¶¸¼-¾]|[¢-¨©¬¯±¶¸][à-ÿ]',
    '[ðþý]', // ğ ş ı, đ ţ
    '(?<=[a-z][aeiouyó])[³¾]|(?<=[a-zà-ÿ])¹|¿e\\b|[³¹¾£¥¯](?=[a-z]{2})(?![bmt]n\\b|[bm]illion)|(?<=[a-zà-ÿ])[¿ÿ]|(?<!\\d)[ºª](?=[a-z])', // ł ą ľ ż ź ş
    'œ(?![ui])', // ś
    '(?<![çhlm])ã(?![eio])', // ă
    '(?<=[aeiouy])æ|æ(?=[aiu])', // ć
    `(?<=[aeáíú])è|(?<![a-z])è(?=[a-zà-ÿ])|(?<=[a-z])(?<![fhot])è(?![a-z])|è(?=[a-zà-ÿ])(?!${CONSONANT}{1,2}[eu]|s\\b)`, // č
    '(?<!c)ê(?![cilmnstvx]|(?<=[ru]ê)p|-l)', // ę
    '(?<![clrs]|[nt]ed|[lv]ed|erd)ì|ì(?=[a-zà-ÿ])', // ě
    `(?<![aeiou])ï|ï(?!${CONSONANT}|en)`, // ď
    'ñ(?![aeiouáéíóú])', // ń
    '(?<=[aeoáéíù])ò', // ň
    'õ(?!e)', // ő
    '(?<=[aeiouáéíù])ø|ø(?=[aeiouáéíù])', // ř
    '(?<![oi])ù', // ů
    '(?<![beoq]|br|cr|fl)û(?!(?<=[ms]û)r|(?<=dû))', // ű
  ].join('|'),
  'g',
);

const around = (text: string, at: number): string =>
  text.slice(Math.max(0, at - 20), at).replace(/.*[\s,;|"]/s, '') +
  text.slice(at, at + 20).replace(/[\s,;|"].*/s, '');

/** A word which shows that text was not saved as Windows-1252. A long Western text may have a few odd ones. */
export async function misreadWord(text: AsyncIterable<string> | string[]): Promise<string | undefined> {
  let [telling, misplaced] = [0, 0];
  let first: string | undefined;
  for await (const chunk of text) {
    const never = chunk.search(NEVER);
    if (never >= 0) return around(chunk, never);
    const small = chunk.toLowerCase();
    telling += small.match(TELLING)?.length ?? 0;
    for (const { index } of small.matchAll(MISPLACED)) {
      misplaced++;
      first ??= around(chunk, index);
    }
  }
  return misplaced > telling / 5 ? first : undefined;
}
