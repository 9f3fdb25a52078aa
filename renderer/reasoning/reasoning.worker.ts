import '../no-eval.ts';
import { type Job, Reasoner } from './reasoner.ts';

const reasoner = new Reasoner();

self.onmessage = ({ data }: MessageEvent<Job>) => self.postMessage(reasoner.reply(data));
