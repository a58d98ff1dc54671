import { colour, fictionalHash, GREY, HAIRLINE, type Sheet, type Style, WHITE } from './sheet.ts';

const NAVY = colour(0x14315c);
const body: Style = { face: 'sans', size: 10 };
const bold: Style = { face: 'sansBold', size: 10 };
const code: Style = { face: 'mono', size: 9.5 };

export function advisory(sheet: Sheet): void {
  const heading = (text: string): void => {
    sheet.gap(12);
    sheet.paragraph(text, { face: 'sansBold', size: 12, colour: NAVY });
  };
  sheet.banner(86, NAVY);
  sheet.spread(
    'Northmere CSIRT',
    'TLP:CLEAR',
    { face: 'sansBold', size: 16, colour: WHITE },
    { ...bold, colour: WHITE },
  );
  sheet.spread('Security Advisory NMC-2031-014', '11 March 2031', { ...body, colour: colour(0xc9d8ef) });
  sheet.gap(36);
  sheet.paragraph('Authentication bypass in Corvane EdgeGate is being exploited', {
    face: 'sansBold',
    size: 15,
  });
  sheet.gap(14);
  sheet.panel(46, colour(0xfbeeec), colour(0xb3261e));
  sheet.paragraph('Severity: Critical (CVSS 9.8)', bold, { indent: 14 });
  sheet.paragraph('Update within 48 hours, or take the management interface off the internet.', body, {
    indent: 14,
  });
  sheet.gap(12);

  heading('Summary');
  sheet.paragraph(
    'CVE-2031-40417 lets a remote attacker obtain an administrator session on an EdgeGate VPN appliance without credentials. ' +
      'Since 6 March it has been chained with CVE-2031-40422, a command injection in the diagnostics page, to install a web shell that survives a restart. ' +
      'We have confirmed 14 compromised appliances in the transport and water sectors.',
    body,
  );
  heading('Affected versions');
  sheet.gap(8);
  sheet.table({
    widths: [0.34, 0.33, 0.33],
    head: { cells: ['Product', 'Affected', 'Fixed in'], style: bold, fill: colour(0xe6ecf5) },
    styles: [body, body, body],
    rows: [
      ['EdgeGate 7.4', '7.4.0 to 7.4.11', '7.4.12'],
      ['EdgeGate 7.2', '7.2.3 to 7.2.18', '7.2.19'],
      ['EdgeGate 6.9', 'All releases', 'End of life; migrate'],
    ],
    rowHeight: 20,
    rules: HAIRLINE,
  });
  heading('Signs of compromise');
  sheet.paragraph(
    'Look for requests to /api/v2/diag/trace from these hosts, and for a file with this SHA-256:',
    body,
  );
  sheet.gap(4);
  for (const line of [
    '203.0.113.47',
    '198.51.100.208',
    'update-check.edgegate-cdn.example',
    fictionalHash('sha256', 'web shell'),
  ]) {
    sheet.paragraph(line, code, { indent: 14 });
  }
  heading('What to do');
  sheet.numbered(
    [
      'Save the logs and a disk image before you update, since the update erases both.',
      'Install the fixed release. Rebuild any appliance that shows a sign of compromise.',
      'Replace every password, key and certificate that the appliance held.',
      'Report what you find to incidents@northmere.example, quoting NMC-2031-014.',
    ],
    body,
  );
  sheet.footer('https://csirt.northmere.example/advisories/2031-014', 'Page 1 of 1', {
    face: 'sans',
    size: 8.5,
    colour: GREY,
  });
}
