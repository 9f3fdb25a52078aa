import { csvQuoted, escapeFormula } from '../values/cell-text.ts';
import { digitsOf, percentText } from '../values/marked-numbers.ts';
import type { DecimalMark } from '../values/options.ts';
import { looksLikeThousands, numberReadings, unmistakable } from '../values/written-number.ts';
import type { OutputCell, RowWriter } from './row-writer.ts';
import type { shownNumber } from './shown-number.ts';

const SIGNED_NUMBER = /^\s*(-\p{Sc}?\d[\d.,' \u00a0\u202f]*|[-+]\d*[.,]?\d+)([eE][-+]?\d+)? ?[%\p{Sc}]?\s*$/u;

const NEEDS_NO_ESCAPE = /^[\w .]*$/;

/** `showNumber` is for the rows of a workbook. It is passed in so that no other run loads SheetJS. */
export function csvWriter(delimiter: string, decimal: DecimalMark, showNumber?: typeof shownNumber): RowWriter {
  const encoder = new TextEncoder();
  // Without a byte order mark, Excel reads UTF-8 in the machine's old code page.
  let start = '\ufeff';

  // A dash is harmless after a letter or digit, as in a date. Anywhere else it may begin a formula.
  const needsEscape = new RegExp(`[^\\w .${delimiter}/:-]|(?<!\\w)-`);

  const isPlainCsv = delimiter === ',' && decimal === 'point';

  function asShown(cell: OutputCell): OutputCell {
    const { stored, read } = cell;
    // The fraction that JSON or a workbook holds would be refused if this file were used as input.
    if (read?.mark?.unit === 'percent' && cell.kind === 'number') return read;
    // A fact such as 1.234 is clear in a file with commas, but would be ambiguous when read back from any other.
    if (
      !isPlainCsv &&
      read?.kind === 'number' &&
      read.text === String(Number(cell.text)) &&
      looksLikeThousands(cell.text)
    )
      return read;
    if (!showNumber || stored?.kind !== 'number') return cell;
    const text = showNumber(Number(stored.value), stored.format, decimal);
    if (read?.kind === 'number') {
      // A fact must read the same if this file is used as input, which "5 days" or a lone 1,200 would not.
      const readings = numberReadings(text);
      const meanings = new Set([readings[decimal], readings.point, readings.comma].flatMap((each) => each ?? []));
      if (meanings.size !== 1 || Number(readings[decimal]) !== Number(read.text)) return cell;
    } else if (read) return cell;
    return { text, kind: stored.format === undefined ? 'number' : 'kept' };
  }

  function written({ text, kind, mark }: OutputCell): string {
    if (text === '' || kind === 'boolean' || kind === 'line' || (kind !== 'number' && NEEDS_NO_ESCAPE.test(text)))
      return text;
    let cell = text;
    if (kind === 'number' && mark?.unit === 'percent') cell = percentText(digitsOf({ $decimal: text }) ?? text);
    else if (kind === 'number' && !isPlainCsv) cell = unmistakable(text);
    if (kind === 'number' && decimal === 'comma') cell = cell.replace('.', ',');
    const isNumber = kind === 'number' || (kind === 'kept' && SIGNED_NUMBER.test(text));
    if (!isNumber) cell = escapeFormula(cell);
    // Every usual separator is quoted, since a spreadsheet may split on another and find a formula after it.
    const needsQuotes = kind === 'number' ? cell.includes(delimiter) : /[",;\t\r\n]/.test(cell);
    return needsQuotes ? csvQuoted(cell) : cell;
  }

  return {
    isTyped: !!showNumber || delimiter === '\t',
    canCopyLine: (line, between) => between === delimiter && !needsEscape.test(line),
    write(rows) {
      let text = start;
      for (const cells of rows)
        for (let at = 0; at < cells.length; at++)
          text += written(asShown(cells[at] as OutputCell)) + (at < cells.length - 1 ? delimiter : '\r\n');
      start = '';
      return encoder.encode(text);
    },
    end: () => new Uint8Array(),
  };
}
