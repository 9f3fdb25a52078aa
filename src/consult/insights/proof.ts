import { Decision } from '../../engine/decision.ts';
import { seenInWords } from '../../engine/explain/explain.ts';
import {
  byRelevance,
  type ConditionExplanation,
  markOfCondition,
  type RuleExplanation,
} from '../../engine/explain/explanation.ts';
import { capitalised } from '../../util/wording.ts';
import { describeFact, type ResolvedFact } from '../facts/fact-set.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import { summaryOf } from '../state/results.ts';
import { atMost, type Insight, type InsightStep, step } from './insight.ts';

const LIMITS = { inFull: 400, rules: 12, variables: 200 };

const conditionStep = (condition: ConditionExplanation): InsightStep =>
  step(
    `${capitalised(markOfCondition(condition))}: ${condition.sentence}${seenInWords(condition.seen)}`,
    condition.parts?.map(conditionStep),
  );

const ruleStep = ({
  sentence,
  message,
  conditions,
  calculation,
  definitions = [],
  sources,
}: RuleExplanation): InsightStep =>
  step(
    sentence,
    [
      ...(message === undefined ? [] : [step(`Because: ${message}`)]),
      ...conditions.map(conditionStep),
      ...(calculation ? [step(calculation.sentence + seenInWords(calculation.seen))] : []),
      ...definitions.map((definition) => step(definition)),
    ],
    sources,
  );

export function factStep(resolved: ResolvedFact): InsightStep {
  const { from, quote, origin, unconfirmed } = resolved;
  const origins = {
    text: `from “${quote}”${origin ? ` in ${origin}` : ''}${unconfirmed ? ', not confirmed' : ''}`,
    answer: 'as answered',
    source: 'as looked up',
    carried: `as given for ${origin}`,
    assumed: 'since nobody has said otherwise',
    conclusion: `as concluded by ${origin}`,
  };
  return step(`${describeFact(resolved)}, ${origins[from]}.`);
}

/** Answers "How did you get there?" with the facts, and then each variable after those that it depends on. */
export function explainSteps(state: ConsultationState): Insight {
  const decision = state.decide();
  const { variables, facts } = Decision.explainInPart(decision, LIMITS.inFull);
  const read = new Set(facts.map(({ name }) => name));
  const given = state.factSet.displayed.filter(({ path }) => read.has(String(path.steps[0])));
  const explanations = new Map(variables.map((each) => [each.name, each]));
  const inOrder = [
    ...new Set(
      Decision.runOf(decision)
        .allValues()
        .map(({ path }) => path),
    ),
  ].flatMap((path) => explanations.get(path) ?? []);
  const steps = inOrder.map(({ sentence, rules }) =>
    step(sentence, atMost(LIMITS.rules, rules.toSorted(byRelevance).map(ruleStep))),
  );
  const start = given.length > 0 ? step('These facts were given.', given.map(factStep)) : step('No facts were given.');
  const assumed = state.assumedBy(decision).map(factStep);
  const taken = assumed.length > 0 ? [step('These facts were assumed.', assumed)] : [];
  const earlier =
    steps.length > LIMITS.variables ? [step(`${steps.length - LIMITS.variables} earlier steps are left out.`)] : [];
  return {
    kind: 'how',
    title: 'How did you get there?',
    summary: summaryOf(decision),
    steps: [start, ...taken, ...earlier, ...steps.slice(-LIMITS.variables)],
  };
}
