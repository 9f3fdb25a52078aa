import '../../kit/workers/no-eval.ts';
import type { DraftContext } from '../../../src/draft/draft.ts';
import { checkDraft } from '../../../src/draft/review/check-draft.ts';

export interface CheckJob extends DraftContext {
  today: string;
}

self.onmessage = ({ data }: MessageEvent<CheckJob>) => self.postMessage(checkDraft(data, data.today));
