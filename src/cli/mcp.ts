import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { mcpServer } from '../service/mcp.ts';
import { ThreadPool } from '../service/thread-pool.ts';
import { EXIT, type Exit, note } from './output.ts';
import { shelve } from './shelving.ts';

/** The process ends when the client closes standard input. */
export async function mcp(paths: string[]): Promise<Exit> {
  const shelf = await shelve(paths);
  const threads = new ThreadPool(shelf);
  serveStdio(() => mcpServer(shelf, threads), { onerror: ({ message }) => note(`warning: ${message}`) });
  return EXIT.clean;
}
