import { pathText } from '../../data/values/names.ts';
import { type FactPath, findFact } from '../../engine/facts/fact-paths.ts';
import type { Field } from '../../kb/model.ts';
import { type FactSet, isPresenceMarker, isSameValue, isWithin } from '../facts/fact-set.ts';
import { inRemovalOrder, itemNamedIn, itemsAlong, type ListItem, positionIn, renumbered } from '../facts/list-items.ts';
import { type CheckedFact, callsItUnknown } from './check-claims.ts';

type Stated = CheckedFact & { is: 'stated' };

const factOf = (each: CheckedFact): string =>
  each.path ? pathText(each.path.steps) : each.is === 'rejected' ? each.claim.fact : '';
const isValue = (each: CheckedFact): each is Stated => each.is === 'stated' && !isPresenceMarker(each);

/** Whether anything in the text speaks for an item. A model that invents one may still call a part of it unknown. */
function isBorneOut(own: readonly CheckedFact[], others: readonly CheckedFact[]): boolean {
  const isRefused = own.some(({ is }) => is === 'rejected');
  const isBorrowed = (quote: string) => others.some((each) => isValue(each) && each.quote.includes(quote));
  return own.some((each) => {
    if (each.is === 'rejected') return each.isInText;
    if (each.is === 'stated') return true;
    return each.quote !== '' && (callsItUnknown(each.quote) || !(isRefused || isBorrowed(each.quote)));
  });
}

/** Whether an item of the list holds all these values already. */
function isHeld(own: readonly CheckedFact[], { fact, list }: ListItem, book: FactSet): boolean {
  const values = own.filter(isValue);
  const holds = (at: number) => (each: Stated) => {
    const twin = pathText([...list.steps, at]) + factOf(each).slice(fact.length);
    return book.agreed.some((held) => held.fact === twin && isSameValue(each.path.field.type, held.value, each.value));
  };
  const positions = new Set(book.agreed.flatMap((held) => positionIn(list, held.fact) ?? []));
  return values.length > 0 && [...positions].some((at) => values.every(holds(at)));
}

/** What a refused claim is called once its item is gone, and another may have its number. */
const withoutNumber = (path: FactPath, { path: item, list }: ListItem): FactPath => ({
  ...path,
  label: path.label.replace(item.label, () => `an item of ${list.label}`),
});

/**
 * Settles which new items the checked claims bring in. One that nothing bears out is left out, and the rest move up, so that it leaves
 * no empty place to be asked about. One that the text does speak of stays, however little is known of it. A text that is read again adds
 * no item for a second time.
 */
export function dropUnsupportedItems(
  checked: readonly CheckedFact[],
  inputs: readonly Field[],
  book: FactSet,
  isReadAgain: boolean,
): CheckedFact[] {
  const items = checked.flatMap((each) => {
    const item = itemNamedIn(inputs, factOf(each));
    return item ? itemsAlong(inputs, item) : [];
  });
  let settled = [...checked];
  const leftOut: CheckedFact[] = [];
  for (const item of inRemovalOrder(items)) {
    if (item.at < book.lengthOf(item.list) || item.path.field.type.kind !== 'record') continue;
    const own = settled.filter((each) => isWithin(factOf(each), item.fact));
    const others = settled.filter((each) => !own.includes(each));
    if (isBorneOut(own, others) && !(isReadAgain && isHeld(own, item, book))) {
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
