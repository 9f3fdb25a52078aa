import { withValueAt } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import { entry, type Json, type JsonObject } from '../../kb/json.ts';
import { TODAY } from '../../kb/model.ts';
import type { CaseResult } from '../case.ts';
import { REFUSED_FIELD } from '../case-fields.ts';
import type { CaseFile } from '../case-file.ts';

/** By name; `undefined` removes an entry, which leaves a fact unknown or a variable unjudged. */
export type CaseEntries = Record<string, Json | undefined>;

/** One field of a record among the facts. */
export interface RecordFieldEdit {
  steps: [string, ...string[]];
  value: Json | undefined;
}

/** Only what is given changes. `today: null` unpins the date. */
export interface CaseChange {
  name?: string;
  today?: string | null;
  facts?: CaseEntries;
  /** Changes this field alone, so that the rest of its record stays as written, unknown keys included. It goes with no other change. */
  part?: RecordFieldEdit;
  expect?: CaseEntries;
  status?: CaseEntries;
  missing?: string[];
  goal?: string;
  verdict?: string;
  /** `null` expects no refusal. */
  refused?: string | true | null;
  /** False confirms a generated case. */
  generated?: boolean;
}

export type CaseEdit =
  | { kind: 'add'; content: CaseChange & { name: string; facts: JsonObject } }
  | { kind: 'change'; index: number; change: CaseChange }
  | { kind: 'remove'; index: number };

/**
 * The change that makes a failed case expect what the rules now give, and pins the date if that matters.
 * A conflict or failure is never accepted: the reason why not is returned instead.
 */
export function acceptance(result: CaseResult): { change: CaseChange } | { refusal: string } {
  const { differences, error, unpinnedToday } = result;
  if (error !== undefined) return { refusal: 'This case cannot be run, so it has no result to accept.' };
  if (
    differences.some(
      ({ status, kind, actual }) =>
        status === 'conflict' || status === 'failed' || (kind === 'verdict' && actual === 'error'),
    )
  ) {
    return { refusal: 'The rules end in a conflict or a failure here. Mend them, rather than expecting it.' };
  }
  const change: CaseChange = unpinnedToday ? { today: unpinnedToday } : {};
  for (const { kind, variable = '', actual, status, noSuchItem } of differences) {
    if (kind === 'refused') {
      const [title] = actual as string[];
      if (!title) return { refusal: 'The rules accept these facts. Clear Refused, and fill in what the case expects.' };
      change.refused = title;
    } else if (noSuchItem) {
      return { refusal: 'This case expects something of an item that is not there. Add the item, or clear that cell.' };
    } else if (kind === 'value') {
      change.expect = { ...change.expect, [variable]: actual };
      // "No value" alone would also hold once the rules need a fact that the case does not give.
      change.status = { ...change.status, [variable]: actual === null ? status : undefined };
    } else if (kind === 'status') change.status = { ...change.status, [variable]: actual };
    else if (kind === 'missing') change.missing = actual as string[];
    else change.verdict = actual as string;
  }
  return { change };
}

export interface GroupedEdits {
  changes: Map<number, CaseChange>;
  removals: Set<number>;
  additions: CaseChange[];
}

/** A row has only a blank for "no value", and no place to say why. */
function fitForRows(change: CaseChange): CaseChange {
  const { expect = {}, status = {} } = change;
  return { ...change, status: Object.fromEntries(Object.entries(status).filter(([name]) => expect[name] !== null)) };
}

/** Adds the whole record that results from changing one field, so that the edited text can be checked against it. */
function withRecord(change: CaseChange, facts: JsonObject): CaseChange {
  if (!change.part) return change;
  const [name, ...rest] = change.part.steps;
  const record = withValueAt(entry(facts, name), rest, change.part.value) as Json;
  return { ...change, facts: { ...change.facts, [name]: record } };
}

export function groupEdits(edits: readonly CaseEdit[], { path, cases, table }: CaseFile): GroupedEdits {
  const fitted = (change: CaseChange) => (table ? fitForRows(change) : change);
  const grouped: GroupedEdits = { changes: new Map(), removals: new Set(), additions: [] };
  for (const edit of edits) {
    if (edit.kind === 'add') grouped.additions.push(fitted(edit.content));
    else if (!cases[edit.index]) throw new HornbookError(`${path} no longer has that case`);
    else if (edit.kind === 'remove') grouped.removals.add(edit.index);
    else {
      const [earlier, later] = [
        grouped.changes.get(edit.index) ?? {},
        fitted(withRecord(edit.change, cases[edit.index]?.facts ?? {})),
      ];
      if (grouped.changes.has(edit.index) && (earlier.part || later.part))
        throw new HornbookError('a field must be changed by itself');
      const merged = { ...earlier, ...later };
      for (const part of ['facts', 'expect', 'status'] as const)
        if (earlier[part]) merged[part] = { ...earlier[part], ...later[part] };
      grouped.changes.set(edit.index, merged);
    }
  }
  return grouped;
}

/** A change as the cells of a row. */
export function flatEntries(
  { name, today, facts, expect, status = {}, part: _, refused, ...question }: CaseChange,
  { table }: CaseFile,
): CaseEntries {
  const refusal = table?.holdsRefusals ? undefined : refused;
  if ([...Object.values(status), ...Object.values(question), refusal].some((value) => value !== undefined)) {
    throw new HornbookError(
      'a row can expect only values; keep a status, missing facts or a hypothesis in a YAML file',
    );
  }
  return {
    ...(name !== undefined && table?.naming && { [table.naming.name]: name }),
    ...(today !== undefined && { [TODAY]: today ?? undefined }),
    ...(refused !== undefined && { [REFUSED_FIELD.name]: refused ?? undefined }),
    ...facts,
    ...expect,
  };
}
