import { quotedList } from '../../errors.ts';
import { planned } from '../../plans/run-plan.ts';
import { type HeavyTasks, noVerdict, type Scorer, type Verdict, verdictOf } from '../scorer.ts';
import { editDistance } from './edit-distance.ts';
import { graphemesOf } from './graphemes.ts';
import { indicatorsIn } from './indicators.ts';
import { PROFILES } from './profiles.ts';

const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];

const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;

/** F1 over the words in any order, which a change of layout does not lower. */
function wordF1(wanted: string[], given: string[]): number {
  const unclaimed = Map.groupBy(wanted, (word) => word);
  const shared = given.filter((word) => unclaimed.get(word)?.pop() !== undefined).length;
  return (2 * shared) / (wanted.length + given.length);
}

export function compareTranscription({ profile, answer, reference }: HeavyTasks['transcription']): Verdict {
  const [wanted, given] = [PROFILES[profile](reference), PROFILES[profile](answer)];
  if (wanted === '') return noVerdict(`The ${profile} profile leaves nothing of the reference.`);

  const [characters, givenCharacters] = [graphemesOf(wanted), graphemesOf(given)];
  const [words, givenWords] = [wordsOf(wanted), wordsOf(given)];
  const characterEdits = editDistance(characters, givenCharacters);
  const wordEdits = editDistance(words, givenWords);
  const [cer, wer] = [characterEdits / characters.length, wordEdits / words.length];

  // Indicators are exact, so they keep the case and punctuation that LENIENT drops.
  const exactly = (raw: string, normal: string): Set<string> =>
    indicatorsIn(profile === 'LENIENT' ? PROFILES.STANDARD(raw) : normal);
  const indicators = exactly(reference, wanted);
  const missed = [...indicators.difference(exactly(answer, given))];
  const found = indicators.size - missed.length;

  const reason =
    `CER ${percent(cer)}, WER ${percent(wer)}.` +
    (indicators.size > 0 ? ` ${found} of ${indicators.size} indicators are exact.` : '') +
    (missed.length > 0 ? ` Missed: ${quotedList(missed)}.` : '');
  return {
    ...verdictOf(1 - characterEdits / Math.max(characters.length, givenCharacters.length), reason),
    metrics: {
      cer,
      wer,
      wordF1: wordF1(words, givenWords),
      ...(indicators.size > 0 && { indicatorRecall: found / indicators.size }),
      characters: characters.length,
      characterEdits,
      words: words.length,
      wordEdits,
    },
  };
}

export const transcription: Scorer = {
  options: 'transcription',
  version: 1,
  defaultPassAt: 0.95,
  usesReference: () => true,
  score: (spec, { answer, reference }, services) =>
    services.offload({ name: 'transcription', input: { ...planned(spec.transcription), answer, reference } }),
};
