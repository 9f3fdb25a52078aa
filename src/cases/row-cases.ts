import type { DataFile } from '../data/files/data-file.ts';
import { openSheet } from '../data/sheets/open-sheet.ts';
import type { ClaimedColumns, Sheet, SheetRow } from '../data/sheets/sheet.ts';
import { cellText, isBlank, unescapeFormula } from '../data/values/cell-text.ts';
import { closestName, pathsNamed, pathText } from '../data/values/names.ts';
import type { ReadingOptions } from '../data/values/options.ts';
import { valueAt } from '../engine/facts/fact-paths.ts';
import { caseVariablesOf } from '../kb/item-fields.ts';
import { entry, type JsonObject } from '../kb/json.ts';
import { type CompiledKb, type Field, TODAY } from '../kb/model.ts';
import { fieldsOf, isCompound } from '../kb/types.ts';
import { cached } from '../util/cache.ts';
import { listed, ticked } from '../util/wording.ts';
import { type Case, refuseManyCases } from './case.ts';
import { caseFields, itemFields, REFUSED_FIELD, TOLERANCE_FIELD, withUnreadAsUnknown } from './case-fields.ts';
import { withRefusal } from './expected-refusal.ts';
import { itemPathsOf } from './item-paths.ts';
import { misspeltAmong, notConcluded } from './listed-cases.ts';
import { nearlyItemField, nearlyNamed, saysExpected } from './near-names.ts';

/** In a column of expectations: this row does not judge the variable. A blank there expects no value. */
export const NOT_JUDGED = '*';

export interface RowCases {
  cases: Case[];
  notes: string[];
  sheet: Sheet;
  rows: SheetRow[];
  /** The column that names the cases; undefined if the rules use both `name` and `case` themselves. */
  naming: Field | undefined;
  /** Whether a column can say that the facts are refused. */
  holdsRefusals: boolean;
}

/** Reads a case from each row: columns that name inputs are facts, and those that name concluded variables are expectations. */
export async function rowCases(file: DataFile, kb: CompiledKb, options: ReadingOptions): Promise<RowCases> {
  const { facts, expected } = caseFields(kb);
  const own = [...facts, ...expected];
  const isFree = ({ name }: Field) => pathsNamed(own, name).paths.length === 0;
  const namings = ['case', 'name'].map((name): Field => ({ name, type: { kind: 'text' } })).filter(isFree);
  const tolerances = [TOLERANCE_FIELD].filter(isFree);
  const refusals = kb.requirements ? [REFUSED_FIELD].filter(isFree) : [];
  const declared = [...own, ...namings, ...tolerances, ...refusals];
  const items = itemPathsOf(kb);
  const variables = caseVariablesOf(kb);
  const concluded = new Set<string>();
  const expectedFields = new Set<Field>();

  function addExpected(field: Field): void {
    concluded.add(field.name);
    const withParts = new Set([field]);
    for (const { type } of withParts) for (const part of fieldsOf(type)) withParts.add(part);
    for (const each of withParts) expectedFields.add(each);
  }

  function claimColumns(headings: readonly string[]): ClaimedColumns {
    const claimed = headings.filter((heading) => items.named(heading));
    const fields = itemFields(kb, claimed);
    fields.forEach(addExpected);
    return {
      fields: [...declared, ...fields],
      names: new Map(claimed.map((heading) => [heading, pathText(items.stepsOf(heading) ?? [])])),
    };
  }

  expected.forEach(addExpected);
  const skip = (cell: unknown, field: Field) =>
    namings.includes(field) ||
    refusals.includes(field) ||
    (expectedFields.has(field) && cellText(cell).trim() === NOT_JUDGED);
  const sheet = await openSheet(file, declared, {
    ...options,
    skip,
    ...(items.variables.length > 0 && { claimColumns }),
    keepsTotals: true,
    onCount: (rows) => refuseManyCases(file.name, rows),
  });
  const rows: SheetRow[] = [];
  for await (const batch of sheet.rows) for (const row of batch) rows.push(row);

  const columnOf = (field: Field | undefined) => sheet.columns.findIndex(({ path }) => field && path?.field === field);
  const naming = namings.find((field) => columnOf(field) >= 0) ?? namings.at(-1);
  const nameColumn = columnOf(naming);
  const inputs = new Set(facts.map(({ name }) => name).filter((name) => name !== TODAY));
  const isRuleColumn = sheet.columns.map(
    ({ path }) => own.some(({ name }) => name === path?.steps[0]) || concluded.has(String(path?.steps[0])),
  );
  const refusalColumn = columnOf(refusals[0]);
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
    const unjudged = variables.filter(({ name }) => !given.includes(name));
    const misnamed = others.flatMap((key) => {
      if (items.named(key)) return `${ticked(key)} is concluded by the rules, so it needs a column of its own`;
      const field = nearlyItemField(key, items.variables);
      if (field) {
        const advice = `write a path such as ${ticked(field.name.replaceAll('[]', '[1]'))}, or if it is something else, give it a name that is less alike`;
        return `${ticked(key)} cannot be expected: no rule concludes it; ${advice}`;
      }
      const meant = nearlyNamed(key, unjudged) ?? (saysExpected(key) ? nearlyNamed(key, variables) : undefined);
      if (meant && !isPartOfResult(key)) {
        const advice = `write ${ticked(meant.name)}, or if it is something else, give it a name that is less alike`;
        return `${ticked(key)} cannot be expected: no rule concludes it; ${advice}`;
      }
      const isOnlyCandidate = expectsNothing && !isGrid && closestName(expected, key, true);
      return isPartOfResult(key) || isOnlyCandidate ? notConcluded(key, kb) : [];
    });
    return { misnamed, misspelt: misspeltAmong(others, facts).filter((name) => !given.includes(name)) };
  }

  const hasItem = (values: JsonObject, path: string) => {
    const steps = items.named(path)?.steps.slice(0, -1);
    return steps !== undefined && (valueAt(values, steps) ?? null) !== null;
  };
  // Rows have lists of different lengths, so a blank under an item that only other rows have says nothing.
  const ofSomeRow = [...concluded].filter(
    (path) => items.named(path) && rows.some(({ values }) => hasItem(values, path)),
  );

  const cases = rows.map(({ line, cells, values, problems, ignored = [], isShort, isTotals }): Case => {
    const among = (names: Set<string>): JsonObject =>
      Object.fromEntries(Object.entries(values).filter(([name]) => names.has(name)));
    // A caption or footer would otherwise pass as a case that expects no value from no facts.
    const isCaption = isGrid && cells.every((cell, at) => isBlank(cell) || !isRuleColumn[at]);
    const expect = isCaption ? {} : among(concluded);
    for (const path of ofSomeRow) if (expect[path] === null && !hasItem(values, path)) delete expect[path];
    const others = [...otherHeadings, ...ignored];
    const given = sheet.columns.flatMap(({ path }, at) => (isGrid || at in cells ? (path?.steps[0] ?? []) : []));
    const expectsNothing = Object.keys(expect).length === 0;
    const keys = JSON.stringify([ignored, isGrid || given, expectsNothing]);
    const { misnamed, misspelt } = cached(misnamedByKeys, keys, () => misnamedAmong(others, given, expectsNothing));
    const faults = isCaption && isShort ? [] : problems.map(({ message }) => message);
    const today = entry(values, TODAY);
    const tolerance = tolerances[0] && entry(values, tolerances[0].name);
    const testCase: Case = {
      name: unescapeFormula(cellText(cells[nameColumn]).trim()) || `row ${line}`,
      line,
      facts: withUnreadAsUnknown(among(inputs), problems, facts),
      ...(typeof today === 'string' && { today }),
      ...(tolerance !== undefined && tolerance !== null && { tolerance }),
      expect,
      status: {},
      ...(misspelt.length > 0 && { misspelt }),
      ...(isTotals && { isTotals }),
      problems: [...faults, ...misnamed],
    };
    if (isTotals || isBlank(cells[refusalColumn])) return testCase;
    // The row has cells for the results all the same, and leaves them blank.
    const stated = Object.fromEntries(Object.entries(expect).filter(([, value]) => value !== null));
    const refusing = withRefusal({ ...testCase, expect: stated }, cells[refusalColumn], kb);
    return refusing.refused ? refusing : { ...refusing, expect };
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
  return { cases, notes, sheet, rows, naming, holdsRefusals: refusals.length > 0 };
}
