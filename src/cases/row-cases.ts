import type { DataFile } from '../data/files/data-file.ts';
import { openSheet } from '../data/sheets/open-sheet.ts';
import type { Sheet, SheetRow } from '../data/sheets/sheet.ts';
import { cellText, isBlank, unescapeFormula } from '../data/values/cell-text.ts';
import { closestName, pathsNamed } from '../data/values/names.ts';
import type { ReadingOptions } from '../data/values/options.ts';
import { entry, type JsonObject } from '../kb/json.ts';
import { type CompiledKb, type Field, TODAY } from '../kb/model.ts';
import { isCompound } from '../kb/types.ts';
import { cached } from '../util/cache.ts';
import { listed, ticked } from '../util/wording.ts';
import { type Case, refuseManyCases } from './case.ts';
import { caseFields, TOLERANCE_FIELD } from './case-fields.ts';
import { misspeltAmong, notConcluded } from './listed-cases.ts';
import { nearlyNamed, saysExpected } from './near-names.ts';

/** In a column of expectations: this row does not judge the variable. A blank there expects no value. */
export const NOT_JUDGED = '*';

export interface RowCases {
  cases: Case[];
  notes: string[];
  sheet: Sheet;
  rows: SheetRow[];
  /** The column that names the cases; undefined if the rules use both `name` and `case` themselves. */
  naming: Field | undefined;
}

/** Reads a case from each row: columns that name inputs are facts, and those that name concluded variables are expectations. */
export async function rowCases(file: DataFile, kb: CompiledKb, options: ReadingOptions): Promise<RowCases> {
  const { facts, expected } = caseFields(kb);
  const own = [...facts, ...expected];
  const isFree = ({ name }: Field) => pathsNamed(own, name).paths.length === 0;
  const namings = ['case', 'name'].map((name): Field => ({ name, type: { kind: 'text' } })).filter(isFree);
  const tolerances = [TOLERANCE_FIELD].filter(isFree);
  const concluded = new Set(expected.map(({ name }) => name));
  const expectedFields = new Set(expected);
  for (const { type } of expectedFields)
    if (type.kind === 'record') for (const field of type.fields) expectedFields.add(field);

  const skip = (cell: unknown, field: Field) =>
    namings.includes(field) || (expectedFields.has(field) && cellText(cell).trim() === NOT_JUDGED);
  const sheet = await openSheet(file, [...own, ...namings, ...tolerances], {
    ...options,
    skip,
    keepsTotals: true,
    onCount: (rows) => refuseManyCases(file.name, rows),
  });
  const rows: SheetRow[] = [];
  for await (const batch of sheet.rows) for (const row of batch) rows.push(row);

  const columnOf = (field: Field | undefined) => sheet.columns.findIndex(({ path }) => field && path?.field === field);
  const naming = namings.find((field) => columnOf(field) >= 0) ?? namings.at(-1);
  const nameColumn = columnOf(naming);
  const inputs = new Set(facts.map(({ name }) => name).filter((name) => name !== TODAY));
  const isRuleColumn = sheet.columns.map(({ path }) => own.some(({ name }) => name === path?.steps[0]));
  const isPartOfResult = (key: string) =>
    /[.[]/.test(key) &&
    pathsNamed(expected, key.replace(/[.[].*/, ''))
      .paths.slice(0, 1)
      .some(({ field }) => isCompound(field.type));
  const isGrid = sheet.headerLine !== undefined;
  const otherHeadings = isGrid ? sheet.columns.flatMap(({ heading, path }) => (path ? [] : heading)) : [];
  const misnamedByKeys = new Map<string, { misnamed: string[]; misspelt: string[] }>();

  /** Columns that name nothing are allowed, but not one that was meant as an expectation and would go unchecked. */
  function misnamedAmong(others: string[], given: unknown[], expectsNothing: boolean) {
    const unjudged = kb.variables.filter(({ name }) => !given.includes(name));
    const misnamed = others.flatMap((key) => {
      const meant = nearlyNamed(key, unjudged) ?? (saysExpected(key) ? nearlyNamed(key, kb.variables) : undefined);
      if (meant && !isPartOfResult(key)) {
        const advice = `write ${ticked(meant.name)}, or if it is something else, give it a name that is less alike`;
        return `${ticked(key)} cannot be expected: no rule concludes it; ${advice}`;
      }
      const isOnlyCandidate = expectsNothing && !isGrid && closestName(expected, key, true);
      return isPartOfResult(key) || isOnlyCandidate ? notConcluded(key, expected) : [];
    });
    return { misnamed, misspelt: misspeltAmong(others, facts).filter((name) => !given.includes(name)) };
  }

  const cases = rows.map(({ line, cells, values, problems, ignored = [], isShort, isTotals }): Case => {
    const among = (names: Set<string>): JsonObject =>
      Object.fromEntries(Object.entries(values).filter(([name]) => names.has(name)));
    // A caption or footer would otherwise pass as a case that expects no value from no facts.
    const isCaption = isGrid && cells.every((cell, at) => isBlank(cell) || !isRuleColumn[at]);
    const expect = isCaption ? {} : among(concluded);
    const others = [...otherHeadings, ...ignored];
    const given = sheet.columns.flatMap(({ path }, at) => (isGrid || at in cells ? (path?.steps[0] ?? []) : []));
    const expectsNothing = Object.keys(expect).length === 0;
    const keys = JSON.stringify([ignored, isGrid || given, expectsNothing]);
    const { misnamed, misspelt } = cached(misnamedByKeys, keys, () => misnamedAmong(others, given, expectsNothing));
    const faults = isCaption && isShort ? [] : problems.map(({ message }) => message);
    const today = entry(values, TODAY);
    const tolerance = tolerances[0] && entry(values, tolerances[0].name);
    return {
      name: unescapeFormula(cellText(cells[nameColumn]).trim()) || `row ${line}`,
      line,
      facts: among(inputs),
      ...(typeof today === 'string' && { today }),
      ...(tolerance !== undefined && tolerance !== null && { tolerance }),
      expect,
      status: {},
      ...(misspelt.length > 0 && { misspelt }),
      ...(isTotals && { isTotals }),
      problems: [...faults, ...misnamed],
    };
  });

  const ignored = sheet.ignored.map((heading) => {
    const closest = closestName(own, heading, true);
    return `${ticked(heading)}${closest ? ` (close to ${ticked(closest)})` : ''}`;
  });
  const notes = [
    ...(ignored.length > 0 ? [`ignored, as the rules have no such name: ${listed(ignored)}`] : []),
    ...(nameColumn >= 0 ? [`the column ${ticked(sheet.columns[nameColumn]?.heading ?? '')} names the cases`] : []),
    ...sheet.notes,
  ];
  return { cases, notes, sheet, rows, naming };
}
