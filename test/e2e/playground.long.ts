import { mkdirSync } from 'node:fs';
import { useProvider } from '../providers/simulated-provider.ts';
import { ADMIN_KEY, useAssay } from '../support/assay.ts';
import { describeInBrowser, launchBrowser } from '../support/browser.ts';
import { eventually } from '../support/wait.ts';

describeInBrowser('the Playground', () => {
  const { api } = useAssay();
  const provider = useProvider();
  let browser;
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser.close());

  it('walks an admin from a CSV to scores, with nothing from another origin', async () => {
    const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
    const problems: string[] = [];
    page.on(
      'request',
      (request) => /^(data:|http:\/\/127\.0\.0\.1)/.test(request.url()) || problems.push(request.url()),
    );
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    const inEditor = (selector, method) =>
      page.locator(`${selector} .CodeMirror`).evaluate((node, name) => node.CodeMirror[name](), method);
    const run = async (tab, expected) => {
      await page.getByRole('tab', { name: tab }).click();
      await page.locator('.graphiql-query-editor .CodeMirror').evaluate((node, url) => {
        node.CodeMirror.setValue(node.CodeMirror.getValue().replace('http://localhost:11434/v1', url));
      }, provider.url);
      await page.locator('.graphiql-execute-button').click();
      return eventually(async () => {
        const shown = await inEditor('.graphiql-response', 'getValue');
        if (shown.includes('"errors"')) throw new Error(shown);
        return shown.includes(expected) && JSON.parse(shown).data;
      });
    };

    await page.goto(`${api.url}/playground#key=${ADMIN_KEY}`);
    await run('Provider', 'createProvider');
    expect(page.url()).not.toContain(ADMIN_KEY);
    const buffer = Buffer.from('prompt,expected\nq1,Answer briefly: a1\nq2,other');
    await page.locator('#file').setInputFiles({ name: 'quiz.csv', mimeType: 'text/csv', buffer });
    await page.getByText('is now $documentId').waitFor();
    expect((await run('Preview', 'previewImport')).previewImport.rowCount).toBe(2);
    await run('Import', 'importDataset');
    await run('Evaluation', 'createEvaluation');
    await run('Start', 'startRun');
    expect((await run('Progress', 'COMPLETED')).runProgress.done).toBe(4);
    expect((await run('Results', 'totalCount')).run.results.nodes).toHaveLength(4);
    expect((await run('Scores', 'summaries')).run.summaries).toMatchObject([
      { meanScore: 0.5 },
      { meanScore: 0.5 },
    ]);

    mkdirSync('.cache/screenshots', { recursive: true });
    await page.screenshot({ path: '.cache/screenshots/playground.png' });
    expect(problems).toEqual([]);
  });

  it('opens for a browser at /graphql too', async () => {
    const page = await browser.newPage();
    await page.goto(`${api.url}/graphql`);
    await page.getByRole('tab', { name: 'Provider' }).waitFor();
    expect(await page.locator('#notice').textContent()).toContain('Enter a key');
  });
});
