// On a team's server, whoever edits a channel must not be able to reach the server's own network through it.
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { Mode } from '@/lib/core/access';
import { UserError } from '@/lib/core/errors';
import { SendFailure } from './failure';

export const ALLOW_SETTING = 'HARNESSMETER_ALLOW_TARGETS';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Resolver = (host: string) => Promise<LookupAddress[]>;

export interface TargetPolicy {
  mode: Mode;
  /** Host names, addresses and CIDR ranges, separated by commas, that team mode lets through. */
  allow?: string;
}

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
/** Azure's host agent, which answers only from inside though its address is public. */
const AZURE_HOST = '168.63.129.16';
/** Nobody who edits a channel can make these names lead elsewhere. */
const CHAT_HOSTS = ['hooks.slack.com', 'discord.com', 'discordapp.com'];
const RANGE_NAMES: Record<string, string> = {
  loopback: 'loopback',
  linkLocal: 'link-local',
  private: 'private',
  uniqueLocal: 'private',
  carrierGradeNat: 'private',
};

const within = (address: Address, range: [Address, number]): boolean =>
  address.kind() === range[0].kind() && address.match(range);

/** An IPv4 address written as IPv6 is judged as what it reaches. */
function reachedBy(text: string): Address {
  const address = ipaddr.process(text.replace(/%.*/, ''));
  return within(address, NAT64) ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

function isPublic(address: Address): boolean {
  if (address.range() !== 'unicast') return false;
  return address.kind() === 'ipv4' ? `${address}` !== AZURE_HOST : within(address, GLOBAL_IPV6);
}

const plainName = (host: string): string => host.toLowerCase().replace(/\.$/, '');

export class TargetGuard {
  readonly #open: boolean;
  readonly #names = new Set<string>();
  readonly #ranges: [Address, number][] = [];
  readonly #resolve: Resolver;

  constructor({ mode, allow = '' }: TargetPolicy, resolve: Resolver = (host) => lookup(host, { all: true })) {
    this.#open = mode === 'local';
    this.#resolve = resolve;
    for (const entry of allow.split(/[\s,]+/).filter(Boolean)) {
      const range = isIP(entry) ? `${entry}/${isIP(entry) === 4 ? 32 : 128}` : entry;
      if (isIP(range.replace(/\/.*/, '')) && ipaddr.isValidCIDR(range)) this.#ranges.push(ipaddr.parseCIDR(range));
      else if (/^[\w.-]*[a-z][\w.-]*$/i.test(entry)) this.#names.add(plainName(entry));
      else
        throw new UserError(`${ALLOW_SETTING} holds "${entry}". List host names, addresses or ranges like 10.0.0.0/8.`);
    }
  }

  /** Throws unless every address of the host is allowed. `shown` names the host in the message. */
  async addressesOf(host: string, shown: string): Promise<LookupAddress[]> {
    const addresses = isIP(host) ? [{ address: host, family: isIP(host) }] : await this.#resolve(host);
    if (this.#open || this.#names.has(plainName(host))) return addresses;
    const barred = addresses
      .map(({ address }) => reachedBy(address))
      .find((address) => !isPublic(address) && !this.#ranges.some((range) => within(address, range)));
    if (!barred) return addresses;
    throw new SendFailure(
      `${shown} has a ${RANGE_NAMES[barred.range()] ?? 'reserved'} address, which team mode refuses. The operator can allow it in ${ALLOW_SETTING}.`,
      { final: true },
    );
  }

  /** Socket options that reach only the addresses just checked, so that a second look-up cannot answer otherwise. */
  async pin(host: string, shown: string): Promise<{ lookup: LookupFunction; autoSelectFamily: true }> {
    const addresses = await this.addressesOf(host, shown);
    return { autoSelectFamily: true, lookup: (_host, _options, done) => setImmediate(done, null, addresses) };
  }

  /** What a proxy may be asked to reach. It would look a name up again, so it gets an address that was checked here. */
  async pinForProxy(host: string, shown: string): Promise<string> {
    if (this.#open || this.#names.has(plainName(host)) || CHAT_HOSTS.includes(plainName(host))) return host;
    const addresses = await this.addressesOf(host, shown).catch((error) => {
      if (error instanceof SendFailure) throw error;
      return [];
    });
    const chosen = addresses.find(({ family }) => family === 4) ?? addresses[0];
    if (chosen) return chosen.address;
    throw new SendFailure(
      `${shown} was not found by this machine, so its address cannot be checked. The operator can leave its name to the proxy in ${ALLOW_SETTING}.`,
    );
  }

  /** For saving. A name that does not resolve yet passes: each connection is checked again. */
  async check(host: string, shown: string): Promise<void> {
    if (this.#open) return;
    await this.addressesOf(host, shown).catch((error) => {
      if (error instanceof SendFailure) throw error;
    });
  }
}
