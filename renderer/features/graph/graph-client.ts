import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import type { Question } from './graph.worker.ts';
import GraphWorker from './graph.worker.ts?worker';
import type { SearchQuery, SearchResult } from './model/search.ts';
import type { ViewOptions, VisibleGraph } from './model/visible-graph.ts';

interface Running {
  worker: Worker;
  /** What it has been given to draw. */
  sources?: Source[];
  /** It answers in the order of asking. */
  waiting: { resolve(reply: unknown): void; reject(error: Error): void }[];
}

let running: Running | undefined;

function start(): Running {
  const { worker, waiting }: Running = { worker: new GraphWorker(), waiting: [] };
  worker.onmessage = ({ data }) => waiting.shift()?.resolve(data);
  worker.onerror = (event) => {
    event.preventDefault();
    worker.terminate();
    running = undefined;
    for (const { reject } of waiting.splice(0))
      reject(new Error(event.message || 'its background work could not start'));
  };
  return { worker, waiting };
}

function ask(sources: Source[], question: Question): Promise<unknown> {
  running ??= start();
  const { worker, waiting } = running;
  worker.postMessage(running.sources === sources ? question : { ...question, sources });
  running.sources = sources;
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

export const askForScene = (sources: Source[], wish: ViewOptions) => ask(sources, { wish }) as Promise<VisibleGraph>;

export const askToFind = (sources: Source[], query: SearchQuery) => ask(sources, { query }) as Promise<SearchResult>;
