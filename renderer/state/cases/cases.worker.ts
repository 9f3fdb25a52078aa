import '../../kit/workers/no-eval.ts';
import { editCases } from '../../../src/cases/editing/edit-cases.ts';
import { packRules } from '../../kit/workers/packed-rules.ts';
import { serve } from '../../kit/workers/serve.ts';
import { Suite, type SuiteJob } from './suite.ts';

const suite = new Suite();

export const casesApi = serve({
  editCases,
  async runCases(job: SuiteJob) {
    const reply = await suite.reply(job);
    // The report goes as JSON, which the window parses several times faster than it would copy the objects.
    return packRules((pack) =>
      reply.kind === 'run' ? { ...reply, kb: pack(reply.kb), report: JSON.stringify(reply.report) } : reply,
    );
  },
});
