import * as fc from 'fast-check';
import { isLoopbackHost, isRefusedHost } from './addresses.ts';
import { outboundUrl } from './outbound-url.ts';

it.each([
  '169.254.169.254',
  '2852039166',
  '0xa9.0xfe.0xa9.0xfe',
  '100.100.100.200',
  '[fe80::1]',
  '[fd00:ec2::254]',
  'Metadata.Google.Internal.',
])('refuses %s', (host) => {
  expect(isRefusedHost(host)).toBe(true);
  expect(outboundUrl.safeParse(`http://${host}/v1`).success).toBe(false);
});

it.each(['127.0.0.1', '10.1.2.3', '169.255.0.1', '[::1]', '[fd12::1]', 'models.example.com'])(
  'allows %s',
  (host) => {
    expect(outboundUrl.safeParse(`https://${host}/v1`).success).toBe(true);
  },
);

it('refuses a link-local address inside any IPv6 form that leads to it', async () => {
  await fc.assert(
    fc.property(fc.nat(0xffff), (low) => {
      const hex = `a9fe:${low.toString(16)}`;
      return [`::ffff:${hex}`, `::${hex}`, `64:ff9b::${hex}`, `2002:${hex}::1`].every(isRefusedHost);
    }),
    { seed: 1 },
  );
});

it.each(['file:///etc/hosts', 'localhost:11434', 'no url'])('refuses %s as no http URL', (url) => {
  expect(outboundUrl.safeParse(url).error?.issues).toMatchObject([
    { message: 'must be an http or https URL' },
  ]);
});

it('knows loopback by name and by address', () => {
  expect(['localhost', 'a.localhost', '127.8.0.1', '[::1]', '[::ffff:7f00:1]'].every(isLoopbackHost)).toBe(
    true,
  );
  expect(['localhost.example.com', '10.0.0.1'].some(isLoopbackHost)).toBe(false);
});
