import iconv from 'iconv-lite';
import { decodeText } from './plain-text.ts';

const saved = (text, encoding) => iconv.encode(text, encoding, { addBOM: encoding.startsWith('utf') });

it.each([
  ['utf8', '雪 café 🙂'],
  ['utf16be', '雪 café 🙂'],
  ['windows-1252', 'Größe: 5 € – très “cher”'],
])('reads a file saved as %s: %s', async (encoding, text) => {
  expect(await decodeText('a.txt', saved(text, encoding))).toBe(text);
});

it.each([
  ['windows-1250', 'Az első nap'],
  ['windows-1251', 'Ночная смена'],
  ['shift_jis', 'これは夜勤の報告書です。'],
])('refuses a file saved as %s, by name', async (encoding, text) => {
  await expect(decodeText('a.txt', saved(text, encoding))).rejects.toThrow(/"a.txt" is not UTF-8/);
});
