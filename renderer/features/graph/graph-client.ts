import { WorkerClient } from '../../kit/workers/worker-client.ts';
import type { graphApi } from './graph.worker.ts';
import GraphWorker from './graph.worker.ts?worker';

export const graphWorker = new WorkerClient<typeof graphApi>(GraphWorker, 'draw the rules');
