import '../../kit/workers/no-eval.ts';
import type { Case, CaseResult } from '../../../src/cases/case.ts';
import { editCases } from '../../../src/cases/editing/edit-cases.ts';
import { CaseRunner } from '../../../src/cases/runner.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { packRules } from '../../kit/workers/packed-rules.ts';
import { serve } from '../../kit/workers/serve.ts';
import { Suite, type SuiteJob } from './suite.ts';

const suite = new Suite();

export const casesApi = serve({
  editCases,
  explainCases(kb: CompiledKb, cases: [Case, CaseResult][], today: string) {
    const runner = new CaseRunner(kb, { today });
    return cases.map(([testCase, result]) => (result.ok ? runner.whyPassed(testCase) : runner.why(testCase, result)));
  },
  async runCases(job: SuiteJob) {
    const reply = await suite.reply(job);
    // The report goes as JSON, which the window parses several times faster than it would copy the objects.
    return packRules((pack) =>
      reply.kind === 'run' ? { ...reply, kb: pack(reply.kb), report: JSON.stringify(reply.report) } : reply,
    );
  },
});
