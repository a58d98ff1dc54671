// Each scorer's own work, in this process: an ordinary answer, then texts of 100 KB and 1 MiB.
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { prepareTask } from '#core/scorers/heavy-tasks';
import { scorerSpecsOf } from '#core/scorers/scorer-input';
import { scoreAnswer } from '#core/scorers/scorers';
import { report, timed } from '../support/measure.ts';

const SCALE = Number(process.env.BENCH_SCALE ?? 1);
const LETTERS = 'etaoinshrdlucmfwyp';
const dataset = { name: 'Bench', columns: ['gold'], promptColumn: null, expectedColumn: 'gold' };
const steps = [{ text: '', calls: [{ name: 'find', arguments: '{"q":"x"}', result: '', isError: false }] }];
const services: any = {
  offload: async (task) => prepareTask(task)(),
  ask: async () => ({ text: '{"reasoning":"Right.","score":9}', stopReason: 'COMPLETE' }),
};

const random = xoroshiro128plus(1);
const drawn = (length, units) =>
  Array.from({ length }, () => units[uniformInt(random, 0, units.length - 1)]).join('');
const prose = (length) => drawn(length, `${LETTERS}    `);
const misread = (text, every) => text.replaceAll(new RegExp(`(.{${every - 1}}).`, 'g'), '$1#');

async function msEach(choice, answer, reference, times) {
  const [spec] = scorerSpecsOf([choice]);
  const once = () =>
    scoreAnswer(spec, { prompt: 'Q', answer, dataset, cell: () => reference, steps }, services);
  if (times > 1 && (await once()).value === null) throw new Error(`${choice.kind} gave no verdict.`);
  const { ms } = await timed(async () => {
    for (let done = 0; done < times; done++) await once();
  });
  return ms / times;
}

export default async function scorers() {
  const text = `${prose(500)} 1,234`;
  const json = JSON.stringify(Object.fromEntries([...LETTERS].map((key) => [key, prose(20)])));
  const ordinary: any[] = [
    ['JUDGE, without its call', { kind: 'JUDGE', judge: { model: 'p/j' } }, text, text],
    ['EXACT', { kind: 'EXACT' }, text, text],
    ['CONTAINS', { kind: 'CONTAINS' }, text, '1,234'],
    ['REGEX', { kind: 'REGEX' }, text, String.raw`\d,\d{3}$`],
    ['NUMBER', { kind: 'NUMBER' }, text, '#### 1234'],
    ['JSON', { kind: 'JSON' }, json, json],
    ['JSON with a schema', { kind: 'JSON', json: { schema: '{"required":["e"]}' } }, json, json],
    ['TRANSCRIPTION', { kind: 'TRANSCRIPTION' }, misread(text, 50), text],
    ['TOOL_CALLS', { kind: 'TOOL_CALLS' }, text, '[{"name":"find","arguments":{"q":"x"}}]'],
  ];
  for (const [label, choice, answer, reference] of ordinary) {
    report(
      `${label}, 500 characters`,
      1000 * (await msEach(choice, answer, reference, Math.ceil(5000 * SCALE))),
      'µs',
    );
  }

  const page = prose(100_000);
  const chinese = drawn(33_333, '的一是不了人我在有他这中大来上');
  const long = [
    ['2% misread', misread(page, 50), page],
    ['20% misread', misread(page, 5), page],
    ['halves swapped', page.slice(50_000) + page.slice(0, 50_000), page],
    ['nothing in common', prose(100_000), page],
    ['Chinese, 2% misread', misread(chinese, 50), chinese],
  ];
  for (const [label, answer, reference] of long) {
    report(
      `TRANSCRIPTION, 100 KB, ${label}`,
      await msEach({ kind: 'TRANSCRIPTION' }, answer, reference, 1),
      'ms',
    );
  }
  report(
    'NUMBER, 1 MiB of figures',
    await msEach({ kind: 'NUMBER' }, drawn(2 ** 20, '0123456789,. '), '1', 1),
    'ms',
  );
}
