import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { errorCode } from '../../src/disk/file-error.ts';
import { HornbookError } from '../../src/kb/errors.ts';
import type { Backend } from '../backend/backend.ts';
import { guarded } from './guard.ts';

const GRACE_MS = 1000;
const PORTS_KEPT = 8;

interface BrowserHost {
  /** The full address, with this launch's token. */
  url: string;
  close(): Promise<void>;
}

const listen = (server: Server, port: number) => once(server.listen(port, '127.0.0.1'), 'listening');

/**
 * Serves the backend on loopback. Port 0 means any free port, preferably one that was used before: text typed after the
 * last launch ended is in the browser's storage, which only a page on the same port can read.
 */
export async function serveInBrowser(backend: Backend, wantedPort: number): Promise<BrowserHost> {
  if (!Number.isInteger(wantedPort) || wantedPort < 0 || wantedPort > 65535) {
    throw new HornbookError('a port is a whole number from 0 to 65535');
  }
  const server = createServer();
  const { ports: earlierPorts = [] } = await backend.settings.read();
  for (const port of wantedPort === 0 ? earlierPorts : []) {
    if (!server.listening) await listen(server, port).catch(() => undefined);
  }
  if (!server.listening)
    await listen(server, wantedPort).catch((error: Error) => {
      const reason = errorCode(error) === 'EADDRINUSE' ? 'is already in use' : `cannot be used (${error.message})`;
      throw new HornbookError(`port ${wantedPort} ${reason}; choose another, or use --port 0 for any free one`);
    });

  const { address, port } = server.address() as AddressInfo;
  const token = randomBytes(24).toString('hex');
  server.on('request', getRequestListener(guarded(backend.handle, port, token), { overrideGlobalObjects: false }));
  const ports = [...new Set([port, ...earlierPorts])].slice(0, PORTS_KEPT);
  // Settings that cannot be written must not stop the studio from starting.
  await backend.settings.update((stored) => ({ ...stored, ports })).catch(() => undefined);

  return {
    url: `http://${address}:${port}/?token=${token}`,
    async close() {
      // Browsers hold spare connections open. Closing them does not stop a save that has reached the backend.
      const forceClose = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await once(server.close(), 'close');
      clearTimeout(forceClose);
    },
  };
}
