import { Decision } from '../engine/decision.ts';
import { itemResultsOf } from '../engine/item-results.ts';
import type { Why } from '../engine/why/why.ts';
import { counted } from '../util/wording.ts';
import { byItem } from './row-result.ts';

/** What a cell of Excel holds, less some room for the last line. It applies to a CSV file that is opened there too. */
const CELL = { characters: 32_000, lines: 250 };

/** With a running total each item rests on all those before it, so the why of a late one takes very long. */
const MAX_ITEMS = 100;
const LEFT_OUT = `Only the first ${MAX_ITEMS} rows of a case say why. Its first row does so for the whole case.`;

/** Gives the why of the item at an index of `list`. An item for which the rules conclude nothing has none. */
export function whyOfItems(decision: Decision, list: string | undefined): (index: number) => Why | undefined {
  const { ofItem } = byItem(list === undefined ? [] : itemResultsOf(decision), ({ path }) => path, list);
  return (index) => (ofItem(index)[0] ? Decision.whyOf(decision, ofItem(index)) : undefined);
}

/** The first row of a case has the why of the whole case, and each other row that of its own item. */
export function whyByRow(
  decision: Decision,
  list: string | undefined,
): (index: number) => Pick<Why, 'text'> | undefined {
  const ofItem = whyOfItems(decision, list);
  return (index) => (index === 0 ? decision.why() : index < MAX_ITEMS ? ofItem(index) : { text: LEFT_OUT });
}

/** As many whole lines as fit a cell. */
export function fittedToCell(text: string): string {
  const lines = text.split('\n');
  if (text.length <= CELL.characters && lines.length <= CELL.lines) return text;
  const kept = text.slice(0, CELL.characters).split('\n').slice(0, -1).slice(0, CELL.lines);
  return [...kept, `A cell has no room for the other ${counted(lines.length - kept.length, 'line')}.`].join('\n');
}
