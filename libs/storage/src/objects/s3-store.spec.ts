import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { S3Store } from './s3-store.ts';

it('gives up on a store that falls silent, before its reply or within it, but not on a slow reader', async () => {
  const whole = Buffer.alloc(4 * 2 ** 20);
  const server = createServer(({ url }, response) => {
    if (url?.endsWith('whole')) response.end(whole);
    if (url?.endsWith('half')) response.writeHead(200, { 'content-length': 2 }).write('a');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const store = new S3Store(new URL(`http://key:secret@127.0.0.1:${(server.address() as any).port}/bucket`));
  try {
    const unread = await store.read('whole');
    const outcomes = await Promise.allSettled([store.has('nothing'), store.read('half').then(buffer)]);
    expect(outcomes).toMatchObject([
      { reason: { code: 'UNAVAILABLE', message: expect.stringContaining('no reply for 8 s') } },
      { reason: { message: 'no reply for 8 s' } },
    ]);
    await sleep(300);
    expect((await buffer(unread)).length).toBe(whole.length);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});
