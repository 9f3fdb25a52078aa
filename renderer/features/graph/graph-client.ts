import { WorkerClient } from '../../kit/workers/worker-client.ts';
import type { GraphApi } from './graph.worker.ts';
import GraphWorker from './graph.worker.ts?worker';

export const graphWorker = new WorkerClient<GraphApi>(GraphWorker, 'draw the rules');
