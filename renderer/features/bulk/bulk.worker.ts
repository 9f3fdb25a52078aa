import '../../kit/workers/no-eval.ts';
import { type BulkOptions, type BulkSummary, runBulk } from '../../../src/bulk/run-bulk.ts';
import { whyOfItems } from '../../../src/bulk/why-by-row.ts';
import { pickedFile } from '../../../src/data/files/data-file.ts';
import { KnowledgeBase } from '../../../src/engine/knowledge-base.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { collect } from '../../kit/workers/collect.ts';
import { serve } from '../../kit/workers/serve.ts';
import { type FoundRow, findRows, type RowSearch } from './find-rows.ts';

export interface BulkJob {
  kb: CompiledKb;
  file: File;
  options: Omit<BulkOptions, 'reword' | 'signal' | 'onProgress'>;
}

export const bulkApi = serve({
  async runBulk({ kb, file, options }: BulkJob, onProgress: (summary: BulkSummary) => void) {
    const run = runBulk(new KnowledgeBase(kb), pickedFile(file), { ...options, reword: withoutFlags, onProgress });
    const output = await collect(run.output);
    return { summary: run.summary(), output };
  },
  findRows: ({ kb, file, options }: BulkJob, search: RowSearch) => findRows(kb, pickedFile(file), options, search),
  explainRow({ kb, options: { today } }: BulkJob, { facts, list, index }: NonNullable<FoundRow['decided']>) {
    const decision = new KnowledgeBase(kb).decide(facts, { today });
    return { case: decision.why(), item: whyOfItems(decision, list)(index) };
  },
});
