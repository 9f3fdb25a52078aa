import { PassThrough } from 'node:stream';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { mcpServer } from '../../service/mcp.ts';
import { ThreadPool } from '../../service/thread-pool.ts';
import { openRegistry } from '../support/open-registry.ts';
import { EXIT, type Exit, note } from '../support/output.ts';

/** The process ends when the client closes standard input, once the pending calls are answered. */
export async function run(paths: string[]): Promise<Exit> {
  const registry = await openRegistry(paths);
  const threads = new ThreadPool(registry);
  await threads.started;
  // The transport would drop pending calls at the end of its input, so that end is hidden from it.
  const transport = new StdioServerTransport(process.stdin.pipe(new PassThrough(), { end: false }));
  serveStdio(() => mcpServer(registry, threads), { transport, onerror: ({ message }) => note(`warning: ${message}`) });
  return EXIT.clean;
}
