import * as fc from 'fast-check';
import { readBaseline, writeBaseline } from './baseline-file.ts';
import { compareAll } from './comparison.ts';
import { compareRuns } from './gate.ts';
import { recommend } from './recommendation.ts';
import { matchRows } from './score-sheet.ts';

const times = (count, value) => Array.from({ length: count }, () => value);
const passing = (passes, count) => [...times(passes, 1), ...times(count - passes, 0)];

function sheet(byModel: Record<string, number[]>, rest = {}): any {
  const candidates = Object.entries(byModel).map(([model, scores], index) => ({
    candidate: { id: `run:${index}`, index, label: model, agent: null, model },
    agentId: null,
    counted: scores.filter((score) => !Number.isNaN(score)).length,
    total: scores.length,
    scores: Float64Array.from(scores),
  }));
  return {
    runId: 'run',
    status: 'COMPLETED',
    scoring: [{ kind: 'EXACT', options: {}, judges: [] }],
    candidates,
    ...rest,
  };
}

function gate(baseline, run, options = {}) {
  const rows = Int32Array.from(run.candidates[0].scores, (_, row) => row);
  return compareRuns(baseline, run, rows, { margin: 0.02, ...options });
}

const gateScores = (before, after, options = {}) => gate(sheet({ m: before }), sheet({ m: after }), options);

describe('the gate', () => {
  it('does not pass five identical results, and says what would', async () => {
    expect(await gateScores(times(5, 1), times(5, 1))).toMatchObject({
      verdict: 'INCONCLUSIVE',
      comparable: true,
      smallestPassingMargin: 0.522,
      entriesNeeded: 183,
    });
    expect((await gateScores(times(183, 1), times(183, 1))).verdict).toBe('PASS');
  });

  it.each([
    ['five entries, one of them slightly worse', times(5, 1), [0.99, 1, 1, 1, 1]],
    ['two entries that both got better', [0.2, 0.2], [0.7, 0.71]],
    ['one entry', [0], [1]],
  ])('does not pass %s', async (_, before, after) => {
    expect((await gateScores(before, after)).verdict).toBe('INCONCLUSIVE');
  });

  it('passes at the margin that it names, and not below it', async () => {
    const score = fc.integer({ min: 2, max: 8 }).map((value) => value / 10);
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(score, score), { minLength: 10, maxLength: 60, size: 'max' }),
        async (rows) => {
          const at = (margin) =>
            gateScores(
              rows.map(([a]) => a),
              rows.map(([, b]) => b),
              { margin },
            );
          const smallest = (await at(0)).smallestPassingMargin!;
          expect((await at(smallest)).verdict).toBe('PASS');
          return smallest === 0 || (await at(smallest - 0.0011)).verdict !== 'PASS';
        },
      ),
      { seed: 3 },
    );
  });

  it('fails when any one candidate dropped, and lists the worst entries first', async () => {
    const worse = [0.5, ...times(40, 0), ...times(459, 1)];
    const result = await gate(
      sheet({ a: times(500, 1), b: times(500, 1) }),
      sheet({ b: worse, a: times(500, 1), c: worse }),
    );
    expect(result).toMatchObject({
      verdict: 'FAIL',
      reason: expect.stringMatching(/"b" changed by -0.081.*Not compared: "c"/),
    });
    expect(result.regressions()).toHaveLength(41);
    expect(result.regressions().at(-1)).toMatchObject({
      row: 0,
      baselineScore: 1,
      score: 0.5,
      difference: -0.5,
    });
  });

  const good = times(1000, 1);
  const lossy = [...times(51, NaN), ...times(949, 1)];
  it.each([
    ['results lost in the run', sheet({ m: good }), sheet({ m: lossy }), /949 of the 1,000.*in the run/],
    ['results lost in the baseline', sheet({ m: lossy }), sheet({ m: good }), /in the baseline/],
    ['a run that was stopped', sheet({ m: good }), sheet({ m: good }, { status: 'CANCELLED' }), /CANCELLED/],
    [
      'other scorers',
      sheet({ m: good }),
      sheet({ m: good }, { scoring: [{ kind: 'JUDGE' }] }),
      /EXACT.*JUDGE/,
    ],
    ['no like candidates', sheet({ a: good, b: good }), sheet({ c: good }), /Name the `pairs`/],
    [
      'a baseline that lost the very entries that the run has',
      sheet({ m: [...times(45, NaN), ...times(955, 1)] }),
      sheet({ m: times(100, 1) }),
      /55 of the 100 shared/,
    ],
    [
      'a baseline that lost a tenth of the entries that the run has',
      sheet({ m: [...times(20, NaN), ...times(980, 1)] }),
      sheet({ m: times(200, 1) }),
      /180 of the 200 shared entries count for "m" in the baseline/,
    ],
  ])('gives no verdict on %s, at any margin', async (_, baseline, run, reason) => {
    expect(await gate(baseline, run, { margin: 1 })).toMatchObject({
      verdict: 'INCONCLUSIVE',
      comparable: false,
      reason: expect.stringMatching(reason),
    });
  });

  it('says what a pass does not cover', async () => {
    const kept = [...times(4, NaN), ...times(296, 1)];
    const { verdict, reason } = await gate(sheet({ a: good, gone: good }), sheet({ a: kept, fresh: kept }));
    expect(verdict).toBe('PASS');
    expect(reason).toMatch(/run lacks: 700\..*errors or unscored: 4\..*"fresh".*"gone"/);
  });

  it('says why an interval that clears the margin is not enough', async () => {
    expect((await gateScores(times(5, 1), [0.99, 1, 1, 1, 1])).reason).toMatch(/narrower than it is/);
  });

  it('pairs entries that repeat in their order, each once', () => {
    expect([...matchRows(['x', 'y', 'x'], ['y', 'x', 'z', 'x', 'x'])]).toEqual([1, 0, -1, 2, -1]);
  });
});

describe('a baseline file', () => {
  const baseline = { sheet: sheet({ a: [1, NaN], b: [2 / 3, 0] }), entries: ['x', 'y'] };
  const file = JSON.parse([...writeBaseline(baseline)].join(''));

  it('reads back as it was written', () => {
    expect(readBaseline('b.json', file)).toEqual(baseline);
  });

  it.each([
    [{ hello: 1 }, /not a baseline/],
    [{ ...file, version: 2 }, /version 2/],
    [{ ...file, entries: ['x'] }, /damaged at `candidates`/],
  ])('is refused with the cause', (json, message) => {
    expect(() => readBaseline('b.json', json)).toThrow(message);
  });
});

describe('the recommendation', () => {
  /** The candidates must be given best first. */
  async function recommendation(byModel, costs = {}) {
    const { candidates } = sheet(byModel);
    const summaries = candidates.map((one) => ({
      ...one,
      meanScore: one.scores.reduce((sum, score) => sum + (score || 0), 0) / one.counted,
      costUsd: costs[one.candidate.label] ?? null,
      statusCounts: { answered: 0, scored: one.counted, unscored: 0 },
    }));
    const { best, cheapest, leader, ...rest } = recommend(
      summaries,
      await compareAll(candidates.toReversed()),
      0.02,
    );
    return { best: best?.label, cheapest: cheapest?.label, leader: leader?.label, ...rest };
  }

  const field = { big: passing(900, 1000), small: passing(892, 1000), tiny: passing(600, 1000) };

  it('names the best, and the cheapest that is shown to be within the margin', async () => {
    expect(await recommendation(field, { big: 10, small: 1, tiny: 0.1 })).toMatchObject({
      best: 'big',
      cheapest: 'small',
      entriesNeeded: null,
      summary: expect.stringContaining('costs 90% less'),
    });
  });

  it('never takes a model with no price for a free one', async () => {
    expect(await recommendation(field, { big: 10 })).toMatchObject({
      cheapest: undefined,
      summary: expect.stringContaining('"small" has no price'),
    });
  });

  it('says that six entries cannot rank three models, and how many could', async () => {
    const result = await recommendation(
      { a: times(6, 1), b: times(6, 0.5), c: times(6, 0) },
      { a: 3, b: 2, c: 1 },
    );
    expect(result).toMatchObject({
      leader: 'a',
      best: undefined,
      cheapest: undefined,
      summary: expect.stringMatching(/cannot tell/),
    });
    expect(result.entriesNeeded).toBeGreaterThan(6);
  });

  it('asks for the entries that would show the lead four times in five', async () => {
    const [a, b] = [passing(7, 100), [...times(96, 0), ...times(4, 1)]];
    // A lead of 0.03, in differences of variance 0.1102.
    expect((await recommendation({ a, b })).entriesNeeded).toBe(962);
  });

  it('asks for the entries that would show the lead that was seen, once one as large as the margin is ruled out', async () => {
    const close = (wins, losses) =>
      recommendation({
        a: [...passing(wins, wins + losses), ...times(1000 - wins - losses, 1)],
        b: [...passing(losses, wins + losses).toReversed(), ...times(1000 - wins - losses, 1)],
      });
    // A lead of 0.004, in differences of variance 0.007992. One of 0.02 would already have been shown.
    expect((await close(6, 2)).entriesNeeded).toBe(3921);
    expect(await close(4, 4)).toMatchObject({ best: undefined, entriesNeeded: null });
  });

  it('names neither a candidate that lost too many results, nor one that is not shown to beat it', async () => {
    expect(
      await recommendation({ whole: passing(50, 100), lossy: [...times(90, 1), ...times(10, NaN)] }),
    ).toMatchObject({
      leader: 'whole',
      best: undefined,
      summary: expect.stringMatching(/^Only "whole" has enough results.*Left out.*"lossy"/),
    });
    const lossy = [...times(90, 0), ...times(10, NaN)];
    expect((await recommendation({ whole: passing(50, 100), lossy })).best).toBe('whole');
  });
});
