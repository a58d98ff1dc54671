import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { imageFault } from './images.ts';

const scan = (format) =>
  sharp(readFileSync('seed/documents/scanned-memo.jpg')).resize(500).toFormat(format).toBuffer();

it.each(['png', 'jpeg', 'webp', 'gif'])(
  'tells a whole %s, with or without padding, from a damaged one',
  async (format) => {
    const whole = await scan(format);
    const middle = whole.length >> 1;
    const files = {
      whole,
      padded: Buffer.concat([whole, Buffer.alloc(16)]),
      cut: whole.subarray(0, -400),
      gap: Buffer.concat([whole.subarray(0, middle), whole.subarray(middle + 2048)]),
      // Lossy WebP has no checksum, and any bytes decode.
      zeroed: Buffer.from(whole).fill(0, format === 'webp' ? 20 : middle, middle + 2048),
    };
    const damaged: string[] = [];
    for (const [name, bytes] of Object.entries(files)) if (await imageFault(bytes)) damaged.push(name);
    expect(damaged).toEqual(['cut', 'gap', 'zeroed']);
  },
);

it("takes a phone's JPEG whose scan header is only unusual", async () => {
  const photo = await scan('jpeg');
  const start = photo.indexOf(Buffer.from([0xff, 0xda]));
  photo[start + photo.readUInt16BE(start + 2)] = 0;
  expect(await imageFault(photo)).toBeUndefined();
});

it.each([0xdb, 0xc4, 0xda])('takes a JPEG with padding before its header %i', async (marker) => {
  const photo = await scan('jpeg');
  const at = photo.indexOf(Buffer.from([0xff, marker]));
  expect(
    await imageFault(Buffer.concat([photo.subarray(0, at), Buffer.alloc(2), photo.subarray(at)])),
  ).toBeUndefined();
});

it('refuses a progressive JPEG that has bytes left over in a scan', async () => {
  const photo = await sharp(await scan('png'))
    .jpeg({ progressive: true })
    .toBuffer();
  const at = photo.lastIndexOf(Buffer.from([0xff, 0xc4]));
  const damaged = Buffer.concat([
    photo.subarray(0, at - 500),
    Buffer.alloc(2048, 1),
    photo.subarray(at - 500),
  ]);
  expect(await imageFault(damaged)).toMatch(/Corrupt/);
});
