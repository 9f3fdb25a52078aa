import { Readable } from 'node:stream';

export type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

interface Watcher {
  /** The server has been reached, or the proxy that passes plain requests on to it. */
  onConnect(): void;
  /** Bytes have arrived, whether or not they mean anything. */
  onData(): void;
}

/**
 * A `fetch` for text bodies. It opens new connections, since a server may have closed an idle one between two calls. It
 * follows no redirect and has no timeout. Aborting `done` closes its connections.
 */
export async function httpClient(proxy: URL | undefined, done: AbortSignal, watcher: Watcher): Promise<Fetch> {
  const { EnvHttpProxyAgent, Pool, request } = await import('undici');
  done.throwIfAborted();
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: proxy?.href ?? '',
    httpsProxy: proxy?.href ?? '',
    // Proxies commonly open a tunnel to port 443 only.
    proxyTunnel: false,
    factory: (origin, options) => new Pool(origin, options).on('connect', watcher.onConnect),
  });
  done.addEventListener('abort', () => void dispatcher.destroy().catch(() => undefined));

  // Built on `request`, because the standard `fetch` refuses some ports, such as 6000 and 10080.
  return async (address, { method = 'GET', headers, body, signal } = {}) => {
    const reply = await request(address instanceof Request ? address.url : address, {
      dispatcher,
      method,
      headers: Object.fromEntries(new Headers(headers)),
      body: body as string | undefined,
      signal,
      // These would give up after 300 seconds of silence, which a slow server needs just to read a prompt.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    watcher.onData();
    async function* watched() {
      for await (const chunk of reply.body) {
        watcher.onData();
        yield chunk;
      }
    }
    return new Response(Readable.toWeb(Readable.from(watched())) as ReadableStream, {
      status: reply.statusCode,
      headers: Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]),
    });
  };
}
