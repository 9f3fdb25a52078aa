import { WorkerClient } from '../workers/worker-client.ts';
import type { readPolicyApi } from './read-policy.worker.ts';
import ReadPolicyWorker from './read-policy.worker.ts?worker';

export const POLICY_FILES = '.txt,.md,.docx,.pdf';

/** Each file gets a worker of its own, so that the memory that a large PDF took is freed. */
export const readPolicyFile = (file: File) =>
  new WorkerClient<typeof readPolicyApi>(ReadPolicyWorker, `read ${file.name}`).callInNewWorker(
    undefined,
    'read',
    file,
  );
