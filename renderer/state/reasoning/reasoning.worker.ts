import '../../kit/workers/no-eval.ts';
import { packRules } from '../../kit/workers/packed-rules.ts';
import { serve } from '../../kit/workers/serve.ts';
import { type EarlyResult, Reasoner, type ReasoningJob, type ReasoningReply } from './reasoner.ts';

const reasoner = new Reasoner();

export const reasoningApi = serve({
  reason(job: ReasoningJob, onEarlyResult: (result: EarlyResult) => void) {
    const { checked, answer } = reasoner.reply(job, onEarlyResult);
    return packRules((pack): ReasoningReply => {
      if (checked?.rules) checked.rules.kb = pack(checked.rules.kb);
      if (answer.kind === 'decided')
        answer.explanation = { ...answer.explanation, variables: answer.explanation.variables.map(pack) };
      return { checked, answer };
    });
  },
});
