import type { Field, Type } from '../../../../src/kb/model.ts';
import type { NewDeclaration } from '../../../../src/language/editing/write-declarations.ts';
import type { Addition } from '../workers/check-addition.ts';
import { constantFrom, IncompleteForm, nameFrom } from './typed-values.ts';

export const PLAIN_KINDS = {
  number: 'A number',
  whole: 'A whole number',
  money: 'An amount of money',
  percent: 'A percentage',
  boolean: 'Yes or no',
  choice: 'One of several choices',
  text: 'Any text',
  date: 'A date',
  datetime: 'A date and time',
};

export const KINDS = { ...PLAIN_KINDS, record: 'A thing with several details' };

export interface FieldForm {
  label: string;
  /** Undefined until the user types one. Until then, the name is made from the label. */
  name?: string | undefined;
  /** One of `KINDS`, or `record NAME` for a record that the rules have. */
  kind: string;
  choices: string;
  currency: string;
  min: string;
  max: string;
  isList: boolean;
  isOptional: boolean;
  question: string;
  itemName: string;
  details: FieldForm[];
}

export const BLANK_FIELD: FieldForm = {
  label: '',
  kind: 'number',
  choices: '',
  currency: '',
  min: '',
  max: '',
  isList: false,
  isOptional: false,
  question: '',
  itemName: '',
  details: [],
};

export const nameOf = ({ name, label }: FieldForm): string => name ?? nameFrom(label);

export const choicesIn = ({ choices }: FieldForm): string[] => choices.split('\n').flatMap((line) => line.trim() || []);

type RecordTypes = ReadonlyMap<string, Type>;

/** The records among these fields, under the `kind` that picks each. */
export function recordsIn(fields: readonly Field[], found = new Map<string, Type>()): Map<string, Type> {
  for (const field of fields) {
    const { optional: _, ...type } = field.type.kind === 'list' ? field.type.item : field.type;
    if (type.kind !== 'record' || !type.name || found.has(`record ${type.name}`)) continue;
    recordsIn(type.fields, found.set(`record ${type.name}`, type));
  }
  return found;
}

/** Without its limits. Undefined for a kind that is no number. */
export function numberTypeOf({ kind, currency }: FieldForm): (Type & { kind: 'number' }) | undefined {
  const code = currency.trim().toUpperCase();
  if (kind === 'money' || kind === 'percent')
    return { kind: 'number', unit: kind, ...(kind === 'money' && code && { currency: code }) };
  return kind === 'number' || kind === 'whole'
    ? { kind: 'number', ...(kind === 'whole' && { whole: true }) }
    : undefined;
}

function itemType(form: FieldForm, records: RecordTypes): Type {
  const { kind, label } = form;
  const number = numberTypeOf(form);
  if (number) {
    if (!/^([A-Z]{3})?$/.test(number.currency ?? ''))
      throw new IncompleteForm(`Give the currency of “${label}” as its three letters, such as EUR or USD.`, true);
    const bound = (typed: string, end: string) =>
      typed.trim() &&
      String(constantFrom(typed, { ...number, whole: undefined }, `the ${end} value of “${label}”`).value);
    const [min, max] = [bound(form.min, 'lowest'), bound(form.max, 'highest')];
    return { ...number, ...(min && { min }), ...(max && { max }) };
  }
  if (kind === 'choice') {
    const choices = choicesIn(form);
    if (choices.length < 2)
      throw new IncompleteForm(`Give “${label}” at least two choices, each on a line of its own.`);
    return { kind: 'text', choices };
  }
  if (kind === 'record') {
    if (form.details.length === 0) throw new IncompleteForm('Add at least one detail.');
    return { kind, fields: form.details.map((detail) => fieldFrom(detail, records, 'each detail')) };
  }
  return records.get(kind) ?? ({ kind } as Type);
}

export function fieldFrom(form: FieldForm, records: RecordTypes, what: string): Field {
  const [label, ask, name] = [form.label.trim(), form.question.trim(), nameOf(form).trim().normalize()];
  if (!label) throw new IncompleteForm(`Give ${what} a label.`);
  if (!name) throw new IncompleteForm(`“${label}” needs a name with a letter or a digit in it.`, true);
  if (name.includes('`')) throw new IncompleteForm('A name cannot hold a backtick.', true);
  const item = itemType(form, records);
  const type: Type = form.isList ? { kind: 'list', item } : item;
  return { name, label, type: form.isOptional ? { ...type, optional: true } : type, ...(ask && { ask }) };
}

export function fieldAddition(form: FieldForm, role: NewDeclaration['role'], records: RecordTypes): Addition {
  const field = fieldFrom(role === 'input' ? form : { ...form, question: '' }, records, `the ${role}`);
  const recordName = nameFrom(form.itemName);
  return { declared: [{ role, field, ...(recordName && { recordName }) }], rules: '' };
}
