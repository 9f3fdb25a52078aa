import type { CompiledKb, Variable } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { ticked } from '../../util/wording.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import type { SearchResult } from '../examples/search.ts';
import { notKnown } from '../examples/words.ts';
import { TimeForGroups } from '../groups/time.ts';
import { compareRequirements, hasFactsToCompare } from './accepted-facts.ts';
import { AlikeVariables } from './alike-variables.ts';
import { changedAssumptions } from './assumptions.ts';
import { ChangeLimits } from './change-limits.ts';
import { withChangedRowsAsRules } from './changed-rows.ts';
import { changedHeadings } from './changed-rules.ts';
import { Condition } from './condition.ts';
import { type Difference, MAX_LISTED, type Pair, SIDES, type VersionComparison } from './difference.ts';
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

const LEAVE_OUT =
  'To leave out the values that only one version takes, rule them out in the condition too, or with a `require`.';

/** True if the groups that it lists are proved to hold all for whom the output changes. */
async function compareOutput(
  differences: OutputDifferences,
  output: Variable,
  versions: Versions,
  result: VersionComparison,
  report: (share: number) => void,
): Promise<boolean> {
  const { upstream } = differences;
  const label = labelOf(output);
  const noteInconclusive = (reason: string) => {
    const message = notKnown(`${label} changes${differences.count > 0 ? ' in other cases too' : ''}`, reason);
    result.inconclusive.push({ variable: output.name, message });
  };
  const unshared = versions.unshared.find((name) => SIDES.some((side) => upstream[side].has(name)));
  if (unshared) {
    noteInconclusive(`no value of ${ticked(unshared)} suits both versions`);
    return false;
  }
  let next: SearchResult;
  // Groups that are united leave room for more, but not without end.
  for (let added = 0; ; added++) {
    report(differences.count / (MAX_LISTED + 1));
    next = await differences.seek(result.differences);
    if (next.is !== 'found' || differences.count === MAX_LISTED || added === 4 * MAX_LISTED) break;
    await differences.add(next.facts);
  }
  const found = differences.described();
  if (next.is === 'inconclusive') noteInconclusive(next.reason);
  if (next.is === 'found') result.notes.push(`${label} changes in more ways than the ${found.length} that are listed.`);
  const isAlike = next.is === 'impossible' && found.length === 0;
  if (isAlike && !result.outputs.some(({ variable }) => variable === output.name)) result.alike.push(label);
  result.differences.push(...found);
  return next.is === 'impossible' && differences.areAllInGroups;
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
    const versions = new Versions(kbs, where, context, written);
    const harmless = await harmlesslyRetyped(versions);
    const result: VersionComparison = {
      same: null,
      ...(where && { where: where.text }),
      differences: [],
      complete: true,
      limits: [],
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
    const time = new TimeForGroups(context.solver, context.solver.seconds);
    const limits = new ChangeLimits(versions, alike);
    if (outputs.length > 0) await alike.prove();
    // A difference is far easier to find in one item than in a total, where the same facts often show one too.
    // So is a group in an output that rests on little, and time for groups may run out.
    const sizeOf = ({ name }: Variable) => withDependencies(versions.programs.after, [name]).size;
    const sized = outputs.map((output) => ({ output, size: sizeOf(output) }));
    sized.sort((a, b) => Number(!a.output.list) - Number(!b.output.list) || a.size - b.size);
    for (const [at, { output }] of sized.entries()) {
      const report = (share: number) =>
        context.reportProgress(`Comparing ${labelOf(output)}`, at + share, outputs.length);
      const differences = new OutputDifferences(versions, alike, output, time);
      if (await compareOutput(differences, output, versions, result, report)) continue;
      result.complete = false;
      const first = result.differences.find(({ variable }) => variable === output.name);
      // What is refused, assumed or paid in another currency changes whatever the calculation does.
      const changesOtherwise =
        result.inputs.length > 0 || result.outputs.some(({ variable }) => variable === output.name);
      const limit = first && !changesOtherwise && (await limits.on(output, first.facts));
      if (limit) result.limits.push(limit);
    }

    const placeOf = ({ variable }: Difference) => outputs.findIndex(({ name }) => name === variable);
    result.differences.sort((a, b) => placeOf(a) - placeOf(b));
    if (result.differences.length > 0) result.notes.push(...changedHeadings(kbs));
    const differ = result.differences.length + result.inputs.length + result.outputs.length > 0;
    const same = differ ? false : result.inconclusive.length > 0 ? null : true;
    const isInDoubt = result.inputs.length + result.outputs.length + result.inconclusive.length > 0;
    return { ...result, same, complete: result.complete && !isInDoubt };
  });
}
