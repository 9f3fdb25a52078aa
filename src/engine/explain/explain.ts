/** Builds the explanation of a decision, as data and as text. */
import type { CompiledKb } from '../../kb/model.ts';
import { isNum } from '../../kb/numbers.ts';
import { printValue } from '../../kb/print.ts';
import { labelOf } from '../../kb/text.ts';
import { type Cause, constantOf, Failure, gapIn, type RuntimeValue, Unknown } from '../../kb/values.ts';
import { differingFirst, uniqueBy } from '../../util/collections.ts';
import { reachable } from '../../util/graph.ts';
import { askedValues } from '../evaluation/asked.ts';
import type { CheckedGoal } from '../evaluation/goal.ts';
import type { Result } from '../evaluation/result.ts';
import type { Run, SettledValue } from '../evaluation/run.ts';
import { TooManySteps } from '../evaluation/step-counter.ts';
import { findFact } from '../facts/fact-paths.ts';
import { briefList, RuleExplainer } from './explain-rule.ts';
import {
  byRelevance,
  type ConditionExplanation,
  type Explanation,
  markOfCondition,
  type OpenQuestion,
  type ValueRead,
  type VariableExplanation,
} from './explanation.ts';
import { ruleName, valueInWords } from './phrases.ts';

/** What went wrong and where, such as "… has no value (fees.rules, line 3)". */
export const causeInWords = ({ message, file, line }: Cause): string =>
  `${message}${line ? ` (${file ? `${file}, ` : ''}line ${line})` : ''}`;

function explainVariable(rules: RuleExplainer, settledValue: SettledValue, isDetailed: boolean): VariableExplanation {
  const { path: name, target, item, settlement } = settledValue;
  const label = target.list ? rules.labelAt(name) : labelOf(target.variable);
  const { status, value: settled, gap, cited, soFar } = settlement;
  const inWords = (value: RuntimeValue) => rules.inWords(value, target.variable.name);
  const value = status === 'conflict' ? 'in conflict' : inWords(gap ?? settled);
  let sentence = `${label} is ${value}.`;
  if (target.adds && status === 'decided' && rules.hasNoItemsFor(settledValue)) {
    sentence = `${label} is ${value}, as there are no items to add to it.`;
  } else if (status === 'none' && item?.group.gap) {
    sentence = `${label} is not needed, because no rule would cover its items.`;
  } else if (status === 'none') {
    sentence = `${label} has no value${cited.length === 0 ? ', because no rule gives it one' : ''}.`;
  } else if (status === 'conflict') {
    const isToldApart = cited.some((claim) => inWords(claim.value) !== inWords(cited[0]?.value ?? null));
    const rivals = differingFirst(cited, (claim) => printValue(claim.value)).map(
      ({ rule, row, value }) =>
        `${ruleName(rule)}${row ? ` (row ${row.number})` : ''} says ${isToldApart || !isNum(value) ? inWords(value) : printValue(value)}`,
    );
    sentence = `${label} is in conflict: ${briefList(rivals)}.`;
  } else if (gap instanceof Failure) {
    sentence = `${label} cannot be worked out, because ${causeInWords({ ...gap.cause, message: rules.failureInWords(gap.cause) })}.`;
  } else if (gap && item?.group.gap) {
    const needs = rules.factsInWords(gap);
    sentence = `${label} is a list that is not known yet${needs === label ? '' : `: it needs ${needs}`}.`;
  } else if (gap) {
    const interim = soFar === undefined ? '' : ` So far the rules give ${inWords(soFar)}, but that may change.`;
    sentence = `${label} is not settled yet: it needs ${rules.factsInWords(gap)}.${interim}`;
  }
  return {
    name,
    label,
    status,
    value,
    sentence,
    rules: target.list && !item ? [] : rules.rulesFor(settledValue, isDetailed),
  };
}

function summarise(
  wanted: string | undefined,
  result: Result,
  asked: VariableExplanation[],
  questions: OpenQuestion[],
): string {
  const [first] = asked;
  if (wanted === undefined || !first || result.message === 'ERROR') {
    return (
      asked.map(({ sentence }) => sentence).join(' ') ||
      (result.items ? 'There are no items.' : 'These rules conclude nothing yet.')
    );
  }
  if (result.message === 'PASSED') return `Confirmed: ${first.sentence}`;
  if (result.message === 'MISSING_VALUES') {
    return `Still open: whether ${first.label} is ${wanted} depends on ${briefList(questions.map(({ label }) => label))}.`;
  }
  return `Refuted: ${first.status === 'undetermined' ? `${first.label} can no longer be ${wanted}.` : first.sentence}`;
}

/** Among more rules than this, such as the rows of a long table, those that applied are told first. */
const MOST_IN_ORDER = 8;

export const seenInWords = (seen: ValueRead[]): string =>
  seen.length === 0 ? '' : ` (${seen.map(({ label, value }) => `${label}: ${value}`).join('; ')})`;

const conditionLines = (condition: ConditionExplanation, margin: string): string[] => [
  `${margin}[${markOfCondition(condition)}] ${condition.sentence}${seenInWords(condition.seen)}`,
  ...(condition.parts ?? []).flatMap((part) => conditionLines(part, `${margin}  `)),
];

export function asText(
  { summary, variables, facts, assumed }: Omit<Explanation, 'text'>,
  isHypothesis: boolean,
): string {
  const blocks = variables.map(({ sentence, rules }) => [
    sentence,
    ...(rules.length > MOST_IN_ORDER ? rules.toSorted(byRelevance) : rules).flatMap(
      ({ id, label, sentence, message, conditions, calculation, definitions = [], sources }) => [
        `  ${sentence}${label === id ? '' : ` [${id}]`}`,
        ...(message === undefined ? [] : [`    Because: ${message}`]),
        ...conditions.flatMap((condition) => conditionLines(condition, '    ')),
        ...(calculation ? [`    ${calculation.sentence}${seenInWords(calculation.seen)}`] : []),
        ...definitions.map((definition) => `    ${definition}`),
        ...sources.map(({ file, quote }) => `    ${file}: “${quote}”`),
      ],
    ),
  ]);
  const given = facts.filter((fact) => fact.given).map(({ label, value }) => `  ${label}: ${value}`);
  if (isHypothesis) blocks.unshift([summary]);
  if (given.length > 0) blocks.push(['Given facts', ...given]);
  if (assumed)
    blocks.push(['Assumed, because they were not given', ...assumed.map(({ label, value }) => `  ${label}: ${value}`)]);
  return blocks.map((lines) => lines.join('\n')).join('\n\n');
}

const hasKnownPart = (value: RuntimeValue): boolean =>
  value instanceof Map
    ? [...value.values()].some(hasKnownPart)
    : Array.isArray(value) || !(gapIn(value) instanceof Unknown);

export const assumedValues = ({ inputs }: CompiledKb, paths: readonly string[]): ValueRead[] =>
  paths.map((name) => {
    const { label = name, field } = findFact(inputs, name) ?? {};
    return { name, label, value: valueInWords((field?.assume && constantOf(field.assume)) ?? null, field) };
  });

export function explain(
  run: Run,
  goal: CheckedGoal | undefined,
  result: Result,
  mostInFull?: number,
  isDetailed?: (item: string) => boolean,
): Omit<Explanation, 'text'> {
  const { steps, assumptions, repeats } = run.program.evaluator;
  const rules = new RuleExplainer(run, mostInFull);
  const work = () =>
    assumptions.untracked(run.slots, () => explainWith(rules, run, goal, result, mostInFull, isDetailed));
  steps.beginExplaining(run.slots);
  try {
    return repeats ? repeats.apart(run.slots, work) : work();
  } catch (error) {
    throw error instanceof TooManySteps ? error.whileExplaining() : error;
  }
}

function explainWith(
  rules: RuleExplainer,
  ...[run, goal, result, mostInFull, isDetailed]: Parameters<typeof explain>
): Omit<Explanation, 'text'> {
  const { kb, dependencies, outputs } = run.program;
  const names = goal ? [goal.variable] : outputs;
  const needed = new Set([...names, ...reachable(names, dependencies.needs)]);
  const asked = uniqueBy(askedValues(run, goal), ({ path }) => path);
  const explained = new Set(asked.map(({ path }) => path));
  const behind = [...needed].flatMap((name) => run.valuesOf(name)).filter(({ path }) => !explained.has(path));
  // A screen has no use for the fields of ten thousand items, unless it shows one item at a time.
  const values = [...asked, ...uniqueBy(behind, ({ path }) => path)].filter(
    ({ item }) => !item || isDetailed || item.index < (mostInFull ?? Infinity),
  );
  const variables = values.map((value) => explainVariable(rules, value, isDetailed?.(value.item?.path ?? '') ?? true));
  const facts = kb.inputs.flatMap((input, slot) => {
    const value = run.slots[slot] as RuntimeValue;
    const isKnown = hasKnownPart(value);
    const words = isKnown ? valueInWords(value, input, true) : 'unknown';
    const fact = {
      name: input.name,
      label: labelOf(input),
      value: words,
      given: isKnown && !rules.assumed.has(input.name),
    };
    return needed.has(input.name) ? [fact] : [];
  });
  const questions = result.missing.map((fact): OpenQuestion => {
    const found = findFact(kb.inputs, fact);
    return { fact, label: found?.label ?? fact, ...(found?.field.ask && { ask: found.field.ask }) };
  });
  const assumed = assumedValues(kb, result.assumed ?? []);
  const wanted = goal?.value === undefined ? undefined : rules.inWords(goal.value, goal.variable);
  const summary = summarise(
    wanted,
    result,
    variables.filter(({ name }) => explained.has(name)),
    questions,
  );
  return { summary, variables, facts, ...(assumed.length > 0 && { assumed }), questions };
}
