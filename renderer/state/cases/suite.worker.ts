import '../../kit/workers/no-eval.ts';
import { packed } from './packed-kb.ts';
import { Suite, type SuiteJob } from './suite.ts';

const suite = new Suite();

// As text, which the window reads several times faster than it would copy the coverage of ten thousand rules.
self.onmessage = async ({ data }: MessageEvent<SuiteJob>) => {
  const reply = await suite.reply(data);
  self.postMessage(
    reply.kind === 'run' ? { ...reply, kb: packed(reply.kb), report: JSON.stringify(reply.report) } : reply,
  );
};
