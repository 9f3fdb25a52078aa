import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';

interface Watcher {
  /** The server has been reached. */
  onConnect(): void;
  /** Bytes have arrived, whether or not they mean anything. */
  onData(): void;
  background: boolean;
}

export type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

/**
 * A `fetch` for text bodies that waits until it is aborted, and hands a redirect back unfollowed. Node's own gives up
 * after 300 seconds of silence, which a slow server needs just to read a prompt.
 */
export function patientFetch(watcher: Watcher): Fetch {
  return (address, { method, headers, body, signal } = {}) =>
    new Promise((resolve, reject) => {
      const url = new URL(address instanceof Request ? address.url : address);
      const isSecure = url.protocol === 'https:';
      const request = (isSecure ? https : http)(url, {
        method,
        headers: Object.fromEntries(new Headers(headers)),
        signal: signal ?? undefined,
        // A connection of its own: a kept one may have been closed by the server while the last reply was checked.
        agent: false,
      });
      request.on('socket', (socket) => {
        socket.once(isSecure ? 'secureConnect' : 'connect', watcher.onConnect);
        // Routers drop a connection that is quiet for minutes.
        socket.setKeepAlive(true, 30_000);
        if (watcher.background) socket.unref();
      });
      request.on('error', reject);
      request.on('response', (message) => {
        watcher.onData();
        try {
          resolve(responseOf(message, watcher));
        } catch (error) {
          // A status or header that no `Response` can hold.
          message.destroy();
          reject(error);
        }
      });
      request.end(body ?? undefined);
    });
}

function responseOf(message: IncomingMessage, watcher: Watcher): Response {
  const chunks = message[Symbol.asyncIterator]();
  const body = new ReadableStream<Uint8Array>({
    async pull(stream) {
      const { done, value } = await chunks.next();
      watcher.onData();
      if (done) stream.close();
      else stream.enqueue(value);
    },
    cancel: () => void message.destroy(),
  });
  const headers = Object.entries(message.headers).map(([name, value]): [string, string] => [name, String(value)]);
  return new Response(body, { status: message.statusCode, headers });
}
