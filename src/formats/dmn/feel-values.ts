/** Builders of typed expressions that behave as FEEL does, above all in its handling of null. */

import { call, either, joined, local, NONE, numeral, operation, truth } from '../../kb/build-expressions.ts';
import type { Expression, Operator, Type } from '../../kb/model.ts';
import { fieldNamed } from '../../kb/types.ts';
import { NotCarried } from '../importing/imported.ts';

/** A translated FEEL value: its expression, and its type as far as that is known. The compiler checks the rest. */
export interface FeelValue {
  expression: Expression;
  /** Its range and choices, if it has any, hold for every value that the expression can have. */
  type?: Type | undefined;
  /** For a date and time, its zone's offset from UTC in minutes, where the model shows that. */
  offset?: number | undefined;
  /**
   * Set for the time from `start` to another moment, which rules can compare but cannot hold. The expression counts the
   * days or months, or for `hours` is the other moment.
   */
  duration?: { unit: 'days' | 'months' | 'hours'; start: Expression };
}

export const BOOLEAN: Type = { kind: 'boolean' };
export const NUMBER: Type = { kind: 'number' };
export const NULL: FeelValue = { expression: NONE, type: { kind: 'open', optional: true } };

export const booleanValue = (expression: Expression): FeelValue => ({ expression, type: BOOLEAN });

export const orNone = (type: Type | undefined): Type => ({ ...(type ?? { kind: 'open' }), optional: true });

export const listType = (item: Type | undefined): Type => ({ kind: 'list', item: item ?? { kind: 'open' } });

export const itemType = ({ type }: FeelValue): Type | undefined => (type?.kind === 'list' ? type.item : undefined);

export const constant = (kind: 'text' | 'number', value: string): FeelValue => ({
  expression: { kind, value },
  type: { kind, choices: [value] },
});

export const isNull = ({ expression }: FeelValue): Expression => operation('=', expression, NONE);
export const isNotNull = ({ expression }: FeelValue): Expression => operation('!=', expression, NONE);

/** The value with a type that is not optional, for use after a test has ruled out null. */
export function assumeNotNull(value: FeelValue): FeelValue {
  if (!value.type) return value;
  const { optional: _, ...type } = value.type;
  return { ...value, type };
}

/** The type with `change` made to each part that is neither a list nor a record. */
export function mapLeaves(type: Type, change: (leaf: Type) => Type): Type {
  if (type.kind === 'list') return { ...type, item: mapLeaves(type.item, change) };
  return type.kind === 'record'
    ? { ...type, fields: type.fields.map((field) => ({ ...field, type: mapLeaves(field.type, change) })) }
    : change(type);
}

/** Whether the type, or any item or field in it at any depth, passes the test. */
export function someType(type: Type, passes: (part: Type) => boolean): boolean {
  if (passes(type)) return true;
  if (type.kind === 'list') return someType(type.item, passes);
  return type.kind === 'record' && type.fields.some((field) => someType(field.type, passes));
}

export const withoutLimits = (type: Type): Type =>
  mapLeaves(type, ({ kind, optional }) => ({ kind, ...(optional && { optional }) }) as Type);

export function unionType(types: readonly (Type | undefined)[]): Type | undefined {
  const known = types.filter((type) => type && type.kind !== 'open') as Type[];
  let [type] = known;
  if (type?.kind === 'record') {
    const fieldTypes = (name: string) => known.map((each) => fieldNamed(each, name)?.type);
    type = {
      kind: 'record',
      fields: type.fields.map(({ name }) => ({ name, type: unionType(fieldTypes(name)) ?? { kind: 'open' } })),
    };
  } else if (type?.kind === 'list') {
    type = listType(unionType(known.map((each) => (each.kind === 'list' ? each.item : undefined))));
  } else if (known.length > 1 && (type?.kind === 'text' || type?.kind === 'number')) {
    const choices = known.map((each) => ('choices' in each ? each.choices : undefined));
    type = { kind: type.kind, ...(choices.every(Boolean) && { choices: [...new Set(choices.flat() as string[])] }) };
  }
  if (type && types.includes(undefined)) type = withoutLimits(type);
  return types.some((each) => each?.optional) ? orNone(type) : type;
}

export function recordValue(entries: readonly [string, FeelValue][]): FeelValue {
  if (entries.length === 0) throw new NotCarried('rules have nothing like an empty context');
  return {
    expression: { kind: 'record', fields: entries.map(([name, { expression }]) => ({ name, value: expression })) },
    type: { kind: 'record', fields: entries.map(([name, { type }]) => ({ name, type: type ?? { kind: 'open' } })) },
  };
}

export const listValue = (items: readonly FeelValue[]): FeelValue => ({
  expression: { kind: 'list', items: items.map(({ expression }) => expression) },
  type: listType(unionType(items.map(({ type }) => type))),
});

export function fieldOf({ expression, type }: FeelValue, name: string): FeelValue {
  const field = fieldNamed(type, name)?.type;
  return { expression: { kind: 'field', of: expression, name }, type: type?.optional ? orNone(field) : field };
}

/** Ordering a null gives null in FEEL, but fails in the rules, so optional operands are guarded. */
export function compared(op: Operator, sides: readonly FeelValue[]): FeelValue {
  const plain = operation(op, ...sides.map(({ expression }) => expression));
  const nullable = op === '=' || op === '!=' ? [] : sides.filter(({ type }) => type?.optional);
  if (nullable.length === 0) return booleanValue(plain);
  return { expression: either(joined('and', nullable.map(isNotNull)), plain, NONE), type: orNone(BOOLEAN) };
}

/** Simplifies a condition for a place where null and false have the same effect. */
export const whenTrue = (condition: Expression): Expression =>
  condition.kind === 'if' && condition.no === NONE ? joined('and', [condition.condition, condition.yes]) : condition;

export const ifThenElse = (condition: FeelValue, yes: FeelValue, no: FeelValue): FeelValue => ({
  expression: either(whenTrue(condition.expression), yes.expression, no.expression),
  type: unionType([yes.type, no.type]),
});

/** FEEL's `not(null)` is null, where the rules' `not none` is true. */
export function negated({ expression, type }: FeelValue): FeelValue {
  const plain = operation('not', expression);
  return type?.optional
    ? { expression: either(operation('=', expression, NONE), NONE, plain), type: orNone(BOOLEAN) }
    : booleanValue(plain);
}

/** True or false where that condition holds, and otherwise null. */
const threeValued = (isTrue: Expression, isFalse: Expression): FeelValue => ({
  expression: either(isTrue, truth(true), either(isFalse, truth(false), NONE)),
  type: orNone(BOOLEAN),
});

/** FEEL's `true and null` and `false or null` are null, where the rules give false. */
export function andOr(op: 'and' | 'or', parts: readonly FeelValue[]): FeelValue {
  const expressions = parts.map(({ expression }) => expression);
  const plain = joined(op, expressions);
  if (!parts.some(({ type }) => type?.optional)) return booleanValue(plain);
  const areFalse = expressions.map((part) => operation('=', part, truth(false)));
  return threeValued(plain, operation(op === 'and' ? 'or' : 'and', ...areFalse));
}

/** `any` or `all` of a list. In FEEL a null among its items makes it null, unless another item settles it. */
export function quantified(name: 'any' | 'all', list: FeelValue): FeelValue {
  const { expression } = list;
  if (!itemType(list)?.optional) return booleanValue(call(name, expression));

  const each =
    expression.kind === 'each'
      ? expression
      : { kind: 'each' as const, item: 'item', list: expression, value: local('item') };
  const isFalse = call(name === 'any' ? 'all' : 'any', { ...each, value: operation('=', each.value, truth(false)) });
  return threeValued(call(name, expression), isFalse);
}

/** FEEL takes a list of one item for that item, and any other list for null. */
export function onlyItem(list: FeelValue): FeelValue {
  const { expression } = list;
  const [only, second] = expression.kind === 'list' ? expression.items : [];
  if (only && !second) return { expression: only, type: itemType(list) };
  const hasOne = operation('=', call('count', expression), numeral(1));
  return ifThenElse(
    booleanValue(list.type?.optional ? operation('and', isNotNull(list), hasOne) : hasOne),
    { expression: call('first', expression), type: itemType(list) },
    NULL,
  );
}

/** FEEL takes a single value for a list of one, but a null stays null. */
export const asList = (item: FeelValue): FeelValue =>
  item.type?.optional
    ? ifThenElse(booleanValue(isNull(item)), NULL, listValue([assumeNotNull(item)]))
    : listValue([item]);
