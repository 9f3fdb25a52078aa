import { isBlank } from '../../data/values/cell-text.ts';
import type { ReadingOptions, Settling } from '../../data/values/options.ts';
import { HornbookError } from '../../kb/errors.ts';
import { orError } from '../../util/catching.ts';
import { listed, ticked } from '../../util/wording.ts';
import { originFor } from '../cells/cell-reader.ts';
import { columnFor, readHeading } from '../columns.ts';
import {
  type ColumnKind,
  concludedAs,
  type PlannedColumn,
  planColumn,
  subjectNamed,
  type TableContext,
  tableText,
} from '../new-table.ts';
import { listedIn, listQuestion, percentIn, percentQuestion } from '../questions/column-questions.ts';
import { type Answers, firstUnanswered, type ImportQuestion } from '../questions/questions.ts';
import { isBlankCell } from '../row-text.ts';
import { type ColumnUse, choicesIn, columnReader, interpretColumn, kindOf } from './import-column.ts';
import { type TableSheet, textOfCell } from './table-sheet.ts';

export interface ColumnChoice {
  words: string;
  use: ColumnUse;
  kind: ColumnKind;
}

/** What the person has chosen in the preview. The rest is proposed from the sheet. */
export interface ImportChoices extends ReadingOptions {
  title: string;
  firstMatch: boolean;
  columns: Record<number, Partial<ColumnChoice>>;
  answers?: Answers;
}

export interface ImportPlan {
  columns: (ColumnChoice & { place: number; isNew: boolean })[];
  rowCount: number;
  /** The first rows, as they will be written. */
  preview: { line: number; cells: string[] }[];
  /** The first few problems that keep the table from being imported. */
  problems: string[];
  problemCount: number;
  settledBy: Settling[];
  /** Includes the questions that have been answered. */
  questions: ImportQuestion[];
  notes: string[];
  table?: { name: string; text: string };
}

const PREVIEW_ROWS = 5;
const MAX_PROBLEMS = 5;
/** A cell that has a comparison of its own, so that the heading's "min" or "max" does not apply. */
const IS_A_TEST = /^(-$|[<>=!"]|(between|not|is|in) )|^[^(]*,/;
const COMMENT = /^(notes?|comments?|remarks?|description|annotations?|#|no\.|nr\.?|row|rule)$/i;

function proposedUses(sheet: TableSheet, context: TableContext): ColumnUse[] {
  const uses = sheet.headings.map((heading): ColumnUse => {
    const { role, subject } = readHeading(heading);
    if (role !== 'test' || subjectNamed(subject, context)) return role;
    return heading === '' || COMMENT.test(heading) ? 'comment' : 'test';
  });
  if (uses.some((use) => use === 'set' || use === 'add')) return uses;
  const isConcluded = (at: number) => {
    const subject = subjectNamed(sheet.headings[at] ?? '', context);
    return !subject || concludedAs(subject, context) !== undefined;
  };
  const last = uses.findLastIndex((use, at) => use === 'test' && isConcluded(at));
  return last < 0 ? uses : uses.with(last, 'set');
}

function layoutNotes(
  sheet: TableSheet,
  columns: { place: number; planned?: PlannedColumn | undefined; cells: unknown[] }[],
): string[] {
  return columns.flatMap(({ place, planned, cells }) => {
    if (sheet.headings[place] === '') return `column ${place + 1} has no heading`;
    const blank = planned?.role === 'test' && sheet.rows.filter(({ fault }) => !fault)[cells.findIndex(isBlank)];
    return blank ? `${ticked(planned.label)}: a blank cell, as on line ${blank.line}, passes anything` : [];
  });
}

/** Turns a sheet into the text of a table, or says which problems and unanswered questions prevent that. */
export function planImport(sheet: TableSheet, choices: ImportChoices, context: TableContext): ImportPlan {
  const problems: string[] = [];
  const attempt = <Made>(make: () => Made): Made | undefined => {
    const made = orError(HornbookError, make);
    return made instanceof HornbookError ? void problems.push(made.message) : made;
  };
  const usual = sheet.delimiter === ';' ? 'comma' : sheet.delimiter === ',' ? 'point' : undefined;
  const origin = { ...originFor(choices, usual), epoch: sheet.epoch };
  const { conventions } = origin;
  const validRows = sheet.rows.filter(({ fault }) => !fault);
  const { answers = {} } = choices;
  const uses = proposedUses(sheet, context).map((use, place) => choices.columns[place]?.use ?? use);
  const limited = new Set<string>();
  const columns = sheet.headings.flatMap((written, place) => {
    if (written === '' && validRows.every(({ cells }) => isBlank(cells[place]))) return [];
    const chosen = choices.columns[place];
    const { heading, cells, questions, sign } = interpretColumn(sheet, place, uses, answers, context);
    const [words, use] = [chosen?.words ?? heading, uses[place] ?? 'test'];
    const texts = cells.map(textOfCell);
    const role = use === 'comment' || use === 'skip' ? undefined : use;
    const kind = chosen?.kind ?? (role ? kindOf(texts, role, context) : 'text');
    const known = subjectNamed(words, context);
    const type = known === undefined ? undefined : columnFor(known, context).type;
    const isFreeText = type ? type.kind === 'text' && !type.choices : kind === 'text' || kind === 'choice';
    const several = role === 'test' && isFreeText && listQuestion({ place, heading, texts });
    if (several) questions.push(several);
    const values = several && answers[several.id] === 'several' ? texts.concat(texts.flatMap(listedIn)) : texts;
    const listing = role && kind === 'choice' ? choicesIn(values, role) : [];
    let planned = role && attempt(() => planColumn({ words, role, kind, choices: listing }, context));
    // The two ends of a range test one name, which is declared once.
    if (planned && sign && limited.has(planned.subject)) planned = { ...planned, isNew: false, declaration: undefined };
    if (planned && sign) limited.add(planned.subject);
    const reader = planned && columnReader(planned, values, context, { ...origin, percent: percentIn(answers, place) });
    return { place, words, use, kind, isNew: !!planned?.isNew, planned, reader, cells, questions, sign };
  });
  for (const { cells, reader } of columns) reader?.gatherEvidence(cells);
  const questions = [...sheet.questions, ...columns.flatMap((column) => column.questions)];
  const percentages = new Map<number, ImportQuestion>();
  for (const { place, words } of columns) {
    if (percentIn(answers, place))
      percentages.set(place, percentQuestion(place, { problem: `${ticked(words)} holds percentages` }));
  }

  const settledBy = new Set<Settling>();
  const validIndexOf = new Map(validRows.map((row, at) => [row, at]));
  const rows = sheet.rows.map((row) => {
    const { line, fault } = row;
    if (fault) problems.push(`Line ${line}: ${fault}`);
    const written = columns.map(({ place, reader, cells, sign }) => {
      const result = fault ? undefined : reader?.read(cells[validIndexOf.get(row) ?? -1]);
      if (result && 'cell' in result)
        return sign && !IS_A_TEST.test(result.cell) ? `${sign} ${result.cell}` : result.cell;
      if (result?.settledBy === 'percent')
        percentages.set(place, percentages.get(place) ?? percentQuestion(place, result));
      else if (result) {
        problems.push(`Line ${line}: ${result.problem}`);
        if (result.settledBy) settledBy.add(result.settledBy);
      }
      return textOfCell(row.cells[place]);
    });
    return { line, cells: written };
  });
  questions.push(...[...percentages].sort(([a], [b]) => a - b).map(([, question]) => question));
  const isAnswered = !firstUnanswered(questions, answers);
  if (rows.length === 0 && isAnswered) problems.push('There are no rows under the headings.');

  const planned = columns.flatMap((column) => column.planned ?? []);
  const tableRows = rows.map(({ cells }) => ({
    cells: cells.filter((_, at) => columns[at]?.planned),
    comment: cells.filter((cell, at) => cell && columns[at]?.use === 'comment').join('; '),
  }));
  // A blank row would match every case, and under `first match` keep all later rows from applying.
  const ruleRows = tableRows.filter(({ cells }) => !cells.every(isBlankCell));
  if (ruleRows.length < rows.length && planned.length > 0) {
    const { line } = rows[tableRows.findIndex(({ cells }) => cells.every(isBlankCell))] ?? {};
    conventions.addNote('blank', () => `rows that neither test nor conclude, such as line ${line}, are left out`);
  }
  if (ruleRows.length === 0 && problems.length === 0 && isAnswered)
    problems.push('No row tests or concludes anything.');
  const table =
    problems.length === 0 &&
    isAnswered &&
    attempt(() => tableText({ ...choices, columns: planned, rows: ruleRows }, context));
  const undeclared = planned.flatMap(({ isNew, declaration, label }) => (isNew && !declaration ? ticked(label) : []));
  const notes = [...sheet.notes, ...layoutNotes(sheet, columns), ...conventions.notes()];
  if (undeclared.length > 0)
    notes.push(`${listed(undeclared)} will go without a declaration, like the other names in these rules`);
  return {
    columns: columns.map(({ place, words, use, kind, isNew }) => ({ place, words, use, kind, isNew })),
    rowCount: ruleRows.length,
    preview: rows.slice(0, PREVIEW_ROWS),
    problems: problems.slice(0, MAX_PROBLEMS),
    problemCount: problems.length,
    settledBy: [...settledBy],
    questions,
    notes,
    ...(table && { table }),
  };
}
