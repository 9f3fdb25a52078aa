import { outcomeInWords, someOf } from '../../analysis/examples/words.ts';
import { Decision } from '../../engine/decision.ts';
import { NO_SOURCE } from '../../formats/writing/write-rules.ts';
import { definition, named, operation } from '../../kb/build-expressions.ts';
import type { Json } from '../../kb/json.ts';
import type { CompiledKb, Variable } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { toJson } from '../../kb/values.ts';
import { freeName } from '../../language/editing/write-declarations.ts';
import { describeFact } from '../facts/fact-set.ts';
import { askableInputs } from '../facts/named-kb.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import { type ConsultationGoal, decisiveSets } from '../state/decisive-facts.ts';
import { type Insight, type InsightStep, type Solve, step } from './insight.ts';
import { factStep } from './proof.ts';

const LIMITS = { outputs: 6, causes: 4, changes: 4 };

/** Adds a variable that compares the result with a given value, since the solver seeks a value and not a change. */
function withFlipVariable(kb: CompiledKb, { name, type }: Variable, op: '=' | '!=') {
  const taken = new Set([...kb.inputs, ...kb.variables].map((field) => field.name));
  const [original, flipped] = [freeName('the value so far', taken), freeName('another result', taken)];
  const comparison = operation(op, named(name), named(original));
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
  variable: Variable,
  op: '=' | '!=',
  value: Json,
  solve: Solve,
): Promise<InsightStep> {
  const { namedKb, saved } = state;
  const facts = state.factSet.facts();
  const { extended, original, flipped } = withFlipVariable(namedKb.kb, variable, op);
  const change = askableInputs(namedKb).map(({ name }) => name);
  const search = { goal: { variable: flipped, value: true }, facts: { ...facts, [original]: value }, change };
  const { options, impossible, inconclusive } = await solve<'suggest'>(
    { kind: 'suggest', kb: extended, ...search },
    { today: saved.today },
  );
  const ways = options.slice(0, LIMITS.changes).map((option) => {
    const decision = state.decide({ ...facts, ...option.facts }, { variable: variable.name });
    const then = outcomeInWords(Decision.runOf(decision).settlementOf(variable.name));
    return `${option.steps.map(({ text }) => text).join('; ')}. Then ${labelOf(variable)} comes to ${then}.`;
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
  goal: ConsultationGoal,
  solve: Solve,
): Promise<{ words: string; step: InsightStep }> {
  const variable = state.namedKb.kb.variables.find(({ name }) => name === goal.variable) as Variable;
  const decision = state.decide(undefined, goal);
  const { summary } = Decision.explainInPart(decision, 0);
  if (decision.message === 'MISSING_VALUES') return { words: summary, step: step(summary) };
  const sets = decisiveSets(state, goal, LIMITS.causes);
  const [first = []] = sets;
  const causes = sets.map((set, at) =>
    set.length === 0
      ? step('It comes out so whatever the given facts.')
      : step(`${at === 0 ? 'Decisive' : 'Enough by itself too'}: ${someOf(set.map(describeFact))}.`, set.map(factStep)),
  );
  const words = first.length > 0 ? `${summary} That is down to this: ${someOf(first.map(describeFact))}.` : summary;
  if (decision.message === 'ERROR') return { words, step: step(summary, causes) };
  const isRefuted = goal.value !== undefined && decision.message === 'FAILED';
  const value =
    goal.value === undefined ? toJson(Decision.runOf(decision).settlementOf(goal.variable).value) : goal.value;
  const change = await smallestChanges(state, variable, isRefuted ? '=' : '!=', value, solve);
  return { words: `${words} ${change.text}`, step: step(summary, [...causes, change]) };
}

/** Answers "What caused it?" with the decisive facts, and the smallest change that would give another result. */
export async function explainCause(state: ConsultationState, solve: Solve): Promise<Insight> {
  const { goal } = state.saved;
  const goals = goal
    ? [goal]
    : state.namedKb.kb.variables.flatMap(({ name, output }) => (output ? { variable: name } : []));
  const found = [];
  for (const each of goals.slice(0, LIMITS.outputs)) found.push(await causeOf(state, each, solve));
  const lines = found.map(({ words }) => words);
  if (goals.length > LIMITS.outputs)
    lines.push(`Only the first ${LIMITS.outputs} outputs are shown; make another the goal to see its cause.`);
  return {
    kind: 'cause',
    title: 'What caused it?',
    summary: lines.join('\n'),
    steps: found.map((each) => each.step),
  };
}
