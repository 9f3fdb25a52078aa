import { citedIn } from '../../analysis/examples/replay.ts';
import type { CaseOptions } from '../../bulk/open-cases.ts';
import { notDecidedForFacts } from '../../bulk/statuses.ts';
import type { DataFile } from '../../data/files/data-file.ts';
import { shortened } from '../../data/values/cell-text.ts';
import { Decision } from '../../engine/decision.ts';
import { ruleName } from '../../engine/explain/phrases.ts';
import { firedRules } from '../../engine/trace.ts';
import { labelForEveryItem, variableLabel } from '../../formats/exporting/labels.ts';
import { withoutPositions } from '../../kb/blocks.ts';
import { FactError } from '../../kb/errors.ts';
import { isTooEarly } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Rule } from '../../kb/model.ts';
import { cached } from '../../util/cache.ts';
import { Counts } from '../../util/collections.ts';
import { capitalised, counted } from '../../util/wording.ts';
import type { NamedKb } from '../facts/named-kb.ts';
import { resultInWords } from '../state/results.ts';
import { atMost, type Insight, type InsightStep, step } from './insight.ts';

/** One case to count, or why it cannot be. A note tells how a file was read, such as that its row of totals was left out. */
export type SampleCase = { facts: JsonObject; today?: string } | { problem: string } | { note: string };

const LIMITS = { kept: 1000, outcomes: 8, rules: 8, facts: 10, neverFired: 30, problems: 5 };

export async function* samplesIn(file: DataFile, { kb }: NamedKb, options: CaseOptions): AsyncGenerator<SampleCase> {
  const { openCases, ungroupedHint } = await import('../../bulk/open-cases.ts');
  const opened = await openCases(file, kb, options);
  const hint = ungroupedHint(opened, kb);
  if (hint) yield { note: hint };
  for await (const batch of opened.cases) {
    options.signal?.throwIfAborted();
    for (const { facts, problems, part } of batch)
      if (part !== 'later')
        yield problems[0] ? { problem: `Line ${problems[0].row}: ${problems[0].message}` } : { facts };
  }
  for (const note of opened.notes()) yield { note };
}

/** Answers "What keeps happening?" by deciding every sample with the current rules. `noun` is what to call a sample. */
export async function findPatterns(
  { kb, engine }: NamedKb,
  samples: AsyncIterable<SampleCase> | Iterable<SampleCase>,
  noun: string,
  today: string,
): Promise<Insight> {
  const outputs = kb.variables
    .filter(({ output }) => output)
    .map((output) => ({ output, outcomes: new Counts<string>(), rules: new Map<string, Counts<Rule>>() }));
  const [missing, fired, problems] = [new Counts<string>(), new Set<string>(), [] as InsightStep[]];
  const [assumed, notes] = [new Counts<string>(), [] as string[]];
  let [total, refused] = [0, 0];

  function count(decision: Decision): void {
    total++;
    for (const id of firedRules(decision)) fired.add(id);
    for (const fact of new Set(decision.missing.map(withoutPositions))) missing.add(fact);
    for (const fact of new Set(decision.assumed?.map(withoutPositions))) assumed.add(fact);
    for (const { output, outcomes, rules } of outputs) {
      for (const value of Decision.runOf(decision).valuesOf(output.name)) {
        // A list that is unknown has no items to count.
        if (value.item?.group.gap) continue;
        const exact = shortened(resultInWords(value), 200);
        const words = outcomes.has(exact) || outcomes.size < LIMITS.kept ? exact : 'some other value';
        outcomes.add(words);
        const behind = cached(rules, words, () => new Counts<Rule>());
        if (value.settlement.status !== 'undetermined') for (const rule of citedIn(value.settlement)) behind.add(rule);
      }
    }
  }
  const refuse = (problem: string) => refused++ < LIMITS.problems && problems.push(step(problem));
  for await (const sample of samples) {
    try {
      if ('note' in sample) notes.push(`${capitalised(sample.note)}.`);
      else if ('problem' in sample) refuse(sample.problem);
      else count(engine.decide(sample.facts, { today: sample.today ?? today }));
    } catch (error) {
      if (!(error instanceof FactError)) throw error;
      refuse(error.message);
    }
  }

  const sourcesOf = (rule: Rule) => (kb.tables.find(({ name }) => name === rule.table) ?? rule).sources;
  const byOutput = outputs.map(({ output, outcomes, rules }) => {
    const label = variableLabel(kb, output);
    const items = [...outcomes.values()].reduce((sum, times) => sum + times, 0);
    if (items === 0) return step(`${label} has no item to count.`);
    const share = (part: number) => `${part} of ${output.list ? counted(items, 'item') : total}`;
    const ways = outcomes.commonestFirst.map(([words, times]) => {
      const behind = (rules.get(words)?.commonestFirst ?? []).map(([rule, uses]) =>
        step(`${ruleName(rule)} in ${uses}`, [], sourcesOf(rule)),
      );
      return step(`${words}: ${share(times)}`, atMost(LIMITS.rules, behind));
    });
    const [[words, times] = ['', 0]] = outcomes.commonestFirst;
    return step(`${label} is most often ${words}, in ${share(times)}.`, atMost(LIMITS.outcomes, ways));
  });
  const factSteps = (counts: Counts<string>) =>
    counts.commonestFirst.map(([fact, times]) => step(`${labelForEveryItem(kb.inputs, fact)}: ${times} of ${total}`));
  const [lacking, taken] = [factSteps(missing), factSteps(assumed)];
  const neverFired = kb.rules.flatMap((rule) =>
    fired.has(rule.id) || isTooEarly(rule) ? [] : step(ruleName(rule), [], sourcesOf(rule)),
  );
  const notCounted = `${notDecidedForFacts(refused, noun)}. ${refused === 1 ? 'It is' : 'They are'} not counted.`;
  const left = refused > 0 ? [step(notCounted, problems)] : [];
  const found = [
    ...byOutput,
    lacking[0]
      ? step(`The fact most often missing is ${lacking[0].text}.`, atMost(LIMITS.facts, lacking))
      : step('No fact was ever missing.'),
    ...(taken[0] ? [step(`The fact most often assumed is ${taken[0].text}.`, atMost(LIMITS.facts, taken))] : []),
    neverFired.length > 0
      ? step(`${counted(neverFired.length, 'rule')} never fired.`, atMost(LIMITS.neverFired, neverFired))
      : step('Every rule fired.'),
  ];
  const summary =
    total > 0 ? `Over ${counted(total, noun)}, by the rules as they are now.` : `There is no ${noun} to count.`;
  return {
    kind: 'patterns',
    title: 'What keeps happening?',
    summary: [summary, ...left.map(({ text }) => text), ...notes].join(' '),
    steps: [...(total > 0 ? found : []), ...left],
  };
}
