/** Builds the explanation of a decision, as data and as text. */
import { labelOf } from '../../kb/text.ts';
import { type Cause, Failure, gapIn, type RuntimeValue, Unknown } from '../../kb/values.ts';
import { reachable } from '../../util/graph.ts';
import type { CheckedGoal } from '../evaluation/goal.ts';
import type { Result } from '../evaluation/result.ts';
import type { Run } from '../evaluation/run.ts';
import { findFact } from '../facts/fact-paths.ts';
import { briefList, RuleExplainer } from './explain-rule.ts';
import type { ConditionExplanation, Explanation, OpenQuestion, ValueRead, VariableExplanation } from './explanation.ts';
import { ruleName, valueInWords } from './phrases.ts';

/** What went wrong and where, such as "… has no value (fees.rules, line 3)". */
export const causeInWords = ({ message, file, line }: Cause): string =>
  `${message}${line ? ` (${file ? `${file}, ` : ''}line ${line})` : ''}`;

function explainVariable(run: Run, rules: RuleExplainer, name: string): VariableExplanation {
  const target = run.program.variable(name);
  const label = labelOf(target.variable);
  const { status, value: settled, gap, cited, soFar } = run.settlementOf(name);
  const value = status === 'conflict' ? 'in conflict' : valueInWords(gap ?? settled);
  let sentence = `${label} is ${value}.`;
  if (status === 'none') {
    sentence = `${label} has no value${cited.length === 0 ? ', because no rule gives it one' : ''}.`;
  } else if (status === 'conflict') {
    const rivals = cited.map((claim) => `${ruleName(claim.rule)} says ${valueInWords(claim.value)}`);
    sentence = `${label} is in conflict: ${briefList(rivals)}.`;
  } else if (gap instanceof Failure) {
    sentence = `${label} cannot be worked out, because ${causeInWords(gap.cause)}.`;
  } else if (gap) {
    const interim = soFar === undefined ? '' : ` So far the rules give ${valueInWords(soFar)}, but that may change.`;
    sentence = `${label} is not settled yet: it needs ${rules.factsInWords(gap)}.${interim}`;
  }
  return { name, label, status, value, sentence, rules: rules.rulesFor(target) };
}

function summarise(
  goal: CheckedGoal | undefined,
  result: Result,
  asked: VariableExplanation[],
  questions: OpenQuestion[],
): string {
  const [first] = asked;
  if (goal?.value === undefined || !first || result.message === 'ERROR') {
    return asked.map(({ sentence }) => sentence).join(' ') || 'These rules conclude nothing yet.';
  }
  const wanted = valueInWords(goal.value);
  if (result.message === 'PASSED') return `Confirmed: ${first.sentence}`;
  if (result.message === 'MISSING_VALUES') {
    return `Still open: whether ${first.label} is ${wanted} depends on ${briefList(questions.map(({ label }) => label))}.`;
  }
  return `Refuted: ${first.status === 'undetermined' ? `${first.label} can no longer be ${wanted}.` : first.sentence}`;
}

const MARKS = { true: 'met', false: 'not met', unknown: 'unknown', failed: 'failed' };

export const seenInWords = (seen: ValueRead[]): string =>
  seen.length === 0 ? '' : ` (${seen.map(({ label, value }) => `${label}: ${value}`).join('; ')})`;

const conditionLines = ({ result, sentence, seen, parts = [] }: ConditionExplanation, margin: string): string[] => [
  `${margin}[${MARKS[result]}] ${sentence}${seenInWords(seen)}`,
  ...parts.flatMap((part) => conditionLines(part, `${margin}  `)),
];

export function asText({ summary, variables, facts }: Omit<Explanation, 'text'>, isHypothesis: boolean): string {
  const blocks = variables.map(({ sentence, rules }) => [
    sentence,
    ...rules.flatMap(({ id, label, sentence, conditions, calculation, definitions = [], sources }) => [
      `  ${sentence}${label === id ? '' : ` [${id}]`}`,
      ...conditions.flatMap((condition) => conditionLines(condition, '    ')),
      ...(calculation ? [`    ${calculation.sentence}${seenInWords(calculation.seen)}`] : []),
      ...definitions.map((definition) => `    ${definition}`),
      ...sources.map(({ file, quote }) => `    ${file}: “${quote}”`),
    ]),
  ]);
  const given = facts.filter((fact) => fact.given).map(({ label, value }) => `  ${label}: ${value}`);
  if (isHypothesis) blocks.unshift([summary]);
  if (given.length > 0) blocks.push(['Given facts', ...given]);
  return blocks.map((lines) => lines.join('\n')).join('\n\n');
}

const hasKnownPart = (value: RuntimeValue): boolean =>
  value instanceof Map
    ? [...value.values()].some(hasKnownPart)
    : Array.isArray(value) || !(gapIn(value) instanceof Unknown);

export function explain(
  run: Run,
  goal: CheckedGoal | undefined,
  result: Result,
  mostInFull?: number,
): Omit<Explanation, 'text'> {
  const { kb, dependencies, outputs } = run.program;
  const rules = new RuleExplainer(run, mostInFull);
  const asked = goal ? [goal.variable] : outputs;
  const needed = new Set([...asked, ...reachable(asked, dependencies.needs)]);

  const variables = [...needed]
    .filter((name) => run.settlements.has(name))
    .map((name) => explainVariable(run, rules, name));
  const facts = kb.inputs.flatMap((input, slot) => {
    const value = run.slots[slot] as RuntimeValue;
    const given = hasKnownPart(value);
    const fact = { name: input.name, label: labelOf(input), value: given ? valueInWords(value) : 'unknown', given };
    return needed.has(input.name) ? [fact] : [];
  });
  const questions = result.missing.map((fact): OpenQuestion => {
    const found = findFact(kb.inputs, fact);
    return { fact, label: found?.label ?? fact, ...(found?.field.ask && { ask: found.field.ask }) };
  });
  const summary = summarise(goal, result, variables.slice(0, asked.length), questions);
  return { summary, variables, facts, questions };
}
