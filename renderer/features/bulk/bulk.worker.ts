import '../../kit/workers/no-eval.ts';
import { type BulkOptions, type BulkSummary, runBulk } from '../../../src/bulk/run-bulk.ts';
import { pickedFile } from '../../../src/data/files/data-file.ts';
import { KnowledgeBase } from '../../../src/engine/knowledge-base.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { serve } from '../../kit/workers/serve.ts';

export interface BulkJob {
  kb: CompiledKb;
  file: File;
  options: Omit<BulkOptions, 'reword' | 'signal' | 'onProgress'>;
}

/** The output is collected in blobs of this size, which the browser can move from memory to disk. */
const PART_BYTES = 4_000_000;

async function collect(chunks: AsyncIterable<Uint8Array>): Promise<Blob> {
  const parts: Blob[] = [];
  let pending: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    pending.push(chunk.slice());
    length += chunk.length;
    if (length < PART_BYTES) continue;
    parts.push(new Blob(pending));
    [pending, length] = [[], 0];
  }
  return new Blob([...parts, ...pending], { type: 'application/octet-stream' });
}

export const bulkApi = serve({
  async runBulk({ kb, file, options }: BulkJob, onProgress: (summary: BulkSummary) => void) {
    const run = runBulk(new KnowledgeBase(kb), pickedFile(file), { ...options, reword: withoutFlags, onProgress });
    const output = await collect(run.output);
    return { summary: run.summary(), output };
  },
});
