import { PassThrough } from 'node:stream';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { mcpServer } from '../../service/mcp.ts';
import { ThreadPool } from '../../service/thread-pool.ts';
import { openRegistry } from '../support/open-registry.ts';
import { EXIT, type Exit, note } from '../support/output.ts';

/** The process ends when the client closes standard input, once the calls in hand are answered. */
export async function mcp(paths: string[]): Promise<Exit> {
  const shelf = await openRegistry(paths);
  const threads = new ThreadPool(shelf);
  await threads.started;
  // Told of the end of its input, the transport would drop those calls.
  const transport = new StdioServerTransport(process.stdin.pipe(new PassThrough(), { end: false }));
  serveStdio(() => mcpServer(shelf, threads), { transport, onerror: ({ message }) => note(`warning: ${message}`) });
  return EXIT.clean;
}
