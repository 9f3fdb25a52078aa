import type { CompiledKb } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { ticked } from '../../util/wording.ts';
import { type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import { notKnown } from '../examples/words.ts';
import { type Pair, pairOf, SIDES, type VersionComparison } from './difference.ts';
import { outputsOfBoth } from './outcomes.ts';
import { OutputDifferences } from './output-differences.ts';
import { changedInputs, inputsNowConcluded } from './shared-inputs.ts';
import { Versions } from './versions.ts';

const MAX_LISTED = 10;

/** Proves that two versions decide alike for all complete facts, or finds the cases in which they do not. */
export function diff(kbs: Pair<CompiledKb>, options: AnalysisOptions): Promise<VersionComparison> {
  return withAnalysisContext(options, async (context) => {
    const versions = new Versions(kbs, context);
    const outputs = outputsOfBoth(kbs);
    const result: VersionComparison = {
      same: null,
      differences: [],
      inputs: [...changedInputs(pairOf((side) => kbs[side].inputs)), ...inputsNowConcluded(kbs)],
      inconclusive: [],
      alike: [],
      notes: [],
    };

    for (const [at, output] of outputs.entries()) {
      const label = labelOf(output);
      const differences = new OutputDifferences(versions, output);
      const { found, upstream } = differences;
      const noteInconclusive = (reason: string) => {
        const message = notKnown(`${label} changes${found.length > 0 ? ' in other cases too' : ''}`, reason);
        result.inconclusive.push({ variable: output.name, message });
      };
      const unshared = versions.unshared.find((name) => SIDES.some((side) => upstream[side].has(name)));
      if (unshared) {
        noteInconclusive(`no value of ${ticked(unshared)} suits both versions`);
        continue;
      }
      for (;;) {
        context.reportProgress(`Comparing ${label}`, at + found.length / (MAX_LISTED + 1), outputs.length);
        const next = await differences.seek();
        if (next.is === 'inconclusive') noteInconclusive(next.reason);
        if (next.is === 'impossible' && found.length === 0) result.alike.push(label);
        if (next.is !== 'found') break;
        if (found.length === MAX_LISTED) {
          result.notes.push(`${label} changes in more ways than the ${MAX_LISTED} that are listed.`);
          break;
        }
        differences.add(next.facts);
      }
      result.differences.push(...found);
    }

    const { differences, inputs, inconclusive } = result;
    return { ...result, same: differences.length + inputs.length > 0 ? false : inconclusive.length > 0 ? null : true };
  });
}
