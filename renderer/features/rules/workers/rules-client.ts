import { WorkerClient } from '../../../kit/workers/worker-client.ts';
import type { rulesApi } from './rules.worker.ts';
import RulesWorker from './rules.worker.ts?worker';

export const rulesWorker = new WorkerClient<typeof rulesApi>(RulesWorker, 'read the rules');
