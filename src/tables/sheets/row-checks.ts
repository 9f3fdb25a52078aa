/** Finds the rows of a sheet that cannot all be meant. */
import { quoted } from '../../data/values/cell-text.ts';
import { comparableText } from '../../kb/exact-text.ts';
import type { Sheet, SheetColumn } from '../../kb/model.ts';
import type { SheetProblem, WantedColumn } from '../../language/check/sheets.ts';
import { listed, ticked } from '../../util/wording.ts';

/** A text that two cells share if they mean the same. */
function meaningOf({ cells, type }: SheetColumn, row: number): string {
  const cell = cells[row] ?? '';
  if (typeof cell !== 'string') return JSON.stringify(cell);
  if (type.kind === 'text') return comparableText(cell, type.exact);
  return type.kind === 'datetime' && cell ? String(Date.parse(cell)) : cell;
}

const shown = ({ cells }: SheetColumn, row: number): string =>
  [cells[row] ?? '']
    .flat(2)
    .map((part) => (/^[\w.-]+$/.test(part) ? part : quoted(part)))
    .join(' ');

/** Rows that add may share a key, as each adds its own part. */
export function* disagreements(sheet: Sheet, wanted: readonly WantedColumn[]): Generator<SheetProblem> {
  const { file, rowNumbers, tests, results } = sheet;
  const keys = rowNumbers.map((_, row) => tests.map((column) => meaningOf(column, row)).join('\0'));
  const anyKey = tests.map(() => '').join('\0');
  for (const [at, result] of results.entries()) {
    const column = tests.length + at;
    if (wanted[column]?.role === 'add') continue;
    const firsts = new Map<string, number>();
    for (const [row, key] of keys.entries()) if (result.cells[row] !== '' && !firsts.has(key)) firsts.set(key, row);
    const forAll = firsts.get(anyKey);
    for (const [row, key] of keys.entries()) {
      const differs = (other: number | undefined) =>
        other !== undefined &&
        other !== row &&
        result.cells[row] !== '' &&
        meaningOf(result, other) !== meaningOf(result, row);
      const other = [firsts.get(key), forAll].find(differs);
      if (other === undefined) continue;
      const given = tests.flatMap((test) =>
        test.cells[row] === '' ? [] : `${ticked(test.heading)} ${shown(test, row)}`,
      );
      const overlap =
        keys[other] === anyKey
          ? `row ${rowNumbers[other]} tests nothing, so it applies wherever row ${rowNumbers[row]} does`
          : `rows ${rowNumbers[other]} and ${rowNumbers[row]} both have ${listed(given)}`;
      yield {
        message: `${file}: ${overlap}, but they give ${shown(result, other)} and ${shown(result, row)} as ${ticked(result.heading)}`,
        help: 'correct or remove one, or write `first match` after the name of the file to let the earlier row count',
        column,
      };
      if (keys[other] === anyKey) break;
    }
  }
}

export function* likelyMistakes({ file, firstMatch, rowNumbers, tests }: Sheet): Generator<SheetProblem> {
  const forAll = firstMatch ? rowNumbers.findIndex((_, row) => tests.every(({ cells }) => cells[row] === '')) : -1;
  if (forAll >= 0 && forAll < rowNumbers.length - 1) {
    const message = `${file}: row ${rowNumbers[forAll]} tests nothing, so no row after it can ever apply`;
    yield { message, help: 'fill it in, or put it last', isWarning: true };
  }
  for (const [column, { heading, type, cells }] of tests.entries()) {
    if (type.kind !== 'text' || type.choices) continue;
    const row = cells.findIndex((cell) => /^(\*|any|anything|otherwise|else|[<>≤≥]=? ?\d.*)$/i.test(cell as string));
    if (row < 0) continue;
    const message = `${file}, row ${rowNumbers[row]}: ${ticked(heading)} is text, so ${quoted(cells[row] as string)} passes only that very text`;
    yield {
      message,
      help: 'a blank cell passes anything, and only numbers and dates have ranges',
      column,
      isWarning: true,
    };
  }
}
