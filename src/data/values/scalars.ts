/** Reads one written value as a boolean, text, number or date, and refuses what could mean two things. */

import { choiceOf } from '../../engine/facts/fit.ts';
import { amountOrDigits, placesOf } from '../../kb/amounts.ts';
import { Day, Instant, parseInstant, parseResultMoment } from '../../kb/dates.ts';
import { isLongNumber, type Json } from '../../kb/json.ts';
import type { Type } from '../../kb/model.ts';
import { isWhole, NUMBER_RANGE, type Num, numberText, parseNumber } from '../../kb/numbers.ts';
import { describeType } from '../../kb/print.ts';
import { nearest } from '../../kb/text.ts';
import { numberFits } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';
import { ticked } from '../../util/wording.ts';
import { cellText, describeWritten, quoted, shortened } from './cell-text.ts';
import { type Conventions, describeConvention } from './conventions.ts';
import { withCodeAsSign } from './currencies.ts';
import { monthName } from './month-names.ts';
import type { DateOrder, DecimalMark, SettledBy } from './options.ts';
import { maxMagnitude } from './units.ts';
import { dateReadings, type Epoch, serialDate } from './written-date.ts';
import { type NumberReadings, numberReadings, plainAmount } from './written-number.ts';

/** A problem is worded to follow the name of the value: "must be a date, not 12". */
export type ScalarResult = { value: Json } | { problem: string; settledBy?: SettledBy; lacksCentury?: true };

/** The number that was read, as nearly as a double holds it. */
export const numberRead = (reading: ScalarResult): number | undefined =>
  'value' in reading ? Number(isLongNumber(reading.value) ? reading.value.$decimal : reading.value) : undefined;

/** What is known of the place that values come from. */
export interface ValueSource {
  conventions: Conventions;
  /** Set where the file's format does not suggest a decimal point, so that even a plain `25.000` is ambiguous. */
  isPointAmbiguous?: boolean;
  /** Set for a spreadsheet's rows, in which a date may be a count of days. */
  epoch?: Epoch;
  /** Set where values are written as in the rules, so that 0.2 is 20%. */
  isLiteral?: boolean | undefined;
  /** Set for a value that a person has just typed, which no program can have padded with zeros. */
  isTyped?: boolean;
  /** Set for YAML and for cases. People type those, so 20 is not taken for 2000% as it is in a program's JSON. */
  isHandWritten?: boolean | undefined;
}

/** A type that accepts more values than the declared one. The declared type is tried first. */
export type LoosenedType = Type & { declared?: Type };

/** The type of a tolerance. It refuses percentages, since 5% would be read as 0.05 but meant as a relative margin. */
export const TOLERANCE_TYPE: Type = { kind: 'number', min: '0' };

type Of<Kind> = Type & { kind: Kind };

export const typeMismatch = (type: Type, written: unknown, advice = ''): ScalarResult => ({
  problem: `must be ${describeType(type)}, not ${describeWritten(written)}${advice && `; ${advice}`}`,
});

const numberTests = new WeakMap<Type, ReturnType<typeof numberFits>>();
const choiceFinders = new WeakMap<Type, ReturnType<typeof choiceOf>>();

// An x is in neither list: it means yes on a form, and no beside a tick.
const YES = /^(true|yes|y|t|1|1\.0|on|✓|✔|☑|ja|wahr|waar|oui|vrai|s[ií]|sì|sim|verdadero|verdadeiro|vero)$/i;
const NO = /^(false|no|n|f|0|0\.0|off|✗|☐|nein|falsch|nee|onwaar|non|faux|n[ãa]o|falso)$/i;

export function readBoolean(written: unknown, type: Type): ScalarResult {
  const text = cellText(written);
  if (YES.test(text)) return { value: true };
  return NO.test(text) ? { value: false } : typeMismatch(type, written, 'yes and no will do too');
}

const spaced = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/[\s_‐–—-]+/g, ' ')
    .replace(/[‘’]/g, "'")
    .toLowerCase();

export function readTextValue(written: unknown, type: Of<'text'>): ScalarResult {
  // By now a JSON 1.10 has become 1.1, so a fraction cannot stand for the text that was written.
  const exact = typeof written === 'string' || isLongNumber(written) || Number.isSafeInteger(written);
  const text = cellText(written);
  // A no-break space looks like any other, yet would make a comparison with the rules' own text fail unseen.
  if (!type.choices && exact) return { value: text.replace(/[\u00a0\u202f]/g, ' ') };
  if (!type.choices) return typeMismatch(type, written, typeof written === 'object' ? '' : 'write it in quotes');
  const choice =
    typeof written === 'number' && !exact ? undefined : cached(choiceFinders, type, () => choiceOf(type))(text);
  if (choice !== undefined) return { value: choice };
  const alike = typeof written === 'string' ? type.choices.filter((each) => spaced(each) === spaced(text)) : [];
  // A leading hyphen may be a minus sign, so it must not be ignored.
  if (alike[0] !== undefined && alike.length === 1 && /^\p{L}/u.test(text)) return { value: alike[0] };
  const closest = nearest(text, type.choices, true);
  return typeMismatch(type, written, closest && `the closest is ${quoted(closest)}`);
}

function checkedNumber(value: Num | undefined, written: unknown, type: Of<'number'>): ScalarResult {
  if (value === undefined) return typeMismatch(type, written, NUMBER_RANGE);
  if (cached(numberTests, type, () => numberFits(type))(value))
    return { value: typeof value === 'number' ? value : { $decimal: numberText(value) } };
  const [text, digits] = [shortened(cellText(written)), shortened(numberText(value))];
  if (type.unit) return { problem: `must be ${describeType(type)}, not ${shortened(amountOrDigits(value, type))}` };
  return { problem: `must be ${describeType(type)}, not ${text}${text === digits ? '' : `, which is ${digits}`}` };
}

type NumberContext = [type: Of<'number'>, column: string, source: ValueSource];

const OTHER_MARK = { point: 'comma', comma: 'point' } as const;
const SHOWS_THOUSANDS = { point: /,/, comma: /\./ };
/** With a digit more or less, these would be thousands. */
const NEARLY_THOUSANDS = /^\D*[1-9]\d{0,2}[.,](\d\d?|\d{4})\D*$/;

/** Reads a number that only one decimal mark makes sense of. */
function readMarked(written: string, value: Num | undefined, mark: DecimalMark, [type, column, source]: NumberContext) {
  const { decimal } = source.conventions;
  if (decimal.stated && decimal.stated !== mark)
    return {
      problem: `is ${quoted(written)}, which is not a number written with ${describeConvention(decimal.stated)}`,
    };
  // A fraction in a column of whole numbers is a mistake, so it is no evidence of the decimal mark.
  if (value === undefined || (type.whole && !isWhole(value))) return checkedNumber(value, written, type);
  decimal.addUnambiguous(column, mark, written, SHOWS_THOUSANDS[mark].test(written));
  const opposing =
    (mark === 'comma' || source.isPointAmbiguous) && decimal.outnumberedBy(column, mark, OTHER_MARK[mark]);
  if (!opposing || !NEARLY_THOUSANDS.test(written)) return checkedNumber(value, written, type);
  const problem = `is ambiguous: ${quoted(written)} can have ${describeConvention(mark)}, or be a slip for thousands like ${quoted(opposing)}`;
  return { problem, settledBy: 'decimal' as const };
}

/**
 * Whether an amount such as €1,100 can only be thousands, as nobody writes €1.10 with a third decimal. A program may,
 * but then hardly with the sign in front and a comma.
 */
function isRoundAmount(written: string, [type, column, { conventions, isTyped }]: NumberContext): boolean {
  if (type.unit !== 'money' || !type.currency || placesOf(type.currency) > 2) return false;
  const { decimal, withThirdDecimal } = conventions;
  if (!/,\d\d0/.test(written)) withThirdDecimal.add(column);
  const isDoubtful = withThirdDecimal.has(column) || decimal.usual === 'comma' || decimal.isOpposed(column, 'point');
  return !isDoubtful && (isTyped || /\p{Sc}\d/u.test(written));
}

/** Reads a number such as 1,234 or 25.000, whose one mark can stand before decimals or group thousands. */
function readEitherWay(written: string, readings: NumberReadings, [type, column, source]: NumberContext): ScalarResult {
  const { decimal } = source.conventions;
  const values = { point: parseNumber(readings.point ?? '') ?? 0, comma: parseNumber(readings.comma ?? '') ?? 0 };
  const own = /[,，]/.test(written) ? 'comma' : 'point';
  const thousands = OTHER_MARK[own];
  const isPlain = own === 'point' && (readings.unit ?? '%') === '%';
  // Where only whole numbers belong, 1,234 can have just one meaning.
  const isForced = type.whole && !isWhole(values[own]) && (!isPlain || decimal.usual === 'comma');
  if (isForced && !decimal.isOpposed(column, thousands)) {
    decimal.addUnambiguous(column, thousands, written, true);
    return checkedNumber(values[thousands], written, type);
  }
  // Whole numbers are seldom written with three decimals, so there 25.000 is as likely to be thousands.
  const isDecimal = () => isPlain && !type.whole && !decimal.isOpposed(column, 'point');
  const isSmall = type.unit === 'percent' || maxMagnitude(type) < 1000;
  const reading = (way: DecimalMark) =>
    `${amountOrDigits(values[way], type)}, not ${amountOrDigits(values[OTHER_MARK[way]], type)}`;
  decimal.addAmbiguous(column, written, reading, thousands);
  const isRound = !isSmall && own === 'comma' && isRoundAmount(written, [type, column, source]);
  const mark = decimal.resolve(column, thousands) ?? (isRound ? thousands : undefined);
  if (mark) return checkedNumber(values[mark], written, type);
  if (isDecimal() && (isSmall || !source.isPointAmbiguous)) {
    const isAssumed = () => !isSmall && !source.isPointAmbiguous && !decimal.soleConvention(column) && isDecimal();
    const said = () => `is read as ${reading('point')}, since nothing shows that its point marks thousands`;
    source.conventions.addNote(`point ${column}`, () =>
      isAssumed() ? `${ticked(column)}: ${quoted(written)} ${said()}` : undefined,
    );
    return checkedNumber(values.point, written, type);
  }
  const both = `${amountOrDigits(values.point, type)} or ${amountOrDigits(values.comma, type)}${decimal.whyUnresolved(column)}`;
  return { problem: `is ambiguous: ${quoted(written)} can be ${both}`, settledBy: 'decimal' };
}

export function readNumber(written: unknown, type: Of<'number'>, column: string, source: ValueSource): ScalarResult {
  if (typeof written === 'number')
    return checkedNumber(Number.isFinite(written) ? written + 0 : undefined, written, type);
  if (isLongNumber(written)) return checkedNumber(parseNumber(written.$decimal), written, type);
  if (typeof written !== 'string') return typeMismatch(type, written);
  if (type === TOLERANCE_TYPE && written.includes('%')) return { problem: 'must be an amount, not a percentage' };
  const context: NumberContext = [type, column, source];
  const amount = plainAmount(written);
  if (!Number.isNaN(amount))
    return written.includes('.') ? readMarked(written, amount, 'point', context) : checkedNumber(amount, written, type);
  const readings = numberReadings(withCodeAsSign(written, type.currency));
  const { point, comma } = readings;
  const either = point ?? comma;
  if (either === undefined) return typeMismatch(type, written);
  if (point === comma) return checkedNumber(parseNumber(either), written, type);
  if (point !== undefined && comma !== undefined) return readEitherWay(written, readings, context);
  return readMarked(written, parseNumber(either), point === undefined ? 'comma' : 'point', context);
}

const inWords = (day: string): string => `${Number(day.slice(8))} ${monthName(Number(day.slice(5, 7)))}`;

export function readMoment(
  written: unknown,
  type: Of<'date' | 'datetime'>,
  column: string,
  source: ValueSource,
): ScalarResult {
  const { conventions, epoch } = source;
  const given = cellText(written);
  // An expected date may lie past the year 9999. The engine refuses such a fact.
  if (parseResultMoment(given) instanceof (type.kind === 'date' ? Day : Instant)) return { value: given };
  // Shorter counts are likelier to be a year or an age than a day before 1927.
  const counted = epoch && /^[1-7]\d{4}(\.\d+)?$/.test(given) ? serialDate(Number(given), epoch) : undefined;
  if (counted) {
    const said = () => `${ticked(column)}: ${given} is read as a spreadsheet's count of days, which is ${counted}`;
    conventions.addNote(`count ${column}`, said);
  }
  const readings = dateReadings(counted ?? given, conventions.yearsFrom);
  const { 'day-first': dayFirst, 'month-first': monthFirst, time, zone, isShortYear } = readings;
  let day = dayFirst ?? monthFirst;
  if (day === undefined) {
    const example = type.kind === 'date' ? 'a day of the calendar as year-month-day, like "2025-06-30"' : ZONED;
    return typeMismatch(type, written, `write ${example}`);
  }

  const { dates } = conventions;
  if (dayFirst === undefined || monthFirst === undefined) {
    const order = dayFirst === undefined ? 'month-first' : 'day-first';
    dates.addUnambiguous(column, order, given);
    if (dates.stated && dates.stated !== order) {
      return { problem: `is ${quoted(given)}, which is not a date written with ${describeConvention(dates.stated)}` };
    }
  } else if (dayFirst !== monthFirst) {
    const reading = (way: DateOrder) =>
      (way === 'day-first' ? [dayFirst, monthFirst] : [monthFirst, dayFirst]).map(inWords).join(', not ');
    dates.addAmbiguous(column, given, reading);
    const order = dates.resolve(column);
    if (!order) {
      const both = `${inWords(dayFirst)} or ${inWords(monthFirst)}${dates.whyUnresolved(column)}`;
      return { problem: `is ambiguous: ${quoted(given)} can be ${both}`, settledBy: 'dates' };
    }
    day = order === 'day-first' ? dayFirst : monthFirst;
  }
  if (isShortYear && conventions.yearsFrom === undefined) {
    const problem = `is ambiguous: ${quoted(given)} does not say its century; write the year with four digits`;
    return { problem, lacksCentury: true };
  }

  if (type.kind === 'datetime') {
    const instant = `${day}T${time}${zone}`;
    return parseInstant(instant) ? { value: instant } : typeMismatch(type, written, `write ${ZONED}`);
  }
  // An instant such as 23:00 UTC is often the next day's midnight somewhere else.
  if (zone && !/^[0:.]+$/.test(time ?? '')) return typeMismatch(type, written, 'its day depends on the time zone');
  return { value: day };
}

const ZONED = 'it with its time and time zone, like "2025-06-30T22:00:00Z"';
