/** Builds the `Why` of a run. */
import { withCommas } from '../../kb/limits.ts';
import { groupBy } from '../../util/collections.ts';
import { capitalised, listed } from '../../util/wording.ts';
import { askedValues, askedVariables } from '../evaluation/asked.ts';
import type { CheckedGoal } from '../evaluation/goal.ts';
import type { Result } from '../evaluation/result.ts';
import type { Run, SettledValue } from '../evaluation/run.ts';
import { assumedValues } from '../explain/explain.ts';
import { valueInWords } from '../explain/phrases.ts';
import { findFact } from '../facts/fact-paths.ts';
import { Account, type AccountRule, type AccountStep, outcomeOf } from './account.ts';
import { factsInWords } from './facts-in-words.ts';
import { type Figures, figuresOf } from './figures.ts';
import { inSentence, type Labels, subjectOf } from './labels.ts';
import { NeededFacts } from './needed-facts.ts';
import { MOST_REASONS, Selection } from './selection.ts';
import { kindOfItem, someOfEachKind } from './shown-items.ts';
import { accountAsText, ruleInWords, unmetInWords } from './text.ts';
import { Trace } from './trace.ts';
import type { Why, WhyRule, WhyStep } from './why.ts';
import { isCall, type Step } from './working.ts';

const MAX_STEPS = 5000;
const MOST_ASSUMED = 20;

/** A sentence for each result of the whole case, or one for all those of an item. */
export function sentencesFor(values: SettledValue[], labels: Labels): string[] {
  const [first, second] = values as [SettledValue, SettledValue?];
  const within = second && !first.item?.group.gap ? subjectOf(first) : [];
  const told = values.filter(
    ({ item, settlement, target }) => !item || settlement.status !== 'none' || !target.variable.type.optional,
  );
  const each = (told[0] ? told : values).map(
    (value) =>
      `${inSentence(labels.ofValue(value, within))} ${value.settlement.status === 'none' ? 'has no value' : `is ${outcomeOf(value)}`}`,
  );
  return within.length > 0 ? [`${labels.at(within)}: ${listed(each)}.`] : each.map((sentence) => `${sentence}.`);
}

function verdictOn(
  goal: CheckedGoal | undefined,
  { message }: Result,
  { types, labels }: Figures,
  [asked]: SettledValue[],
): string[] {
  if (goal?.value === undefined || !asked || message === 'ERROR') return [];
  const verdict = message === 'PASSED' ? 'Confirmed' : message === 'FAILED' ? 'Refuted' : 'Still open';
  return [
    `${verdict}: the question was whether ${inSentence(labels.ofValue(asked))} is ${valueInWords(goal.value, types.ofVariable(goal.variable))}.`,
  ];
}

function reasonsIn({ rules, unmet }: AccountStep): string[] {
  const ofRule = (rule: AccountRule) => {
    const { title, row, when, because } = rule;
    const name = row ? ruleInWords(rule) : title;
    return because ?? (unmet[0] ? [] : name ? name + (when[0] ? `: ${listed(when)}` : '') : when);
  };
  return [...rules.flatMap(ofRule), ...unmet].map(capitalised);
}

/** A result with no value is passed over beside one that has a value, or a loan that is accepted would seem to be refused. */
function principalReasons(results: WhyStep[]): string[] {
  const decided = results.filter(({ status }) => status === 'decided');
  const reasons = (decided[0] ? decided : results).flatMap((step) => step.reasons ?? []);
  return [...new Set(reasons)].slice(0, MOST_REASONS);
}

function listSteps(account: Account): WhyStep[] {
  const places = new Map<Step | undefined, number>(account.selection.results.map((result, at) => [result, at]));
  const published = ({ terms, sources, uses: _, ...rule }: AccountRule): WhyRule => ({
    ...rule,
    ...(terms && {
      terms: terms.map(({ step, ...term }) =>
        places.has(step) ? { ...term, step: places.get(step) as number } : term,
      ),
    }),
    sources: sources.map((source) => ({ ...source })),
  });
  const steps: WhyStep[] = [];
  for (const step of places.keys() as Iterable<Step>) {
    const used = [...account.selection.usesOf(step).keys()];
    for (const each of used) if (!places.has(each) && places.size < MAX_STEPS) places.set(each, places.size);
    const minorUses = used.flatMap((each) =>
      account.selection.usesOf(step).get(each) ? (places.get(each) ?? []) : [],
    );
    const described = account.describe(step);
    const { rules, unmet, notes, nearestMiss, ...rest } = described;
    steps.push({
      ...rest,
      rules: rules.map((rule) => ({
        ...published(rule),
        ...((rules[1] || rest.kind === 'total') && { uses: rule.uses.flatMap((each) => places.get(each) ?? []) }),
      })),
      notes: [...(unmet[0] ? [`${capitalised(unmetInWords(rules, unmet))}.`] : []), ...notes],
      ...(!isCall(step) && account.selection.isRefused(step) && { reasons: reasonsIn(described) }),
      ...(nearestMiss && { nearestMiss: published(nearestMiss) }),
      uses: used.flatMap((each) => places.get(each) ?? []),
      ...(minorUses.length > 0 && { minorUses }),
    });
  }
  return steps;
}

/** `only` takes the place of the goal or the outputs. */
export function buildWhy(run: Run, goal: CheckedGoal | undefined, result: Result, only?: readonly SettledValue[]): Why {
  const { kb } = run.program;
  const figures = figuresOf(run.program);
  const trace = new Trace(run, figures.types);
  const asked = (only ?? askedValues(run, goal)).map((value) => trace.expressions.stepOf(value));
  // A list that a `define` builds may be an output too, and while it is unknown its items have the same path.
  const ofCase = asked.filter(({ item }) => !item);
  const ofItems = [
    ...groupBy(
      asked.filter(({ item, path }) => item && !ofCase.some((value) => value.path === path)),
      ({ item }) => item,
    ).values(),
  ];
  const shown = [...(ofCase[0] ? [ofCase] : []), ...someOfEachKind(ofItems, ([first]) => kindOfItem(first?.item))];
  const account = new Account(new Selection(trace, shown.flat()), figures);

  const sentences = shown.flatMap((values) => sentencesFor(values, figures.labels));
  const hidden = ofItems.length + Number(ofCase.length > 0) - shown.length;
  const summary = [
    ...verdictOn(goal, result, figures, asked),
    ...(sentences[0] ? sentences : [result.items ? 'There are no items.' : 'These rules conclude nothing yet.']),
    ...(hidden > 0
      ? [`There are ${withCommas(hidden)} more items. To see why for one, make its result the goal.`]
      : []),
  ];
  const assumed = assumedValues(kb, result.assumed ?? []).map((fact) => ({
    ...fact,
    label: figures.labels.at(findFact(kb.inputs, fact.name)?.steps ?? [fact.name]),
  }));
  const named = assumed.slice(0, MOST_ASSUMED).map(({ label, value }) => `${label} is ${value}`);
  if (assumed.length > named.length) named.push(`and ${withCommas(assumed.length - named.length)} more`);
  const caveats = [
    ...(named[0] ? [`Assumed, because not given: ${named.join('; ')}.`] : []),
    ...(result.unchecked ?? []).map((title) => `Not checked, for want of facts: ${title}.`),
  ];
  // The steps that are shown are traced first, since a trace has a limit.
  const steps = listSteps(account);
  const facts = new NeededFacts(trace).find(asked, only?.map(({ target }) => target) ?? askedVariables(run, goal));
  // The first line of the steps says as much as the summary of a single result.
  const before = summary.length === 1 && account.selection.results.length === 1 ? [] : summary;
  return {
    summary,
    reasons: principalReasons(steps.slice(0, account.selection.results.length)),
    results: account.selection.results.map((_, at) => at),
    steps,
    assumed,
    facts,
    text: accountAsText(account, before, caveats, () => factsInWords(run, facts)),
  };
}
