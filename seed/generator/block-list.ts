import { fictionalHash, INK, type Sheet, type Style } from './sheet.ts';

const body: Style = { face: 'sans', size: 10.5 };
const bold: Style = { face: 'sansBold', size: 10.5 };

export function blockList(sheet: Sheet): void {
  const ruled = { rowHeight: 25, rules: INK, grid: true };
  sheet.spread('ASHCOMBE REACH PORT AUTHORITY', 'Change no. 31-1106', { face: 'sansBold', size: 12 }, body);
  sheet.gap(8);
  sheet.rule(INK, 1.6);
  sheet.gap(12);
  sheet.paragraph('Emergency firewall block list', { face: 'sansBold', size: 18 });
  sheet.gap(6);
  sheet.paragraph(
    'Night shift, 6 November 2031. The hosts below tried to exploit CVE-2031-60931 on the gate booking system, or were contacted from it afterwards.',
    body,
  );
  sheet.gap(18);
  sheet.table({
    ...ruled,
    widths: [0.11, 0.22, 0.1, 0.35, 0.1, 0.12],
    head: { style: bold, cells: ['Time', 'Address', 'Port', 'Host name', 'Hits', 'Action'] },
    styles: [body, body, body, body, body, body],
    rows: [
      ['00:42', '203.0.113.14', '443', 'scan-a.probe.example', '1,208', 'Drop'],
      ['00:57', '203.0.113.29', '443', 'scan-b.probe.example', '964', 'Drop'],
      ['01:33', '198.51.100.66', '8443', 'api.berth-status.example', '37', 'Drop'],
      ['02:08', '192.0.2.201', '53', 'ns2.tide-tables.example', '5,512', 'Sinkhole'],
      ['02:46', '198.51.100.250', '22', 'vps-318.example.net', '19', 'Drop'],
      ['03:15', '192.0.2.77', '4444', 'files.example.org', '6', 'Drop'],
      ['04:51', '203.0.113.158', '80', 'mirror.crane-parts.example', '143', 'Monitor'],
    ],
  });
  sheet.gap(20);
  sheet.paragraph('Files placed in quarantine', { face: 'sansBold', size: 12 });
  sheet.gap(10);
  sheet.table({
    ...ruled,
    widths: [0.27, 0.55, 0.18],
    head: { style: bold, cells: ['File', 'MD5', 'Size (bytes)'] },
    styles: [body, body, body],
    rows: [
      ['status.jsp', fictionalHash('md5', 'status.jsp'), '4,391'],
      ['gatesvc.jar', fictionalHash('md5', 'gatesvc.jar'), '208,774'],
    ],
  });
  sheet.gap(18);
  sheet.paragraph(
    'Each rule lapses after 30 days unless the network manager renews it. File this sheet with the shift log.',
    body,
  );
  sheet.footer('Network Operations Centre', 'Sheet 1 of 1', { face: 'sans', size: 9.5 });
}
