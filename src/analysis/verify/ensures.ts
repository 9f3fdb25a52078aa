import { failureWords } from '../../engine/explain/failures.ts';
import type { Formula } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { Failure } from '../../kb/values.ts';
import type { Encoding } from '../encoding/encoding.ts';
import { isNo, truthOf } from '../encoding/truth.ts';
import type { Claim, RunTest } from '../examples/kb-analysis.ts';
import { citedIn } from '../examples/replay.ts';
import { forItem, outcomeInWords, ruleNames } from '../examples/words.ts';
import { onlyRaisesFlag } from './gaps.ts';
import type { VerificationRun } from './verification-run.ts';

const MAX_ITEMS_SHOWN = 4;

export const isBrokenIn =
  ({ name }: Formula): RunTest =>
  (run) =>
    run.settlementOf(name).value === false || run.settlementOf(name).status === 'none';

/** Proves an `ensure` for all facts, or finds facts for which it does not hold. */
export async function checkEnsure(verification: VerificationRun, ensure: Formula): Promise<void> {
  const { name, title = '', place, body } = ensure;
  const subject = { ensure: title, rules: [], places: [place] };
  const truth = (encoding: Encoding) => truthOf(encoding.settled(name).value);
  const find = async (claim: Claim, shows: RunTest) => {
    const facts = verification.trials.showing(shows);
    return facts ? ({ is: 'found', facts } as const) : verification.findFault(claim, shows);
  };

  const isBroken = isBrokenIn(ensure);
  const broken = await find((encoding) => isNo(truth(encoding)), isBroken);
  if (broken.is === 'found') {
    const { facts, run, when } = verification.example(broken.facts, isBroken);
    const { kb, program } = verification;
    const read = [...program.dependencies.readBy([body])].filter((each) => program.variables.has(each));
    const values = read.flatMap((each) => run.valuesOf(each).slice(0, MAX_ITEMS_SHOWN));
    const rules = [...new Set(values.flatMap(({ settlement }) => citedIn(settlement)))];
    const outcomes = values.map(({ target: { variable }, item, settlement }) => {
      const cited = citedIn(settlement);
      return ` ${labelOf(variable)}${forItem(kb, item)} comes to ${outcomeInWords(settlement, variable)}${cited.length > 0 ? `, by ${ruleNames(cited)}` : ''}.`;
    });
    const message = `“${title}” does not hold. For example, it is broken ${when}.${outcomes.join('')}`;
    const [only = '', other] = read;
    const value = run.settlements.get(only)?.value;
    const isFlag = onlyRaisesFlag(verification.rulesFor(only), only);
    const expect = other === undefined &&
      typeof value === 'boolean' && { expect: Object.fromEntries([[only, isFlag ? null : !value]]) };
    const ids = rules.map(({ id }) => id);
    return verification.report({ kind: 'loophole', ...subject, rules: ids, facts, message, ...expect });
  }
  if (broken.is === 'inconclusive' && broken.bounded === undefined) return verification.reportInconclusive(broken);

  // Where evaluating it fails, the `ensure` is neither broken nor proved.
  const isUnjudged: RunTest = (run) => run.settlementOf(name).status === 'failed';
  const unjudged = await find((encoding) => truth(encoding).gap, isUnjudged);
  if (unjudged.is === 'found') {
    const { facts, run, when } = verification.example(unjudged.facts, isUnjudged);
    const { gap } = run.settlementOf(name);
    const message = `For example, “${title}” cannot be judged ${when}: ${gap instanceof Failure ? failureWords(verification.kb)(gap.cause) : ''}.`;
    return verification.report({ kind: 'inconclusive', ...subject, facts, message });
  }
  const inconclusive = unjudged.is === 'inconclusive' ? unjudged : broken;
  if (inconclusive.is === 'inconclusive') verification.reportInconclusive(inconclusive);
}
