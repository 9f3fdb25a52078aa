import '../../kit/workers/no-eval.ts';
import { checkDraft } from '../../../src/draft/review/check-draft.ts';
import { serve } from '../../kit/workers/serve.ts';

export const checkApi = serve({ checkDraft });
