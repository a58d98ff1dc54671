import { createCanvas } from '@napi-rs/canvas';
import { isCutShort } from './cut-short.ts';

it.each(['png', 'jpeg', 'webp', 'gif'])(
  'tells a whole %s, with or without padding, from one that is cut short',
  (format) => {
    const canvas = createCanvas(200, 200);
    canvas.getContext('2d').ellipse(100, 100, 90, 50, 1, 0, 7);
    canvas.getContext('2d').fill();
    const whole = canvas.encodeSync(format as never) as Buffer;
    const saved = [whole, Buffer.concat([whole, Buffer.alloc(16)]), whole.subarray(0, -40)];
    expect(saved.map((bytes) => isCutShort(bytes, `image/${format}`))).toEqual([false, false, true]);
    for (let end = 0; end < whole.length; end++)
      expect(() => isCutShort(whole.subarray(0, end), `image/${format}`)).not.toThrow();
  },
);
