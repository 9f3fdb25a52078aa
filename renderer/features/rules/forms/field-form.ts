import { currenciesOf } from '../../../../src/data/values/currencies.ts';
import { markOf } from '../../../../src/kb/marks.ts';
import type { Expression, Field, Type } from '../../../../src/kb/model.ts';
import { fieldsOf, itemOrSelf } from '../../../../src/kb/types.ts';
import type { Loop, NewDeclaration } from '../../../../src/language/editing/write-declarations.ts';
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
  assumed: string;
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
  assumed: '',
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

const currenciesIn = (fields: readonly Field[]): string[] =>
  fields.map(({ type }) => itemOrSelf(type)).flatMap((type) => markOf(type).currency ?? currenciesIn(fieldsOf(type)));

/** The currency of these fields. Where they have several, the user must choose. */
export function soleCurrencyOf(fields: readonly Field[]): string {
  const [only = '', other] = new Set(currenciesIn(fields));
  return other ? '' : only;
}

/** Turns a typed sign into its code. `$` is the dollar that the fields have, if they have one. */
export function currencyFrom(typed: string, fields: readonly Field[]): string {
  // Three letters beside the sign are the code that was there before.
  const codes = /\p{Sc}/u.test(typed) ? currenciesOf(typed.replace(/[a-z]{3}|\s/gi, '')) : [];
  return currenciesIn(fields).find((code) => codes.includes(code)) ?? codes[0] ?? typed;
}

export const canAssume = ({ kind, isList }: FieldForm): boolean => kind in PLAIN_KINDS && !isList;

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

function assumptionFrom(form: FieldForm, type: Type): Expression | undefined {
  const typed = form.assumed.trim();
  if (!typed || !canAssume(form)) return undefined;
  const isNone = type.optional && /^none$/i.test(typed) && !(form.kind === 'choice' && choicesIn(form).includes(typed));
  return isNone ? { kind: 'none' } : constantFrom(typed, type, `the assumed value of “${form.label.trim()}”`);
}

export function fieldFrom(form: FieldForm, records: RecordTypes, what: string): Field {
  const [label, ask, name] = [form.label.trim(), form.question.trim(), nameOf(form).trim().normalize()];
  if (!label) throw new IncompleteForm(`Give ${what} a label.`);
  if (!name) throw new IncompleteForm(`“${label}” needs a name with a letter or a digit in it.`, true);
  if (name.includes('`')) throw new IncompleteForm('A name cannot hold a backtick.', true);
  const item = itemType(form, records);
  const given: Type = form.isList ? { kind: 'list', item } : item;
  const type: Type = form.isOptional ? { ...given, optional: true } : given;
  const assume = assumptionFrom(form, type);
  return { name, label, type, ...(ask && { ask }), ...(assume && { assume }) };
}

/** The form may still hold what was entered while it was for an input. */
const asOutput = (form: FieldForm): FieldForm => ({
  ...form,
  question: '',
  assumed: '',
  details: form.details.map(asOutput),
});

/** `loops` lead to the items that an output is for. */
export function fieldAddition(
  form: FieldForm,
  role: NewDeclaration['role'],
  records: RecordTypes,
  loops?: Loop[],
): Addition {
  const field = fieldFrom(role === 'input' ? form : asOutput(form), records, `the ${role}`);
  const recordName = nameFrom(form.itemName);
  return { declared: [{ role, field, loops, ...(recordName && { recordName }) }], rules: '' };
}
