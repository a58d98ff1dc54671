const segmenter = new Intl.Segmenter('en', { granularity: 'grapheme' });

/** The segmenter slows down with the length of its input, so it is given a little at a time. */
const WINDOW = /.{1,128}/suy;

/** Below the combining marks, each code unit is a grapheme. */
const SIMPLE = /^[\n -\u02ff]*$/;

/** The characters of a text as a reader counts them. */
export function graphemesOf(text: string): string[] {
  const graphemes: string[] = [];
  for (let at = 0; at < text.length;) {
    WINDOW.lastIndex = at;
    const window = WINDOW.exec(text)?.[0] ?? '';
    const found = SIMPLE.test(window)
      ? window.split('')
      : Array.from(segmenter.segment(window), (s) => s.segment);
    at += window.length;
    // The last one may go on in the next window.
    if (at < text.length && found.length > 1) at -= found.pop()?.length ?? 0;
    graphemes.push(...found);
  }
  return graphemes;
}
