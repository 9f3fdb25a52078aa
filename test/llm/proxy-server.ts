import dns from 'node:dns';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { onTestFinished, vi } from 'vitest';

/**
 * A proxy on loopback, which passes plain requests on to loopback and refuses every tunnel. Until the test ends, every
 * name leads to loopback and no proxy variable is set, so a request that misses the proxy stays on this computer too.
 */
export async function proxyServer({ password = undefined as string | undefined } = {}) {
  const asked: string[] = [];
  const isLetIn = ({ headers }) => !password || headers['proxy-authorization'] === `Basic ${btoa(`me:${password}`)}`;
  const server = createServer((message, response) => {
    asked.push(`${message.method} ${message.url}`);
    if (!isLetIn(message)) return void response.writeHead(407).end();
    const { port, pathname, search } = new URL(message.url);
    const { method, headers } = message;
    const onward = request({ host: '127.0.0.1', port, path: pathname + search, method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    message.pipe(onward.on('error', () => response.destroy()));
  });
  server.on('connect', (message, socket) => {
    asked.push(`CONNECT ${message.url}`);
    socket.on('error', () => undefined).end(`HTTP/1.1 ${isLetIn(message) ? 403 : 407} No\r\n\r\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const { lookup } = dns;
  const lookups = vi.spyOn(dns, 'lookup').mockImplementation((_, ...rest) => lookup('127.0.0.1', ...rest));
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  const close = () => server.close().closeAllConnections();
  onTestFinished(() => {
    lookups.mockRestore();
    vi.unstubAllEnvs();
    close();
  });
  return {
    host: `127.0.0.1:${server.address().port}`,
    asked,
    /** A loopback server's address, under a name that is not this computer's. */
    remote: (url: string) => url.replace('127.0.0.1', 'models.example.test'),
    close,
  };
}
