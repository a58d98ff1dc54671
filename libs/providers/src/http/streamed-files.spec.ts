import * as fc from 'fast-check';
import { base64StandIn, withFilesStreamed } from './streamed-files.ts';

it('sends the same bytes, of the stated length, as JSON with the Base64 in it', async () => {
  const file = fc
    .tuple(fc.nat(200_000), fc.string({ minLength: 1 }))
    .map(([size, fill]) => Buffer.alloc(size, fill));
  await fc.assert(
    fc.property(
      fc.array(file, { minLength: 1, maxLength: 3 }),
      fc.string({ unit: 'binary' }),
      (files, text) => {
        const json = (encode) => JSON.stringify([...files, files[0]].flatMap((one) => [text, encode(one)]));
        const { body, headers } = withFilesStreamed({ body: json(base64StandIn) }) as any;
        const whole = json((one) => one.toString('base64'));
        return (
          [...body].join('') === whole && headers.get('content-length') === String(Buffer.byteLength(whole))
        );
      },
    ),
    { seed: 1, numRuns: 30 },
  );
});
