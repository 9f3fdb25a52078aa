import { someOf } from '../../analysis/examples/words.ts';
import { becausesOf } from '../../engine/because.ts';
import { Decision } from '../../engine/decision.ts';
import type { SettledValue } from '../../engine/evaluation/run.ts';
import { withoutAssumptions } from '../../engine/facts/assumed.ts';
import { type FactPath, findFact } from '../../engine/facts/fact-paths.ts';
import { NO_SOURCE } from '../../formats/writing/write-rules.ts';
import { call, definition, joined, NONE, named, numeral, operation } from '../../kb/build-expressions.ts';
import { FactError } from '../../kb/errors.ts';
import { holdsExactText } from '../../kb/exact-text.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import type { Json } from '../../kb/json.ts';
import type { CompiledKb, Expression } from '../../kb/model.ts';
import { sameText } from '../../kb/text.ts';
import { toJson } from '../../kb/values.ts';
import { freeName } from '../../language/editing/write-declarations.ts';
import { unlessThrown } from '../../util/catching.ts';
import { describeFact } from '../facts/fact-set.ts';
import { askableInputs } from '../facts/named-kb.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import { decisiveSets } from '../state/decisive-facts.ts';
import {
  type ConsultationGoal,
  itemOfReason,
  type LabelledResult,
  resultInWords,
  resultsOf,
  summaryOf,
} from '../state/results.ts';
import { type Inquiry, type Insight, type InsightStep, type Solve, step } from './insight.ts';
import { factStep } from './proof.ts';

type CauseInquiry = Extract<Inquiry, { kind: 'cause' }>;

const LIMITS = { outputs: 6, causes: 4, changes: 4, messages: 4 };

/** Reads what a path leads to. `items` are those on the way, each of which is none if its list is too short. */
function expressionFor([name, ...steps]: FactPath['steps']): { value: Expression; items: Expression[] } {
  const items: Expression[] = [];
  let value = named(String(name));
  for (const next of steps) {
    value =
      typeof next === 'number' ? call('item', value, numeral(next + 1)) : { kind: 'field', of: value, name: next };
    if (typeof next === 'number') items.push(value);
  }
  return { value, items };
}

/** Adds a variable that compares the result with a given value, since the solver seeks a value and not a change. */
function withFlipVariable(kb: CompiledKb, { path, target }: LabelledResult, op: '=' | '!=') {
  const { type } = target.variable;
  const taken = new Set([...kb.inputs, ...kb.variables].map((field) => field.name));
  const [original, flipped] = [freeName('the value so far', taken), freeName('another result', taken)];
  const { value, items } = expressionFor(findFact(withItemFields(kb), path)?.steps ?? [path]);
  const comparison = joined('and', [
    ...items.map((item) => operation('!=', item, NONE)),
    { kind: 'operation', op, args: [value, named(original)], ...(holdsExactText(type) && { exact: type }) },
  ]);
  const extended: CompiledKb = {
    ...kb,
    inputs: [...kb.inputs, { name: original, type: { ...type, optional: true } }],
    variables: [...kb.variables, { name: flipped, type: { kind: 'boolean' }, output: true }],
    rules: [...kb.rules, definition(`define ${flipped}`, flipped, comparison, NO_SOURCE)],
  };
  return { extended, original, flipped };
}

async function smallestChanges(
  state: ConsultationState,
  result: LabelledResult,
  op: '=' | '!=',
  value: Json,
  solve: Solve,
): Promise<InsightStep> {
  const { namedKb, saved } = state;
  const facts = state.factSetWithAssumed.facts();
  const { extended, original, flipped } = withFlipVariable(namedKb.kb, result, op);
  const change = askableInputs(namedKb).map(({ name }) => name);
  const search = { goal: { variable: flipped, value: true }, facts: { ...facts, [original]: value }, change };
  const { options, impossible, inconclusive } = await solve<'suggest'>(
    { kind: 'suggest', kb: withoutAssumptions(extended), ...search },
    { today: saved.today },
  );
  const ways = options.slice(0, LIMITS.changes).flatMap((option) => {
    const changed = { ...facts, ...option.facts };
    const decision = unlessThrown(FactError, () => state.decideWithoutAssuming(changed, { variable: result.path }));
    const then = decision && resultInWords(Decision.valuesOf(decision)[0] as SettledValue);
    return then ? `${option.steps.map(({ text }) => text).join('; ')}. Then ${result.label} comes to ${then}.` : [];
  });
  const least = ways[0]
    ? `The smallest change: ${ways[0]}`
    : impossible
      ? 'No other facts would have changed it.'
      : 'No change was found that turns it, but there may be one.';
  const others = [...ways.slice(1).map((way) => `Or: ${way}`), ...inconclusive].map((text) => step(text));
  return step(least, others);
}

async function causeOf(
  state: ConsultationState,
  result: LabelledResult,
  solve: Solve,
): Promise<{ words: string; step: InsightStep }> {
  const goal: ConsultationGoal = {
    variable: result.isUnknownList ? result.target.variable.name : result.path,
    value: state.saved.goal?.value,
  };
  const decision = state.decide(goal);
  const summary = summaryOf(decision);
  if (decision.message === 'MISSING_VALUES' || result.isUnknownList) return { words: summary, step: step(summary) };
  const sets = decisiveSets(state, goal, LIMITS.causes);
  const [first = []] = sets;
  const causes = sets.map((set, at) =>
    set.length === 0
      ? step('It comes out so whatever the given facts.')
      : step(`${at === 0 ? 'Decisive' : 'Enough by itself too'}: ${someOf(set.map(describeFact))}.`, set.map(factStep)),
  );
  const messages = becausesOf(decision).flatMap((because) =>
    result.item && itemOfReason(because) !== result.item.path ? [] : because.text,
  );
  const words = [
    summary,
    ...[...new Set(messages)].slice(0, LIMITS.messages),
    ...(first.length > 0 ? [`That is down to this: ${someOf(first.map(describeFact))}.`] : []),
  ].join(' ');
  // The search reaches an item by the built-in `item`, which a function of the rules may hide.
  const isOutOfReach = result.item && state.namedKb.kb.functions.some(({ name }) => name === 'item');
  if (decision.message === 'ERROR' || isOutOfReach) return { words, step: step(summary, causes) };
  const isRefuted = goal.value !== undefined && decision.message === 'FAILED';
  const value = goal.value === undefined ? toJson(result.settlement.value) : goal.value;
  const change = await smallestChanges(state, result, isRefuted ? '=' : '!=', value, solve);
  return { words: `${words} ${change.text}`, step: step(summary, [...causes, change]) };
}

/** The results of the item that the question names, or else all of them. */
function resultsAbout(decision: Decision, { about }: CauseInquiry): LabelledResult[] {
  const all = resultsOf(decision);
  const { blocks = [] } = Decision.runOf(decision).program.kb;
  const isItem = about && ['item', ...blocks.map(({ item }) => item)].some((noun) => sameText(noun, about.noun));
  const named = isItem ? all.filter(({ item }) => item && item.index + 1 === about.position) : [];
  return named.length > 0 ? named : all;
}

/** Answers "What caused it?" with the decisive facts, and the smallest change that would give another result. */
export async function explainCause(state: ConsultationState, inquiry: CauseInquiry, solve: Solve): Promise<Insight> {
  const decision = state.decide();
  const goals = resultsAbout(decision, inquiry);
  const found = [];
  for (const each of goals.slice(0, LIMITS.outputs)) found.push(await causeOf(state, each, solve));
  const lines = goals.length > 0 ? found.map(({ words }) => words) : [summaryOf(decision)];
  if (goals.length > LIMITS.outputs)
    lines.push(`Only the first ${LIMITS.outputs} outputs are shown; make another the goal to see its cause.`);
  return {
    kind: 'cause',
    title: 'What caused it?',
    summary: lines.join('\n'),
    steps: found.map((each) => each.step),
  };
}
