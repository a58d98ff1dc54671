import iconv from 'iconv-lite';
import { decodeText } from './plain-text.ts';

it.each([
  ['utf8', '雪 café 🙂'],
  ['utf16be', '雪 café 🙂'],
  ['windows-1252', 'café'],
  ['windows-1252', 'Größe: 5 € – très “cher”'],
  ['windows-1251', 'Ночная смена не заметила ничего нового, и отчёт был отправлен на проверку утром.'],
  ['shift_jis', 'これは夜勤の報告書です。新しい問題はありませんでした。'],
])('reads a file saved as %s: %s', (encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding, { addBOM: encoding.startsWith('utf') }))).toBe(text);
});
