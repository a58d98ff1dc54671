import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { knowItAll, sectionOf, useProvider, verdict } from '../providers/simulated-provider.ts';
import { useAssay } from '../support/assay.ts';
import { describeInBrowser, launchBrowser } from '../support/browser.ts';
import { addEvaluation, addProvider, importFile, runToEnd } from '../support/scenario.ts';

const FOLDER = '.cache/screenshots';
const HOSTILE = '</script></details><img src=x onerror="window.hacked=1"><script>window.hacked=1</script>';

describeInBrowser('the report', () => {
  const { api } = useAssay();
  const provider = useProvider();
  let browser;
  let p;
  beforeAll(async () => {
    [browser, p] = await Promise.all([launchBrowser(), addProvider(api, provider)]);
    mkdirSync(FOLDER, { recursive: true });
  });
  afterAll(() => browser.close());

  /** Runs an evaluation, saves its report and opens that file with no network. */
  async function open(name, evaluation, options = {}) {
    const { reportUrl } = await runToEnd(api, evaluation, {}, 'reportUrl');
    const html = await (await fetch(reportUrl)).text();
    const file = resolve(FOLDER, `${name}.html`);
    writeFileSync(file, html);
    const page = await browser.newPage({ offline: true, ...options });
    const problems: string[] = [];
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('pageerror', (error) => problems.push(error.message));
    await page.goto(pathToFileURL(file).href);
    await page.screenshot({ path: `${FOLDER}/${name}.png`, fullPage: true });
    return { page, html, problems };
  }

  const shownEntries = (page) => page.locator('.entry:visible .gist').allTextContents();

  it('opens on the answer, draws every chart, and filters its entries by keyboard', async () => {
    const rows = Array.from(
      { length: 30 },
      (_, row) => `q${row + 1},a${row + 1},${row % 2 ? 'odd' : 'even'}`,
    );
    const dataset = await importFile(api, 'quiz.csv', `prompt,expected,topic\n${rows.join('\n')}`);
    for (const model of ['good', 'poor']) {
      await api.mutate(
        'configureModel',
        { name: `${p}/${model}`, inputUsdPerMillion: 1, outputUsdPerMillion: 2 },
        'name',
      );
    }
    provider.script = ({ model, prompt }) =>
      prompt === 'q17' || (model === 'poor' && prompt.length > 2) ? 'No idea' : prompt.replace('q', 'a');
    const evaluation = await addEvaluation(api, {
      datasetIds: [dataset.id],
      models: [`${p}/poor`, `${p}/good`],
    });
    await runToEnd(api, evaluation);
    const { page, problems } = await open('report', evaluation);

    expect(await page.locator('h1').textContent()).toBe(`${p}/good is the best, with a mean score of 0.967.`);
    expect(await page.locator('#segments tbody th').allTextContents()).toEqual(
      expect.arrayContaining(['even', 'odd']),
    );
    expect(await page.evaluate('Object.values(Chart.instances).map((chart) => chart.canvas.id)')).toEqual([
      'cost-chart',
      'latency-chart',
      'heat-chart',
      'trend-chart',
    ]);
    expect((await shownEntries(page))[0]).toBe('q17');

    await page.locator('#search').focus();
    await page.keyboard.type('A29');
    expect(await shownEntries(page)).toEqual(['q29']);
    for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    expect(await page.locator('.entry:visible article:visible').count()).toBe(2);
    await page.locator('#search').fill('');
    await page.locator('#candidate').selectOption({ label: `${p}/good` });
    await page.locator('#outcome').selectOption({ label: 'Failed' });
    expect(await shownEntries(page)).toEqual(['q17']);
    expect(problems).toEqual([]);
  });

  it("keeps users' and models' text as text, and fits a phone in the dark", async () => {
    provider.script = (call) =>
      call.isJudge ? verdict(sectionOf(call, 'answer').length % 10, HOSTILE) : HOSTILE;
    const agent = await api.mutate('createAgent', { name: HOSTILE });
    const evaluation = await addEvaluation(api, {
      name: HOSTILE,
      entries: [{ prompt: HOSTILE, expected: 'x'.repeat(300) }],
      agentIds: [agent.id],
      models: [`${p}/a`, `${p}/b`],
      scorers: [{ kind: 'JUDGE', judge: { model: `${p}/judge` } }],
    });
    const { page, problems } = await open('report-phone', evaluation, {
      viewport: { width: 375, height: 700 },
      colorScheme: 'dark',
    });
    expect(await page.locator('article .text').allTextContents()).toEqual([HOSTILE, HOSTILE]);
    expect(
      await page.evaluate('[window.hacked, document.images.length, document.documentElement.scrollWidth]'),
    ).toEqual([undefined, 0, 375]);
    expect(problems).toEqual([]);
  });

  it('shows a transcription as a character diff beside its document', async () => {
    const { nodes } = await api.ask(
      '{ datasets { nodes { builtIn entries(first: 1) { nodes { attachments { id } } } } } }',
    );
    const attachmentIds = [nodes.find(({ builtIn }) => builtIn).entries.nodes[0].attachments[0].id];
    provider.script = () => 'Block 192.O.2.1';
    const entries = [{ prompt: 'Transcribe.', expected: 'Block 192.0.2.1', attachmentIds }];
    const evaluation = await addEvaluation(api, {
      entries,
      models: [`${p}/a`],
      scorers: [{ kind: 'TRANSCRIPTION' }],
    });
    const { page } = await open('report-transcription', evaluation);
    expect(await page.locator('article :is(del, ins)').allTextContents()).toEqual(['0', 'O']);
    expect(
      await page
        .locator('.documents img')
        .first()
        .evaluate((image) => image.decode().then(() => image.naturalWidth)),
    ).toBeGreaterThan(500);
  });

  it("lists the best candidate's pairs first, and says how many it left out", async () => {
    provider.script = (call) => (call.model === 'm204' ? knowItAll(call) : 'no');
    const models = Array.from({ length: 205 }, (_, at) => `${p}/m${at}`);
    const { reportUrl } = await runToEnd(
      api,
      await addEvaluation(api, { entries: 1, models }),
      {},
      'reportUrl',
    );
    const pairs = /id="pairs".*?<\/section>/s.exec(await (await fetch(reportUrl)).text())?.[0];
    expect(pairs?.match(/m204<\/bdi><small>against/g)).toHaveLength(200);
    expect(pairs).toContain('Left out: 20,710 pairs');
  });

  it('stays under 10 MB however much was said, and says what it left out', async () => {
    provider.script = () => '<&>'.repeat(4000);
    const { page, html } = await open(
      'report-large',
      await addEvaluation(api, { entries: 400, models: [`${p}/a`] }),
    );
    expect(Buffer.byteLength(html)).toBeLessThan(10_000_000);
    expect(await page.locator('#entries .caution').textContent()).toMatch(
      /the \d+ worst entries and leaves out \d+ others/,
    );
    expect(await page.locator('article .text').first().textContent()).toMatch(/the rest is in the export/);
  });
});
