import '../no-eval.ts';
import { Suite, type SuiteJob } from './suite.ts';

const suite = new Suite();

self.onmessage = async ({ data }: MessageEvent<SuiteJob>) => self.postMessage(await suite.reply(data));
