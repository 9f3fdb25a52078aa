import { isBlank, trimmed } from './cell-text.ts';
import { ConventionEvidence } from './evidence.ts';
import type { DateOrder, DecimalMark } from './options.ts';
import type { ValueSource } from './scalars.ts';
import { dateReadings } from './written-date.ts';
import { numberReadings } from './written-number.ts';

/** Collects evidence from one column, and drops it all as soon as a cell cannot be read in any way. */
class ColumnSurvey<Way extends string> {
  readonly evidence = new ConventionEvidence<Way>();
  #isPossible = true;

  add(text: string, ways: Way[], read: (text: string) => Partial<Record<Way, string>>): void {
    if (!this.#isPossible) return;
    const readings = read(text);
    const [way, other] = ways.filter((each) => readings[each] !== undefined);
    if (!way) {
      this.#isPossible = false;
      this.evidence.unambiguous.clear();
    } else if (!other) this.evidence.addUnambiguous(way, { example: text, count: 1, grouped: 0 });
  }
}

/** A column that names nothing in the rules, but that may be all dates or all numbers and show how they are written. */
export class UnmappedColumn {
  readonly dates = new ColumnSurvey<DateOrder>();
  readonly decimal = new ColumnSurvey<DecimalMark>();

  add(cell: unknown): void {
    if (typeof cell !== 'string' || isBlank(cell)) return;
    this.dates.add(trimmed(cell), ['day-first', 'month-first'], dateReadings);
    this.decimal.add(trimmed(cell), ['point', 'comma'], numberReadings);
  }
}

/**
 * A version such as 2.1 or a list such as 1,2 only looks like a number, and must not move amounts a thousandfold.
 * So these columns can confirm the decimal mark that goes with the separator, and otherwise can only make `25.000` ambiguous.
 */
export function addUnmappedEvidence(
  columns: readonly (UnmappedColumn | undefined)[],
  source: ValueSource,
  usual: DecimalMark,
): void {
  const { dates, decimal } = source.conventions;
  for (const column of columns)
    for (const [way, values] of column?.dates.evidence.unambiguous ?? []) dates.addFromUnmappedColumn(way, values);
  const marks = columns.flatMap((column) => [...(column?.decimal.evidence.unambiguous ?? [])]);
  if (marks.length > 0 && marks.every(([mark]) => mark !== usual)) source.isPointAmbiguous = true;
  else for (const [mark, values] of marks) decimal.addFromUnmappedColumn(mark, values);
}
