import type { JsonObject } from '../../kb/json.ts';
import type { Assertion } from '../../kb/model.ts';
import { listed } from '../../util/wording.ts';
import { Search } from '../examples/search.ts';
import { allOf } from '../solver/terms.ts';
import type { VerificationRun } from './verification-run.ts';

/**
 * Looks for facts that meet every `require`. False if there are none: any claim about the rules would then hold for
 * want of a case to break it.
 */
export async function checkRequirements(verification: VerificationRun): Promise<boolean> {
  const { kb, encoding, context, simplifier } = verification;
  const { requirements = [] } = kb;
  if (requirements.length === 0 || verification.accepts(verification.plain)) return true;
  const search = new Search(context.solver, verification.search.space, context.items);
  const meeting = (some: readonly Assertion[]) => () => allOf(some.map((each) => encoding.meets(each)));
  const confirms = (facts: JsonObject) => verification.accepts(facts);
  const result = await search.find(meeting(requirements), { confirms, isShown: true });
  if (result.is === 'found') {
    verification.plain = simplifier.simplify(result.facts, (facts) => (confirms(facts) ? 0 : undefined));
    return true;
  }
  if (result.is === 'inconclusive') {
    const subject = { rules: [], places: requirements.map(({ place }) => place) };
    // This is a finding even where only long lists are in doubt, since the other answers may mean nothing.
    verification.reportInconclusive('rules', subject, 'any facts meet every `require`', { reason: result.reason });
    return true;
  }

  let clashing = requirements;
  for (const requirement of requirements) {
    const others = clashing.filter((each) => each !== requirement);
    if ((await search.find(meeting(others), { confirms: () => true })).is === 'impossible') clashing = others;
  }
  const titles = clashing.map(({ title = '' }) => title);
  const named = listed(titles.map((title) => `“${title}”`));
  verification.findings.push({
    kind: 'impossible-requirement',
    requirements: titles,
    rules: [],
    places: clashing.map(({ place }) => place),
    message: `No facts can meet ${named}${titles.length > 1 ? ' together' : ''}, so every complete case is refused.`,
  });
  return false;
}
