/** Turns a run into the result that a caller gets. */

import { HornbookError } from '../kb/errors.ts';
import { type Json, type JsonObject, setEntry } from '../kb/json.ts';
import { MAX_MISSING_LISTED, withCommas } from '../kb/limits.ts';
import { Failure, type Gap, mergeAll, type RuntimeValue, toJson, Unknown } from '../kb/values.ts';
import { cached } from '../util/cache.ts';
import { type AskedList, askedLists, askedValues, askedVariables } from './evaluation/asked.ts';
import { type CheckedGoal, meetsGoal } from './evaluation/goal.ts';
import { stillNeededFor } from './evaluation/hypothesis.ts';
import type { Item, ItemGroup } from './evaluation/items.ts';
import type { Outcome, Result } from './evaluation/result.ts';
import type { Run, SettledValue } from './evaluation/run.ts';
import { ruleIdsOf, type Settlement } from './evaluation/settle.ts';
import { waitsFor } from './evaluation/step-counter.ts';
import { valueAt, withValueAt } from './facts/fact-paths.ts';
import type { Trail } from './facts/marked-record.ts';

const missingFrom = (run: Run, gap: Gap | undefined): string[] =>
  gap instanceof Unknown ? run.mostInformativeFirst(gap.missing) : [];

function outcomeOf(run: Run, { status, cited, gap, soFar }: Settlement, asJson: typeof toJson): Outcome {
  const rules = ruleIdsOf(cited);
  if (gap instanceof Failure) return { status: 'failed', cause: { ...gap.cause } };
  if (status === 'decided' || status === 'conflict') return { status, rules };
  if (status === 'none') return { status };
  const outcome = { status: 'undetermined' as const, missing: missingFrom(run, gap) };
  return soFar === undefined ? outcome : { ...outcome, soFar: asJson(soFar), rules };
}

/** When every item waits for the facts of every other, the outcomes grow as the square of the list. */
function refuseTooManyMissing(asked: readonly SettledValue[]): void {
  let listed = 0;
  for (const { path, item, settlement } of asked) {
    if (!item || !(settlement.gap instanceof Unknown)) continue;
    listed += settlement.gap.missing.size;
    if (listed > MAX_MISSING_LISTED)
      throw new HornbookError(
        `the outcomes of the items would list more than ${withCommas(MAX_MISSING_LISTED)} missing facts, which is the limit; ` +
          `they had got to \`${path}\`, ${waitsFor(settlement.gap)}`,
      );
  }
}

/** The lists that are known, each where it stands among the facts, with a record of reported fields for each item. */
function itemsIn(
  run: Run,
  lists: readonly AskedList[],
  owner: Item | undefined,
  records: Map<Item, JsonObject>,
): JsonObject {
  let holder = (owner && records.get(owner)) ?? {};
  for (const { list, inside } of lists) {
    const [group] = run.groupsOf(list, owner) as [ItemGroup];
    if (group.gap) continue;
    // A list that a `define` builds for an item may be an output itself, and its records then gain the fields.
    const built = valueAt(holder, list.steps);
    const items = group.items.map((item): Json => {
      const record = itemsIn(run, inside, item, records);
      return Array.isArray(built) ? { ...built[item.index], ...record } : record;
    });
    holder = withValueAt(holder, list.steps, items) as JsonObject;
  }
  return holder;
}

/** The assumed facts that these trails lead to, and those that these values were worked out from, or hold. */
export function assumedBy(
  { program, slots }: Run,
  values: readonly SettledValue[],
  trails: readonly (Trail | undefined)[],
): string[] {
  const { assumptions } = program.evaluator;
  const mark = assumptions.mark(slots);
  for (const trail of trails) assumptions.note(slots, trail);
  for (const { settlement } of values) {
    assumptions.note(slots, settlement.trail);
    assumptions.noteAllIn(slots, settlement.value);
  }
  return assumptions.factsBehind(slots, assumptions.cut(slots, mark) ?? []);
}

const groupsAsked = (run: Run, lists: readonly AskedList[]): ItemGroup[] =>
  lists.flatMap(({ list, inside }) => [...run.groupsOf(list), ...groupsAsked(run, inside)]);

/** `asJson` writes each value. As it is, it keeps every digit of a long number. */
export function resultOf(run: Run, goal: CheckedGoal | undefined, asJson = toJson): Result {
  const { program } = run;
  const values: JsonObject = {};
  const outcomes: Record<string, Outcome> = {};
  const records = new Map<Item, JsonObject>();
  const gaps: (Gap | undefined)[] = [];
  const wanted: RuntimeValue | undefined = goal?.value;
  const asked = askedValues(run, goal);
  refuseTooManyMissing(asked);
  const lists = program.dependencies.items ? askedLists(askedVariables(run, goal)) : [];
  // An empty list is an answer, as an empty total is.
  let passed = lists.length > 0 && asked.length === 0;
  let hasError = false;
  for (const { path, target, item, settlement } of asked) {
    const { status, value, gap } = settlement;
    let outcome = outcomeOf(run, settlement, asJson);
    if (status === 'conflict' || status === 'failed') hasError = true;
    else if (status === 'undetermined')
      gaps.push(wanted === undefined || item?.group.gap ? gap : stillNeededFor(program, target, settlement, wanted));
    else if (wanted === undefined ? status === 'decided' : meetsGoal(value, wanted, target.variable.type) === true) {
      passed = true;
      if (status === 'decided' && item)
        setEntry(
          cached(records, item, () => ({})),
          target.field,
          asJson(value),
        );
      if (status === 'decided' && (!item || goal?.path !== undefined)) setEntry(values, path, asJson(value));
    } else if (outcome.status === 'decided') outcome = { ...outcome, value: asJson(value) };
    // A list that a `define` builds may be an output too, and keeps the outcome that it has as one.
    if (!item?.group.gap || !Object.hasOwn(outcomes, path)) setEntry(outcomes, path, outcome);
  }
  const missing = missingFrom(run, mergeAll(gaps));
  const message = hasError ? 'ERROR' : missing.length > 0 ? 'MISSING_VALUES' : passed ? 'PASSED' : 'FAILED';
  const result: Result = {
    state: message === 'MISSING_VALUES' ? 'STOPPED' : 'FINISHED',
    message,
    values,
    outcomes,
    missing,
  };
  if (lists.length > 0) result.items = itemsIn(run, lists, undefined, records);
  const required = program.kb.requirements && program.checkRequirements(run.slots);
  if (program.evaluator.assumptions.isNeeded)
    result.assumed = assumedBy(run, asked, [required?.trail, ...groupsAsked(run, lists).map(({ trail }) => trail)]);
  if (required) result.unchecked = required.open.map(({ requirement }) => requirement.title ?? '');
  return result;
}
