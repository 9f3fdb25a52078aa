import type { DataFile } from '../../data/files/data-file.ts';
import { sniffFile } from '../../data/files/sniff.ts';
import { openDelimited } from '../../data/rows/delimited.ts';
import { filledCells, HEAD_ROWS, type RawGrid, type RawRow } from '../../data/rows/grid.ts';
import { storedCell } from '../../data/rows/stored-cell.ts';
import { cellText, isBlank, trimmed, unescapeFormula } from '../../data/values/cell-text.ts';
import { formatSymbols } from '../../data/values/number-formats.ts';
import { toPercentPoints } from '../../data/values/units.ts';
import { openWorkbook, openWorkbookGrid } from '../../data/workbooks/open-workbook.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { Field } from '../../kb/model.ts';
import { numberText } from '../../kb/numbers.ts';
import { counted } from '../../util/wording.ts';
import { withoutGuard } from '../clipboard/clipboard.ts';
import type { Answers, ImportQuestion } from '../questions/questions.ts';
import { ruleLines, type SheetLine } from '../questions/row-questions.ts';

/** A sheet's rows before anything is known of what its columns mean. */
export interface TableSheet extends Pick<RawGrid, 'delimiter' | 'epoch'> {
  /** For a workbook, the sheets that can be chosen and the one that was read. */
  sheets: string[];
  sheet: string | undefined;
  headingLine: number;
  headings: string[];
  rows: RawRow[];
  notes: string[];
  questions: ImportQuestion[];
}

export interface SheetChoice {
  sheet?: string | undefined;
  headingLine?: number | undefined;
  answers?: Answers;
}

const MAX_ROWS = 50_000;

/** A workbook's number that is formatted as a percentage, so that 0.5 may be meant as 50. */
export class ShownPercentage {
  readonly text: string;

  constructor(share: number) {
    this.text = `${numberText(toPercentPoints(share))}%`;
  }
}

export const textOfCell = (cell: unknown): string =>
  cell instanceof ShownPercentage ? cell.text : trimmed(withoutGuard(unescapeFormula(trimmed(cellText(cell)))));

function withPercentages(row: RawRow): RawRow {
  const cells = row.cells.map((cell, at) => {
    const { kind, value, format = '' } = storedCell(row.cells, at) ?? {};
    const isPercentage = kind === 'number' && formatSymbols(format).includes('%');
    return isPercentage ? new ShownPercentage(Number(value)) : cell;
  });
  return { ...row, cells };
}

/** Finds the headings by how many cells they fill, since they may not match any name in the rules yet. */
function headingRow(rows: RawRow[]): RawRow | undefined {
  const head = rows.slice(0, HEAD_ROWS);
  const widest = Math.max(...head.map(filledCells));
  const isWords = ({ cells }: RawRow) =>
    cells.every((cell) => isBlank(cell) || /^(#$|\p{L}|->|→)/u.test(textOfCell(cell)));
  const wide = head.filter((row) => filledCells(row) > widest / 2);
  const reach = ({ cells }: RawRow) => cells.findLastIndex((cell) => !isBlank(cell)) + 1;
  // A line such as "Exported, 3 May" may be wide enough, but is not all words.
  const [first, second] = wide;
  return first && second && !isWords(first) && isWords(second) && reach(second) > reach(first) ? second : first;
}

/** Headings that span several columns leave gaps, and the real headings are then on the next line. */
function lowerHeadings(headings: string[], first: SheetLine | undefined): ImportQuestion | undefined {
  const gap = headings.findIndex((heading, at) => !heading && first?.texts[at] && headings.slice(at).some(Boolean));
  if (!first || gap < 0 || !first.texts.every((text) => /^(\p{L}|->|→|$)/u.test(text))) return undefined;
  return {
    id: 'headings',
    text: `Column ${gap + 1} has no heading. Does line ${first.line} hold the headings?`,
    options: [
      ['headings', 'Yes, those are the headings'],
      ['rule', 'No, it is a rule'],
    ],
  };
}

/** An empty column may separate two tables, if there are at least two columns on each side. */
function tableBeside(heading: RawRow, all: RawRow[]): (ImportQuestion & { gap: number }) | undefined {
  const rows = all.filter(({ line }) => line >= heading.line);
  const filled = heading.cells.flatMap((cell, at) => (isBlank(cell) ? [] : at));
  const isGap = (_: unknown, at: number) =>
    at > (filled[1] ?? at) && at < (filled.at(-2) ?? at) && rows.every(({ cells }) => isBlank(cells[at]));
  const gap = heading.cells.findIndex(isGap);
  if (gap < 0) return undefined;
  return {
    id: 'beside',
    gap,
    text: `Column ${gap + 1} is empty. Do the columns after it belong to the same table?`,
    options: [
      ['one', 'Yes, it is one table'],
      ['left', 'No, leave them out'],
    ],
  };
}

async function gridsOf(file: DataFile, fields: readonly Field[], { sheet: wanted, headingLine }: SheetChoice) {
  const format = await sniffFile(file);
  if (format === 'csv' || format === 'tsv') {
    const open = () => openDelimited(file, fields, format === 'tsv' ? '\t' : ',');
    return { sheets: [], candidates: [{ sheet: undefined, open }] };
  }
  if (format !== 'workbook')
    throw new HornbookError(`${file.name}: a table comes from a CSV file or a workbook (.xlsx, .xls or .ods)`);
  const book = await openWorkbook(file);
  const sheets = book.sheets.filter(({ hidden }) => !hidden).map(({ name }) => name);
  const candidates = (wanted ? [wanted] : sheets).map((sheet) => ({
    sheet,
    open: () => openWorkbookGrid(file, [], sheet, headingLine),
  }));
  return { sheets, candidates };
}

async function rowsIn(name: string, grid: RawGrid): Promise<RawRow[]> {
  const rows: RawRow[] = [];
  for await (const batch of grid.rows()) {
    for (const row of batch)
      if (!/^sep=.?$/i.test(cellText(row.cells[0])) || row.line > 1)
        rows.push(grid.delimiter ? row : withPercentages(row));
    if (rows.length > MAX_ROWS) {
      throw new HornbookError(
        `${name}: a table can have ${MAX_ROWS.toLocaleString('en')} rows, and this has more; to decide rows of facts, use Bulk run`,
      );
    }
  }
  return rows;
}

/** Of a workbook's sheets, reads the chosen one, or else the first that has several columns. */
export async function readTableSheet(
  file: DataFile,
  fields: readonly Field[],
  choice: SheetChoice = {},
): Promise<TableSheet> {
  const { sheets, candidates } = await gridsOf(file, fields, choice);
  let best: { sheet: string | undefined; grid: RawGrid; all: RawRow[] } | undefined;
  for (const { sheet, open } of candidates) {
    const grid = await open();
    const all = await rowsIn(file.name, grid);
    const isTable = all.filter((row) => filledCells(row) > 1).length > 1;
    if (isTable || !best?.all.length) best = { sheet, grid, all };
    if (isTable) break;
  }
  const { headingLine, answers = {} } = choice;
  const heading = headingLine ? best?.all.find(({ line }) => line >= headingLine) : headingRow(best?.all ?? []);
  if (!best || !heading) {
    const lack = headingLine ? `there is nothing from line ${headingLine} on` : 'this is empty';
    throw new HornbookError(`${file.name}: ${lack}; a table needs a row of headings, and a row for each rule`);
  }
  if (heading.fault) throw new HornbookError(`${file.name}, line ${heading.line}: ${heading.fault}`);
  const { sheet, grid, all } = best;
  const beside = tableBeside(heading, all);
  if (beside && answers[beside.id] === 'left') for (const row of all) row.cells = row.cells.slice(0, beside.gap);
  const headings = heading.cells.map(textOfCell);
  // Files that were joined, or printed by the page, repeat their headings.
  const isRepeat = ({ cells }: RawRow) =>
    headings.length > 1 && headings.every((text, at) => text === textOfCell(cells[at]));
  const lines = all.flatMap((row, at) => {
    if (row.line <= heading.line || isRepeat(row) || filledCells(row) === 0) return [];
    const followsGap = row.line > (all[at - 1]?.lastLine ?? 0) + 1;
    return { row, line: row.line, texts: row.cells.map(textOfCell), followsGap };
  });
  const lower = headingLine === undefined ? lowerHeadings(headings, lines[0]) : undefined;
  if (lower && answers[lower.id] === 'headings') {
    const again = await readTableSheet(file, fields, { ...choice, headingLine: lines[0]?.line });
    return { ...again, questions: [lower, ...again.questions] };
  }
  const { rules, questions } = ruleLines(lines, headings, answers);
  const rows = rules.map(({ row }) => row);
  for (const row of rows) {
    const reach = row.cells.findLastIndex((cell) => !isBlank(cell)) + 1;
    if (!grid.delimiter) while (headings.length < reach) headings.push('');
    // A missing cell would match anything, so a short row is an error just as a long one is.
    else if (reach > headings.length || row.cells.length <= headings.findLastIndex(Boolean)) {
      const advice =
        reach > headings.length
          ? `put quotes around a value that holds ${JSON.stringify(grid.delimiter)}`
          : 'give it a cell for each, or delete it';
      row.fault ??= `this row has ${counted(row.cells.length, 'cell')} under ${counted(headings.length, 'heading')}; ${advice}`;
    }
  }
  const notes = [
    ...(sheets.length > 1 && !choice.sheet ? [`the workbook has ${sheets.length} sheets, and "${sheet}" is read`] : []),
    ...(all[0] === heading ? [] : [`the headings are on line ${heading.line}, and what stands above them is not read`]),
  ];
  const { delimiter, epoch } = grid;
  return {
    sheets,
    sheet,
    headingLine: heading.line,
    headings,
    rows,
    notes,
    questions: [beside, lower, ...questions].filter((question) => question !== undefined),
    epoch,
    ...(delimiter && { delimiter }),
  };
}
