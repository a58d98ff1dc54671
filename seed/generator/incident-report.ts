import { colour, fictionalHash, GREY, HAIRLINE, type Sheet, type Style } from './sheet.ts';

const SLATE = colour(0x2f3b4a);
const RUST = colour(0xb4541a);
const body: Style = { face: 'serif', size: 11.5 };
const cell: Style = { face: 'sans', size: 9.5 };
const label: Style = { face: 'sansBold', size: 9.5 };
const small: Style = { face: 'sans', size: 8.5, colour: GREY };
const head = { style: label, fill: colour(0xeceef1) };

function heading(sheet: Sheet, text: string): void {
  sheet.gap(16);
  sheet.paragraph(text, { face: 'sansBold', size: 12.5, colour: SLATE });
  sheet.gap(3);
}

function header(sheet: Sheet): void {
  sheet.spread('Orrin Vale Logistics, Security Operations', 'IR-2031-0523', small);
  sheet.gap(6);
  sheet.rule(RUST, 1.2);
}

function firstPage(sheet: Sheet): void {
  header(sheet);
  sheet.gap(14);
  sheet.paragraph('Incident report', { face: 'sansBold', size: 24, colour: SLATE });
  sheet.paragraph('Theft of credentials from a build server', { face: 'sans', size: 14, colour: RUST });
  sheet.gap(18);
  sheet.table({
    widths: [0.14, 0.36, 0.14, 0.36],
    styles: [label, cell, label, cell],
    rows: [
      ['Opened', '23 May 2031, 02:31 UTC', 'Severity', '2 (major)'],
      ['Closed', '30 May 2031, 16:00 UTC', 'Owner', 'Incident response lead'],
    ],
    rowHeight: 22,
    rules: HAIRLINE,
    grid: true,
  });
  heading(sheet, '1. Summary');
  sheet.paragraph(
    'An intruder exploited CVE-2031-30764 in a plug-in on the build server ci-02.orrinvale.example and read the credentials that it held. ' +
      'One of them, a storage key, was used to copy 3.7 GB of shipping manifests to an outside host. ' +
      'The server was isolated 58 minutes after the first alert. No production system was changed, and no delivery was delayed.',
    body,
  );
  heading(sheet, '2. Timeline');
  sheet.gap(6);
  sheet.table({
    widths: [0.2, 0.8],
    head: { ...head, cells: ['Time (UTC)', 'Event'] },
    styles: [cell, cell],
    rows: [
      ['22 May, 21:47', 'A scan from 203.0.113.85 finds the plug-in.'],
      ['22 May, 23:12', 'The exploit succeeds, and a script is written to /var/tmp/.cache-sync.'],
      ['23 May, 01:56', 'The storage key is first used, from 198.51.100.19.'],
      ['23 May, 02:31', 'An alert on unusual download volume pages the analyst on call.'],
      ['23 May, 03:29', 'The server is isolated and the key is revoked.'],
      ['23 May, 11:05', 'All 46 credentials on the server have been replaced.'],
      ['26 May, 09:30', 'Builds resume on a new server.'],
    ],
    rowHeight: 21,
    rules: HAIRLINE,
  });
  heading(sheet, '3. Impact');
  sheet.paragraph(
    'The 12,480 manifests hold the business addresses of 212 customers, who were told on 25 May. They hold no payment details. ' +
      'Every artefact built between 22 and 23 May was rebuilt from source and found identical.',
    body,
  );
  sheet.footer('Internal', 'Page 1 of 2', small);
}

function secondPage(sheet: Sheet): void {
  const code: Style = { face: 'mono', size: 9 };
  header(sheet);
  heading(sheet, '4. Root cause');
  sheet.paragraph(
    'A firewall rule, added in January for a supplier’s trial, left port 8080 open to the internet after the trial had ended. ' +
      'The plug-in had been fixed on 7 May, but build servers were outside the weekly patch cycle. ' +
      'The storage key could read every bucket, although the builds needed only one.',
    body,
  );
  heading(sheet, '5. Indicators');
  sheet.gap(6);
  sheet.table({
    widths: [0.22, 0.78],
    head: { ...head, cells: ['Kind', 'Value'] },
    styles: [cell, code],
    rows: [
      ['Scanning host', '203.0.113.85'],
      ['Receiving host', '198.51.100.19'],
      ['Domain', 'telemetry.pkg-mirror.example'],
      ['Script, SHA-256', fictionalHash('sha256', 'cache-sync')],
      ['Tunnel, MD5', fictionalHash('md5', 'tunnel')],
    ],
    rowHeight: 21,
    rules: HAIRLINE,
  });
  heading(sheet, '6. Actions');
  sheet.gap(6);
  sheet.table({
    widths: [0.08, 0.58, 0.18, 0.16],
    head: { ...head, cells: ['No.', 'Action', 'Team', 'Due'] },
    styles: [cell, cell, cell, cell],
    rows: [
      ['A1', 'Give every temporary firewall rule an expiry date', 'Networks', '13 June'],
      ['A2', 'Add build servers to the weekly patch cycle', 'Platform', 'Done'],
      ['A3', 'Replace stored keys with one-hour tokens', 'Platform', '31 July'],
      ['A4', 'Let the analyst on call isolate a host without approval', 'Security', '20 June'],
    ],
    rowHeight: 21,
    rules: HAIRLINE,
  });
  heading(sheet, '7. Lessons');
  sheet.paragraph(
    'The volume alert worked, but nothing noticed the intruder in the three hours before it. ' +
      'Of the 58 minutes to isolation, 41 were spent waiting for approval. The security committee will review progress on these actions at its meeting of 4 August 2031.',
    body,
  );
  sheet.footer('Internal', 'Page 2 of 2', small);
}

export function incidentReport(sheet: Sheet): void {
  firstPage(sheet);
  sheet.newPage();
  secondPage(sheet);
}
