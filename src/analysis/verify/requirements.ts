import type { JsonObject } from '../../kb/json.ts';
import type { Assertion } from '../../kb/model.ts';
import { listed } from '../../util/wording.ts';
import { Search } from '../examples/search.ts';
import { allOf } from '../solver/terms.ts';
import type { Question, VerificationRun } from './verification-run.ts';

/**
 * Looks for facts that meet every `require`. If there are none, any claim about the rules would hold for want of a
 * case to break it.
 */
async function checkRequirements(verification: VerificationRun): Promise<void> {
  const { kb, encoding, context, simplifier } = verification;
  const { requirements = [] } = kb;
  const search = new Search(context.solver, verification.search.space, context.items);
  const meeting = (some: readonly Assertion[]) => () => allOf(some.map((each) => encoding.meets(each)));
  const confirms = (facts: JsonObject) => verification.accepts(facts);
  const result = await search.find(meeting(requirements), { confirms, isShown: true });
  if (result.is === 'found') {
    verification.plain = simplifier.simplify(result.facts, (facts) => (confirms(facts) ? 0 : undefined));
    return;
  }
  if (result.is === 'inconclusive') {
    // This is a finding even where only long lists are in doubt, since the other answers may mean nothing.
    verification.reportInconclusive({ reason: result.reason });
    return;
  }

  let clashing = requirements;
  for (const requirement of requirements) {
    const others = clashing.filter((each) => each !== requirement);
    if ((await search.find(meeting(others), { confirms: () => true })).is === 'impossible') clashing = others;
  }
  const titles = clashing.map(({ title = '' }) => title);
  const named = listed(titles.map((title) => `“${title}”`));
  verification.report({
    kind: 'impossible-requirement',
    requirements: titles,
    rules: [],
    places: clashing.map(({ place }) => place),
    message: `No facts can meet ${named}${titles.length > 1 ? ' together' : ''}, so every complete case is refused.`,
  });
}

/** Nothing needs to be asked where the plainest facts meet them all. */
export function aboutRequirements(verification: VerificationRun): Question[] {
  const { requirements = [] } = verification.kb;
  if (requirements.length === 0 || verification.accepts(verification.plain)) return [];
  return [
    {
      check: 'rules',
      subject: () => ({ rules: [], places: requirements.map(({ place }) => place) }),
      doing: 'Looking for facts that meet every `require`',
      whether: () => 'any facts meet every `require`',
      ask: () => checkRequirements(verification),
    },
  ];
}
