import { currenciesOf } from '../../data/values/currencies.ts';
import { dateReadings } from '../../data/values/written-date.ts';
import { numberReadings, unitIn } from '../../data/values/written-number.ts';
import { hasUnit } from '../../data/workbooks/plain-workbook.ts';
import { isLongNumber } from '../../kb/json.ts';
import type { Type } from '../../kb/model.ts';
import { Counts } from '../../util/collections.ts';
import { isBlankCell } from './sheet-grid.ts';

const TYPES = {
  text: { kind: 'text' },
  boolean: { kind: 'boolean' },
  number: { kind: 'number' },
  percent: { kind: 'number', unit: 'percent' },
  money: { kind: 'number', unit: 'money' },
  date: { kind: 'date' },
  datetime: { kind: 'datetime' },
} satisfies Record<string, Type>;

const unitOf = (cell: unknown): string | undefined =>
  hasUnit(cell) ? cell.$unit : typeof cell === 'string' ? unitIn(cell) : undefined;

/** A sign such as `$` stands for several currencies. Among rules that name any, it must not pass for just any money. */
function moneyIn(cells: readonly unknown[], inUse: readonly string[]): Type {
  const possible = currenciesOf(unitOf(cells.find(unitOf)) ?? '').filter((code) => /^[A-Z]{3}$/.test(code));
  const currency =
    possible.find((code) => inUse.includes(code)) ??
    (possible.length === 1 || inUse.length > 0 ? possible[0] : undefined);
  return { ...TYPES.money, ...(currency && { currency }) };
}

const lookOfUnit = (unit: string | undefined) => (unit === '%' ? 'percent' : unit ? 'money' : 'number');

function lookOf(cell: unknown): keyof typeof TYPES {
  if (hasUnit(cell)) return lookOfUnit(cell.$unit);
  if (typeof cell !== 'string') return typeof cell === 'number' || isLongNumber(cell) ? 'number' : 'text';
  if (/^(yes|no|true|false)$/i.test(cell)) return 'boolean';
  if (!/\d/.test(cell)) return 'text';
  const { point, comma } = numberReadings(cell);
  if ((point ?? comma) !== undefined) return lookOfUnit(unitIn(cell));
  const date = dateReadings(cell);
  return (date['day-first'] ?? date['month-first']) === undefined ? 'text' : date.zone ? 'datetime' : 'date';
}

/**
 * The type of a result that nothing declares. It goes by most of the cells, so that one slip among numbers is an error
 * rather than turning them all into texts. A leading zero shows a code.
 */
export function guessType(cells: readonly unknown[], currencies: readonly string[]): Type {
  const looks = new Counts<keyof typeof TYPES>();
  for (const cell of cells) {
    if (typeof cell === 'string' && /^0\d+$/.test(cell)) return TYPES.text;
    if (!isBlankCell(cell)) looks.add(lookOf(cell));
  }
  const count = (...some: (keyof typeof TYPES)[]) => some.reduce((sum, look) => sum + (looks.get(look) ?? 0), 0);
  const all = count(...looks.keys());
  if (2 * count('number', 'percent', 'money') > all)
    return looks.has('percent') ? TYPES.percent : looks.has('money') ? moneyIn(cells, currencies) : TYPES.number;
  return TYPES[(['boolean', 'date', 'datetime'] as const).find((look) => 2 * count(look) > all) ?? 'text'];
}
