import type { Queries, Reply } from './queries.ts';
import QueriesWorker from './queries.worker.ts?worker';

let worker: Worker | undefined;
/** The worker replies in the order in which it was asked. */
const waiting: ((reply: Reply) => void)[] = [];

function start(): Worker {
  const started = new QueriesWorker();
  started.onmessage = ({ data }) => waiting.shift()?.(data);
  started.onerror = (event) => {
    event.preventDefault();
    started.terminate();
    worker = undefined;
    const failure = `Hornbook could not read the rules (${event.message || 'its background work could not start'}).`;
    for (const settle of waiting.splice(0)) settle({ failure });
  };
  return started;
}

export async function query<Name extends keyof Queries>(
  name: Name,
  ...given: Parameters<Queries[Name]>
): Promise<ReturnType<Queries[Name]>> {
  worker ??= start();
  worker.postMessage([name, given]);
  const reply = await new Promise<Reply>((settle) => waiting.push(settle));
  if ('failure' in reply) throw new Error(reply.failure);
  return reply.result as ReturnType<Queries[Name]>;
}
