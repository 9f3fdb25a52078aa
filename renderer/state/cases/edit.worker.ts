import '../../kit/workers/no-eval.ts';
import type { CaseEdit } from '../../../src/cases/editing/edit.ts';
import { editCases } from '../../../src/cases/editing/edit-cases.ts';
import type { ReadingOptions } from '../../../src/data/values/options.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';

export interface EditJob {
  path: string;
  text: string;
  kb: CompiledKb;
  edits: CaseEdit[];
  options: ReadingOptions;
}

export type EditReply = { text: string } | { refusal: string };

self.onmessage = async ({ data: { path, text, kb, edits, options } }: MessageEvent<EditJob>) => {
  const reply: EditReply = await editCases(path, text, kb, edits, options).then(
    (edited) => ({ text: edited }),
    (error: Error) => ({ refusal: error.message }),
  );
  self.postMessage(reply);
};
