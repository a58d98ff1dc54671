// Seeded worlds in which the truth is known, read by the code that summarises and compares real runs.
// A program of its own, since arithmetic is many times slower inside Jest's sandbox.
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { compareAll } from '#core/comparisons/comparison';
import { compareRuns } from '#core/comparisons/gate';
import { blankSheet, fillSheet } from '#core/comparisons/score-sheet';
import { RunSummariser } from '#core/summaries/summariser';

const generator = xoroshiro128plus(20_270_102);
const random = () => uniformFloat64(generator);
const coin = (chance) => Number(random() < chance);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const PASS_AT = 2 / 3;

/** Each draws an entry, as a function that scores one trial of it. */
const SHAPES: Record<string, (level: number) => () => number> = {
  'pass or fail, every entry alike': (level) => () => coin(level),
  'pass or fail, some entries harder': (level) => {
    const chance = random() ** (1 / level - 1);
    return () => coin(chance);
  },
  'pass or fail, trials all alike': (level) => {
    const score = coin(level);
    return () => score;
  },
  'a judge out of 10': (level) => {
    const quality = random() ** (1 / level - 1);
    return () => Math.round(10 * Math.min(1, Math.max(0, quality + (random() - 0.5) * 0.3))) / 10;
  },
  'near one end or the other': (level) => {
    const good = coin(level);
    return () => (good ? 1 - 0.2 * random() : 0.3 * random());
  },
};
const LEVELS = [0.1, 0.3, 0.5, 0.7, 0.9];
const SIZES = [
  [20, 1],
  [20, 5],
  [200, 1],
  [200, 5],
];

/** A run in which `drawEntry` gives, for each entry, a function from a candidate to one trial's score. */
function simulate(entries, trials, candidates, drawEntry) {
  const plan: any = {
    trials,
    datasets: [{ rows: { from: 1, count: entries } }],
    candidates: Array.from({ length: candidates }, (_, at) => ({
      label: `m${at}`,
      agent: null,
      model: `m${at}`,
    })),
    scorers: [{ kind: 'EXACT', name: 'exact', passAt: PASS_AT }],
  };
  const width = candidates * trials;
  const [cell, score, passed, none] = Array.from(
    { length: 4 },
    () => new Float64Array(entries * width),
  ) as any;
  for (let at = 0, trial; at < cell.length; at++) {
    if (at % width === 0) trial = drawEntry();
    cell[at] = at;
    score[at] = trial(Math.floor(at / trials) % candidates);
    passed[at] = +(score[at] >= PASS_AT);
  }
  const unused = { status: none, latency: none, inputTokens: none, outputTokens: none, cost: none };
  const columns = { cell, score, passed, ...unused, otherScores: [], metrics: [] };
  const run = { id: 'run', plan, status: 'COMPLETED' as const };
  return {
    summary() {
      const summariser = new RunSummariser(run);
      summariser.add(columns);
      return summariser.summaries.overall[0]!;
    },
    sheet() {
      const sheet = blankSheet(run);
      fillSheet(sheet, plan, columns);
      return sheet;
    },
  };
}

const truths = new Map();

/** The true mean score and pass rate, from so many entries that their own error does not matter. */
function truthOf(shape, level) {
  const key = `${shape} ${level}`;
  if (!truths.has(key)) {
    const scores = Array.from({ length: 200_000 }, () => SHAPES[shape]!(level)());
    truths.set(key, { score: mean(scores), pass: mean(scores.map((score) => +(score >= PASS_AT))) });
  }
  return truths.get(key);
}

const WORLDS = Object.keys(SHAPES).flatMap((shape) => LEVELS.map((level) => ({ shape, level })));
const covers = (interval, truth) => +(interval.low <= truth && truth <= interval.high);

/** How often the intervals of the mean score and of the pass rate hold the truth, over all the worlds. */
function coverage(entries, trials) {
  const hits = WORLDS.flatMap(({ shape, level }) =>
    Array.from({ length: entries < 100 ? 800 : 200 }, () => {
      const truth = truthOf(shape, level);
      const summary = simulate(entries, trials, 1, () => SHAPES[shape]!(level)).summary();
      return [covers(summary.meanScoreInterval, truth.score), covers(summary.passRateInterval, truth.pass)];
    }),
  );
  return {
    entries,
    trials,
    meanScore: mean(hits.map(([score]) => score)),
    passRate: mean(hits.map(([, pass]) => pass)),
  };
}

/** How often any two of some identical models are called different. */
async function falseFindings(entries, trials, models) {
  const calls: number[] = [];
  for (const { shape, level } of WORLDS) {
    for (let repeat = 0; repeat < 100; repeat++) {
      const sheet = simulate(entries, trials, models, () => SHAPES[shape]!(level)).sheet();
      calls.push(+(await compareAll(sheet.candidates)).some(({ significant }) => significant));
    }
  }
  return { entries, trials, models, share: mean(calls) };
}

/** How often the gate passes and fails on 500 entries, of which these shares got worse and better. */
async function verdicts(worse, better) {
  const rows = Int32Array.from({ length: 500 }, (_, row) => row);
  const all: string[] = [];
  for (let repeat = 0; repeat < 2000; repeat++) {
    const both = simulate(500, 1, 2, () => {
      const draw = random();
      return (candidate) => +(candidate === 0 ? draw >= better : draw < 1 - worse);
    }).sheet();
    const [baseline, run] = both.candidates.map((candidate) => ({ ...both, candidates: [candidate] }));
    all.push((await compareRuns(baseline!, run!, rows, { margin: 0.02 })).verdict);
  }
  return { pass: mean(all.map((one) => +(one === 'PASS'))), fail: mean(all.map((one) => +(one === 'FAIL'))) };
}

const figures = {
  coverage: SIZES.map(([entries, trials]) => coverage(entries, trials)),
  falseFindings: [] as object[],
  // The differences have a variance of 0.2 in both.
  dropOfTenPoints: await verdicts(0.155, 0.055),
  dropOfTheMargin: await verdicts(0.11, 0.09),
};
for (const [entries, trials, models = 2] of [...SIZES, [100, 1, 5]])
  figures.falseFindings.push(await falseFindings(entries, trials, models));
console.log(JSON.stringify(figures, null, 2));
