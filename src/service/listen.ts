import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { finished } from 'node:stream/promises';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { errorCode } from '../disk/file-error.ts';
import { HornbookError } from '../kb/errors.ts';

interface Listening {
  url: string;
  /** Takes no more requests, and finishes those that have begun. */
  close(): Promise<void>;
}

/** Longer than load balancers commonly keep an idle connection, or they would send a request into a closing one. */
const KEEP_ALIVE_MS = 75_000;
const REQUEST_MS = 30_000;
const GRACE_MS = 10_000;

/**
 * Refuses a request whose body has not been read, and closes the connection. A connection that is closed while the
 * caller is still sending is reset, and the refusal is lost, so the rest of the body is first let in and dropped.
 */
async function refuseAndClose(refusal: Response, { incoming, outgoing }: HttpBindings): Promise<Response> {
  const headers = { ...Object.fromEntries(refusal.headers), connection: 'close' };
  const body = Buffer.from(await refusal.arrayBuffer());
  outgoing.writeHead(refusal.status, { ...headers, 'content-length': body.length }).write(body);
  const dropping = incoming.removeAllListeners('data').resume();
  await finished(dropping, { signal: AbortSignal.timeout(GRACE_MS) }).catch(() => undefined);
  outgoing.end();
  return RESPONSE_ALREADY_SENT;
}

export async function listen(
  handle: (request: Request) => Response | Promise<Response>,
  host: string,
  wantedPort: number,
): Promise<Listening> {
  const server = createServer({
    keepAliveTimeout: KEEP_ALIVE_MS,
    requestTimeout: REQUEST_MS,
    headersTimeout: REQUEST_MS,
  });
  const answering = new Set<ServerResponse>();
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  const closeAfter = (response: ServerResponse) => response.headersSent || response.setHeader('connection', 'close');
  server.on('request', (_, response) => {
    answering.add(response.once('close', () => answering.delete(response)));
    if (!server.listening) closeAfter(response);
  });
  const listener = getRequestListener(async (request, bindings) => {
    const response = await handle(request);
    const isUnread = response.status === 413 || (request.method === 'POST' && !bindings.incoming.readableEnded);
    return isUnread ? refuseAndClose(response, bindings as HttpBindings) : response;
  });
  server.on('request', listener);
  await once(server.listen(wantedPort, host), 'listening').catch((error: Error) => {
    const reason =
      errorCode(error) === 'EADDRINUSE'
        ? 'is already in use; choose another port, or use --port 0 for any free one'
        : `cannot be listened on (${error.message})`;
    throw new HornbookError(`port ${wantedPort} of ${host} ${reason}`);
  });
  const { address, port, family } = server.address() as AddressInfo;
  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`,
    async close() {
      const cut = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      answering.forEach(closeAfter);
      // Node closes idle connections, but not those that were never used.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
      await once(server.close(), 'close');
      clearTimeout(cut);
    },
  };
}
