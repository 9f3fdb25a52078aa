import '../../../kit/workers/no-eval.ts';
import type { Pair } from '../../../../src/analysis/diff/difference.ts';
import { type Impact, type ImpactOptions, impactOn } from '../../../../src/analysis/diff/impact.ts';
import { pickedFile } from '../../../../src/data/files/data-file.ts';
import type { Source } from '../../../../src/language/syntax/diagnostic.ts';
import { reasonForFile } from '../../../kit/files/file-failure.ts';
import { loadRules } from '../../../kit/files/read-rules-file.ts';
import type { JobNews } from '../../../kit/workers/one-job.ts';

/** Knowledge bases cross as JSON text, which is far quicker to copy. */
export type CompareJob =
  | { version: Source[] | File }
  | { kbs: Pair<string>; data: File; options: Omit<ImpactOptions, 'signal' | 'onProgress'> };

const tell = (news: JobNews<string | Impact>): void => self.postMessage(news);

async function perform(job: CompareJob): Promise<string | Impact> {
  if ('version' in job) return JSON.stringify(await loadRules(job.version, 'The other version'));
  const { kbs, data, options } = job;
  const onProgress = (done: number, total: number) =>
    tell({ progress: { doing: `Deciding the rows of ${data.name}`, done, total } });
  return impactOn(
    pickedFile(data),
    { before: JSON.parse(kbs.before), after: JSON.parse(kbs.after) },
    { ...options, onProgress },
  );
}

self.onmessage = async ({ data }: MessageEvent<CompareJob>) => {
  try {
    tell({ result: await perform(data) });
  } catch (error) {
    tell({ refusal: reasonForFile(error) });
  }
};
