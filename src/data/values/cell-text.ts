import { isObject, isRecord, writeJson } from '../../kb/json.ts';

/** A workbook's cell that holds an error, or a formula that was never worked out, instead of a value. */
type ErrorCell = { $error: string; cause?: string };

export const isErrorCell = (cell: unknown): cell is ErrorCell => isObject(cell) && typeof cell.$error === 'string';

/** An error cell that has been copied or saved as text. */
export const CELL_ERROR = /^#(N\/A|NV|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|#+)$/;

/** How a spreadsheet shows a long number, and then saves it as CSV. */
export const LOST_DIGITS = /^\d[.,]\d+E\+\d\d$/;

export const lostDigitsProblem = (text: string): string =>
  `is ${text}, a number that has lost digits; format the column as text, and save the file again`;

const isVisibleAscii = (code: number): boolean => code > 32 && code < 127;

/** Without the spaces around it, those of no width included. */
export function trimmed(text: string): string {
  if (isVisibleAscii(text.charCodeAt(0)) && isVisibleAscii(text.charCodeAt(text.length - 1))) return text;
  const plain = text.trim();
  return /[\u200b\u200e\u200f\u2060]/.test(plain)
    ? plain.replace(/^[\s\u200b\u200e\u200f\u2060]+|[\s\u200b\u200e\u200f\u2060]+$/g, '')
    : plain;
}

export const isBlank = (cell: unknown): boolean =>
  cell === undefined || cell === null || (typeof cell === 'string' && trimmed(cell) === '');

/** The lines that surround data copied from a chat or a Markdown page. */
export const isFence = (line: string): boolean => line[0] === '`' && /^```\w*\s*$/.test(line);

/** A cell as a person would see it. */
export function cellText(cell: unknown): string {
  if (typeof cell === 'string') return cell;
  if (cell === undefined || cell === null) return '';
  if (typeof cell === 'boolean') return cell ? 'true' : 'false';
  return isErrorCell(cell) ? cell.$error : writeJson(cell);
}

export const shortened = (text: string, most = 60): string => (text.length > most ? `${text.slice(0, most)}…` : text);

export const quoted = (text: string): string => JSON.stringify(shortened(text));

/** A value as a message names it. */
export function describeWritten(written: unknown): string {
  if (typeof written === 'string') return `the text ${quoted(written)}`;
  if (Array.isArray(written)) return 'a list';
  return isRecord(written) ? 'a record' : shortened(cellText(written));
}

/** Whether a spreadsheet would take the text for a formula. The full-width signs count too. */
export const beginsLikeFormula = (text: string): boolean => /^(\s*[=+\-@＝＋－＠]|[\t\r])/.test(text);

/** Puts an apostrophe before text that a spreadsheet would run as a formula. */
export const escapeFormula = (text: string): string => (beginsLikeFormula(text) ? `'${text}` : text);

/** Removes the apostrophe from `'=1+1`, and turns `="007"` into `007`. CSV files use both to keep text as text. */
export function unescapeFormula(text: string): string {
  if (text[0] === "'") return beginsLikeFormula(text.slice(1)) ? text.slice(1) : text;
  return text[0] === '=' ? (/^="([^"]*)"$/.exec(text)?.[1] ?? text) : text;
}

export const csvQuoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
