/** Closures that go through a list: a `for`, a function of a list, and `before` and `position`. */
import type { LinkedBlock } from '../../kb/blocks.ts';
import { type ListForm, type ListMember, unsettled } from '../../kb/built-in-forms.ts';
import { attempt } from '../../kb/errors.ts';
import { filterAndKeysOf, operands, pathOf } from '../../kb/expressions.ts';
import { truthOf } from '../../kb/logic.ts';
import type { Expression, ExpressionOf } from '../../kb/model.ts';
import { sortedByKeys } from '../../kb/sorting.ts';
import { type Gap, isGap, mergeAll, type RuntimeValue, Unknown } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import type { AssumptionTracker } from './assumption-tracker.ts';
import { type ItemOrder, keysOf, type Sequence, type Summary } from './item-order.ts';
import type { Item } from './items.ts';
import { localsReadBy, type Repeats } from './repeats.ts';
import { type Evaluate, failing, isNone, type Scope, type Slots, unknownIn } from './scope.ts';
import { COST_TO_READ, COST_TO_STORE, type StepCounter, stepsIn } from './step-counter.ts';

/** What loops need of the `Evaluator`. */
export interface LoopHost {
  steps: StepCounter;
  assumptions: AssumptionTracker;
  repeats: Repeats | undefined;
  prepare(expression: Expression, scope: Scope): Evaluate;
  keyFor(read: Expression, scope: Scope): Evaluate<unknown>;
  newSlot(): number;
  /** For `before(line)` or `position(line)`: the block of `line`, and its order. */
  orderAskedBy(call: Expression, scope: Scope): { block: LinkedBlock; order: ItemOrder } | undefined;
}

/** What a `for` does with the item that is in `slot`. A plain list keeps each item as it is. */
function bodyOf(host: LoopHost, source: Expression, scope: Scope) {
  const slot = host.newSlot();
  const each = source.kind === 'each' ? source : undefined;
  const inner = each ? { ...scope, locals: new Map(scope.locals).set(each.item, slot) } : scope;
  const where: Evaluate = each?.where ? host.prepare(each.where, inner) : () => true;
  const value: Evaluate = each ? host.prepare(each.value, inner) : (slots) => slots[slot] as RuntimeValue;
  const steps = each ? stepsIn(...filterAndKeysOf(each), each.value) : 1;
  return { slot, where, value, steps, order: each?.order, keys: keysOf(each ?? {}, inner, host) };
}

/** The members of a list, or of a `for`, with what each still depends on. */
function membersOf(
  host: LoopHost,
  whole: Expression,
  source: Expression,
  scope: Scope,
  needsValues: boolean,
  body = bodyOf(host, source, scope),
): Evaluate<ListMember[] | Gap> {
  const listed = source.kind === 'each' ? source.list : source;
  const list = host.prepare(listed, scope);
  const fail = failing(whole, scope);
  const { slot, where, value, steps, order, keys } = body;
  return (slots) => {
    const items = list(slots);
    if (items instanceof Unknown) {
      // Ask along with the list for the other facts that the loop reads.
      slots[slot] = items;
      const kept = where(slots);
      const needs = truthOf(kept) ? [...(needsValues ? [value(slots)] : []), ...keys(slots)] : [];
      return mergeAll([items, unknownIn(kept), ...needs.map(unknownIn)]) as Gap;
    }
    if (!Array.isArray(items)) return isGap(items) ? items : fail(isNone(listed));
    host.steps.spend(slots, items.length * steps, scope.owner);
    const members: (ListMember & { keys?: RuntimeValue[] })[] = [];
    for (const item of items) {
      slots[slot] = item;
      const kept = truthOf(where(slots));
      if (kept !== false)
        members.push(order ? { kept, value: value(slots), keys: keys(slots) } : { kept, value: value(slots) });
    }
    if (!order) return members;
    const keyed = members as Required<(typeof members)[0]>[];
    const gap = mergeAll(keyed.flatMap((member) => member.keys.filter(isGap)));
    return gap
      ? (mergeAll([unsettled(members), gap]) as Gap)
      : attempt<ListMember[] | Gap>(() => sortedByKeys(keyed, order), fail);
  };
}

export function comprehension(host: LoopHost, each: ExpressionOf<'each'>, scope: Scope): Evaluate {
  const members = membersOf(host, each, each, scope, false);
  return (slots) => {
    const found = members(slots);
    return isGap(found) ? found : (unsettled(found) ?? found.map(({ value }) => value));
  };
}

/** What the body of a loop over `before(…)` reads that may differ among the items of the block. */
function readOfItem(source: Expression, block: LinkedBlock, scope: Scope): Expression[] {
  if (source.kind !== 'each') return [];
  const outer = block.chain.slice(0, -1).flatMap(({ item }) => (scope.locals?.has(item) ? [] : item));
  return localsReadBy({ ...source, list: { kind: 'none' } }).filter(
    (read) => !outer.includes(pathOf(read, 'local')?.[0] as string),
  );
}

/**
 * A summary of `before(…)` that carries on from where it was for the item before. If it reads a field of the item, it
 * carries on from the last item with the same value there. Undefined if this call is not one.
 */
function runningSummary(
  host: LoopHost,
  call: ExpressionOf<'call'>,
  form: ListForm,
  scope: Scope,
  body: ReturnType<typeof bodyOf>,
  afresh: Evaluate,
): Evaluate | undefined {
  const [source] = operands(call);
  const { block, order } = host.orderAskedBy(source.kind === 'each' ? source.list : source, scope) ?? {};
  const { extend } = form;
  if (!block || !order || !extend || (source.kind === 'each' && source.order)) return undefined;
  const { steps, assumptions, repeats } = host;
  const fail = failing(call, scope);
  const reads = readOfItem(source, block, scope).map((read) => host.keyFor(read, scope));
  const keys = [(slots: Slots) => order.groupAt(slots), ...reads];
  const summariesIn = (sequence: Sequence, slots: Slots): Summary[] | undefined => {
    if (reads.length === 0) return cached(sequence.summaries, call, () => []);
    const entry = repeats?.entryFor<Summary[]>(slots, keys);
    // Most values of something like a serial number never come again, and for one item the plain loop is quicker.
    const summaries = entry?.held;
    if (entry) entry.held ??= [];
    return summaries;
  };
  return (slots) => {
    const { sequence, ahead } = order.placeOf(slots);
    const summaries = summariesIn(sequence, slots);
    if (!summaries || (isGap(ahead) && reads.length > 0)) return afresh(slots);
    if (isGap(ahead)) return ahead;
    summaries[0] ??= { value: form.summarise([], fail), trail: undefined };
    while (summaries.length <= ahead) {
      const last = summaries.at(-1) as Summary;
      const mark = assumptions.mark(slots);
      assumptions.note(slots, last.trail);
      steps.spend(slots, body.steps, scope.owner);
      slots[body.slot] = (sequence.items[summaries.length - 1] as Item).value;
      const kept = truthOf(body.where(slots));
      const value = kept === false ? last.value : extend(last.value, { kept, value: body.value(slots) }, fail);
      if (isGap(value)) steps.spendOnGap(slots, value, scope.owner);
      else if (kept) steps.spendOnArithmetic(slots, [value, last.value], scope.owner);
      const trail = assumptions.cut(slots, mark);
      summaries.push(value === last.value && trail === last.trail ? last : { value, trail });
    }
    const summary = summaries[ahead] as Summary;
    assumptions.note(slots, summary.trail);
    return summary.value;
  };
}

/** A function of one list, such as `sum`. */
export function summary(host: LoopHost, call: ExpressionOf<'call'>, form: ListForm, scope: Scope): Evaluate {
  const { items, needsEveryItem, comparesItems, summarise } = form;
  const [source] = operands(call);
  const body = bodyOf(host, source, scope);
  const members = membersOf(host, call, source, scope, items !== 'ignored', body);
  const fail = failing(call, scope);
  const afresh: Evaluate = (slots) => {
    const found = members(slots);
    if (isGap(found)) return found;
    if (!needsEveryItem && !comparesItems) return summarise(found, fail);
    const values = found.map(({ value }) => value);
    if (comparesItems)
      host.steps.spendOnSize(slots, host.assumptions.noteAllIn(slots, values), COST_TO_STORE, scope.owner);
    host.steps.spendOnArithmetic(slots, values, scope.owner);
    const result = summarise(found, fail);
    // Many short fractions may have a long sum.
    host.steps.spendOnArithmetic(slots, [result, result], scope.owner);
    if (Array.isArray(result)) host.steps.spend(slots, result.length * COST_TO_STORE, scope.owner);
    return result;
  };
  return runningSummary(host, call, form, scope, body, afresh) ?? afresh;
}

/** `position(line)` or `before(line)`. */
export function placeInBlock(host: LoopHost, call: ExpressionOf<'call'>, scope: Scope): Evaluate {
  const { order } = host.orderAskedBy(call, scope) as { order: ItemOrder };
  return (slots) => {
    const { sequence, ahead } = order.placeOf(slots);
    if (isGap(ahead)) return ahead;
    if (call.name === 'position') return ahead + 1;
    host.steps.spend(slots, ahead * COST_TO_READ, scope.owner);
    return sequence.items.slice(0, ahead).map(({ value }) => value);
  };
}
