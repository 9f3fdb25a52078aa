/** Makes facts unknown again, and takes items out of their lists. */
import { someOf } from '../../analysis/examples/words.ts';
import { isWithin, pathText } from '../../data/values/names.ts';
import type { FactPath } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import { counted } from '../../util/wording.ts';
import { describeValue, isPresenceMarker, type ResolvedFact } from '../facts/fact-set.ts';
import { inRemovalOrder, isItem, type ListItem, renumbered } from '../facts/list-items.ts';
import type { StatedFact } from '../facts/saved-consultation.ts';
import type { ConsultationState } from './consultation-state.ts';

/** Adds a presence marker for an item with no statements left, so that it stays in its list. */
export function keepItem(state: ConsultationState, fact: string, from: StatedFact['from']): void {
  if (!state.saved.statements.some((each) => isWithin(each.fact, fact)))
    state.saved.statements.push({ fact, value: {}, from });
}

export function makeUnknown(state: ConsultationState, path: FactPath): void {
  const fact = pathText(path.steps);
  state.clear(fact, (each) => !isWithin(each.fact, fact));
  state.record('fact', `${path.label} is unknown.`);
}

export function removeItems(state: ConsultationState, items: readonly ListItem[]): void {
  const { factSet } = state;
  const lengths = new Map<string, number>();
  for (const item of inRemovalOrder(items)) {
    const whole = pathText(item.list.steps);
    const length = lengths.get(whole) ?? factSet.lengthOf(item.list);
    const known = factSet.agreed.filter((each) => isWithin(each.fact, item.fact) && !isPresenceMarker(each));
    removeItem(state, item, length, known);
    lengths.set(whole, length - 1);
  }
}

/** The items after it move up. A list that loses its only item is unknown, since nobody has said that there are none. */
function removeItem(state: ConsultationState, item: ListItem, length: number, known: readonly ResolvedFact[]): void {
  const { saved } = state;
  const { list, at } = item;
  const whole = pathText(list.steps);
  const from = saved.statements.find(({ fact }) => isWithin(fact, whole))?.from ?? 'answer';
  state.dropDependents(({ fact }) => isWithin(fact, whole));
  saved.statements = saved.statements.flatMap((each) => {
    const fact = renumbered(each.fact, item);
    if (fact !== whole || !Array.isArray(each.value) || each.value.length === 0)
      return fact === undefined ? [] : { ...each, fact };
    return each.value.length > 1 ? { ...each, value: each.value.toSpliced(at, 1) } : [];
  });
  saved.skipped = saved.skipped.flatMap((fact) => renumbered(fact, item) ?? []);
  state.changeAssumptions((note) => {
    const fact = renumbered(note.fact, item);
    return fact === undefined ? [] : { ...note, fact };
  });
  const variable = saved.goal && renumbered(saved.goal.variable, item);
  if (saved.goal && variable !== undefined) saved.goal = { ...saved.goal, variable };
  else if (saved.goal) state.choose(state.namedKb, undefined);
  const outer = state.itemOf(list);
  if (length > 1 && item.path.field.type.kind === 'record')
    keepItem(state, pathText([...list.steps, length - 2]), from);
  else if (outer) keepItem(state, outer.fact, from);
  state.removed.push(item);
  state.record('fact', `${item.path.label} is removed.`);
  const left = length > 1 ? `which leaves ${counted(length - 1, 'item')}` : 'and it was the only one';
  const values = known.length > 0 ? ` It held ${someOf(known.map(describeValue))}.` : '';
  state.notify(`${item.path.label} is removed, ${left}.${values}`);
}

/** Items are numbered as they were before any of them is taken out. */
export function forgetFacts(state: ConsultationState, ...paths: FactPath[]): void {
  const { factSet } = state;
  const gone: ListItem[] = [];
  for (const path of paths) {
    const item = state.itemOf(path);
    const length = item ? factSet.lengthOf(item.list) : 0;
    if (item && isItem(path)) {
      if (item.at >= length)
        throw new HornbookError(`there is no ${item.path.label}: the list has ${counted(length, 'item')}`);
      gone.push(item);
      continue;
    }
    const ofItem = () => state.saved.statements.filter(({ fact }) => item && isWithin(fact, item.fact));
    const before = ofItem();
    makeUnknown(state, path);
    if (!item || item.at >= length || ofItem().length > 0) continue;
    // An item that came only from a text is removed when the user rejects the last of its facts.
    const isTurnedDown = before.length > 0 && before.every(({ from, unconfirmed }) => from === 'text' && unconfirmed);
    keepItem(state, item.fact, before[0]?.from ?? 'text');
    if (isTurnedDown) gone.push(item);
  }
  removeItems(state, gone);
}
