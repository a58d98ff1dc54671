import { unfenced } from '../text.ts';

export interface StatedVerdict {
  score: number;
  reasoning: string | null;
}

/** One that never closes matches too, or the search would start again at each quote within it. */
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"?/gs;

/** The outermost `{…}` stretches of a text. One that never closes runs to the end. */
function outermostObjects(text: string): string[] {
  const objects: string[] = [];
  let depth = 0;
  let start = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (inString) {
      if (char === '\\') at++;
      else if (char === '"') inString = false;
    } else if (char === '{') {
      if (depth++ === 0) start = at;
    } else if (depth > 0) {
      if (char === '"') inString = true;
      else if (char === '}' && --depth === 0) objects.push(text.slice(start, at + 1));
    }
  }
  return depth > 0 ? [...objects, text.slice(start)] : objects;
}

/** Models leave line breaks and LaTeX's backslashes bare inside strings. Escaping them changes no meaning. */
function withEscapes(json: string): string {
  return json.replace(STRING, (literal) =>
    literal.replaceAll(/\\(?:["\\/bfnrt]|u[\dA-Fa-f]{4})|[\\\n\r\t]/g, (found) =>
      found.length > 1 ? found : JSON.stringify(found).slice(1, -1),
    ),
  );
}

const squeezed = (text: string): string => text.replaceAll(/\s/g, '');

function parseVerdict(written: string): StatedVerdict | null {
  const json = withEscapes(written);
  let value: Record<string, unknown> | null;
  try {
    value = JSON.parse(json) as typeof value;
  } catch {
    return null;
  }
  const stated = value?.score;
  const score = typeof stated === 'string' && /^-?\d+(\.\d+)?$/.test(stated) ? Number(stated) : stated;
  // JSON.parse would silently keep the last of two scores.
  const keys = [...json.matchAll(STRING)].filter(
    (match) => match[0] === '"score"' && /^\s*:/.test(json.slice(match.index + 7, match.index + 20)),
  );
  if (typeof score !== 'number' || !Number.isFinite(score) || keys.length !== 1) return null;
  const reasoning = value?.reasoning ?? value?.reason;
  return { score, reasoning: typeof reasoning === 'string' ? reasoning : null };
}

/** The one verdict in a judge's reply, or null where it has none, several, or only one quoted from `material`. */
export function readVerdict(reply: string, material: string): StatedVerdict | null {
  const whole = parseVerdict(unfenced(reply));
  if (whole) return whole;

  const spoken = reply.split(/<\/think(?:ing)?>/).at(-1) ?? '';
  if (/<think(ing)?>/.test(spoken)) return null;
  const quotable = squeezed(material);
  const verdicts = outermostObjects(spoken)
    .filter((json) => json.includes('"score"'))
    // Amid prose, an object that also stands in the material is the judge quoting it.
    .filter((json) => !quotable.includes(squeezed(json)))
    .map(parseVerdict);
  const [first = null] = verdicts;
  return verdicts.every((verdict) => verdict?.score === first?.score) ? first : null;
}
