import { calendarDay, Day, LAST_DAY, parseInstant } from '../../kb/dates.ts';
import { monthNamed } from './month-names.ts';
import type { DateOrder } from './options.ts';

/** The day that a written date stands for in each order that can read it, as year-month-day. */
type DateReadings = Partial<Record<DateOrder, string>> & {
  /** As hh:mm:ss, with any fraction. */
  time?: string;
  zone?: string;
  /** The year was written with two digits. */
  isShortYear?: boolean;
};

const TIME =
  /(?:T|,? (?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?(?:([ap])\.?m\.?)? ?(Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?)?$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;

const twoDigits = (part: string | number): string => String(part).padStart(2, '0');

const dayText = (year: number, month: number, day: number): string | undefined =>
  calendarDay(year, month, day) && `${String(year).padStart(4, '0')}-${twoDigits(month)}-${twoDigits(day)}`;

function clockOf([, hour = '', minute, second = '00', fraction, meridiem, zone]: RegExpExecArray):
  | DateReadings
  | undefined {
  if (meridiem && (Number(hour) > 12 || Number(hour) < 1)) return undefined;
  const hours = meridiem ? (Number(hour) % 12) + (/p/i.test(meridiem) ? 12 : 0) : hour;
  const time = `${twoDigits(hours)}:${minute}:${second}${fraction ? `.${fraction}` : ''}`;
  const [, offsetHours, offsetMinutes = '00'] = /([+-]\d\d):?(\d\d)?/.exec(zone ?? '') ?? [];
  const offset = offsetHours ? `${offsetHours}:${offsetMinutes}` : 'Z';
  if (!parseInstant(`2000-01-01T${time}${offset}`)) return undefined;
  return zone ? { time, zone: offset } : { time };
}

function daysOf(text: string, yearsFrom: number): DateReadings {
  const bothOrders = (year: string, [a, b]: number[], ordered: boolean): DateReadings => {
    const isShortYear = year.length === 2;
    const full = isShortYear ? yearsFrom + ((Number(year) + 100 - (yearsFrom % 100)) % 100) : Number(year);
    const monthFirst = dayText(full, a ?? 0, b ?? 0);
    const dayFirst = ordered ? monthFirst : dayText(full, b ?? 0, a ?? 0);
    return { 'day-first': dayFirst, 'month-first': monthFirst, isShortYear };
  };
  let match =
    /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)[.日]?$/.exec(text) ?? /^([12]\d{3})(\d\d)(\d\d)$/.exec(text);
  if (match) return bothOrders(match[1] ?? '', match.slice(2).map(Number), true);
  // With hyphens, a short year could as well come first.
  match = /^(\d\d?) ?[-/. ] ?(\d\d?) ?[-/. ] ?(\d{4})$/.exec(text) ?? /^(\d\d?)[/.](\d\d?)[/.](\d\d)$/.exec(text);
  if (match) return bothOrders(match[3] ?? '', match.slice(1, 3).map(Number), false);

  const words: string[] =
    text
      .replace(WEEKDAY, '')
      .replace(/(?<=\d)(st|nd|rd|th|er|º)(?!\p{L})| (of|de)(?= )/giu, '')
      .match(/\d+|[^\d\s,./-]+/g) ?? [];
  const named = words.findIndex((word) => /^\D/.test(word));
  const month = words.length === 3 && (named === 0 || named === 1) ? monthNamed(words[named] ?? '') : undefined;
  const numbers = words.filter((_, at) => at !== named);
  const [day = '', year = ''] = numbers[0]?.length === 4 && named === 1 ? numbers.reverse() : numbers;
  return month && /^\d\d?$/.test(day) && /^(\d\d){1,2}$/.test(year) ? bothOrders(year, [month, Number(day)], true) : {};
}

/** A two-digit year is taken to lie in the hundred years from `yearsFrom`. */
export function dateReadings(written: string, yearsFrom = 2000): DateReadings {
  if (written.length > 80) return {};
  const text = written.replace(/\s+/g, ' ').replace(/[‐‑–−]/g, '-');
  const time = TIME.exec(text);
  if (!time) return daysOf(text, yearsFrom);
  const clock = clockOf(time);
  return clock ? { ...daysOf(text.slice(0, time.index), yearsFrom), ...clock } : {};
}

/** Spreadsheets count days from the start of 1900 or, those from old Macs, of 1904. */
export type Epoch = 1900 | 1904;

export const SERIAL_OF_1970 = { 1900: 25_569, 1904: 24_107 };

/** A spreadsheet's count of days as year-month-day, with the time of day if it has one. */
export function serialDate(serial: number, epoch: Epoch): string | undefined {
  const seconds = Math.round(serial * 86_400);
  const days = Math.floor(seconds / 86_400);
  // Day 60 is 29 February 1900, which spreadsheets count although it did not exist.
  const count = days - SERIAL_OF_1970[epoch] + (epoch === 1900 && days < 60 ? 1 : 0);
  if (!(days >= 0 && count <= LAST_DAY) || (epoch === 1900 && (days === 0 || days === 60))) return undefined;
  const day = new Day(count);
  return seconds % 86_400 === 0 ? `${day}` : `${day} ${clockAt(seconds)}`;
}

/** The reverse, for a day that a spreadsheet can count. From 1900, spreadsheets disagree on the days before March. */
export function serialOfDay({ count }: Day, epoch: Epoch): number | undefined {
  const serial = count + SERIAL_OF_1970[epoch];
  return serial >= (epoch === 1900 ? 61 : 0) ? serial : undefined;
}

export const clockAt = (seconds: number): string => new Date((seconds % 86_400) * 1000).toISOString().slice(11, 19);
