import '../../../kit/workers/no-eval.ts';
import { QUERIES, type Queries, type Reply } from './queries.ts';

function reply(name: keyof Queries, given: unknown[]): Reply {
  try {
    return { result: (QUERIES[name] as (...given: unknown[]) => unknown)(...given) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}

self.onmessage = ({ data }: MessageEvent<[keyof Queries, unknown[]]>) => self.postMessage(reply(...data));
