import type { Formula } from '../../kb/model.ts';
import { Failure } from '../../kb/values.ts';
import { isNo, truthOf } from '../encoding/truth.ts';
import type { RunTest } from '../examples/kb-analysis.ts';
import { citedIn } from '../examples/replay.ts';
import { outcomeInWords, ruleNames } from '../examples/words.ts';
import { onlyRaisesFlag } from './gaps.ts';
import type { VerificationRun } from './verification-run.ts';

/** Proves an `ensure` for all facts, or finds facts for which it does not hold. */
export async function checkEnsure(inquiry: VerificationRun, ensure: Formula): Promise<void> {
  const { name, title = '', place, body } = ensure;
  const subject = { ensure: title, rules: [], places: [place] };
  const truth = () => truthOf(inquiry.encoding.settled(name).value);

  const isBroken: RunTest = (run) => run.settlementOf(name).value === false || run.settlementOf(name).status === 'none';
  const broken = await inquiry.findToShow(() => isNo(truth()), isBroken);
  if (broken.is === 'found') {
    const { facts, run, when } = inquiry.example(broken.facts, isBroken);
    const read = [...inquiry.program.dependencies.readBy([body])].filter((each) => run.settlements.has(each));
    const rules = [...new Set(read.flatMap((each) => citedIn(run.settlementOf(each))))];
    const outcomes = read.map((each) => {
      const cited = citedIn(run.settlementOf(each));
      return ` ${inquiry.labelOf(each)} comes to ${outcomeInWords(run.settlementOf(each))}${cited.length > 0 ? `, by ${ruleNames(cited)}` : ''}.`;
    });
    const message = `“${title}” does not hold ${when}.${outcomes.join('')}`;
    const [only = '', other] = read;
    const held = run.settlements.get(only)?.value;
    const isFlag = onlyRaisesFlag(inquiry.rulesFor(only), only);
    const expect = other === undefined &&
      typeof held === 'boolean' && { expect: Object.fromEntries([[only, isFlag ? null : !held]]) };
    return inquiry.report(ensure, {
      kind: 'loophole',
      ...subject,
      rules: rules.map(({ id }) => id),
      facts,
      message,
      ...expect,
    });
  }
  if (broken.is === 'doubt' && broken.bounded === undefined)
    return inquiry.reportInconclusive(ensure, subject, `“${title}” always holds`, broken);

  // Where it has no answer it is not broken, but neither does it hold.
  const isUnjudged: RunTest = (run) => run.settlementOf(name).status === 'failed';
  const unjudged = await inquiry.findToShow(() => truth().gap, isUnjudged);
  if (unjudged.is === 'found') {
    const { facts, run, when } = inquiry.example(unjudged.facts, isUnjudged);
    const { gap } = run.settlementOf(name);
    const message = `“${title}” cannot be judged ${when}: ${gap instanceof Failure ? gap.cause.message : ''}.`;
    return inquiry.report(ensure, { kind: 'inconclusive', ...subject, facts, message });
  }
  const doubt = unjudged.is === 'doubt' ? unjudged : broken;
  if (doubt.is === 'doubt') inquiry.reportInconclusive(ensure, subject, `“${title}” always holds`, doubt);
}
