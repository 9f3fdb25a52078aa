import { CallFailure } from './failure.ts';
import { isOnThisComputer } from './providers.ts';

/** Gives the proxy that the operating system names for an address, or nothing to go straight there. */
export type SystemProxy = (address: string) => Promise<string | undefined>;

const variable = (name: string): string | undefined =>
  process.env[name.toLowerCase()]?.trim() || process.env[name]?.trim() || undefined;

/** The proxy for an address, before `NO_PROXY` is heeded. A model on this computer never has one. */
export async function proxyFor(address: string, systemProxy?: SystemProxy): Promise<URL | undefined> {
  const url = new URL(address);
  if (isOnThisComputer(url)) return undefined;
  const named =
    (url.protocol === 'https:' && variable('HTTPS_PROXY')) || variable('HTTP_PROXY') || (await systemProxy?.(address));
  if (!named) return undefined;
  const full = named.includes('://') ? named : `http://${named}`;
  if (/^(https?|socks5?):/i.test(full) && URL.canParse(full)) return new URL(full);
  // The value is not repeated, since it may hold a password.
  throw new CallFailure('unreachable', {
    explanation:
      'could not be reached, because the proxy’s address cannot be used; set HTTPS_PROXY and HTTP_PROXY to one like http://proxy.example:3128',
  });
}
