import '../../kit/workers/no-eval.ts';
import { checkDraft, type Drafting } from '../../../src/draft/check-draft.ts';

export interface CheckJob extends Drafting {
  today: string;
}

self.onmessage = ({ data }: MessageEvent<CheckJob>) => self.postMessage(checkDraft(data, data.today));
