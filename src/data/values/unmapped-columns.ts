import { isBlank, trimmed } from './cell-text.ts';
import { ConventionEvidence } from './evidence.ts';
import type { DateOrder, DecimalMark } from './options.ts';
import type { ValueSource } from './scalars.ts';
import { dateReadings } from './written-date.ts';
import { numberReadings } from './written-number.ts';

/** Watches one column for how it is written, for as long as every cell in it can be read in some way. */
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
 * So these columns can confirm the decimal mark that goes with the separator, and otherwise only cast doubt on it.
 */
export function addUnmappedEvidence(
  asides: readonly (UnmappedColumn | undefined)[],
  origin: ValueSource,
  usual: DecimalMark,
): void {
  const { dates, decimal } = origin.conventions;
  for (const aside of asides)
    for (const [way, witnesses] of aside?.dates.evidence.unambiguous ?? []) dates.addFromUnmappedColumn(way, witnesses);
  const marks = asides.flatMap((aside) => [...(aside?.decimal.evidence.unambiguous ?? [])]);
  if (marks.length > 0 && marks.every(([mark]) => mark !== usual)) origin.isPointAmbiguous = true;
  else for (const [mark, witnesses] of marks) decimal.addFromUnmappedColumn(mark, witnesses);
}
