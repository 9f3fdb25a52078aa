import { isWorkbookName, textFile } from '../../data/files/data-file.ts';
import { withPercentSigns } from '../../data/values/marked-numbers.ts';
import type { ReadingOptions } from '../../data/values/options.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { prefixError } from '../../kb/error-prefix.ts';
import { HornbookError } from '../../kb/errors.ts';
import { comparableText, holdsExactText } from '../../kb/exact-text.ts';
import { entry, type JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Field } from '../../kb/model.ts';
import { printValue } from '../../kb/print.ts';
import { ticked } from '../../util/wording.ts';
import type { Case } from '../case.ts';
import { caseFields, judgedBy } from '../case-fields.ts';
import { type CaseFile, readCaseFile } from '../case-file.ts';
import { itemPathsOf } from '../item-paths.ts';
import { type CaseChange, type CaseEdit, type CaseEntries, type GroupedEdits, groupEdits } from './edit.ts';
import { editObjects } from './edit-objects.ts';
import { editRows } from './edit-rows.ts';

type CaseFields = ReturnType<typeof caseFields>;

const BLANK: Case = { name: '', line: 0, facts: {}, expect: {}, status: {}, problems: [] };

/** What a case means, part by part, however it is spelt. */
function meaningOf(testCase: Case, change: CaseChange, { facts, expected }: CaseFields): Map<string, string> {
  const { today, tolerance, goal, verdict, missing, refused } = { ...testCase, ...change };
  const status = Object.entries({ ...testCase.status, ...change.status }).filter(([, value]) => value !== undefined);
  const valuesOf = (fields: Field[], values: CaseEntries) =>
    fields.map(
      ({ name, type }) =>
        [
          ticked(name),
          comparableText(printValue(valueOfFact(type, entry(values, name))), holdsExactText(type)),
        ] as const,
    );
  return new Map([
    ...valuesOf(facts, { ...testCase.facts, ...change.facts }),
    ...valuesOf(expected, { ...testCase.expect, ...change.expect }),
    ['its date or question', JSON.stringify([today, tolerance, goal, verdict, missing, refused, status.sort()])],
  ]);
}

/** Reads the new text back, since an alias or a new column can carry a change into cases that were not meant. */
function verify(before: CaseFile, after: CaseFile, edits: GroupedEdits, kb: CompiledKb): void {
  const intended: [Case, CaseChange | undefined][] = [
    ...before.cases.flatMap((old, index): [Case, CaseChange | undefined][] =>
      edits.removals.has(index) ? [] : [[old, edits.changes.get(index)]],
    ),
    ...edits.additions.map((content): [Case, CaseChange] => [BLANK, content]),
  ];
  if (intended.length !== after.cases.length) {
    throw new HornbookError(before.table ? 'a row needs at least one value' : 'this change would add or lose a case');
  }
  after.cases.forEach((found, at) => {
    const [old, change] = intended[at] as [Case, CaseChange | undefined];
    // A change to the rows above it leaves a row of totals out of date, and it then shows as a case that fails.
    if (!change && (old.isTotals || found.isTotals)) return;
    const problem =
      found.problems.length > old.problems.length && found.problems.find((each) => !old.problems.includes(each));
    if (problem) throw new HornbookError(`“${found.name}” could then not be read: ${problem}`);
    const fields = caseFields(kb, judgedBy([old, change ?? {}, found]));
    const [wanted, actual] = [meaningOf(old, change ?? {}, fields), meaningOf(found, {}, fields)];
    const part = [...wanted.keys()].find((key) => wanted.get(key) !== actual.get(key));
    if (part === undefined) return;
    if (change && old.problems[0]) throw new HornbookError(`${old.problems[0]}; mend that in the text of the file`);
    const blanks = before.table
      ? ' (a blank cell is none for an optional fact); keep this case in a YAML file'
      : '; change it in the text of the file';
    throw new HornbookError(
      change
        ? `this file cannot hold that for ${part}${blanks}`
        : `this would also change ${part} in “${found.name}”${blanks}`,
    );
  });
}

/**
 * The text of a case file with these edits made and all else, comments included, as it was. Indexes are those of
 * the cases as they stand. Throws a `HornbookError` rather than change anything that was not asked for.
 */
export async function editCases(
  path: string,
  text: string,
  kb: CompiledKb,
  edits: readonly CaseEdit[],
  options: ReadingOptions = {},
): Promise<string> {
  if (isWorkbookName(path)) throw new HornbookError(`${path}: a workbook is changed in its spreadsheet program`);
  const read = (content: string) => readCaseFile(textFile(path, content), kb, options);
  const file = await read(text);
  const grouped = groupEdits(edits, file);
  const { facts, expected } = caseFields(
    kb,
    judgedBy([...file.cases, ...grouped.changes.values(), ...grouped.additions]),
  );
  try {
    const { table } = file;
    const fields = [...facts, ...expected];
    const written = file.format === 'json' || file.format === 'jsonl' ? grouped : signedEdits(grouped, fields);
    const edited = table?.sheet.delimiter
      ? editRows(text, { ...file, table }, written, { facts, expected })
      : editObjects(text, file, written, { fields, items: itemPathsOf(kb) });
    verify(file, await read(edited), grouped, kb);
    return edited;
  } catch (error) {
    return prefixError(`${ticked(path)} was not changed: `)(error);
  }
}

/** People read a case file, and a bare 20 for a percentage is refused there, so percentages are written with their sign. */
function signedEdits(edits: GroupedEdits, fields: Field[]): GroupedEdits {
  const signedEntries = (entries: CaseEntries) =>
    withPercentSigns(entries as JsonObject, { kind: 'record', fields }) as CaseEntries;
  const signed = (change: CaseChange): CaseChange => ({
    ...change,
    ...(change.facts && { facts: signedEntries(change.facts) }),
    ...(change.expect && { expect: signedEntries(change.expect) }),
  });
  const changes = new Map([...edits.changes].map(([index, change]) => [index, signed(change)]));
  return { ...edits, changes, additions: edits.additions.map(signed) };
}
