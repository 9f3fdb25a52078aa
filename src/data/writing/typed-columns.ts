// Decides which columns of a text file become numbers, dates or booleans in a workbook. A cell gets a type only if it
// then shows exactly what was written.
import { calendarDay } from '../../kb/dates.ts';
import type { StoredCell } from '../rows/stored-cell.ts';
import type { DateOrder, DecimalMark } from '../values/options.ts';
import { serialOfDay } from '../values/written-date.ts';
import { numberReadings } from '../values/written-number.ts';

/** How the data file writes its values. */
export interface FileConventions {
  /** The decimal mark that its separator and its facts suggest. */
  mark: DecimalMark;
  /** Whether an option or the facts show that mark. */
  isMarkKnown: boolean;
  dates: DateOrder | undefined;
}

const MAX_DIGITS = 15;
const MAX_EXPONENT = 308;

/** A spreadsheet keeps 15 digits within a double's range, so any other number stays whole only as text. */
export const fitsNumberCell = (text: string): boolean =>
  text.length <= MAX_DIGITS ||
  (text.length <= MAX_EXPONENT && text.replace(/\D/g, '').replace(/^0+|0+$/g, '').length <= MAX_DIGITS);

/** Digits between a sign and a unit. A plus is left out, since telephone numbers begin with one. */
const AMOUNT = /^([^\d+.,"]*)(0|[1-9](?:[\d.,'\s]*\d)?|0[.,]\d+)([^\d"]*)$/;

/** Digits that a number cell would change: those with a zero in front, and so many that they would show as 1.2E+11. */
const IDENTIFIER = /^(0\d+|\d{12,})$/;

const literal = (text: string): string => (/^[-() $%]*$/.test(text) ? text : `"${text}"`);

/** A number cell with the format that shows it as it was written, such as `0.0%` for `12.5%`. */
export function numberCell(text: string, mark: DecimalMark): StoredCell | undefined {
  const [, before = '', digits, after = ''] = AMOUNT.exec(text) ?? [];
  const number = digits && numberReadings(text)[mark];
  if (!number || !fitsNumberCell(digits) || /^[-.,]/.test(after)) return undefined;
  const value = Number(number);
  const [whole = '', decimals] = digits.split(mark === 'point' ? '.' : ',');
  const hasUnit = !/^-?$/.test(before + after);
  // 555 123 456 is likelier to be a telephone number.
  if (/\s/.test(whole) && !decimals && !hasUnit) return undefined;
  const pattern = `${/\D/.test(whole) ? '#,##0' : '0'}${decimals ? `.${'0'.repeat(decimals.length)}` : ''}`;
  const around = (left: string, right: string) => literal(left) + pattern + right.split(/(%)/).map(literal).join('');
  const unsigned = around(before.replace(/[-(−–]/g, ''), after.replace(/[-)]/g, ''));
  const isGeneral = !hasUnit && !/\D/.test(whole) && !decimals?.endsWith('0') && digits.length < 12;
  const format = value >= 0 || /^-[^(]*$/.test(before) ? unsigned : `${unsigned};${around(before, after)}`;
  return { kind: 'number', value, format: isGeneral ? undefined : format };
}

const DATE =
  /^(\d{4}(?=-\d\d-\d\d(?!\d))|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?: ([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?)?$/;

/** Year-month-day is read whatever the order. */
export function dateCell(text: string, order: DateOrder | undefined): StoredCell | undefined {
  const [, first = '', between, second = '', third = '', hour, minute = '0', seconds] = DATE.exec(text) ?? [];
  const letters = first.length === 4 ? 'ymd' : third.length < 4 || !order ? '' : order === 'day-first' ? 'dmy' : 'mdy';
  if (!letters) return undefined;
  const parts = [first, second, third];
  const part = (letter: string) => Number(parts[letters.indexOf(letter)]);
  const date = calendarDay(part('y'), part('m'), part('d'));
  const days = date && serialOfDay(date, 1900);
  if (days === undefined) return undefined;
  const day = parts.map((digits, at) => letters.charAt(at).repeat(digits.length)).join(`\\${between}`);
  const time = hour ? ` ${'h'.repeat(hour.length)}:mm${seconds ? ':ss' : ''}` : '';
  const sinceMidnight = (Number(hour ?? 0) * 60 + Number(minute)) * 60 + Number(seconds ?? 0);
  return { kind: 'date', value: days + sinceMidnight / 86_400, format: day + time };
}

function orderIn(texts: string[], { dates }: FileConventions): DateOrder | undefined {
  const shows = (order: DateOrder, other: DateOrder) =>
    texts.some((text) => dateCell(text, order) && !dateCell(text, other));
  const [dayFirst, monthFirst] = [shows('day-first', 'month-first'), shows('month-first', 'day-first')];
  if (dayFirst && monthFirst) return undefined;
  return dayFirst ? 'day-first' : monthFirst ? 'month-first' : dates;
}

/**
 * The column's decimal mark, or undefined if it should stay text. If only some cells became numbers, their sum would be
 * silently wrong.
 */
function markIn(texts: string[], { mark: usual, isMarkKnown }: FileConventions): DecimalMark | undefined {
  const shown = new Set<DecimalMark>();
  let hasUnit = false;
  let isAmbiguous = false;
  for (const text of texts) {
    if (IDENTIFIER.test(text)) return undefined;
    if (!/\d[.,]\d/.test(text)) continue;
    const { point, comma } = numberReadings(text);
    if (point === comma) continue;
    const isMoney = /[\p{L}\p{Sc}]/u.test(text);
    hasUnit ||= isMoney || text.includes('%');
    if (point === undefined || comma === undefined) shown.add(point === undefined ? 'comma' : 'point');
    // Money has no third decimal, so $1,200 is not ambiguous where a comma is the usual mark for thousands.
    else isAmbiguous ||= !isMoney || text.includes(usual === 'point' ? '.' : ',');
  }
  const [mark = usual, secondMark] = shown;
  if (secondMark) return undefined;
  if (mark === usual) return isAmbiguous && shown.size === 0 && !isMarkKnown ? undefined : mark;
  // One 12,50 must not turn 3,500 into 3.5, and a bare 1,2 may be a list.
  const canBeBoth = (text: string) => /\d[.,]\d{3}(?!\d)/.test(text) && !!numberReadings(text)[usual];
  return texts.some(canBeBoth) || (mark === 'comma' && !hasUnit) ? undefined : mark;
}

/**
 * Works out how a column is written from all its texts. The function that it returns gives undefined for a cell that
 * stays text.
 */
export function columnTyper(texts: string[], conventions: FileConventions): (text: string) => StoredCell | undefined {
  const mark = markIn(texts, conventions);
  const order = orderIn(texts, conventions);
  return (text) => {
    if (/^(true|false)$/i.test(text)) return { kind: 'boolean', value: /^t/i.test(text), format: undefined };
    return dateCell(text, order) ?? (mark && numberCell(text, mark));
  };
}
