import { isBlank, isErrorCell, quoted } from '../data/values/cell-text.ts';
import { isLongNumber } from '../kb/json.ts';
import { printText } from '../kb/print.ts';
import { fold } from '../kb/text.ts';
import { capitalised, ticked } from '../util/wording.ts';
import type { CellOrigin } from './cell-numbers.ts';
import { CellReader, type CellResult, isDoubt, originFor } from './cell-reader.ts';
import { blanksQuestion, limitedBy, limitQuestion, severalIn } from './column-questions.ts';
import { type ColumnRole, readHeading } from './columns.ts';
import { remembering } from './copy-paste.ts';
import { type ColumnKind, type PlannedColumn, subjectNamed, type TableContext } from './new-table.ts';
import { ANY, filledIn } from './phrases.ts';
import type { Answers, ImportQuestion } from './questions.ts';
import { isBlankCell } from './row-text.ts';
import { ShownPercentage, type TableSheet, textOfCell } from './table-sheet.ts';

/** What becomes of a sheet's column. */
export type ColumnUse = ColumnRole | 'comment' | 'skip';

const MOST_CHOICES = 20;

/** The kind that most of a column's cells have, so that a stray word among numbers is a problem and not a text. */
export function kindOf(texts: string[], role: ColumnRole, setting: TableContext): ColumnKind {
  const values = [...new Set(texts)].filter((text) => !ANY.test(text));
  const some = values.slice(0, 200);
  const most = (kind: 'number' | 'date' | 'boolean') => {
    const reader = new CellReader({ role, subject: '', label: '', type: { kind } }, setting, originFor());
    const fits = some.filter((text) => {
      // A calculation counts as a number, but the language's other values do not.
      const mayCalculate = kind === 'number' && !/["'“]|\b(true|false)\b/i.test(text);
      const meaning = mayCalculate ? reader.read(text) : reader.asValues(text, { kind });
      return 'cell' in meaning || isDoubt(meaning);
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
  // Where a row takes any value, there are values that the sheet does not list.
  const isClosed = role === 'test' && !texts.some((text) => ANY.test(text) || /^(not |!=|<>|≠|["“=])/i.test(text));
  return isClosed && values.length > 1 && values.length <= MOST_CHOICES ? 'choice' : 'text';
}

export function choicesIn(texts: string[], role: ColumnRole): string[] {
  const values = [...new Map(texts.toReversed().map((text) => [fold(text), text])).values()];
  const alone = new Set(values.map(fold));
  const first = new Set(values.filter((text) => !ANY.test(text) && !(role === 'test' && severalIn(text, alone))));
  return [...new Set(texts)].filter((text) => first.has(text));
}

export function cellReading(column: PlannedColumn, texts: string[], setting: TableContext, origin: CellOrigin) {
  const reader = new CellReader(column, setting, origin);
  const isText = column.type?.kind === 'text';
  const alone = new Set(isText ? texts.map(fold) : []);
  const read = remembering((text): CellResult => {
    const meaning = reader.read(text);
    if (!isText || 'cell' in meaning || !meaning.readings) return meaning;
    const several = severalIn(text, alone);
    const cell = several ? filledIn(several, several.values.map(printText)) : meaning.readings[ANY.test(text) ? 1 : 0];
    const how = isBlankCell(cell ?? '') ? 'anything' : cell === printText(text) ? 'one text' : ticked(cell ?? '');
    const remark = () => `${ticked(column.label)}: ${quoted(text)} is read as ${how}`;
    origin.conventions.addNote(`${column.label} ${how === 'one text'}`, remark);
    return cell === undefined ? meaning : { cell };
  });
  // A workbook's own numbers have no decimal mark to be in doubt about.
  const stored = { ...originFor({ decimal: 'point' }), percent: origin.percent };
  const isStored = (cell: unknown) => isLongNumber(cell) || cell instanceof ShownPercentage;
  const { type } = column;
  return {
    survey(cells: unknown[]) {
      reader.survey(cells.filter((cell) => !isStored(cell)).map(textOfCell));
      reader.survey(cells.filter(isStored).map(textOfCell), stored);
    },
    read(cell: unknown): CellResult {
      if (isErrorCell(cell)) return { problem: `${ticked(column.label)} holds ${quoted(cell.$error)}, not a value` };
      const text = textOfCell(cell);
      return isStored(cell) && type?.kind === 'number' ? reader.asValues(text, type, stored) : read(text);
    },
  };
}

/** The cells of a column as they are meant, with the questions on which that depends. */
export function columnMeant(
  sheet: TableSheet,
  place: number,
  uses: ColumnUse[],
  answers: Answers,
  setting: TableContext,
) {
  const rows = sheet.rows.filter(({ fault }) => !fault);
  const heading = readHeading(sheet.headings[place] ?? '').subject;
  let cells = rows.map((row) => row.cells[place]);
  if (uses[place] !== 'test') return { heading, cells, questions: [] as ImportQuestion[], sign: undefined };
  const column = { place, heading, texts: cells.map(textOfCell) };
  const narrows = (row: number) =>
    uses.some((use, at) => at > place && use === 'test' && !isBlank(rows[row]?.cells[at]));
  const limit = subjectNamed(heading, setting) ? undefined : limitQuestion(column);
  const sign = limit && answers[limit.id] !== '=' ? answers[limit.id] : undefined;
  // A range with no upper end is blank there.
  const blanks =
    limit && answers[limit.id] !== '='
      ? undefined
      : blanksQuestion(
          column,
          rows.map(({ line }) => line),
          narrows,
        );
  if (blanks && answers[blanks.id] === 'above') {
    let above: unknown;
    // A row that tests nothing else is the one for all other cases, and belongs to no group.
    cells = cells.map((cell, row) => {
      if (!isBlank(cell)) above = cell;
      return isBlank(cell) && !narrows(row) ? cell : above;
    });
  }
  const questions = [limit, blanks].filter((question) => question !== undefined);
  return { heading: sign ? capitalised(limitedBy(heading)) : heading, cells, questions, sign };
}
