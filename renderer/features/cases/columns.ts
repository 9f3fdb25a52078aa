import type { Case } from '../../../src/cases/case.ts';
import { caseFields, TODAY_FIELD } from '../../../src/cases/case-fields.ts';
import type { CaseChange } from '../../../src/cases/editing/edit.ts';
import type { LoosenedType } from '../../../src/data/values/scalars.ts';
import { valueAt } from '../../../src/engine/facts/fact-paths.ts';
import { entry, type Json, writeJson } from '../../../src/kb/json.ts';
import { type CompiledKb, type Field, TODAY, type Type } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { isCompound } from '../../../src/kb/types.ts';
import type { GridCell, GridColumn } from '../../kit/grid/GridRows.tsx';
import { inWords, statusInWords } from '../../kit/values/words.ts';
import type { CaseRow } from '../../state/cases/store.ts';

export interface CaseColumn extends GridColumn {
  kind: 'name' | 'expected' | 'question' | 'today' | 'fact';
  type: LoosenedType;
  /** Used when a value is typed, since the field's name or label may give its unit. */
  field?: Field;
  /** The input or variable, then the fields that lead to this value. */
  steps: [string, ...string[]];
}

/** What a cell can be set to. `undefined` is unknown or not judged, and `null` is none or no value. */
export type CellEntry = { value: Json | undefined } | { status: 'undetermined' };

const CAPTIONS = { name: '', expected: 'Expected', question: 'Expected', today: 'Facts', fact: 'Facts' };

function column(kind: CaseColumn['kind'], steps: CaseColumn['steps'], label: string, type: Type): CaseColumn {
  const isLong = isCompound(type) || type.kind === 'datetime' || kind === 'question';
  const width = kind === 'name' ? 250 : isLong ? 220 : type.kind === 'text' ? 150 : 118;
  return { kind, label, type, steps, width, caption: CAPTIONS[kind], isRowHeader: kind === 'name' };
}

/** A record that is not optional gets a column for each field. */
function factColumns(whole: Field, steps: CaseColumn['steps'], label: string): CaseColumn[] {
  const { type } = whole;
  if (type.kind !== 'record' || type.optional) return [{ ...column('fact', steps, label, type), field: whole }];
  return type.fields.flatMap((field) => factColumns(field, [...steps, field.name], `${label}: ${labelOf(field)}`));
}

/** Expectations stand before facts, so that what broke is seen without scrolling. */
export function columnsOf(kb: CompiledKb, rows: readonly CaseRow[]): CaseColumn[] {
  const cases = rows.map(({ content }) => content);
  const judged = new Set(cases.flatMap(({ expect, status }) => [...Object.keys(expect), ...Object.keys(status)]));
  for (const { name, output } of kb.variables) if (output) judged.add(name);
  const asks = cases.some(({ verdict, missing }) => verdict !== undefined || missing !== undefined);
  const dated = kb.inputs.some(({ name }) => name === TODAY);
  const text = { kind: 'text' } as const;
  const columns = [
    column('name', ['name'], 'Case', text),
    ...caseFields(kb)
      .expected.filter(({ name }) => judged.has(name))
      .map((field) => ({ ...column('expected', [field.name], labelOf(field), field.type), field })),
    ...(asks ? [column('question', ['goal'], 'Hypothesis or missing facts', text)] : []),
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
  if (kind === 'expected') return entry(content.expect, steps[0]);
  if (kind === 'question') {
    const { goal, verdict, missing } = content;
    const parts = [verdict && `${goal} is ${verdict}`, missing && `needs ${missing.join(', ') || 'nothing'}`];
    return parts.filter(Boolean).join('; ') || undefined;
  }
  const value = valueAt(content.facts, steps) as Json | undefined;
  return value === null && !type.optional ? undefined : value;
}

export const BLANKS = {
  name: '',
  expected: 'not judged',
  question: 'not judged',
  today: 'not pinned',
  fact: 'unknown',
};

export function textToEdit(content: Case, column: CaseColumn): string {
  const value = valueIn(content, column) ?? '';
  return typeof value === 'string' ? value : typeof value === 'boolean' ? inWords(value) : writeJson(value);
}

export function cellOf(content: Case, column: CaseColumn): GridCell {
  const value = valueIn(content, column);
  const status = column.kind === 'expected' ? entry(content.status, column.steps[0]) : undefined;
  if (value !== undefined && value !== null) return { text: inWords(value) };
  if (status) return { text: statusInWords(status).toLowerCase(), absence: 'stated' };
  if (value === undefined) return { text: BLANKS[column.kind], absence: 'blank' };
  return { text: column.kind === 'expected' ? 'no value' : 'none', absence: 'stated' };
}

export const differs = ({ result }: CaseRow, { kind, steps }: CaseColumn): boolean =>
  result.differences.some(({ variable }) =>
    kind === 'question' ? variable === undefined : kind === 'expected' && variable === steps[0],
  );

export function changeFor({ kind, steps }: CaseColumn, entered: CellEntry): CaseChange {
  const [name] = steps;
  if ('status' in entered) return { expect: { [name]: undefined }, status: { [name]: entered.status } };
  const { value } = entered;
  if (kind === 'name') return { name: String(value) };
  if (kind === 'today') return { today: typeof value === 'string' ? value : null };
  if (kind === 'expected')
    return { expect: { [name]: value }, status: { [name]: value === null ? 'none' : undefined } };
  return steps.length > 1 ? { part: { steps, value } } : { facts: { [name]: value } };
}
