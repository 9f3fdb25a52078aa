import '../../kit/workers/no-eval.ts';
import { packReply } from './messages.ts';
import { Reasoner, type ReasoningJob } from './reasoner.ts';

const reasoner = new Reasoner();

self.onmessage = ({ data }: MessageEvent<ReasoningJob>) => {
  const reply = packReply(reasoner.reply(data, (found) => self.postMessage({ early: found })));
  self.postMessage(reply, { transfer: [reply.bytes.buffer] });
};
