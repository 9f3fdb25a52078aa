// Everything that the editor and its forms do with a whole file or project.
import '../../../kit/workers/no-eval.ts';
import type { Compilation } from '../../../../src/language/compile.ts';
import { namedRulesIn, recordsIn } from '../../../../src/language/editing/declared.ts';
import { formatRules } from '../../../../src/language/editing/format.ts';
import { guessInput } from '../../../../src/language/editing/guess-input.ts';
import { outlineOf } from '../../../../src/language/editing/outline.ts';
import { usesAt } from '../../../../src/language/editing/uses.ts';
import type { Source } from '../../../../src/language/syntax/diagnostic.ts';
import { compileProject } from '../../../../src/tables/sheets/compile-project.ts';
import { changesBetween } from '../../../kit/editor/text-changes.ts';
import { serve } from '../../../kit/workers/serve.ts';
import { type AdditionJob, checkAddition } from './check-addition.ts';
import { planRename, type RenameJob } from './plan-rename.ts';

let last: { key: string; compilation: Compilation } | undefined;

/** A form is checked at each keystroke, while the rules stay the same. */
function compileCached(sources: Source[]): Compilation {
  const key = JSON.stringify(sources);
  if (last?.key !== key) last = { key, compilation: compileProject(sources) };
  return last.compilation;
}

export const rulesApi = serve({
  outlineOf,
  namedRulesIn,
  recordsIn,
  usesAt,
  guessInput,
  checkAddition: (job: AdditionJob) => checkAddition(job, compileCached(job.sources)),
  planRename: (job: RenameJob) => planRename(job, compileCached(job.sources)),
  format(source: Source) {
    const { text, errors } = formatRules(source);
    return { changes: changesBetween(source.text, text), errors };
  },
});
