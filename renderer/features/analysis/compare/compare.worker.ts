// Knowledge bases go in and out as JSON, which is far quicker to copy than objects.
import '../../../kit/workers/no-eval.ts';
import { type Pair, pairOf } from '../../../../src/analysis/diff/difference.ts';
import { editsBetween } from '../../../../src/analysis/diff/edits/edits.ts';
import { type ImpactOptions, impactOn } from '../../../../src/analysis/diff/impact.ts';
import { pickedFile } from '../../../../src/data/files/data-file.ts';
import type { CompiledKb } from '../../../../src/kb/model.ts';
import type { Source } from '../../../../src/language/syntax/diagnostic.ts';
import type { Format } from '../../../kit/files/formats.ts';
import { compilePickedToJson, compileToJson } from '../../../kit/files/read-rules-file.ts';
import { collect } from '../../../kit/workers/collect.ts';
import { serve } from '../../../kit/workers/serve.ts';

export interface RowsJob {
  data: File;
  kbs: Pair<string>;
  options: ImpactOptions;
}

const OTHER = 'The other version';

const parsed = (kbs: Pair<string>) => pairOf((side): CompiledKb => JSON.parse(kbs[side]));

function withEdits(before: string, after: string) {
  const kbs = parsed({ before, after });
  const outputs = pairOf((side) => new Set(kbs[side].variables.flatMap(({ name, output }) => (output ? name : []))));
  return {
    before,
    edits: editsBetween(kbs),
    sharesAnOutput: [...outputs.after].some((name) => outputs.before.has(name)),
  };
}

export const compareApi = serve({
  read: (sources: Source[], after: string) => withEdits(compileToJson(sources, OTHER), after),
  readPicked: async (files: File[], after: string) => withEdits(await compilePickedToJson(files, OTHER), after),
  impactOn: ({ data, kbs, options }: RowsJob, onProgress: ImpactOptions['onProgress']) =>
    impactOn(pickedFile(data), parsed(kbs), { ...options, onProgress, showsCells: true }),
  async changedRows({ data, kbs, options }: RowsJob, to: Format, onProgress: ImpactOptions['onProgress']) {
    let rows = new Blob();
    const save = async (bytes: AsyncIterable<Uint8Array>) => {
      rows = await collect(bytes);
    };
    await impactOn(pickedFile(data), parsed(kbs), { ...options, onProgress, out: { to, save } });
    return rows;
  },
});
