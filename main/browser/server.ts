import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { errorCode } from '../../src/files/file-error.ts';
import { HornbookError } from '../../src/kb/errors.ts';
import type { Backend } from '../backend.ts';
import { guarded } from './guard.ts';

const GRACE_MS = 1000;

export interface BrowserHost {
  /** The full address, with this launch's token. */
  url: string;
  close(): Promise<void>;
}

/** Serves the backend to this computer alone. Port 0 takes any free one. */
export async function serveInBrowser(backend: Backend, wantedPort: number): Promise<BrowserHost> {
  if (!Number.isInteger(wantedPort) || wantedPort < 0 || wantedPort > 65535) {
    throw new HornbookError('a port is a whole number from 0 to 65535');
  }
  const server = createServer();
  await once(server.listen(wantedPort, '127.0.0.1'), 'listening').catch((error: Error) => {
    const reason = errorCode(error) === 'EADDRINUSE' ? 'is already in use' : `cannot be used (${error.message})`;
    throw new HornbookError(`port ${wantedPort} ${reason}; choose another, or use --port 0 for any free one`);
  });

  const { address, port } = server.address() as AddressInfo;
  const token = randomBytes(24).toString('hex');
  server.on('request', getRequestListener(guarded(backend.handle, port, token), { overrideGlobalObjects: false }));

  return {
    url: `http://${address}:${port}/?token=${token}`,
    async close() {
      // Browsers hold spare connections open. Cutting them does not stop a save that has reached the backend.
      const cut = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await once(server.close(), 'close');
      clearTimeout(cut);
    },
  };
}
