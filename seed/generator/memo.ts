import { fictionalHash, INK, type Sheet, type Style } from './sheet.ts';

const typed: Style = { face: 'mono', size: 11 };
const label: Style = { face: 'monoBold', size: 11 };

export function memo(sheet: Sheet): void {
  sheet.centred('KELDWICK WATER AUTHORITY', { face: 'serifBold', size: 17 });
  sheet.centred('Office of Information Security', { face: 'serifItalic', size: 12 });
  sheet.gap(12);
  sheet.rule(INK, 1.4);
  sheet.gap(12);
  sheet.centred('MEMORANDUM', { face: 'serifBold', size: 14 });
  sheet.gap(16);
  sheet.table({
    widths: [0.15, 0.85],
    styles: [label, typed],
    rows: [
      ['TO:', 'All treatment plant supervisors'],
      ['FROM:', 'Duty Officer, Information Security'],
      ['DATE:', '9 September 2031'],
      ['SUBJECT:', 'Infected USB drives sent as vendor updates'],
    ],
    rowHeight: 19,
  });
  sheet.gap(10);
  sheet.rule(INK);
  sheet.gap(12);
  sheet.paragraph(
    'Three plants have received USB drives by post, labelled as firmware for the dosing pumps. The vendor did not send them. ' +
      'One was plugged into an engineering workstation at Plant 4 on 5 September. Water quality was not affected.',
    typed,
  );
  sheet.gap(13);
  sheet.paragraph(
    'The drive holds PUMPFW_412.EXE, which uses CVE-2031-52209 to gain system rights and then tries to reach 192.0.2.164 and relay.pump-support.example on port 443. Its MD5 hash is:',
    typed,
  );
  sheet.gap(9);
  sheet.paragraph(fictionalHash('md5', 'PUMPFW_412.EXE'), typed, { indent: 40 });
  sheet.gap(13);
  sheet.paragraph('With immediate effect:', typed);
  sheet.gap(8);
  sheet.numbered(
    [
      'Connect no removable drive to the control network.',
      'Keep any such parcel, with its envelope, and call the duty desk on extension 4170.',
      'Confirm by noon on 12 September that every shift has read this memo.',
    ],
    typed,
    7,
  );
  sheet.gap(10);
  sheet.paragraph('Please post a copy in each control room.', typed);
  sheet.gap(26);
  sheet.paragraph('cc: Director of Operations; Mail Room', typed);
  sheet.footer('Form IS-7 (rev. 2029)', 'Ref. KWA/IS/31/088', { face: 'serif', size: 10 });
}
