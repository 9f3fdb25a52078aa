import { WorkerClient } from '../../../kit/workers/worker-client.ts';
import type { RulesApi } from './rules.worker.ts';
import RulesWorker from './rules.worker.ts?worker';

export const rulesWorker = new WorkerClient<RulesApi>(RulesWorker, 'read the rules');
