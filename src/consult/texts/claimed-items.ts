import { isWithin, pathText } from '../../data/values/names.ts';
import { type FactPath, findFact } from '../../engine/facts/fact-paths.ts';
import type { Field } from '../../kb/model.ts';
import { type FactSet, isPresenceMarker, isSameValue } from '../facts/fact-set.ts';
import { inRemovalOrder, itemNamedIn, itemsAlong, type ListItem, positionIn, renumbered } from '../facts/list-items.ts';
import { type CheckedFact, callsItUnknown } from './check-claims.ts';

type Stated = CheckedFact & { is: 'stated' };

const factOf = (each: CheckedFact): string =>
  each.path ? pathText(each.path.steps) : each.is === 'rejected' ? each.claim.fact : '';
const isValue = (each: CheckedFact): each is Stated => each.is === 'stated' && !isPresenceMarker(each);

/**
 * Whether the text supports that an item exists. A field called unknown is not enough, since a model says that of items
 * that it invents too.
 */
function isSupported(own: readonly CheckedFact[], others: readonly CheckedFact[]): boolean {
  const isRefused = own.some(({ is }) => is === 'rejected');
  const isBorrowed = (quote: string) => others.some((each) => isValue(each) && each.quote.includes(quote));
  return own.some((each) => {
    if (each.is === 'rejected') return each.isInText;
    if (each.is === 'stated') return true;
    return each.quote !== '' && (callsItUnknown(each.quote) || !(isRefused || isBorrowed(each.quote)));
  });
}

/** Whether the list already has an item with all these values. */
function isAlreadyListed(own: readonly CheckedFact[], { fact, list }: ListItem, factSet: FactSet): boolean {
  const values = own.filter(isValue);
  const holds = (at: number) => (each: Stated) => {
    const twin = pathText([...list.steps, at]) + factOf(each).slice(fact.length);
    return factSet.agreed.some(
      (known) => known.fact === twin && isSameValue(each.path.field.type, known.value, each.value),
    );
  };
  const positions = new Set(factSet.agreed.flatMap((known) => positionIn(list, known.fact) ?? []));
  return values.length > 0 && [...positions].some((at) => values.every(holds(at)));
}

/** Relabels a rejected claim whose item was dropped, since another item may now have its number. */
const withoutNumber = (path: FactPath, { path: item, list }: ListItem): FactPath => ({
  ...path,
  label: path.label.replace(item.label, () => `an item of ${list.label}`),
});

/**
 * Drops the new list items that nothing in the text supports, and renumbers the rest so that no gap is asked about. A
 * supported item stays, however little is known of it. Reading a text again adds no duplicate item.
 */
export function dropUnsupportedItems(
  checked: readonly CheckedFact[],
  inputs: readonly Field[],
  factSet: FactSet,
  isReadAgain: boolean,
): CheckedFact[] {
  const items = checked.flatMap((each) => {
    const item = itemNamedIn(inputs, factOf(each));
    return item ? itemsAlong(inputs, item) : [];
  });
  let settled = [...checked];
  const leftOut: CheckedFact[] = [];
  for (const item of inRemovalOrder(items)) {
    if (item.at < factSet.lengthOf(item.list) || item.path.field.type.kind !== 'record') continue;
    const own = settled.filter((each) => isWithin(factOf(each), item.fact));
    const others = settled.filter((each) => !own.includes(each));
    if (isSupported(own, others) && !(isReadAgain && isAlreadyListed(own, item, factSet))) {
      const quote = own.find((each) => each.quote !== '')?.quote ?? '';
      if (!own.some(({ is }) => is === 'stated')) settled.push({ is: 'stated', path: item.path, value: {}, quote });
      continue;
    }
    for (const each of own)
      if (each.is === 'rejected') leftOut.unshift({ ...each, path: each.path && withoutNumber(each.path, item) });
    settled = others.map((each) => {
      const path = each.path && findFact(inputs, renumbered(factOf(each), item) ?? '');
      return path ? { ...each, path } : each;
    });
  }
  return [...leftOut, ...settled];
}
