/** Says how each step came by its value. The steps and the text of a `Why` are both made of this. */
import { sum } from '../../kb/calculations.ts';
import { withCommas } from '../../kb/limits.ts';
import type { Citation, Rule, Type } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { Failure, gapIn, isGap, Unknown } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { firstFew, listed } from '../../util/wording.ts';
import type { SettledValue } from '../evaluation/run.ts';
import { statusOf } from '../evaluation/settle.ts';
import { causeInWords } from '../explain/explain.ts';
import { messageOf } from '../explain/messages.ts';
import { ruleLabel, ruleName, valueInWords, whyNoRow } from '../explain/phrases.ts';
import { findFact } from '../facts/fact-paths.ts';
import { type Context, type Figures, inside, type Placing, type Term, taken } from './figures.ts';
import { subjectOf } from './labels.ts';
import type { Miss } from './misses.ts';
import { isLeftToDefault } from './missing-rows.ts';
import type { Ranking } from './quotes.ts';
import { MOST_REASONS, type Selection, stepsUsedBy } from './selection.ts';
import { membersShown } from './shown-items.ts';
import { sourcesOfCall, sourcesOfRule } from './sources.ts';
import { testsInWords } from './tests-in-words.ts';
import type { WhyRule, WhyStep } from './why.ts';
import {
  calledIn,
  isCall,
  isExtreme,
  isFixed,
  pathOfItem,
  type Step,
  type TracedRule,
  type Working,
} from './working.ts';

export type AccountRule = Omit<WhyRule, 'terms' | 'uses'> & { terms?: Term[]; uses: Step[] };

/** `unmet` has the tests that kept the other rules from applying. */
export type AccountStep = Omit<WhyStep, 'rules' | 'nearestMiss' | 'uses'> & {
  rules: AccountRule[];
  unmet: string[];
  nearestMiss?: AccountRule;
};

const MOST_NAMED = 6;

const NO_VALUE = { conflict: 'in conflict', failed: 'not worked out', undetermined: 'not settled yet' };

/** Its value in words, or else what stands in the way of one. */
export const outcomeOf = ({ settlement: { status, value }, target }: SettledValue): string =>
  status === 'decided' || status === 'none' ? valueInWords(value, target.variable) : NO_VALUE[status];

const contextOf = (step: Step | undefined, placing: Placing): Context => ({
  within: step ? subjectOf(step) : [],
  call: step && isCall(step) ? step : undefined,
  placing,
  tests: [],
});

export class Account {
  readonly selection: Selection;
  readonly #figures: Figures;
  readonly #sources = new Map<object, Citation[]>();

  constructor(selection: Selection, figures: Figures) {
    this.selection = selection;
    this.#figures = figures;
  }

  /** What the step `above` has said of its item and its arguments is not said again. */
  describe(step: Step, above?: Step, placing: Placing = () => undefined): AccountStep {
    const label = this.#figures.labelOfStep(step, contextOf(above, placing));
    const context = () => contextOf(step, placing);
    if (!isCall(step)) return this.#describeValue(step, label, context);
    const { formula, body, type } = step;
    const { name, place, title = name } = formula;
    const [value, gap] = [valueInWords(body.value, type), gapIn(body.value)];
    const worked = this.#worked([], body, context(), type);
    const rules = [
      {
        id: name,
        place: { ...place },
        value,
        ...worked,
        sources: cached(this.#sources, step, () => sourcesOfCall(step, this.#ranking(title))),
      },
    ];
    const status = gap ? statusOf(gap) : body.value === null ? 'none' : 'decided';
    return {
      kind: 'function',
      name,
      label,
      status,
      value: gap ? NO_VALUE[statusOf(gap) as 'failed'] : value,
      rules,
      notes: [],
      unmet: [],
    };
  }

  #describeValue(step: SettledValue, label: string, context: () => Context): AccountStep {
    const { path: name, target, item, settlement } = step;
    const { rules, others, unmet, nearest } = this.selection.of(step);
    const [type, missingRows] = [this.#figures.types.ofVariable(target.variable.name) as Type, this.#missingRows(step)];
    return {
      kind: target.adds ? 'total' : 'value',
      name,
      label,
      ...(item && { item: item.path }),
      status: settlement.status,
      value: outcomeOf(step),
      rules: rules.map((rule) => this.#rule(rule, step, context(), type)),
      notes: this.#notes(step, others, type),
      unmet: [...missingRows, ...testsInWords(this.#figures, unmet, context())].slice(0, MOST_REASONS),
      ...(missingRows[0] && { missingRow: listed(missingRows) }),
      ...(nearest && { nearestMiss: this.#miss(nearest, step, context(), type) }),
    };
  }

  #ranking(label: string): Ranking {
    const { program, slots } = this.selection.trace.run;
    const choices = program.kb.inputs.map(({ type }, slot) => type.kind === 'text' && type.choices && slots[slot]);
    return { label, choices: choices.filter((choice) => typeof choice === 'string') };
  }

  #worked(tests: Working[], whole: Working | undefined, context: Context, type: Type | undefined) {
    const figures = this.#figures;
    const result = whole && taken(whole, context);
    const worked = result && !isFixed(result) ? result : undefined;
    const isTest = typeof worked?.value === 'boolean';
    const terms = worked && !isTest ? figures.terms(worked, { ...context, tests: [] }, type) : [];
    // A value that is only passed on says from where, wherever that step stands.
    const placing: Placing = worked?.step && !isCall(worked.step) ? () => undefined : context.placing;
    const working = worked && !isTest && figures.calculation(worked, { ...context, placing }, type);
    const when = testsInWords(figures, [...tests, ...context.tests, ...(worked && isTest ? [worked] : [])], context);
    return {
      when: [...when, ...(worked ? this.#filters(worked, context) : [])],
      ...(working && { working }),
      ...(terms.length > 1 && { terms }),
      uses: [...stepsUsedBy([whole, ...tests]).keys()],
    };
  }

  /** Why items are left out of a sum, and why the one that was picked could be. */
  #filters(working: Working, context: Context): string[] {
    const { parts, members, step } = working;
    if (!members) return step ? [] : parts.flatMap((part) => this.#filters(part, context));
    const name = calledIn(working);
    const isPicking = isExtreme(name) || name === 'first';
    const shown = membersShown(working);
    const winner = isPicking && !isGap(working.value) && shown.find((each) => each.working && !each.working.isMinor);
    return shown.flatMap((member) => {
      const isTold = member === winner || (name === 'sum' && !member.isKept);
      const tests =
        isTold && member.filter && listed(testsInWords(this.#figures, [member.filter], inside(member, context)));
      return tests
        ? `${this.#figures.labelOfMember(member, context)} ${member.isKept ? 'counts' : 'is left out'} (${tests})`
        : [];
    });
  }

  #named(rule: Rule, row?: TracedRule['row']): Pick<WhyRule, 'id' | 'title' | 'row' | 'sheet' | 'place'> {
    const table = this.selection.trace.run.program.tableOf(rule);
    const title = table ? (table.title ?? labelOf(table)) : rule.kind === 'rule' && ruleLabel(rule);
    const number = row?.number ?? (table && Number(/\d+$/.exec(rule.id.slice(table.name.length))?.[0]));
    return {
      id: rule.id,
      ...(title && { title }),
      ...(number && { row: number }),
      ...(row && { sheet: row.file }),
      place: { ...rule.place },
    };
  }

  #rule(
    traced: TracedRule,
    { item: owner, target, settlement }: SettledValue,
    outer: Context,
    type: Type,
  ): AccountRule {
    const { rule, item, row, value, tests, working, isSure } = traced;
    const { run } = this.selection.trace;
    const context = item ? { ...outer, within: pathOfItem(item) } : outer;
    // A message is for the person affected, who must not be told the words of a rule that has not won.
    const because = isSure && !isGap(settlement.value) ? messageOf(run, rule, item) : undefined;
    const own = tests.filter((test) => !test.isMinor || test.value !== true);
    return {
      ...this.#named(rule, row),
      ...(item && item !== owner && { item: this.#figures.labels.at(context.within, outer.within) }),
      ...(rule.kind === 'default' && { isDefault: true }),
      ...(!isSure && { isOpen: true }),
      value: valueInWords(value, type),
      ...this.#worked(own, working, context, type),
      ...(because !== undefined && { because }),
      sources: cached(this.#sources, traced, () =>
        sourcesOfRule(run.program, traced, this.#ranking(`${rule.title ?? ''} ${labelOf(target.variable)}`)),
      ),
    };
  }

  #miss({ rule, value, tests }: Miss, { settlement }: SettledValue, context: Context, type: Type): AccountRule {
    const [winner] = settlement.cited;
    const when = testsInWords(this.#figures, tests, context).slice(0, MOST_REASONS);
    return {
      ...this.#named(rule),
      value: value === undefined ? 'a value' : valueInWords(value, type),
      when: when[0] ? when : [`${winner ? ruleName(winner.rule) : 'another rule'} goes before it`],
      sources: sourcesOfRule(this.selection.trace.run.program, { rule, tests: [] }, this.#ranking(ruleLabel(rule))),
      uses: [],
    };
  }

  /** A key that is in no row may be mistyped, so it is named even where a default takes over. */
  #missingRows(value: SettledValue): string[] {
    const { run } = this.selection.trace;
    if (!isLeftToDefault(value)) return [];
    return value.target.conclusions.flatMap((conclusion) => {
      const { lookup } = conclusion;
      if (!lookup) return [];
      run.enter(value.item);
      return (run.holds(conclusion) === true && whyNoRow(lookup, lookup.keysIn(run.slots))) || [];
    });
  }

  #notes(step: SettledValue, others: TracedRule[], type: Type): string[] {
    const { run } = this.selection.trace;
    const { target, settlement } = step;
    const { soFar, cited, status } = settlement;
    // What is lacking or has failed is said of the result and of its origin, and not of every step between.
    const isPassedOn =
      !this.selection.results.includes(step) &&
      [...this.selection.usesOf(step).keys()].some((used) =>
        isCall(used) ? isGap(used.body.value) : used.settlement.gap,
      );
    const gap = isPassedOn ? undefined : settlement.gap;
    const amounts = others.map(({ value }) => value);
    const isTotal = target.adds && type.kind === 'number' && !settlement.gap;
    const missing = (gap instanceof Unknown ? run.mostInformativeFirst(gap.missing) : []).map((fact, at) => {
      const path = at < MOST_NAMED + 2 && findFact(run.program.kb.inputs, fact)?.steps;
      return path ? this.#figures.labels.at(path) : fact;
    });
    return [
      gap instanceof Failure &&
        `It fails because ${causeInWords({ ...gap.cause, message: this.#figures.failure(gap.cause) })}.`,
      missing.length > 0 && `It needs ${firstFew(missing, MOST_NAMED)}.`,
      soFar !== undefined && `So far the rules give ${valueInWords(soFar, type)}, but that may change.`,
      target.adds && status === 'decided' && cited.length === 0 && 'No rule adds anything to it.',
      others.length > 0 &&
        (isTotal
          ? `Another ${withCommas(others.length)} amounts add ${valueInWords(sum(amounts), type)} in all.`
          : `This leaves out ${withCommas(others.length)} more of its rules.`),
    ].filter((note) => typeof note === 'string');
  }
}
