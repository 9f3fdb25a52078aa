import { trimmed } from '../../data/values/cell-text.ts';
import { looseName } from '../../data/values/names.ts';
import type { ReadingOptions } from '../../data/values/options.ts';
import { HornbookError } from '../../kb/errors.ts';
import { memoize } from '../../util/cache.ts';
import { counted, ticked } from '../../util/wording.ts';
import { CellReader, type CellRefusal, keptAsText, originFor } from '../cells/cell-reader.ts';
import { cellWithPercentSigns, plainCell } from '../cells/plain-cell.ts';
import { type CellNames, columnsOf, headingFor, readHeading, type TableColumn } from '../columns.ts';
import type { CellChange, IndexRange } from '../edit-table.ts';
import { percentIn, percentQuestion } from '../questions/column-questions.ts';
import { type Answers, firstUnanswered, type ImportQuestion } from '../questions/questions.ts';
import { ruleLines } from '../questions/row-questions.ts';
import { cellsOfRow, type TableText } from '../table-text.ts';
import { otherColumnsQuestion } from './other-columns.ts';

/** The row index of the headings. */
export const HEADINGS = -1;

export interface CellArea {
  rows: IndexRange;
  columns: IndexRange;
}

export const indexesIn = ([first, last]: IndexRange): number[] =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);

export function plainWriter(column: TableColumn, cellNames: CellNames): (cell: string) => string {
  const reader = new CellReader(column, cellNames, { ...originFor({ decimal: 'point' }), isLiteral: true });
  return memoize((cell) => plainCell(cellWithPercentSigns(cell, column.type), reader));
}

export function copiedCells(table: TableText, cellNames: CellNames, area: CellArea): string[][] {
  const [first, last] = area.columns;
  const columns = columnsOf(table, cellNames).slice(first, last + 1);
  const writers = columns.map((column) => plainWriter(column, cellNames));
  return indexesIn(area.rows).map((row) => {
    // `->` would begin a formula.
    if (row === HEADINGS) return columns.map((column) => headingFor(column).replace(/^->/, '→'));
    const cells = cellsOfRow(table, row);
    return writers.map((plain, at) => plain(cells[first + at] ?? ''));
  });
}

interface Paste {
  /** Includes the refused cells, which are stored as texts. */
  changes: CellChange[];
  refusals: (CellRefusal & { row: number })[];
  notes: string[];
  area: CellArea;
  /** The first row may be headings, so nothing is planned until `firstRow` says. */
  isHeadInDoubt?: true;
  /** Nothing may be written until this has been answered. */
  question?: ImportQuestion;
  /** The old rows below a paste that seems to replace the whole table. They stay in force unless they are deleted. */
  leftOver?: IndexRange;
}

export interface PasteOptions extends ReadingOptions {
  firstRow?: 'headings' | 'values';
  answers?: Answers;
}

const namesColumn = (heading: string, { subject, label }: TableColumn): boolean =>
  [subject, label, subject.replace(/^[^.(]*\.(?=[^.(]*$)/, '')].some(
    (name) => looseName(name) === looseName(readHeading(heading.trim()).subject),
  );

const widthOf = (rows: string[][]): number => rows.reduce((most, { length }) => Math.max(most, length), 0);

/** Drops empty lines. A short row would leave old cells among new ones, so it is refused. */
function asRectangle(copied: string[][]): string[][] {
  const width = widthOf(copied);
  const rows = width > 1 ? copied.filter((cells) => cells.length > 1 || cells[0]?.trim()) : copied;
  const short = rows.find(({ length }) => length < width);
  if (!short) return rows;
  throw new HornbookError(
    `Nothing was pasted: line ${copied.indexOf(short) + 1} of what you copied has ${counted(short.length, 'cell')}, and others have ${width}.`,
  );
}

/** The column that each heading names, if all of them name one. A single name is more likely meant as a value. */
function columnsNamed(headings: string[], columns: TableColumn[], atHeadings: boolean): number[] | undefined {
  const places: number[] = [];
  for (const heading of headings) {
    const { role } = readHeading(heading.trim());
    const isNamed = (column: TableColumn, at: number) =>
      !places.includes(at) && (role === 'test' || role === column.role) && namesColumn(heading, column);
    places.push(columns.findIndex(isNamed));
  }
  const isSure = atHeadings || places.length > 1 || /^\s*(->|→)/.test(headings[0] ?? '');
  return isSure && !places.includes(-1) ? places : undefined;
}

function refuseMisplacedHeadings(headings: string[], columns: TableColumn[], left: number): void {
  for (const [at, heading] of headings.entries()) {
    const target = columns[left + at];
    if (!target || namesColumn(heading, target) || !columns.some((column) => namesColumn(heading, column))) continue;
    throw new HornbookError(
      `Nothing was pasted: the cells under ${ticked(heading.trim())} would go under ${ticked(target.label)}. Give every copied column the heading that it has in the table.`,
    );
  }
}

/** The pasted rows that are rules. Empty rows are dropped, since they would match every case. */
function rulesAmong(rows: string[][], copied: string[][], headings: string[], answers: Answers) {
  const isEmpty = (cells?: string[]) => !!cells?.every((cell) => !cell.trim());
  if (rows.every(isEmpty)) return { rows, question: undefined };
  const wanted = new Set(rows);
  const lines = copied.flatMap((cells, at) =>
    wanted.has(cells) && !isEmpty(cells)
      ? { cells, line: at + 1, texts: cells.map(trimmed), followsGap: isEmpty(copied[at - 1]) }
      : [],
  );
  const { rules, questions } = ruleLines(lines, headings, answers);
  return { rows: rules.map(({ cells }) => cells), question: firstUnanswered(questions, answers) };
}

const startQuestion = (row: number): ImportQuestion => ({
  id: 'start',
  text: `You copied a sheet with its headings, and the cursor is in row ${row + 1}. Rows above the start go on applying.`,
  options: [
    ['here', `Start at row ${row + 1}`],
    ['top', 'Start at the top'],
  ],
});

/** Plans a paste into `area`. A single cell fills it. Several start at its corner, or go under their own headings. */
export function planPaste(
  table: TableText,
  cellNames: CellNames,
  copied: string[][],
  area: CellArea,
  options: PasteOptions = {},
): Paste {
  const columns = columnsOf(table, cellNames);
  const [left, atHeadings] = [area.columns[0], area.rows[0] === HEADINGS];
  const [head = [], ...body] = asRectangle(copied);
  const named = columnsNamed(head, columns, atHeadings);
  const mayBeHeadings = body.length > 0 && head.some((cell) => columns.some((column) => namesColumn(cell, column)));
  const nothing: Paste = { changes: [], refusals: [], notes: [], area };
  if (!named && mayBeHeadings && !options.firstRow) return { ...nothing, isHeadInDoubt: true };
  const hasHeadings = named !== undefined || options.firstRow === 'headings';
  const { answers = {} } = options;
  const isInside = area.rows[0] > 0 && area.rows[0] < table.rows.length;
  const start = hasHeadings && head.length > 1 && isInside ? startQuestion(area.rows[0]) : undefined;
  if (start && firstUnanswered([start], answers)) return { ...nothing, question: start };
  const top = start && answers[start.id] === 'top' ? 0 : Math.max(area.rows[0], 0);
  let rows = hasHeadings ? body : [head, ...body];
  const [[only, beside] = [], below] = rows;
  const fills = !hasHeadings && only !== undefined && beside === undefined && !below && area.rows[1] >= top;
  if (fills) rows = indexesIn([top, area.rows[1]]).map(() => indexesIn(area.columns).map(() => only));
  else if (atHeadings && !hasHeadings && !options.firstRow) {
    throw new HornbookError(
      'Nothing was pasted, because the first row does not hold this table’s headings. Select the cell where the values should start.',
    );
  }
  const width = widthOf(rows);
  const targets = named ?? indexesIn([left, Math.min(left + width, columns.length) - 1]);
  if (rows.some((cells) => cells.slice(targets.length).some((cell) => cell.trim()))) {
    const room = `from ${ticked(columns[targets[0] ?? 0]?.label ?? '')} on the table has ${targets.length}`;
    throw new HornbookError(
      `Nothing was pasted: you copied ${counted(width, 'column')}, and ${room}. Start further left, or add a column.`,
    );
  }
  if (hasHeadings && !named) refuseMisplacedHeadings(head, columns, left);

  const roles = new Set(targets.map((place) => columns[place]?.role === 'test'));
  // A smaller paste is just a few cells, which go where they are put without any questions.
  const isBlock = !fills && targets.length > 1 && (hasHeadings || rows.length > 1);
  const isSheet = isBlock && (roles.size > 1 || hasHeadings);
  if (isSheet) {
    const headings = hasHeadings ? head.map(trimmed) : targets.map((place) => columns[place]?.label ?? '');
    const { question, ...found } = rulesAmong(rows, copied, headings, answers);
    if (question) return { ...nothing, question };
    rows = found.rows;
  }

  const origin = originFor(options);
  const readers = targets.map(
    (place) =>
      new CellReader(columns[place] as TableColumn, cellNames, { ...origin, percent: percentIn(answers, place) }),
  );
  for (const [at, reader] of readers.entries()) reader.gatherEvidence(rows.map((cells) => cells[at] ?? ''));
  const questions: ImportQuestion[] = [];
  const results = readers.map((reader) => memoize((text) => reader.read(text)));
  const cellChanges: CellChange[] = [];
  const refusals: Paste['refusals'] = [];
  rows.forEach((cells, down) => {
    const row = top + down;
    targets.forEach((column, at) => {
      const [text, read] = [cells[at], results[at]];
      if (text === undefined || !read) return;
      const result = read(text);
      if ('problem' in result) {
        // A cell that already had an error is left as it is when it is copied and pasted back.
        if (cellsOfRow(table, row)[column] === text) return;
        refusals.push({ ...result, row });
        if (result.settledBy === 'percent') questions.push(percentQuestion(column, result));
      }
      cellChanges.push({ row, column, cell: 'cell' in result ? result.cell : keptAsText(text) });
    });
  });
  const [next, last] = [top + rows.length, table.rows.length - 1];
  const isWhole =
    top === 0 && (isSheet || (targets.length === columns.length && (hasHeadings || area.rows[1] >= last)));
  const leftOver = isWhole && rows.length > 0 && next <= last && { leftOver: [next, last] as const };
  const others = isBlock ? otherColumnsQuestion(table, columns, targets, cellChanges) : undefined;
  const question = firstUnanswered(others ? [...questions, others.question] : questions, answers);
  const changes = cellChanges.concat(others && !question ? others.changesFor(answers[others.question.id]) : []);
  const span = [Math.min(...targets), Math.max(...targets)] as const;
  const pasted: CellArea = { rows: [top, Math.max(next - 1, top)], columns: span };
  const notes = origin.conventions.notes();
  return { changes, refusals, notes, area: pasted, ...leftOver, ...(question && { question }) };
}
