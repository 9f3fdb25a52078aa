import type { Session } from 'electron';
import type { SystemProxy } from '../../src/llm/proxy.ts';

const SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS5: 'socks5', SOCKS: 'socks4' };

/** An app started from a menu gets no proxy variables, but Chromium knows the system's settings and proxy script. */
export const systemProxyOf =
  (session: Pick<Session, 'resolveProxy'>): SystemProxy =>
  async (address) => {
    // The answer lists the ways in order, as in "PROXY proxy.example:3128; DIRECT".
    const [, kind = '', host] = /^(\w+) ([^;]+)/.exec(await session.resolveProxy(address)) ?? [];
    return host && `${SCHEMES[kind] ?? kind}://${host}`;
  };
