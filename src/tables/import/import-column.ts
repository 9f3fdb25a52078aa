import { isBlank, isErrorCell, quoted } from '../../data/values/cell-text.ts';
import { isLongNumber } from '../../kb/json.ts';
import { printText } from '../../kb/print.ts';
import { fold } from '../../kb/text.ts';
import { memoize } from '../../util/cache.ts';
import { capitalised, ticked } from '../../util/wording.ts';
import type { CellOrigin } from '../cells/cell-numbers.ts';
import { CellReader, type CellResult, isAmbiguous, originFor } from '../cells/cell-reader.ts';
import { ANY, fillPhrase } from '../cells/phrases.ts';
import { type ColumnRole, readHeading } from '../columns.ts';
import { type ColumnKind, type PlannedColumn, subjectNamed, type TableContext } from '../new-table.ts';
import { asListOfKnown, blanksQuestion, limitedBy, limitQuestion } from '../questions/column-questions.ts';
import type { Answers, ImportQuestion } from '../questions/questions.ts';
import { isBlankCell } from '../row-text.ts';
import { ShownPercentage, type TableSheet, textOfCell } from './table-sheet.ts';

/** What becomes of a sheet's column. */
export type ColumnUse = ColumnRole | 'comment' | 'skip';

const MAX_CHOICES = 20;

/** The kind that most of a column's cells have, so that a stray word among numbers is a problem and not a text. */
export function kindOf(texts: string[], role: ColumnRole, context: TableContext): ColumnKind {
  const values = [...new Set(texts)].filter((text) => !ANY.test(text));
  const some = values.slice(0, 200);
  const most = (kind: 'number' | 'date' | 'boolean') => {
    const reader = new CellReader({ role, subject: '', label: '', type: { kind } }, context, originFor());
    const fits = some.filter((text) => {
      // A calculation counts as a number, but the language's other values do not.
      const mayCalculate = kind === 'number' && !/["'“]|\b(true|false)\b/i.test(text);
      const result = mayCalculate ? reader.read(text) : reader.asValues(text, { kind });
      return 'cell' in result || isAmbiguous(result);
    });
    return fits.length > 0 && fits.length * 2 >= some.length;
  };
  // Codes such as 007 would lose their zeros. Beside ranges or decimals, one such cell is just a number.
  const isCodes =
    values.some((text) => /^0\d+$/.test(text)) &&
    !values.some((text) => /^[<>≤≥]|^\d{1,3}(\.\d+|\+|\s*(-|–|to)\s*\d{1,3})$/.test(text));
  if (!isCodes) {
    if (some.some((text) => /\d+[-/.]\d+[-/.]\d+|\p{L}{3}/u.test(text)) && most('date')) return 'date';
    if (most('number')) return 'number';
    if (most('boolean') && some.some((text) => text.length > 1 || /y/i.test(text))) return 'boolean';
  }
  // If a row matches any value, the sheet does not list all values, so the column cannot be a choice.
  const isClosed = role === 'test' && !texts.some((text) => ANY.test(text) || /^(not |!=|<>|≠|["“=])/i.test(text));
  return isClosed && values.length > 1 && values.length <= MAX_CHOICES ? 'choice' : 'text';
}

export function choicesIn(texts: string[], role: ColumnRole): string[] {
  const values = [...new Map(texts.toReversed().map((text) => [fold(text), text])).values()];
  const alone = new Set(values.map(fold));
  const first = new Set(values.filter((text) => !ANY.test(text) && !(role === 'test' && asListOfKnown(text, alone))));
  return [...new Set(texts)].filter((text) => first.has(text));
}

export function columnReader(column: PlannedColumn, texts: string[], context: TableContext, origin: CellOrigin) {
  const reader = new CellReader(column, context, origin);
  const isText = column.type?.kind === 'text';
  const alone = new Set(isText ? texts.map(fold) : []);
  const read = memoize((text): CellResult => {
    const result = reader.read(text);
    if (!isText || 'cell' in result || !result.readings) return result;
    const several = asListOfKnown(text, alone);
    const cell = several ? fillPhrase(several, several.values.map(printText)) : result.readings[ANY.test(text) ? 1 : 0];
    const how = isBlankCell(cell ?? '') ? 'anything' : cell === printText(text) ? 'one text' : ticked(cell ?? '');
    const note = () => `${ticked(column.label)}: ${quoted(text)} is read as ${how}`;
    origin.conventions.addNote(`${column.label} ${how === 'one text'}`, note);
    return cell === undefined ? result : { cell };
  });
  // Numbers that a workbook stores as numbers have no ambiguous decimal mark.
  const stored = { ...originFor({ decimal: 'point' }), percent: origin.percent };
  const isStored = (cell: unknown) => isLongNumber(cell) || cell instanceof ShownPercentage;
  const { type } = column;
  return {
    gatherEvidence(cells: unknown[]) {
      reader.gatherEvidence(cells.filter((cell) => !isStored(cell)).map(textOfCell));
      reader.gatherEvidence(cells.filter(isStored).map(textOfCell), stored);
    },
    read(cell: unknown): CellResult {
      if (isErrorCell(cell)) return { problem: `${ticked(column.label)} holds ${quoted(cell.$error)}, not a value` };
      const text = textOfCell(cell);
      return isStored(cell) && type?.kind === 'number' ? reader.asValues(text, type, stored) : read(text);
    },
  };
}

/** A column's heading and cells with the person's answers applied, and the questions that the column raises. */
export function interpretColumn(
  sheet: TableSheet,
  place: number,
  uses: ColumnUse[],
  answers: Answers,
  context: TableContext,
) {
  const rows = sheet.rows.filter(({ fault }) => !fault);
  const heading = readHeading(sheet.headings[place] ?? '').subject;
  let cells = rows.map((row) => row.cells[place]);
  if (uses[place] !== 'test') return { heading, cells, questions: [] as ImportQuestion[], sign: undefined };
  const column = { place, heading, texts: cells.map(textOfCell) };
  const narrows = (row: number) =>
    uses.some((use, at) => at > place && use === 'test' && !isBlank(rows[row]?.cells[at]));
  const limit = subjectNamed(heading, context) ? undefined : limitQuestion(column);
  const isLimit = limit !== undefined && answers[limit.id] !== '=';
  const sign = isLimit ? answers[limit.id] : undefined;
  const lines = rows.map(({ line }) => line);
  // In a column of limits, a blank cell means that the range has no end there.
  const blanks = isLimit ? undefined : blanksQuestion(column, lines, narrows);
  if (blanks && answers[blanks.id] === 'above') {
    let above: unknown;
    // A row with no test further right is the catch-all, and belongs to no group.
    cells = cells.map((cell, row) => {
      if (!isBlank(cell)) above = cell;
      return isBlank(cell) && !narrows(row) ? cell : above;
    });
  }
  const questions = [limit, blanks].filter((question) => question !== undefined);
  return { heading: sign ? capitalised(limitedBy(heading)) : heading, cells, questions, sign };
}
