import type { SettledValue } from '../../engine/evaluation/run.ts';
import { ruleName } from '../../engine/explain/phrases.ts';
import { isTooEarly } from '../../kb/expressions.ts';
import type { Rule } from '../../kb/model.ts';
import { forSome } from '../examples/kb-analysis.ts';
import { checkConflicts } from './conflicts.ts';
import { checkEnsure, isBrokenIn } from './ensures.ts';
import { Failures } from './failures.ts';
import { checkGaps, needsValue } from './gaps.ts';
import { IdleRules } from './idle-rules.ts';
import { Lemmas } from './lemmas.ts';
import type { Question, Step, VerificationRun } from './verification-run.ts';

/** All that is asked of the rules, in the order in which it is first asked. */
export function questionsAbout(verification: VerificationRun, declaresOutputs: boolean): Step[] {
  const { kb, program, inOrder, outputs, ensures } = verification;
  const [lemmas, failures, idle] = [new Lemmas(verification), new Failures(verification), new IdleRules(verification)];
  const about = (name: string, faults: string, status: SettledValue['settlement']['status']) => ({
    subject: () => verification.subjectFor(name),
    doing: `Looking for ${faults} in ${verification.labelOf(name)}`,
    isLikelyIn: forSome(name, ({ settlement }) => settlement.status === status),
  });

  // In order, so that what is proved of one variable simplifies the questions about those that read it.
  const aboutValues = inOrder.flatMap((name) => {
    const { adds, conclusions } = program.variable(name);
    const label = verification.labelOf(name);
    const listed = new Map<Rule, Set<Rule>>();
    const questions: Question[] = [];
    if (!adds && (conclusions.length > 1 || conclusions[0]?.lookup))
      questions.push({
        ...about(name, 'conflicts', 'conflict'),
        check: 'conflicts',
        whether: () => `the rules for ${label} can disagree`,
        ask: () => checkConflicts(verification, name, listed),
      });
    if (needsValue(verification, name, declaresOutputs))
      questions.push({
        ...about(name, 'gaps', 'none'),
        check: 'gaps',
        whether: () => `${label} always gets a value`,
        ask: () => checkGaps(verification, name),
      });
    return [...questions, { doing: `Looking into ${label}`, ask: () => lemmas.prove(name) }];
  });
  const aboutFailures = inOrder.flatMap((name): (Step | Question)[] => {
    if (!outputs.includes(name)) return [];
    const { subject, doing, isLikelyIn } = about(name, 'failures', 'failed');
    const hasFailed = () => verification.findings.some(({ kind, variable }) => kind === 'failure' && variable === name);
    const whether = () => `working out ${verification.labelOf(name)} can fail${hasFailed() ? ' in any other way' : ''}`;
    // The solver looks for further failures only once the lemmas have made that question small.
    return [
      { doing, isLikelyIn, ask: async () => failures.reportTried(name) },
      { check: 'failures', subject, doing, whether, ask: () => failures.check(name) },
    ];
  });
  const aboutEnsures = ensures.map(
    (ensure): Question => ({
      check: ensure,
      subject: () => ({ ensure: ensure.title ?? '', rules: [], places: [ensure.place] }),
      doing: `Proving “${ensure.title}”`,
      whether: () => `“${ensure.title}” always holds`,
      isLikelyIn: isBrokenIn(ensure),
      ask: () => checkEnsure(verification, ensure),
    }),
  );
  const aboutRules = kb.rules.flatMap((rule): Question[] => {
    const variable = rule.conclusions[0]?.variable;
    if (variable === undefined || isTooEarly(rule)) return [];
    return [
      {
        check: 'rules',
        subject: () => ({ variable, rules: [rule.id], places: [rule.place] }),
        doing: 'Looking for rules that never apply or never matter',
        whether: () => `${ruleName(rule)} ever changes a result`,
        ask: () => idle.check(rule, variable),
      },
    ];
  });
  return [...aboutValues, ...aboutFailures, ...aboutEnsures, ...aboutRules];
}
