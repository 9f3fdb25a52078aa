import type { ReadPolicy } from '../../../src/documents/text/notes.ts';
import type { ReadReply } from './read-policy.worker.ts';
import ReadingWorker from './read-policy.worker.ts?worker';

export const POLICY_FILES = '.txt,.md,.docx,.pdf';

/** Rejects with words fit to show. Each file gets a worker of its own, which frees what a large PDF took. */
export function readPolicyFile(file: File): Promise<ReadPolicy> {
  const worker = new ReadingWorker();
  // PDF.js takes any worker for its own and posts messages from it, so the reply has a separate channel.
  const { port1, port2 } = new MessageChannel();
  return new Promise<ReadPolicy>((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<ReadReply>) =>
      'policy' in data ? resolve(data.policy) : reject(new Error(data.refusal));
    worker.onerror = (event) => {
      event.preventDefault();
      reject(
        new Error(`Hornbook itself failed to read ${file.name} (${event.message ?? 'its reader did not start'}).`),
      );
    };
    worker.postMessage(file, [port2]);
  }).finally(() => {
    port1.close();
    worker.terminate();
  });
}
