/**
 * The first pass over a file only looks for how it is written. Most lines soon show nothing new, and to recognise one by a
 * pattern costs a fraction of cutting and reading it. Any line that does not match is read in full.
 */
import { literalPattern } from '../../kb/text.ts';
import type { Aside } from './asides.ts';
import type { Conventions } from './conventions.ts';
import type { DecimalMark } from './options.ts';
import type { Loosened } from './scalars.ts';
import type { Column } from './sheet.ts';
import { columnOf } from './value-reader.ts';

/** The first word of a row of totals. */
export const TOTAL_WORD = '(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|totaal|totale)';

/** With more, the pattern may be too large to compile. */
const MOST_COLUMNS = 300;

/** Days that every year has, written year first. */
const DAY = String.raw`[12]\d{3}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30))`;

/** Whole numbers, and those whose one or two decimals follow a mark that is already known to be in use. */
function amount(isSeen: (mark: DecimalMark) => boolean, delimiter: string): string {
  const marks = `${isSeen('point') ? '.' : ''}${isSeen('comma') && delimiter !== ',' ? ',' : ''}`;
  return String.raw`-?\d{1,11}${marks && String.raw`(?:[${marks}]\d\d?)?`}`;
}

export interface Survey {
  delimiter: string;
  firstHeading: string;
  columns: readonly Column[];
  asides: readonly (Aside | undefined)[];
  conventions: Conventions;
}

/** The source of a pattern for lines without quotes that are rows, and that would add nothing to what is known so far. */
export function routineLine({ delimiter, firstHeading, columns, asides, conventions }: Survey): string | undefined {
  if (!',;\t|'.includes(delimiter) || columns.length > MOST_COLUMNS) return undefined;
  const between = literalPattern(delimiter);
  const anything = `[^${between}]*`;
  const cells = columns.map(({ path }, at) => {
    const aside = asides[at];
    if (aside?.mayBeDates) return aside.mayBeNumbers ? '' : `(?:${DAY})?`;
    if (aside) return aside.mayBeNumbers ? `(?:${amount((mark) => aside.hasSeen(mark), delimiter)})?` : anything;
    const type: Loosened | undefined = path?.field.type;
    if (type?.kind === 'text' || type?.kind === 'boolean') return anything;
    if (!path || !type || type.declared) return '';
    if (type.kind === 'date') return `(?:${DAY})?`;
    const isSeen = (mark: DecimalMark) => conventions.decimal.hasSeen(columnOf(path), mark);
    return type.kind === 'number' ? `(?:${amount(isSeen, delimiter)})?` : '';
  });
  // By its first cell it is no blank line, fence, row of totals or repeated row of headings.
  const start = String.raw`(?=[\w-])(?!${TOTAL_WORD}|${literalPattern(firstHeading)}(?:${between}|$))`;
  return `^${start}${cells.join(between)}$`;
}
