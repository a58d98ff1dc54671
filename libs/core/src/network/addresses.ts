import ipaddr from 'ipaddr.js';

/** Link-local ranges, and the cloud metadata services that lie outside them. */
const REFUSED_RANGES = [
  '169.254.0.0/16',
  'fe80::/10',
  'fd00:ec2::/32', // AWS
  'fd20:ce::254/128', // Google Cloud
  '168.63.129.16/32', // Azure
  '100.100.100.200/32', // Alibaba Cloud
  '192.0.0.192/32', // Oracle Cloud
].map((range) => ipaddr.parseCIDR(range));

const METADATA_NAMES = new Set(['metadata.google.internal', 'metadata.goog', 'instance-data.ec2.internal']);

/** IPv6 ranges that carry an IPv4 address, and the byte at which it starts: mapped, compatible, NAT64, 6to4. */
const CARRIERS = Object.entries({ '::ffff:0:0/96': 12, '::/96': 12, '64:ff9b::/96': 12, '2002::/16': 2 }).map(
  ([range, start]) => ({ range: ipaddr.IPv6.parseCIDR(range), start }),
);

const bare = (host: string): string => host.toLowerCase().replaceAll(/^\[|[\].]$/g, '');

function destination(address: ipaddr.IPv4 | ipaddr.IPv6): ipaddr.IPv4 | ipaddr.IPv6 {
  const carrier = address instanceof ipaddr.IPv6 && CARRIERS.find(({ range }) => address.match(range));
  if (!carrier) return address;
  return ipaddr.fromByteArray(address.toByteArray().slice(carrier.start, carrier.start + 4));
}

/** Whether Assay refuses to call this name or address. Private and loopback addresses are allowed. */
export function isRefusedHost(host: string): boolean {
  const name = bare(host);
  if (!ipaddr.isValid(name)) return METADATA_NAMES.has(name);
  const address = destination(ipaddr.parse(name));
  return REFUSED_RANGES.some(([base, bits]) => base.kind() === address.kind() && address.match(base, bits));
}

export function isLoopbackHost(host: string): boolean {
  const name = bare(host);
  if (!ipaddr.isValid(name)) return name === 'localhost' || name.endsWith('.localhost');
  return ['loopback', 'unspecified'].includes(ipaddr.process(name).range());
}
