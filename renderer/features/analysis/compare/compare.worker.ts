// Knowledge bases go in and out as JSON, which is far quicker to copy than objects.
import '../../../kit/workers/no-eval.ts';
import type { Pair } from '../../../../src/analysis/diff/difference.ts';
import { type ImpactOptions, impactOn } from '../../../../src/analysis/diff/impact.ts';
import { pickedFile } from '../../../../src/data/files/data-file.ts';
import { compilePickedToJson, compileToJson } from '../../../kit/files/read-rules-file.ts';
import { serve } from '../../../kit/workers/serve.ts';

export const compareApi = serve({
  compileToJson,
  compilePickedToJson,
  impactOn(data: File, kbs: Pair<string>, options: ImpactOptions, onProgress: (done: number, total: number) => void) {
    const versions = { before: JSON.parse(kbs.before), after: JSON.parse(kbs.after) };
    return impactOn(pickedFile(data), versions, { ...options, onProgress });
  },
});
