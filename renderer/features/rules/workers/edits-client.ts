import { taskClient } from '../../../kit/workers/task-worker.ts';
import type { Tasks } from './edits.worker.ts';
import EditsWorker from './edits.worker.ts?worker';

export const inBackground = taskClient<Tasks>(EditsWorker);
