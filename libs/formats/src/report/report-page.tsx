import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { renderToStaticMarkup } from 'react-dom/server';
import { packageFile } from '#config/package-file';
import { chartDataOf } from './chart-data.ts';
import { renderEntries } from './entry-list.tsx';
import { ReportBody } from './report-body.tsx';
import type { ReportData } from './report-data.ts';

const { resolve } = createRequire(import.meta.url);
const read = (file: string): string => readFileSync(file, 'utf8').replace(/^\/\/# sourceMappingURL=.*/m, '');

const STYLE = read(packageFile('libs/formats/report/report.css'));
const SCRIPTS = [
  read(join(dirname(resolve('chart.js')), 'chart.umd.min.js')),
  read(join(dirname(resolve('chartjs-chart-matrix')), 'chartjs-chart-matrix.min.js')),
  read(packageFile('libs/formats/report/charts.js')),
  read(packageFile('libs/formats/report/entries.js')),
];

const allow = (text: string): string => `'sha256-${hash('sha256', text, 'base64')}'`;

/** Only these very scripts and this style may run, and nothing may be fetched. */
const POLICY = `default-src 'none'; script-src ${SCRIPTS.map(allow).join(' ')}; style-src ${allow(STYLE)}; img-src data:; base-uri 'none'; form-action 'none'`;

/** One self-contained page. React escapes every text; only Assay's own markup and files go in raw. */
export function renderPage(data: ReportData): string {
  const entries = renderEntries(data);
  const json = JSON.stringify(chartDataOf(data, entries.length)).replaceAll('<', String.raw`\u003c`);
  return `<!doctype html>${renderToStaticMarkup(
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${data.run.plan.evaluationName} · Assay`}</title>
        <link rel="icon" href="data:," />
        <style dangerouslySetInnerHTML={{ __html: STYLE }} />
      </head>
      <body>
        <ReportBody data={data} entries={entries} />
        <script id="data" type="application/json" dangerouslySetInnerHTML={{ __html: json }} />
        {SCRIPTS.map((script, at) => (
          <script
            key={at}
            type={at < 2 ? undefined : 'module'}
            dangerouslySetInnerHTML={{ __html: script }}
          />
        ))}
      </body>
    </html>,
  )}`;
}
