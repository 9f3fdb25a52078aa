/** The columns of a table of results that hold what was concluded for items. */
import type { Sheet } from '../data/sheets/sheet.ts';
import { pathText } from '../data/values/names.ts';
import { type FactPath, valueAt } from '../engine/facts/fact-paths.ts';
import type { Blocks, ItemList } from '../kb/blocks.ts';
import type { Json } from '../kb/json.ts';
import type { Type, Variable } from '../kb/model.ts';
import { ownNameOf } from '../kb/text.ts';
import { startsWith, uniqueBy } from '../util/collections.ts';

/** Stands for every position of a list. */
const EACH = -1;

export interface ItemColumn {
  heading: string;
  /** Undefined where a cell holds a list, with a value for each item. */
  type: Type | undefined;
  /** Whether it is about the item that a row is, and not about a list of the whole case. */
  isOfRow: boolean;
  /** `items` are those of a result, and `index` is the place of the row in its case. */
  valueIn(items: unknown, index: number): Json | undefined;
}

const stepsTo = (list: ItemList | undefined): FactPath['steps'] =>
  list ? [...stepsTo(list.parent), ...list.steps, EACH] : [];

function plucked(data: unknown, steps: FactPath['steps']): Json | undefined {
  const at = steps.indexOf(EACH);
  if (at < 0) return valueAt(data, steps) as Json | undefined;
  const list = valueAt(data, steps.slice(0, at));
  return Array.isArray(list) ? list.map((item) => plucked(item, steps.slice(at + 1)) ?? null) : undefined;
}

/** The items that the file has columns for, as in `lines[2].amount`. None, if any cell can hold a whole list of them. */
function positionsIn({ columns }: Sheet, item: FactPath['steps']): FactPath['steps'][] {
  const shapeOf = (steps: FactPath['steps']) => steps.map((step) => (typeof step === 'number' ? EACH : step));
  const given = columns.flatMap(({ path }) => (path ? [path.steps] : []));
  if (given.some((steps) => steps.length < item.length && startsWith(item, shapeOf(steps)))) return [];
  const found = given.filter((steps) => startsWith(shapeOf(steps), item)).map((steps) => steps.slice(0, item.length));
  const order = new Intl.Collator('en', { numeric: true }).compare;
  const items = uniqueBy(found, pathText).sort((a, b) => order(pathText(a), pathText(b)));
  // An item that is passed over is an item all the same, and would have no column.
  const isFirstOrNext = (steps: FactPath['steps']) =>
    steps.at(-1) === 0 ||
    items.some((other) => pathText(other) === pathText([...steps.slice(0, -1), Number(steps.at(-1)) - 1]));
  return items.every(isFirstOrNext) ? items : [];
}

/** `rowList` is the list whose items the rows are, and `taken` are the names of the other outputs. */
export function itemOutputColumns(
  variables: readonly Variable[],
  blocks: Blocks,
  sheet: Sheet,
  rowList: string | undefined,
  taken: readonly string[],
): ItemColumn[] {
  return variables.flatMap((variable): ItemColumn[] => {
    const { name, list = '', type } = variable;
    const [item, field] = [stepsTo(blocks.lists.get(list)), ownNameOf(variable)];
    if (rowList !== undefined && name.startsWith(`${rowList}[].`)) {
      const own = name.slice(`${rowList}[].`.length);
      const at = item.indexOf(EACH);
      const valueIn = (items: unknown, index: number) => plucked(items, [...item.with(at, index), field]);
      const heading = taken.includes(own) ? `${rowList}.${own}` : own;
      return [{ heading, type: list === rowList ? type : undefined, isOfRow: true, valueIn }];
    }
    const column = (heading: string, steps: FactPath['steps'], cellType?: Type): ItemColumn => ({
      heading,
      type: cellType,
      isOfRow: false,
      valueIn: (items) => plucked(items, [...steps, field]),
    });
    const positions = positionsIn(sheet, item);
    if (positions.length === 0) return [column(name, item)];
    return positions.map((steps) => column(pathText([...steps, field]), steps, type));
  });
}
