import { utf16Of } from './encoding.ts';

it.each([
  ['Excel', 'PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0'],
  ['a streaming ZIP64 writer', 'PK\x03\x04-\0\x08\0\x08\0\0\0!\0'],
])('does not take a ZIP from %s for UTF-16', (_, head) => {
  expect(utf16Of(Buffer.from(head, 'latin1'))).toBeUndefined();
});
