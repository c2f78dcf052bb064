import { lookup } from 'node:dns/promises';
import { BlockList } from 'node:net';
import { bareHost } from '@/lib/core/hosts';

const portOf = ({ port, protocol }: URL): string => port || (protocol === 'https:' ? '443' : '80');

async function addressesOf({ hostname }: URL): Promise<{ address: string; family: 'ipv4' | 'ipv6' }[]> {
  const found = await lookup(bareHost(hostname), { all: true }).catch(() => []);
  return found.map(({ address, family }) => ({ address, family: family === 6 ? 'ipv6' : 'ipv4' }));
}

/** By address, since one machine has many names. */
export async function isSameServer(endpoint: URL, own: URL): Promise<boolean> {
  if (portOf(endpoint) !== portOf(own)) return false;
  const here = new BlockList();
  here.addSubnet('127.0.0.0', 8);
  here.addAddress('0.0.0.0');
  // The unspecified address and loopback.
  here.addRange('::', '::1', 'ipv6');
  for (const { address, family } of await addressesOf(own)) here.addAddress(address, family);
  return (await addressesOf(endpoint)).some(({ address, family }) => here.check(address, family));
}
