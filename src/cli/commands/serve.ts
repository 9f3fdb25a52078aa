import type { Command } from 'commander';
import { HornbookError } from '../../kb/errors.ts';
import { listen } from '../../service/listen.ts';
import { createRoutes, isLoopback } from '../../service/routes.ts';
import { ThreadPool } from '../../service/thread-pool.ts';
import { connectModel, type ModelOptions, namesModel } from '../support/connect-model.ts';
import { openRegistry } from '../support/open-registry.ts';
import { EXIT, type Exit, note, onStopSignal, print } from '../support/output.ts';

interface ServeFlags extends ModelOptions {
  port: number;
  host: string;
  token?: string;
  maxBody: number;
}

export async function run(paths: string[], flags: ServeFlags, command: Command): Promise<Exit> {
  const { port, host, token, maxBody } = flags;
  // An unset variable in a script must not open the service to all.
  if (token !== undefined && !/^[!-~]+$/.test(token))
    throw new HornbookError('the token must not be empty, and holds no spaces or accented letters');
  if (host === '') throw new HornbookError('--host needs an address, such as 127.0.0.1 or 0.0.0.0');
  const reader = namesModel(command) ? await connectModel(flags, '') : undefined;
  const registry = await openRegistry(paths);
  const guards = { token, maxBody, isPrivate: token === undefined && isLoopback(host) };
  const threads = new ThreadPool(registry, reader?.chosen);
  await threads.started;
  const app = createRoutes(registry, threads, guards, note);
  const stopped = new Promise((stop) => onStopSignal(stop));
  const service = await listen(app.fetch, host, port);
  print(service.url);
  for (const { id, engine } of registry.all) note(`Serving ${id}: ${engine.hash}`);
  if (reader) note(`What consultations need read is sent to ${reader.destination}, for ${reader.model.name}.`);
  if (token === undefined && !isLoopback(host))
    note('warning: anyone who can reach this address gets answers; set HORNBOOK_TOKEN to ask for a token');
  await stopped;
  registry.close();
  await service.close();
  threads.close();
  return EXIT.clean;
}
