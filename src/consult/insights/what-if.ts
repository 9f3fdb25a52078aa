import { factInWords, outcomeInWords } from '../../analysis/examples/words.ts';
import type { PossibleOutcomes } from '../../analysis/search/suggestion.ts';
import { VERDICTS } from '../../cases/case.ts';
import { Decision } from '../../engine/decision.ts';
import type { Settlement } from '../../engine/evaluation/settle.ts';
import type { FactPath } from '../../engine/facts/fact-paths.ts';
import { reasonsFor } from '../../engine/reasons.ts';
import { HornbookError } from '../../kb/errors.ts';
import { writeJson } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import { compareNumbers, isNum, type Num } from '../../kb/numbers.ts';
import { labelOf } from '../../kb/text.ts';
import { counted, listed, ticked } from '../../util/wording.ts';
import { type AnswerOptions, parseNamedFacts, readAnswer } from '../answers/answers.ts';
import { requireFact } from '../facts/fact-names.ts';
import { describeValue } from '../facts/fact-set.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import { type ChartRange, chartStep, chartsOf } from './chart.ts';
import {
  type Inquiry,
  type Insight,
  type InsightStep,
  MAX_SCENARIOS,
  type Scenario,
  type Solve,
  step,
  type VariedFact,
} from './insight.ts';

const LIMITS = { outputs: 12, charts: 4, searches: 12 };

function applyScenario(
  state: ConsultationState,
  { name, facts }: Scenario,
  answerOptions: AnswerOptions,
): { hypothetical: ConsultationState; changed: FactPath[] } {
  const { inputs } = state;
  const hypothetical = state.hypotheticalCopy();
  const named =
    typeof facts === 'string'
      ? parseNamedFacts(facts, inputs)
      : Object.entries(facts).map(([fact, value]) => ({ path: requireFact(inputs, fact), written: value }));
  if (!named)
    throw new HornbookError(
      `I cannot tell which facts ${ticked(String(facts))} changes; write it like “${labelOf(inputs[0] ?? { name: 'fact' })}: …”`,
    );
  for (const { path, written } of named) {
    const answer = typeof written === 'string' ? readAnswer(written, path.field, answerOptions) : { value: written };
    const problem = hypothetical.problemWith(path, answer);
    if (problem) throw new HornbookError(`in ${ticked(name)}, ${path.label} ${problem}`);
    hypothetical.applyAnswer(path, answer);
  }
  return { hypothetical, changed: named.map(({ path }) => path) };
}

function describeOpenOutcome({ lowest, highest, options, inconclusive }: PossibleOutcomes): {
  words: string;
  steps: InsightStep[];
} {
  const ends = [lowest, highest].flatMap((end) => end ?? []);
  const range = ends.map(({ words, standing }) =>
    standing === 'exact' ? words : standing === 'near' ? `about ${words}` : `${words} or beyond`,
  );
  const ways = [...(range.length > 0 ? [[...new Set(range)].join(' to ')] : []), ...options.map(({ words }) => words)];
  return {
    words: `open: ${listed([...ways, ...(inconclusive.length > 0 ? ['perhaps more'] : [])], 'or')}`,
    steps: [
      ...ends.map(({ message }) => message),
      ...options.map(({ words, when }) => `It is ${words} ${when}.`),
      ...inconclusive,
    ].map((text) => step(text)),
  };
}

function extremesOf(output: Field, names: readonly string[], settlements: readonly Settlement[]): string[] {
  const amounts = settlements.flatMap((settlement, at) =>
    isNum(settlement.value) ? { name: names[at], settlement } : [],
  );
  amounts.sort((a, b) => compareNumbers(a.settlement.value as Num, b.settlement.value as Num));
  const [lowest, highest] = [amounts[0], amounts.at(-1)].map(
    (end) => `“${end?.name}” (${outcomeInWords(end?.settlement)})`,
  );
  const differ = new Set(settlements.map((each) => outcomeInWords(each))).size > 1;
  if (!differ) return [];
  if (amounts.length === settlements.length)
    return [`${labelOf(output)} is lowest in ${lowest} and highest in ${highest}.`];
  return [
    `${labelOf(output)} is ${listed(settlements.map((each, at) => `${outcomeInWords(each)} in “${names[at]}”`))}.`,
  ];
}

function rangeOf(vary: VariedFact | undefined, answerOptions: AnswerOptions): ChartRange {
  const [from, to] = [vary?.from, vary?.to].map((end) => {
    if (typeof end !== 'string') return end;
    const read = readAnswer(end, { type: { kind: 'number' } }, answerOptions);
    if ('value' in read && typeof read.value === 'number') return read.value;
    throw new HornbookError(`${ticked(end)} ${'problem' in read ? read.problem : 'cannot be an end of a chart'}`);
  });
  return { from, to };
}

/** Answers "What if?" with scenarios beside the current facts. An undetermined output gets its best and worst case. */
export async function whatIf(
  state: ConsultationState,
  { scenarios = [], vary }: Inquiry & { kind: 'what-if' },
  solve: Solve,
  answerOptions: AnswerOptions,
): Promise<Insight> {
  if (scenarios.length > MAX_SCENARIOS) throw new HornbookError(`at most ${MAX_SCENARIOS} scenarios fit side by side`);
  const { kb } = state.namedKb;
  const { goal, today } = state.saved;
  const all = kb.variables.filter(({ name, output }) => (goal ? name === goal.variable : output));
  const outputs = all.slice(0, LIMITS.outputs);
  const names = ['As it is', ...scenarios.map(({ name }) => name)];
  const hypotheticals = [
    { hypothetical: state, changed: [] },
    ...scenarios.map((scenario) => applyScenario(state, scenario, answerOptions)),
  ];
  const changed = [
    ...new Map(hypotheticals.flatMap((each) => each.changed).map((path) => [writeJson(path.steps), path])).values(),
  ];
  const factRows = changed.map((path) => [
    path.label,
    ...hypotheticals.map(({ hypothetical }) => {
      const given = hypothetical.factSet.agreed.filter((each) =>
        path.steps.every((part, at) => each.path.steps[at] === part),
      );
      const items = new Set(given.flatMap((each) => each.path.steps[path.steps.length] ?? []));
      if (path.field.type.kind === 'list' && items.size > 0) return counted(items.size, 'item');
      return given[0] ? describeValue(given[0]) : 'unknown';
    }),
  ]);

  const steps = names.map((name) => ({ text: `“${name}”`, steps: [] as InsightStep[] }));
  const [outputRows, remarks] = [[] as string[][], [] as string[]];
  let searches = 0;
  for (const output of outputs) {
    const row = [labelOf(output)];
    const settlements: Settlement[] = [];
    for (const [at, { hypothetical }] of hypotheticals.entries()) {
      const question = { goal: { variable: output.name }, facts: hypothetical.factSet.facts() };
      const decision = hypothetical.decide(question.facts, question.goal);
      const settlement = Decision.runOf(decision).settlementOf(output.name);
      const isOpen = settlement.status === 'undetermined' && searches++ < LIMITS.searches;
      const openOutcome = isOpen
        ? describeOpenOutcome(await solve<'possibleOutcomes'>({ kind: 'possibleOutcomes', kb, ...question }, { today }))
        : undefined;
      const reasons = reasonsFor(decision)
        .slice(0, 10)
        .map(({ title, sources }) => step(title, [], sources));
      steps[at]?.steps.push(step(Decision.explainInPart(decision, 0).summary, openOutcome?.steps ?? reasons));
      row.push(openOutcome?.words ?? outcomeInWords(settlement));
      settlements.push(settlement);
    }
    outputRows.push(row);
    remarks.push(...extremesOf(output, names, settlements));
  }

  if (goal?.value !== undefined && outputs[0]) {
    const heading = `Whether ${labelOf(outputs[0])} is ${factInWords(outputs[0].type, goal.value)}`;
    const verdicts = hypotheticals.map(
      ({ hypothetical }) => VERDICTS[hypothetical.decide().message] ?? 'a conflict or failure',
    );
    outputRows.push([heading, ...verdicts]);
    if (new Set(verdicts).size > 1)
      remarks.unshift(`${heading}: ${listed(verdicts.map((each, at) => `${each} in “${names[at]}”`))}.`);
  }

  const numbers = changed.filter(({ field }) => field.type.kind === 'number');
  const varied = vary ? requireFact(kb.inputs, vary.fact) : numbers.length === 1 ? numbers[0] : undefined;
  const drawn = varied ? chartsOf(state, varied, outputs, rangeOf(vary, answerOptions)) : [];
  const moving = drawn.filter(({ points }) => points.some(({ words }) => words !== points[0]?.words));
  const charts = moving.slice(0, LIMITS.charts);
  if (scenarios.length > 0 && remarks.length === 0) remarks.push('No scenario changes what is settled.');
  if (vary)
    remarks.push(
      moving.length > 0
        ? `${varied?.label} changes ${listed(moving.map(({ output }) => output))}.`
        : `With the other facts as they are, no value of ${varied?.label} that was tried changes anything.`,
    );
  if (all.length > outputs.length) remarks.push(`Only the first ${outputs.length} outputs are shown.`);
  return {
    kind: 'what-if',
    title: 'What if?',
    summary: remarks.join(' ') || 'This is how it stands, with the best and worst case of what is still open.',
    table: [['', ...names], ...factRows, ...outputRows],
    steps: [...steps, ...charts.map(chartStep)],
    ...(charts.length > 0 && { charts }),
  };
}
