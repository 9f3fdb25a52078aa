import '../../kit/workers/no-eval.ts';
import { type BulkOptions, type BulkSummary, runBulk } from '../../../src/bulk/run-bulk.ts';
import { pickedFile } from '../../../src/data/files/data-file.ts';
import { KnowledgeBase } from '../../../src/engine/knowledge-base.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { reasonForFile } from '../../kit/files/file-failure.ts';
import { withoutFlags } from '../../kit/files/without-flags.ts';

export interface BulkJob {
  kb: CompiledKb;
  file: File;
  options: Omit<BulkOptions, 'reword' | 'signal' | 'onProgress'>;
}

export type BulkNews =
  | { stage: 'running'; summary: BulkSummary }
  | { stage: 'done'; summary: BulkSummary; output: Blob }
  | { stage: 'failed'; reason: string };

/** The browser may keep a blob on disk, so the output is handed over in parts of this size rather than held. */
const PART_BYTES = 4_000_000;

const tell = (news: BulkNews): void => self.postMessage(news);

async function collect(chunks: AsyncIterable<Uint8Array>): Promise<Blob> {
  const parts: Blob[] = [];
  let held: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    held.push(chunk.slice());
    length += chunk.length;
    if (length < PART_BYTES) continue;
    parts.push(new Blob(held));
    [held, length] = [[], 0];
  }
  return new Blob([...parts, ...held], { type: 'application/octet-stream' });
}

self.onmessage = async ({ data: { kb, file, options } }: MessageEvent<BulkJob>) => {
  try {
    const onProgress = (summary: BulkSummary) => tell({ stage: 'running', summary });
    const run = runBulk(new KnowledgeBase(kb), pickedFile(file), { ...options, reword: withoutFlags, onProgress });
    const output = await collect(run.output);
    tell({ stage: 'done', summary: run.summary(), output });
  } catch (error) {
    tell({ stage: 'failed', reason: reasonForFile(error) });
  }
};
