import { HornbookError } from '../kb/errors.ts';

export const PROVIDER_NAMES = ['anthropic', 'openai'] as const;
export type Provider = (typeof PROVIDER_NAMES)[number];

export const DEFAULT_CLAUDE = 'claude-sonnet-5-6';

export const PROVIDERS = {
  anthropic: {
    ownAddress: 'https://api.anthropic.com',
    keyVariable: 'ANTHROPIC_API_KEY',
    addressVariable: 'ANTHROPIC_BASE_URL',
    contextTokens: 200_000,
    silenceSeconds: 300,
  },
  openai: {
    ownAddress: 'https://api.openai.com/v1',
    keyVariable: 'OPENAI_API_KEY',
    addressVariable: 'OPENAI_BASE_URL',
    contextTokens: 16_384,
    // A server without a graphics card says nothing until it has read the whole prompt.
    silenceSeconds: 1800,
  },
} as const satisfies Record<Provider, object>;

export const CONTEXT_TOKENS = { least: 1024, most: 10_000_000 } as const;

/** The server that text is sent to. */
export interface ModelDestination {
  provider: Provider;
  /** Normalised by `destinationAt`. */
  address: string;
}

const AZURE = /\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$/;

/** Normalises a typed address, so that keys and consent can be stored under it. */
export function destinationAt(provider: Provider, typed: string): ModelDestination {
  const url = parseAddress(typed.trim());
  const path = url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|messages|models)$/, '');
  // The SDK adds the version by itself. Other servers may name theirs anywhere in the path.
  if (provider === 'anthropic') return { provider, address: url.origin + path.replace(/\/v1$/, '') };
  if (AZURE.test(url.hostname) && /^(\/openai)?(\/v1)?$/.test(path))
    return { provider, address: `${url.origin}/openai/v1` };
  return { provider, address: url.origin + (/\/v\d/.test(path) ? path : `${path}/v1`) };
}

// No message repeats what was typed, which may be a key pasted into the wrong place.
function parseAddress(typed: string): URL {
  const hasScheme = typed.includes('://');
  const full = hasScheme ? typed : `http://${typed}`;
  const url = URL.canParse(full) ? new URL(full) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || (!hasScheme && !/[.:]|^localhost\b/i.test(typed))) {
    throw new HornbookError('that is not the address of a server; one looks like http://127.0.0.1:8080');
  }
  if (url.pathname.includes('/openai/deployments/') || url.searchParams.has('api-version')) {
    throw new HornbookError(
      'that is the address of one Azure deployment; use https://YOUR-RESOURCE.openai.azure.com/openai/v1, and give the deployment’s name as the model',
    );
  }
  if (url.username || url.password || url.search) {
    throw new HornbookError('an address cannot hold a name, a password or a `?`; give the key by itself');
  }
  const isPlain = isOnThisComputer(url) || !['', '443'].includes(url.port) || /:80(\/|$)/.test(typed);
  return hasScheme || isPlain ? url : new URL(`https://${typed}`);
}

/** Servers print 0.0.0.0 as their address, and to connect to that is to connect to this computer. */
export const isOnThisComputer = ({ hostname }: URL): boolean =>
  /^(localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);

export const serverName = ({ provider, address }: ModelDestination): string =>
  `${provider === 'anthropic' ? 'Claude' : 'the server'} at ${new URL(address).host}`;

/** Whether others on the network can read what is sent there. */
export const isUnencrypted = ({ address }: ModelDestination): boolean =>
  address.startsWith('http:') && !isOnThisComputer(new URL(address));

/** The name, and what else a person should know before sending a policy there. */
export function describeDestination(destination: ModelDestination): string {
  if (isOnThisComputer(new URL(destination.address))) return `${serverName(destination)}, on this computer`;
  return isUnencrypted(destination)
    ? `${serverName(destination)}, over an unencrypted connection`
    : serverName(destination);
}
