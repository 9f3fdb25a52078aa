import type { PossibleOutcomes } from '../../analysis/search/suggestion.ts';
import { VERDICTS } from '../../cases/case.ts';
import { withoutAssumptions } from '../../engine/facts/assumed.ts';
import type { FactPath } from '../../engine/facts/fact-paths.ts';
import { reasonsFor } from '../../engine/reasons.ts';
import { HornbookError } from '../../kb/errors.ts';
import { writeJson } from '../../kb/json.ts';
import { numberLike } from '../../kb/marks.ts';
import { compareNumbers, isNum, type Num } from '../../kb/numbers.ts';
import { labelOf } from '../../kb/text.ts';
import { startsWith, uniqueBy } from '../../util/collections.ts';
import { counted, listed, ticked } from '../../util/wording.ts';
import { type AnswerOptions, parseNamedFacts, readAnswer } from '../answers/answers.ts';
import { requireFact } from '../facts/fact-names.ts';
import { describeValue } from '../facts/fact-set.ts';
import { applyAnswer, applyAnswers, problemWith } from '../state/apply-answers.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import { goalInWords, type LabelledResult, resultsOf, summaryOf } from '../state/results.ts';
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

const LIMITS = { outputs: 12, items: 24, charts: 4, searches: 12 };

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
  const answers = named.map(({ path, written }) => ({
    path,
    answer: typeof written === 'string' ? readAnswer(written, path.field, answerOptions) : { value: written },
  }));
  const breach = applyAnswers(hypothetical, answers, ({ path, answer }) => {
    const problem = problemWith(hypothetical, path, answer);
    if (problem) throw new HornbookError(`in ${ticked(name)}, ${path.label} ${problem}`);
    applyAnswer(hypothetical, path, answer);
  });
  if (breach) throw new HornbookError(`in ${ticked(name)}, ${breach.message}`);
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

function extremesOf(label: string, names: readonly string[], results: readonly LabelledResult[]): string[] {
  const words = results.map((result) => result.words);
  const amounts = results.flatMap((result, at) =>
    isNum(result.settlement.value) ? { at, value: result.settlement.value as Num } : [],
  );
  amounts.sort((a, b) => compareNumbers(a.value, b.value));
  const [lowest, highest] = [amounts[0], amounts.at(-1)].map((end) => end && `“${names[end.at]}” (${words[end.at]})`);
  if (new Set(words).size === 1) return [];
  if (amounts.length === results.length) return [`${label} is lowest in ${lowest} and highest in ${highest}.`];
  return [`${label} is ${listed(words.map((each, at) => `${each} in “${names[at]}”`))}.`];
}

function rangeOf(vary: VariedFact | undefined, { field }: FactPath, answerOptions: AnswerOptions): ChartRange {
  const [from, to] = [vary?.from, vary?.to].map((end) => {
    if (typeof end !== 'string') return end;
    const read = readAnswer(end, { type: numberLike(field.type) }, answerOptions);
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
  const kb = withoutAssumptions(state.namedKb.kb);
  const { goal, today } = state.saved;
  const names = ['As it is', ...scenarios.map(({ name }) => name)];
  const hypotheticals = [
    { hypothetical: state, changed: [] },
    ...scenarios.map((scenario) => applyScenario(state, scenario, answerOptions)),
  ];
  const columns = hypotheticals.map(({ hypothetical }) => ({
    hypothetical,
    factSet: hypothetical.factSetWithAssumed,
    results: new Map(resultsOf(hypothetical.decide()).map((result) => [result.path, result])),
  }));
  const all = uniqueBy(
    columns.flatMap(({ results }) => [...results.values()]),
    ({ path }) => path,
  );
  const outputs = [
    ...all.filter(({ item }) => !item).slice(0, LIMITS.outputs),
    ...all.filter(({ item }) => item).slice(0, LIMITS.items),
  ];
  const changed = uniqueBy(
    hypotheticals.flatMap((each) => each.changed),
    ({ steps }) => writeJson(steps),
  );
  const factRows = changed.map((path) => [
    path.label,
    ...columns.map(({ factSet }) => {
      const given = factSet.agreed.filter((each) => startsWith(each.path.steps, path.steps));
      const items = new Set(given.flatMap((each) => each.path.steps[path.steps.length] ?? []));
      if (path.field.type.kind === 'list' && items.size > 0) return counted(items.size, 'item');
      return given[0] ? describeValue(given[0]) + (given[0].from === 'assumed' ? ' (assumed)' : '') : 'unknown';
    }),
  ]);

  const steps = names.map((name) => ({ text: `“${name}”`, steps: [] as InsightStep[] }));
  const [outputRows, remarks] = [[] as string[][], [] as string[]];
  let [searches, isListChanged] = [0, false];
  for (const output of outputs) {
    const row = [output.label];
    for (const [at, { hypothetical, factSet, results }] of columns.entries()) {
      const result = results.get(output.path);
      if (!result || result.isUnknownList) {
        row.push(result?.words ?? (output.isUnknownList ? 'known' : 'no such item'));
        continue;
      }
      const question = { goal: { variable: output.path }, facts: factSet.facts() };
      const decision = hypothetical.decide(question.goal);
      const isOpen = result.settlement.status === 'undetermined' && searches++ < LIMITS.searches;
      const openOutcome = isOpen
        ? describeOpenOutcome(await solve<'possibleOutcomes'>({ kind: 'possibleOutcomes', kb, ...question }, { today }))
        : undefined;
      const reasons = uniqueBy(reasonsFor(decision), ({ rule, message }) => `${rule} ${message}`)
        .slice(0, 10)
        .map(({ title, message, sources }) => step(message ? `${title}: ${message}` : title, [], sources));
      steps[at]?.steps.push(step(summaryOf(decision), openOutcome?.steps ?? reasons));
      row.push(openOutcome?.words ?? result.words);
    }
    outputRows.push(row);
    const results = columns.map((column) => column.results.get(output.path));
    // The table shows an item that only some scenarios have, which needs no remark.
    if (results.every(Boolean)) remarks.push(...extremesOf(output.label, names, results as LabelledResult[]));
    else isListChanged = true;
  }

  if (goal?.value !== undefined) {
    const heading = `Whether ${goalInWords(kb, goal)}`;
    const verdicts = hypotheticals.map(
      ({ hypothetical }) => VERDICTS[hypothetical.decide().message] ?? 'a conflict or failure',
    );
    outputRows.push([heading, ...verdicts]);
    if (new Set(verdicts).size > 1)
      remarks.unshift(`${heading}: ${listed(verdicts.map((each, at) => `${each} in “${names[at]}”`))}.`);
  }

  const numbers = changed.filter(({ field }) => field.type.kind === 'number');
  const varied = vary ? requireFact(kb.inputs, vary.fact) : numbers.length === 1 ? numbers[0] : undefined;
  const charted = outputs.filter(({ path }) => columns[0]?.results.get(path)?.isUnknownList === false);
  const drawn = varied ? chartsOf(state, varied, charted, rangeOf(vary, varied, answerOptions)) : [];
  const moving = drawn.filter(({ points }) => points.some(({ words }) => words !== points[0]?.words));
  const charts = moving.slice(0, LIMITS.charts);
  if (isListChanged) remarks.push('The scenarios do not all have the same items.');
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
