import '../../../kit/workers/no-eval.ts';
import { type Compilation, compileSources } from '../../../../src/language/compile.ts';
import { guessInput } from '../../../../src/language/editing/guess-input.ts';
import type { Source } from '../../../../src/language/syntax/diagnostic.ts';
import { serveTasks } from '../../../kit/workers/task-worker.ts';
import { type AdditionJob, checkAddition } from './check-addition.ts';
import { planRename, type RenameJob } from './plan-rename.ts';

let last: { key: string; compilation: Compilation } | undefined;

/** A form is checked at every change, against rules that stay the same. */
function compiled(sources: Source[]): Compilation {
  const key = JSON.stringify(sources);
  if (last?.key !== key) last = { key, compilation: compileSources(sources) };
  return last.compilation;
}

const tasks = {
  addition: (job: AdditionJob) => checkAddition(job, compiled(job.sources)),
  guess: ({ sources, name }: { sources: Source[]; name: string }) => guessInput(sources, name),
  rename: (job: RenameJob) => planRename(job, compiled(job.sources)),
};

export type Tasks = typeof tasks;

serveTasks(tasks);
