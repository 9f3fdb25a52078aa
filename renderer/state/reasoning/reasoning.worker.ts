import '../../kit/workers/no-eval.ts';
import { packReply } from './messages.ts';
import { type Job, Reasoner } from './reasoner.ts';

const reasoner = new Reasoner();

self.onmessage = ({ data }: MessageEvent<Job>) => {
  const reply = packReply(reasoner.reply(data, (found) => self.postMessage({ early: found })));
  self.postMessage(reply, { transfer: [reply.bytes.buffer] });
};
