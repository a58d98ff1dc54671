import { colour, fictionalHash, GREY, HAIRLINE, type Sheet, type Style, WHITE } from './sheet.ts';

const TEAL = colour(0x0f5c5a);
const body: Style = { face: 'sans', size: 9.5 };
const code: Style = { face: 'mono', size: 9 };
const head = { style: { face: 'sansBold', size: 9.5, colour: WHITE }, fill: TEAL } as const;

export function indicators(sheet: Sheet): void {
  const heading = (text: string): void => {
    sheet.gap(16);
    sheet.paragraph(text, { face: 'sansBold', size: 11, colour: TEAL });
    sheet.gap(8);
  };
  sheet.spread('Tessaline Threat Research', 'TLP:CLEAR', { face: 'sansBold', size: 10, colour: TEAL });
  sheet.gap(7);
  sheet.rule(TEAL, 1.5);
  sheet.gap(10);
  sheet.paragraph('SLATE HERON: indicators of compromise', { face: 'sansBold', size: 19 });
  sheet.paragraph('Bulletin TTR-0382, revision 3, issued 22 April 2031', { ...body, colour: GREY });
  sheet.gap(12);
  sheet.paragraph(
    'SLATE HERON sends freight forwarders false customs invoices that install the QUILLDROP loader. ' +
      'Block the high-confidence indicators below. Those of medium confidence are on shared hosting, so alert on them and do not block.',
    body,
  );

  heading('Table 1. Network indicators');
  sheet.table({
    widths: [0.1, 0.39, 0.22, 0.15, 0.14],
    head: { ...head, cells: ['Type', 'Indicator', 'Role', 'First seen', 'Confidence'] },
    styles: [body, code, body, body, body],
    rows: [
      ['IPv4', '192.0.2.118', 'Command server', '2031-03-28', 'High'],
      ['IPv4', '198.51.100.73', 'Command server', '2031-04-02', 'High'],
      ['IPv4', '203.0.113.190', 'Mail relay', '2031-04-02', 'Medium'],
      ['IPv6', '2001:db8:4f1c::a7', 'Exfiltration', '2031-04-09', 'High'],
      ['Domain', 'customs-clearance.example.net', 'Phishing page', '2031-03-27', 'High'],
      ['Domain', 'cdn.freight-portal.example', 'Payload host', '2031-04-05', 'Medium'],
      ['URL', 'https://docs.example.org/i/8841', 'Redirect', '2031-04-14', 'Medium'],
      ['Email', 'billing@port-dues.example', 'Sender', '2031-04-17', 'High'],
    ],
    rowHeight: 21,
    rules: HAIRLINE,
  });

  heading('Table 2. Files');
  sheet.table({
    widths: [0.24, 0.76],
    head: { ...head, cells: ['File name', 'SHA-256'] },
    styles: [body, code],
    rows: ['Invoice_20418.iso', 'Invoice_20418.lnk', 'quill64.dll', 'portsync.exe'].map((name) => [
      name,
      fictionalHash('sha256', name),
    ]),
    rowHeight: 21,
    rules: HAIRLINE,
  });

  heading('Notes');
  sheet.numbered(
    [
      'The shortcut exploits CVE-2031-21985 to run without a warning. The April updates fix it.',
      'QUILLDROP calls home on TCP port 8443 every 15 minutes, give or take 20%.',
      'Revision 3 withdraws 192.0.2.61, which its provider has reassigned.',
    ],
    body,
  );
  sheet.footer('Corrections: research@tessaline.example', 'TTR-0382 / 1', {
    face: 'sans',
    size: 8.5,
    colour: GREY,
  });
}
