import type { CompiledKb, Variable } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { ticked } from '../../util/wording.ts';
import { type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import { notKnown } from '../examples/words.ts';
import { compareRequirements, hasFactsToCompare } from './accepted-facts.ts';
import { AlikeVariables } from './alike-variables.ts';
import { changedAssumptions } from './assumptions.ts';
import { withChangedRowsAsRules } from './changed-rows.ts';
import { changedHeadings } from './changed-rules.ts';
import { Condition } from './condition.ts';
import { type Difference, type Pair, SIDES, type VersionComparison } from './difference.ts';
import { outputsOfBoth } from './outcomes.ts';
import { OutputDifferences } from './output-differences.ts';
import { harmlesslyRetyped } from './retyped-inputs.ts';
import {
  changedInputs,
  changedMarks,
  inputsNowConcluded,
  outputsInOtherCurrency,
  retypedInputs,
} from './shared-inputs.ts';
import { Versions } from './versions.ts';

const MAX_LISTED = 10;
const LEAVE_OUT =
  'To leave out the values that only one version takes, rule them out in the condition too, or with a `require`.';

async function compareOutput(
  differences: OutputDifferences,
  output: Variable,
  versions: Versions,
  result: VersionComparison,
  report: (share: number) => void,
): Promise<void> {
  const { found, upstream } = differences;
  const label = labelOf(output);
  const noteInconclusive = (reason: string) => {
    const message = notKnown(`${label} changes${found.length > 0 ? ' in other cases too' : ''}`, reason);
    result.inconclusive.push({ variable: output.name, message });
  };
  const unshared = versions.unshared.find((name) => SIDES.some((side) => upstream[side].has(name)));
  if (unshared) return noteInconclusive(`no value of ${ticked(unshared)} suits both versions`);
  for (;;) {
    report(found.length / (MAX_LISTED + 1));
    const next = await differences.seek(result.differences);
    if (next.is === 'inconclusive') noteInconclusive(next.reason);
    const isAlike = next.is === 'impossible' && found.length === 0;
    if (isAlike && !result.outputs.some(({ variable }) => variable === output.name)) result.alike.push(label);
    if (next.is !== 'found') break;
    if (found.length === MAX_LISTED) {
      result.notes.push(`${label} changes in more ways than the ${MAX_LISTED} that are listed.`);
      break;
    }
    differences.add(next.facts);
  }
  result.differences.push(...found);
}

/**
 * Proves that two versions decide alike for all complete facts, or finds the cases in which they do not. With `where`,
 * a condition in the rule language, only the facts that meet it count.
 */
export function diff(
  written: Pair<CompiledKb>,
  options: AnalysisOptions & { where?: string | undefined },
): Promise<VersionComparison> {
  return withAnalysisContext(options, async (context) => {
    const kbs = withChangedRowsAsRules(written);
    const where = options.where === undefined ? undefined : new Condition(options.where, kbs);
    const versions = new Versions(kbs, where, context);
    const harmless = await harmlesslyRetyped(versions);
    const result: VersionComparison = {
      same: null,
      ...(where && { where: where.text }),
      differences: [],
      complete: false,
      inputs: [...changedInputs(kbs, harmless), ...inputsNowConcluded(kbs)],
      outputs: outputsInOtherCurrency(kbs),
      inconclusive: [],
      alike: [],
      notes: [...(where?.warnings ?? []), ...changedMarks(kbs)],
    };
    if (where && retypedInputs(kbs).length > harmless.length) result.notes.push(LEAVE_OUT);
    context.reportProgress('Comparing the facts that are accepted', 0, 1);
    const outputs = (await hasFactsToCompare(versions, result)) ? outputsOfBoth(kbs) : [];
    await compareRequirements(versions, result);
    result.inputs.push(...(await changedAssumptions(versions)));

    const alike = new AlikeVariables(versions);
    if (outputs.length > 0) await alike.prove();
    // A difference is far easier to find in one item than in a total, where the same facts often show one too.
    for (const [at, output] of outputs.toSorted((a, b) => Number(!a.list) - Number(!b.list)).entries()) {
      const report = (share: number) =>
        context.reportProgress(`Comparing ${labelOf(output)}`, at + share, outputs.length);
      await compareOutput(new OutputDifferences(versions, alike, output), output, versions, result, report);
    }

    const placeOf = ({ variable }: Difference) => outputs.findIndex(({ name }) => name === variable);
    result.differences.sort((a, b) => placeOf(a) - placeOf(b));
    if (result.differences.length > 0) result.notes.push(...changedHeadings(kbs));
    const differ = result.differences.length + result.inputs.length + result.outputs.length > 0;
    const same = differ ? false : result.inconclusive.length > 0 ? null : true;
    return { ...result, same, complete: same === true };
  });
}
