/** Searches for the least change of the facts that would give another result. */
import { isWithin } from '../../data/values/names.ts';
import { Decision } from '../../engine/decision.ts';
import type { SettledValue } from '../../engine/evaluation/run.ts';
import { withoutAssumptions } from '../../engine/facts/assumed.ts';
import { type FactPath, findFact } from '../../engine/facts/fact-paths.ts';
import { figuresOf } from '../../engine/why/figures.ts';
import { subjectOf } from '../../engine/why/labels.ts';
import { isRefusal } from '../../engine/why/refusals.ts';
import { NO_SOURCE } from '../../formats/writing/write-rules.ts';
import { call, definition, joined, NONE, named, numeral, operation } from '../../kb/build-expressions.ts';
import { FactError } from '../../kb/errors.ts';
import { holdsExactText } from '../../kb/exact-text.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import type { Json, JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Expression } from '../../kb/model.ts';
import { toJson } from '../../kb/values.ts';
import { freeName } from '../../language/editing/write-declarations.ts';
import { unlessThrown } from '../../util/catching.ts';
import { listed } from '../../util/wording.ts';
import { askableInputs } from '../facts/named-kb.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import { resultInWords } from '../state/results.ts';
import { type InsightStep, type Solve, step } from './insight.ts';

const MAX_CHANGES = 4;

/** What the result is to become: this value, or none of these. */
export interface Wanted {
  op: '=' | '!=';
  values: Json[];
}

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

/** Adds a variable that compares the result with given values, since the solver seeks a value and not a change. */
function withFlipVariable(kb: CompiledKb, { path, target }: SettledValue, { op, values }: Wanted) {
  const { type } = target.variable;
  const taken = new Set([...kb.inputs, ...kb.variables].map((field) => field.name));
  const given = Object.fromEntries(values.map((value, at) => [freeName(`the value to compare ${at}`, taken), value]));
  const flipped = freeName('another result', taken);
  const { value, items } = expressionFor(findFact(withItemFields(kb), path)?.steps ?? [path]);
  const comparison = joined('and', [
    ...items.map((item) => operation('!=', item, NONE)),
    ...Object.keys(given).map(
      (name): Expression => ({
        kind: 'operation',
        op,
        args: [value, named(name)],
        ...(holdsExactText(type) && { exact: type }),
      }),
    ),
  ]);
  const extended: CompiledKb = {
    ...kb,
    inputs: [...kb.inputs, ...Object.keys(given).map((name) => ({ name, type: { ...type, optional: true as const } }))],
    variables: [...kb.variables, { name: flipped, type: { kind: 'boolean' }, output: true }],
    rules: [...kb.rules, definition(`define ${flipped}`, flipped, comparison, NO_SOURCE)],
  };
  return { extended, given, flipped };
}

/** The best first: to be refused on other grounds helps nobody. */
export function otherThan(result: SettledValue): Wanted[] {
  const { settlement, target } = result;
  const any: Wanted = { op: '!=', values: [toJson(settlement.value)] };
  if (typeof settlement.value !== 'string' || !isRefusal(result)) return [any];
  if (isRefusal(result, '')) return [{ op: '=', values: [null] }, any];
  const { type } = target.variable;
  const refusals = type.kind === 'text' ? (type.choices ?? []).filter((choice) => isRefusal(result, choice)) : [];
  return refusals[1] ? [{ op: '!=', values: refusals }, any] : [any];
}

/**
 * Takes the first of `wanted` that can be reached. For the result of an item, it tries that item's own facts first.
 * With `keepsNumbers` it tries only those of its facts that are no numbers, and says nothing unless one will do.
 */
export async function smallestChange(
  state: ConsultationState,
  result: SettledValue,
  wanted: readonly Wanted[],
  solve: Solve,
  keepsNumbers: boolean,
): Promise<InsightStep | undefined> {
  const { namedKb, saved } = state;
  const facts = state.factSetWithAssumed.facts();
  const { labels } = figuresOf(Decision.runOf(state.decide()).program);
  const label = labels.ofValue(result);
  const outcomeWith = (changed: JsonObject): string => {
    const [now] = Decision.valuesOf(state.decideWithoutAssuming(changed, { variable: result.path })) as [SettledValue];
    const others = now.item ? Decision.valuesOf(state.decideWithoutAssuming(changed, undefined)) : [];
    const beside = others.filter(({ item, path }) => item?.path === now.item?.path && path !== now.path);
    const parts = beside.map((each) => `${labels.ofValue(each, subjectOf(each))} to ${resultInWords(each)}`);
    return `${listed([`${label} comes to ${resultInWords(now)}`, ...parts])}.`;
  };
  const all = askableInputs(namedKb).map(({ name }) => name);
  const own = result.item && findFact(namedKb.kb.inputs, result.item.path) ? [[result.item.path]] : [];
  const notNumbers = state.factSetWithAssumed.displayed.flatMap(({ fact, path: { field } }) =>
    ['number', 'list', 'record'].includes(field.type.kind) || (result.item && !isWithin(fact, result.item.path))
      ? []
      : fact,
  );
  const tries = keepsNumbers ? [notNumbers].filter(([first]) => first) : [...own, all];
  let last = step('');
  for (const each of wanted) {
    const { extended, given, flipped } = withFlipVariable(namedKb.kb, result, each);
    for (const change of tries) {
      const search = { goal: { variable: flipped, value: true }, facts: { ...facts, ...given }, change };
      const { options, impossible, inconclusive } = await solve<'suggest'>(
        { kind: 'suggest', kb: withoutAssumptions(extended), ...search },
        { today: saved.today },
      );
      const [least, ...others] = options.slice(0, MAX_CHANGES).flatMap((option) => {
        const then = unlessThrown(FactError, () => outcomeWith({ ...facts, ...option.facts }));
        return then ? `${option.steps.map(({ text }) => text).join('; ')}. Then ${then}` : [];
      });
      const notes = [...others.map((way) => `Or: ${way}`), ...inconclusive].map((text) => step(text));
      if (least) return step(`The smallest change: ${least}`, notes);
      last = impossible
        ? step(`No other facts would have changed ${label}.`)
        : step(`No change was found that turns ${label}, but there may be one.`, notes);
      if (!impossible && change === all) return last;
    }
  }
  return keepsNumbers ? undefined : last;
}
