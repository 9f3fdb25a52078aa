import { amountInWords } from '../../kb/amounts.ts';
import type { Type } from '../../kb/model.ts';
import { parseNumber } from '../../kb/numbers.ts';
import { printPercent } from '../../kb/print.ts';
import { wordsOf } from '../../language/parse/words.ts';
import { textIn } from '../../language/statements.ts';
import { isBlankCell } from '../row-text.ts';
import type { CellReader } from './cell-reader.ts';

function withoutSyntax(cell: string): string {
  if (cell === 'true' || cell === 'false') return cell === 'true' ? 'yes' : 'no';
  if (!/^(not )?"/.test(cell)) return cell;
  return wordsOf(cell)
    .map((word) => (word.kind === 'text' ? textIn(word) : `${word.text} `))
    .join('');
}

const ONLY_FIGURES = /^(?:[\d\s.,%<>=!≤≥≠-]|\b(?:between|and|not)\b)*$/;

/** A cell of plain values or limits with each number as `write` gives it. A calculation stays as it is. */
const withFigures = (cell: string, write: (digits: string) => string): string =>
  ONLY_FIGURES.test(cell) ? cell.replace(/\d+(?:\.\d+)?(?![\d.]|\s*%)/g, write) : cell;

/** In a column of percentages, `0.2` is `20%`. */
export const cellWithPercentSigns = (cell: string, type: Type | undefined): string =>
  type?.kind === 'number' && type.unit === 'percent' ? withFigures(cell, printPercent) : cell;

/** What the grid shows for a plain cell. Amounts are edited and copied as bare numbers, which any spreadsheet reads. */
export const withCurrency = (plain: string, type: Type | undefined): string =>
  type?.kind === 'number' && type.unit === 'money' && !/\d,\d/.test(plain)
    ? withFigures(plain, (digits) => amountInWords(parseNumber(digits) ?? 0, type))
    : plain;

/** A cell as a person would type it: the plainest text that reads back as exactly this cell. */
export function plainCell(cell: string, reader: CellReader): string {
  if (isBlankCell(cell)) return '';
  const readsBack = (text: string) => {
    // A spreadsheet may take a leading apostrophe for its own, and a one-line field drops line ends.
    if (/^'|[\n\t]/.test(text)) return false;
    const result = reader.read(text);
    return 'cell' in result && result.cell === cell;
  };
  return [withoutSyntax(cell), cell, `=${cell}`].find(readsBack) ?? cell;
}
