import { tidy, unfenced } from '../text.ts';

export const PROFILE_NAMES = ['STRICT', 'STANDARD', 'LENIENT'] as const;

export type ProfileName = (typeof PROFILE_NAMES)[number];

type Rule = [pattern: RegExp, replacement: string | ((found: string) => string)];

const TYPOGRAPHY: Rule[] = [
  [/[\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff]|\u200d(?!\p{Extended_Pictographic})/gu, ''],
  [/[\u2010-\u2015\u2212]/g, '-'],
  [/[‘’‚‛ʼ]/g, "'"],
  [/[^\S\n]+/g, ' '],
  [/« ?| ?»|[“”„‟]/g, '"'],
  [/…/g, '...'],
  [/^ | $/gm, ''],
];

/** Every repeat is bounded or anchored, so that no text takes more than linear time. */
const MARKDOWN: Rule[] = [
  [/^(?:```|~~~)[\w-]*$/gm, ''],
  [/^(?=.*[-=_*]{3}|\|.*-)[-=_*:|+ ]+$/gm, ''],
  [/^(?:(?:#{1,6}|>|[-*+•]) )+/gm, ''],
  [/^\|.*\|$/gm, (row) => row.replaceAll('|', ' ')],
  [/(?<!\S)\||\|(?!\S)|<br ?\/?>|<\/?(?:table|thead|tbody|t[rhd])(?: [^<>]{0,200})?>/g, ' '],
  [/<\/?[biu]>/g, ''],
  [/\[([^[\]\n]{1,300})\]\([^()\s]{1,500}\)/g, '$1'],
  [/\*\*|`/g, ''],
  [/(?<![\p{L}\p{N}\\*_])(\*|__?)(?=[^\s*_])([^*_\n]{1,300})(?<=\S)\1(?![\p{L}\p{N}])/gu, '$2'],
  [/(?<=[\p{L}\p{N} .]|^)\\(?=[_*[\]#])|(?<=^\d{1,3})\\(?=\. )/gmu, ''],
];

const apply = (rules: Rule[], text: string): string =>
  rules.reduce((changed, [pattern, replacement]) => changed.replaceAll(pattern, replacement as string), text);

const collapse = (text: string): string => text.replaceAll(/\s+/g, ' ').trim();

function standard(text: string): string {
  // Only ligatures are decomposed: NFKC on everything would turn m² into m2.
  const plain = unfenced(tidy(text)).replaceAll(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'));
  return collapse(apply(MARKDOWN, apply(TYPOGRAPHY, plain)));
}

/** What is done to both texts before they are compared. A change here needs a new `version` of the scorer. */
export const PROFILES: Record<ProfileName, (text: string) => string> = {
  STRICT: tidy,
  STANDARD: standard,
  LENIENT: (text) => collapse(standard(text).toLowerCase().replaceAll(/\p{P}/gu, '')),
};
