/** Translates one cell of an OpenDocument spreadsheet into the cell that an .xlsx file would have in its place. */
import { calendarDay } from '../../kb/dates.ts';
import { childrenNamed, type Element } from '../office/xml.ts';
import { currencyIn } from '../values/currencies.ts';
import { numberStyleOf } from '../values/number-formats.ts';
import { type Epoch, serialOfDay } from '../values/written-date.ts';
import { LOCAL_CURRENCY } from './ods-styles.ts';
import { ERROR_TEXTS, VALUE_ERROR, type WorkbookCell } from './workbook.ts';

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const DATE = /^(\d{4})-(\d\d)-(\d\d)(?:T(\d\d):(\d\d):(\d\d(?:\.\d+)?))?$/;
const DURATION = /^(-?)P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;
/** OpenOffice stores a formula's error as the number 0, and shows it only in the cell's text. */
const SHOWN_ERROR = /^(#[\p{Lu}/0]+[!?]?|Err:\d+)$/u;

const inDays = ([hours = '0', minutes = '0', seconds = '0']: (string | undefined)[]): number =>
  (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) / 86_400;

/** A date that a workbook cannot count, such as one before 1900 or with a time zone, stays text and is read as that. */
function dateCell(written: string, format: string | undefined, epoch: Epoch): WorkbookCell {
  const [, year, month, day, ...time] = DATE.exec(written) ?? [];
  const date = year === undefined ? undefined : calendarDay(Number(year), Number(month), Number(day));
  const serial = date && serialOfDay(date, epoch);
  if (serial === undefined) return { t: 's', v: written };
  const usual = time[0] ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd';
  return { t: 'n', v: serial + inDays(time), z: isMomentFormat(format) ? format : usual };
}

function timeCell(written: string, format: string | undefined): WorkbookCell {
  const [found, sign, days = '0', ...time] = DURATION.exec(written) ?? [];
  if (!found) return { t: 's', v: written };
  const v = (sign ? -1 : 1) * (Number(days) + inDays(time));
  return { t: 'n', v, z: isMomentFormat(format) ? format : '[h]:mm:ss' };
}

function isMomentFormat(format: string | undefined): boolean {
  const style = numberStyleOf(format);
  return style === 'date' || style === 'time';
}

function numberCell({ attributes }: Element, shown: string, format: string | undefined): WorkbookCell {
  const { value = '', 'value-type': type, currency, formula } = attributes;
  if (!NUMBER.test(value)) return { t: 's', v: value };
  const v = Number(value);
  // A formula's cell without a format takes one from its result, which then shows only in its type or its text.
  if (!format && formula && (v === 0 || v === 1) && /^\p{L}+$/u.test(shown)) return { t: 'b', v: v === 1 };
  const usual = type === 'percentage' ? '0.00%' : type === 'currency' ? `${LOCAL_CURRENCY}#,##0.00` : undefined;
  const z = (format ?? usual)?.replaceAll(LOCAL_CURRENCY, () => {
    const sign = currencyIn(shown) ?? currency;
    return sign ? `[$${sign}]` : '';
  });
  return { t: 'n', v, z };
}

function contentOf(cell: Element, format: string | undefined, epoch: Epoch): WorkbookCell | undefined {
  const { attributes } = cell;
  const paragraphs = childrenNamed(cell, 'p');
  const shown = paragraphs.map(({ text }) => text).join('\n');
  const type = attributes['value-type'];
  if (type === 'error' || (attributes.formula && !attributes['string-value'] && SHOWN_ERROR.test(shown)))
    return { t: 'e', v: [...ERROR_TEXTS].find(([, text]) => text === shown)?.[0] ?? VALUE_ERROR };
  const { value, 'date-value': date, 'time-value': time, 'boolean-value': truth, 'string-value': text } = attributes;
  // Programs that do not calculate save a formula with no text, and with either no value or a zero.
  if (attributes.formula && paragraphs.length === 0 && !(Number(value) || date || time || truth === 'true' || text))
    return undefined;
  if (type === 'date' && date) return dateCell(date, format, epoch);
  if (type === 'time' && time) return timeCell(time, format);
  if (type === 'boolean' && /^(true|false|1|0)$/i.test(truth ?? '')) return { t: 'b', v: /^[t1]/i.test(truth ?? '') };
  if (type !== 'string' && value) return numberCell(cell, shown, format);
  if (!text && paragraphs.length === 0) return undefined;
  return { t: 's', v: (text || shown).replaceAll('\r\n', '\n'), z: format };
}

/** `of:=SUM([.B2:.B9];1)` becomes `SUM(B2:B9,1)`. */
const excelFormula = (formula: string): string =>
  formula
    .replace(/^(\w+:)?=/, '')
    .replace(/"[^"]*"|\[([^\]]*)\]|;/g, (found, range?: string) =>
      found === ';' ? ',' : (range?.replace(/(?<=^|:)\./g, '') ?? found),
    );

/** Undefined for an empty cell. */
export function odsCell(cell: Element, format: string | undefined, epoch: Epoch): WorkbookCell | undefined {
  const value = contentOf(cell, format, epoch);
  const { formula } = cell.attributes;
  return formula ? { t: 'z', ...value, f: excelFormula(formula) } : value;
}
