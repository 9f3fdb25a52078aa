import { Decision } from '../../engine/decision.ts';
import type { SettledValue } from '../../engine/evaluation/run.ts';
import { valueAt } from '../../engine/facts/fact-paths.ts';
import { isRefusal } from '../../engine/why/refusals.ts';
import type { Why, WhyStep } from '../../engine/why/why.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import { type Inquiry, type Insight, type InsightStep, type Solve, step } from './insight.ts';
import { factStep } from './proof.ts';
import { otherThan, smallestChange, type Wanted } from './smallest-change.ts';
import { subjectOfQuestion } from './subject.ts';

type CauseInquiry = Extract<Inquiry, { kind: 'cause' }>;

/** Each takes a search in the solver. */
const MAX_TURNED = 3;

const asSentence = (words: string): string => words.replace(/(?<![.!?])$/, '.');

const isCalculated = (step: WhyStep | undefined): boolean =>
  step?.kind === 'total' || !!step?.rules.some(({ working }) => working);

/**
 * The results that someone could want otherwise: the refusals, or else those that a rule states outright or that are
 * nil. Any cent more would change a calculated amount, and nobody seeks a refusal that they escaped.
 */
function worthTurning(values: readonly SettledValue[], { steps, results }: Why): SettledValue[] {
  const shown = new Map(results.map((at) => [steps[at]?.name, steps[at]]));
  const settled = values.filter(
    ({ path, settlement: { status } }) => shown.has(path) && (status === 'decided' || status === 'none'),
  );
  const refusals = settled.filter((value) => value.settlement.status === 'decided' && isRefusal(value));
  if (refusals[0]) return refusals;
  return settled.filter((result) => {
    const { value } = result.settlement;
    if (value === null || value === false) return values.length === 1 || isRefusal(result);
    return value === 0 || value === true || typeof value === 'string' || !isCalculated(shown.get(result.path));
  });
}

/** Answers "What caused it?" with the why, the smallest change that would give another result, and the facts that were needed. */
export async function explainCause(state: ConsultationState, { words }: CauseInquiry, solve: Solve): Promise<Insight> {
  const ofItem = words && (state.namedKb.kb.blocks || state.factSet.lists[0]) ? state.decideAll() : undefined;
  const { results: named = [], said } = words && ofItem ? subjectOfQuestion(ofItem, words) : {};
  const { goal } = state.saved;
  const isOfItem =
    ofItem &&
    named[0] &&
    !(named.some(({ path }) => path === goal?.variable) && named.every(({ item }) => item === named[0]?.item));
  const decision = isOfItem ? ofItem : state.decide();
  const why = isOfItem ? Decision.whyOf(decision, named) : decision.why();
  const values = isOfItem ? named : Decision.valuesOf(decision);

  const hypothesis = isOfItem ? undefined : goal?.value;
  const isAnswered = decision.message === 'PASSED' || decision.message === 'FAILED';
  const turned = hypothesis === undefined ? worthTurning(values, why) : isAnswered ? values : [];
  // The search reaches an item by the built-in `item`, which a function of the rules may hide.
  const isItemHidden = state.namedKb.kb.functions.some(({ name }) => name === 'item');
  const changes: InsightStep[] = [];
  for (const result of turned.filter(({ item }) => !item || !(isItemHidden || item.group.gap)).slice(0, MAX_TURNED)) {
    const op = decision.message === 'FAILED' ? '=' : '!=';
    const wanted = hypothesis === undefined ? otherThan(result) : [{ op, values: [hypothesis] } as Wanted];
    // Some amount always turns a calculated nil into a cent, and to claim more is no advice.
    const keepsNumbers =
      hypothesis === undefined &&
      result.settlement.value === 0 &&
      isCalculated(why.steps.find(({ name }) => name === result.path));
    const change = await smallestChange(state, result, wanted, solve, keepsNumbers);
    if (change) changes.push(change);
  }

  const assumed = new Set(why.assumed.map(({ name }) => name));
  const facts = [
    ...state.factSet.displayed.filter(({ path }) => valueAt(why.facts, path.steps) !== undefined),
    ...state.assumedBy(decision).filter(({ fact }) => assumed.has(fact)),
  ];
  const messages = why.results.flatMap((at) => why.steps[at]?.rules.flatMap(({ because }) => because ?? []) ?? []);
  return {
    kind: 'cause',
    title: 'What caused it?',
    // With the result of one item as the goal, an answer that names no item is not about the whole case either.
    ...(said && (named[0] || !values.every(({ item }) => item)) && { subject: said }),
    summary: [
      ...why.summary,
      ...new Set([...why.reasons, ...messages].map(asSentence)),
      ...changes.map(({ text }) => text),
    ].join('\n'),
    why,
    steps: [...changes, ...(facts[0] ? [step('These facts were enough.', facts.map(factStep))] : [])],
  };
}
