/** Which facts are compared at all, and which only one version accepts because of a `require`. */
import { RequirementError } from '../../engine/evaluation/requirements.ts';
import { FactError, HornbookError } from '../../kb/errors.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Assertion } from '../../kb/model.ts';
import { orError } from '../../util/catching.ts';
import { ticked } from '../../util/wording.ts';
import { withUnknownsMarked } from '../examples/assumed-facts.ts';
import type { SearchResult } from '../examples/search.ts';
import { notKnown, whenClause } from '../examples/words.ts';
import { not, TRUE } from '../solver/terms.ts';
import { otherSide, SIDES, type Side, type VersionComparison } from './difference.ts';
import { ownFacts } from './seen-inputs.ts';
import type { Versions } from './versions.ts';

async function anyFacts(versions: Versions, sides: readonly Side[]): Promise<SearchResult> {
  const confirms = (facts: JsonObject) => versions.admits(facts, sides);
  if (confirms(versions.plain)) return { is: 'found', facts: versions.plain, model: new Map() };
  return versions.searchAmong(sides).find(() => TRUE, { confirms, isShown: true });
}

/**
 * False if no facts are left to compare on, since the versions would then be alike for want of a case. Throws a
 * `HornbookError` if the condition is to blame.
 */
export async function hasFactsToCompare(versions: Versions, result: VersionComparison): Promise<boolean> {
  const { where, simplifier } = versions;
  const found = await anyFacts(versions, SIDES);
  const accepted = `any facts ${where ? 'that meet the condition ' : ''}are accepted by both versions`;
  if (found.is === 'found')
    versions.plain = simplifier.simplify(found.facts, (facts) =>
      versions.replay(facts) && versions.admits(facts) ? 0 : undefined,
    );
  if (found.is === 'inconclusive')
    result.inconclusive.push({ variable: '', message: notKnown(accepted, found.reason) });
  if (found.is !== 'impossible') return true;

  const hasNone = async (...sides: Side[]) => (await anyFacts(versions, sides)).is === 'impossible';
  // The facts that meet it may be just those that only one version's types take.
  const isToBlame = where && result.inputs.length === 0;
  if (isToBlame && (await hasNone()))
    throw new HornbookError(`no facts meet the condition ${ticked(where.text)}, so there is nothing to compare`);
  if (isToBlame && (await hasNone('before')) && (await hasNone('after')))
    throw new HornbookError(
      `all facts that meet the condition ${ticked(where.text)} break a \`require\` in both versions, so there is nothing to compare`,
    );
  const message = `No facts ${where ? 'that meet the condition ' : ''}are accepted by both versions, so their outputs were not compared.`;
  result.inconclusive.push({ variable: '', message });
  return false;
}

function isBrokenBy(versions: Versions, side: Side, requirement: Assertion, facts: JsonObject): boolean {
  const own = ownFacts(versions.kbs[side].inputs, facts);
  const refusal = orError(FactError, () => versions.asWritten(side).facts.read(own, undefined));
  return refusal instanceof RequirementError && refusal.broken.some((each) => each.requirement === requirement);
}

/** For each `require`, looks for facts that break it and that the other version accepts. */
export async function compareRequirements(versions: Versions, result: VersionComparison): Promise<void> {
  const { requirements, encodings, simplifier } = versions;
  for (const side of ['after', 'before'] as const) {
    const other = otherSide(side);
    const search = versions.searchAmong([other]);
    for (const requirement of requirements[side]) {
      const { title: name = '' } = requirement;
      const judge = (facts: JsonObject) => (isBrokenBy(versions, side, requirement, facts) ? 0 : undefined);
      const confirms = (facts: JsonObject) => versions.admits(facts, [other]) && judge(facts) === 0;
      const found = await versions.find(
        () => not(encodings[side].meets(requirement)),
        { confirms, isShown: true },
        search,
      );
      const refuses = side === 'after' ? 'refuses facts that were accepted' : 'refused facts that are now accepted';
      if (found.is === 'inconclusive')
        result.inconclusive.push({ variable: '', message: notKnown(`“${name}” ${refuses}`, found.reason) });
      if (found.is !== 'found') continue;
      const facts = simplifier.simplify(found.facts, (tried) => (confirms(tried) ? 0 : undefined));
      const decisive = simplifier.decisive(facts, (fewer) =>
        judge(withUnknownsMarked(versions.kbs[side].inputs, fewer)),
      );
      const isInBoth = requirements[other].some(({ title }) => title === name);
      const change = isInBoth ? 'changed' : side === 'after' ? 'new' : 'removed';
      const message = `The requirement “${name}” (${change}) ${refuses}. For example, that happens ${whenClause(search.space.fields, decisive)}.`;
      result.inputs.push({ kind: 'requirement', name, message, facts });
    }
  }
}
