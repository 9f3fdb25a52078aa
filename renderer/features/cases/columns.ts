import type { Case } from '../../../src/cases/case.ts';
import { caseFields, judgedBy, TODAY_FIELD } from '../../../src/cases/case-fields.ts';
import type { CaseChange } from '../../../src/cases/editing/edit.ts';
import { type ConcludedPath, itemPathsOf } from '../../../src/cases/item-paths.ts';
import { inWords, statusInWords } from '../../../src/data/values/in-words.ts';
import { withPercentSigns } from '../../../src/data/values/marked-numbers.ts';
import { pathText } from '../../../src/data/values/names.ts';
import type { LoosenedType } from '../../../src/data/values/scalars.ts';
import { isUnknownFact } from '../../../src/engine/facts/assumed.ts';
import { valueAt } from '../../../src/engine/facts/fact-paths.ts';
import { entry, type Json, writeJson } from '../../../src/kb/json.ts';
import { type CompiledKb, type Field, TODAY, type Type } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { isCompound } from '../../../src/kb/types.ts';
import type { GridCell, GridColumn } from '../../kit/grid/GridRows.tsx';
import type { CaseRow } from '../../state/cases/store.ts';

export interface CaseColumn extends GridColumn {
  kind: 'name' | 'expected' | 'question' | 'refused' | 'today' | 'fact';
  type: LoosenedType;
  /** Used when a value is typed, since the field's name or label may give its unit. */
  field?: Field;
  /** The input, the variable or a path such as `lines[2].paid`, then the fields that lead to this value. */
  steps: [string, ...string[]];
}

/** What a cell can be set to. `undefined` is unknown or not judged, and `null` is none or no value. */
export type CellEntry = { value: Json | undefined } | { status: 'undetermined' };

const CAPTIONS = {
  name: '',
  expected: 'Expected',
  question: 'Expected',
  refused: 'Expected',
  today: 'Facts',
  fact: 'Facts',
};

function column(kind: CaseColumn['kind'], steps: CaseColumn['steps'], label: string, type: Type): CaseColumn {
  const isLong = isCompound(type) || type.kind === 'datetime' || kind === 'question' || kind === 'refused';
  const width = kind === 'name' ? 250 : isLong ? 220 : type.kind === 'text' ? 150 : 118;
  return { kind, label, type, steps, width, caption: CAPTIONS[kind], isRowHeader: kind === 'name' };
}

/** A record that is not optional gets a column for each field. */
function factColumns(whole: Field, steps: CaseColumn['steps'], label: string): CaseColumn[] {
  const { type } = whole;
  if (type.kind !== 'record' || type.optional) return [{ ...column('fact', steps, label, type), field: whole }];
  return type.fields.flatMap((field) => factColumns(field, [...steps, field.name], `${label}: ${labelOf(field)}`));
}

/** A list may be long, so only its first items get columns before any case expects something of them. */
const ITEMS_OFFERED = 5;

/** The paths of items' fields that get a column: item by item, and within an item as the rules declare them. */
function itemPathsFor(kb: CompiledKb, cases: readonly Case[], judged: Iterable<string>): string[] {
  const items = itemPathsOf(kb);
  const offered = items.variables
    .filter(({ output }) => output)
    .flatMap((variable) => cases.flatMap(({ facts }) => items.pathsIn(facts, variable, ITEMS_OFFERED)));
  const found = [...new Set([...judged, ...offered])].flatMap((path) => items.named(path) ?? []);
  const { compare } = new Intl.Collator('en', { numeric: true });
  const itemOf = ({ steps }: ConcludedPath) => pathText(steps.slice(0, -1));
  const rankOf = ({ variable }: ConcludedPath) => items.variables.indexOf(variable);
  return found.sort((a, b) => compare(itemOf(a), itemOf(b)) || rankOf(a) - rankOf(b)).map(({ path }) => path);
}

/** Expectations stand before facts, so that what broke is seen without scrolling. */
export function columnsOf(kb: CompiledKb, rows: readonly CaseRow[]): CaseColumn[] {
  const cases = rows.map(({ content }) => content);
  const judged = new Set(judgedBy(cases));
  const paths = itemPathsFor(kb, cases, judged);
  for (const path of paths) judged.add(path);
  for (const { name, output } of kb.variables) if (output) judged.add(name);
  const asks = cases.some(({ verdict, missing }) => verdict !== undefined || missing !== undefined);
  const dated = kb.inputs.some(({ name }) => name === TODAY);
  const titles = kb.requirements?.map(({ title = '' }) => title);
  const text = { kind: 'text' } as const;
  const columns = [
    column('name', ['name'], 'Case', text),
    ...caseFields(kb, paths)
      .expected.filter(({ name }) => judged.has(name))
      .map((field) => ({ ...column('expected', [field.name], labelOf(field), field.type), field })),
    ...(asks ? [column('question', ['goal'], 'Hypothesis or missing facts', text)] : []),
    ...(kb.requirements ? [column('refused', ['refused'], 'Refused', { kind: 'text', choices: titles })] : []),
    ...(dated ? [column('today', [TODAY], 'Today', TODAY_FIELD.type)] : []),
    ...kb.inputs
      .filter(({ name }) => name !== TODAY)
      .flatMap((field) => factColumns(field, [field.name], labelOf(field))),
  ];
  return columns.map((each, at) => ({ ...each, startsGroup: at > 0 && each.caption !== columns[at - 1]?.caption }));
}

function valueIn(content: Case, { kind, steps, type }: CaseColumn): Json | undefined {
  if (kind === 'name') return content.name;
  if (kind === 'today') return content.today;
  if (kind === 'refused') return content.refused;
  if (kind === 'expected') return entry(content.expect, steps[0]);
  if (kind === 'question') {
    const { goal, verdict, missing } = content;
    const parts = [verdict && `${goal} is ${verdict}`, missing && `needs ${missing.join(', ') || 'nothing'}`];
    return parts.filter(Boolean).join('; ') || undefined;
  }
  const value = valueAt(content.facts, steps) as Json | undefined;
  return value === null && !type.optional ? undefined : value;
}

const BLANKS = {
  name: '',
  expected: 'not judged',
  question: 'not judged',
  refused: 'no',
  today: 'not pinned',
  fact: 'unknown',
};

/** What a blank cell means. */
export const blankOf = ({ kind, field }: CaseColumn): string =>
  kind === 'fact' && field?.assume ? 'assumed' : BLANKS[kind];

export function textToEdit(content: Case, column: CaseColumn): string {
  const found = valueIn(content, column);
  const value =
    found === undefined || found === null || isUnknownFact(found) ? '' : withPercentSigns(found, column.type);
  return typeof value === 'string' ? value : typeof value === 'boolean' ? inWords(value) : writeJson(value);
}

export function cellOf(content: Case, column: CaseColumn): GridCell {
  const value = valueIn(content, column);
  const status = column.kind === 'expected' ? entry(content.status, column.steps[0]) : undefined;
  if (isUnknownFact(value)) return { text: 'unknown', absence: 'stated' };
  if (value !== undefined && value !== null) return { text: inWords(value, column.field ?? column.type) };
  if (status) return { text: statusInWords(status).toLowerCase(), absence: 'stated' };
  if (value === undefined) return { text: blankOf(column), absence: 'blank' };
  return { text: column.kind === 'expected' ? 'no value' : 'none', absence: 'stated' };
}

export const differs = ({ result }: CaseRow, { kind, steps }: CaseColumn): boolean =>
  result.differences.some((difference) => {
    if (difference.kind === 'refused') return kind === 'refused';
    return difference.variable === undefined
      ? kind === 'question'
      : kind === 'expected' && difference.variable === steps[0];
  });

export function changeFor({ kind, steps }: CaseColumn, entered: CellEntry): CaseChange {
  const [name] = steps;
  if ('status' in entered) return { expect: { [name]: undefined }, status: { [name]: entered.status } };
  const { value } = entered;
  if (kind === 'name') return { name: String(value) };
  if (kind === 'today') return { today: typeof value === 'string' ? value : null };
  if (kind === 'refused') return { refused: typeof value === 'string' ? value : null };
  if (kind === 'expected')
    return { expect: { [name]: value }, status: { [name]: value === null ? 'none' : undefined } };
  return steps.length > 1 ? { part: { steps, value } } : { facts: { [name]: value } };
}
