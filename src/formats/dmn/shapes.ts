import { call, either, joined, NONE, numeral, operation, truth } from '../../kb/build-expressions.ts';
import type { Expression, Operator, Type } from '../../kb/model.ts';
import { NotCarried } from '../importing/imported.ts';

/** An expression with as much of its type as is plain to see. The compiler checks the rest afterwards. */
export interface Shaped {
  expression: Expression;
  /** Its range and choices, if it has any, hold for every value that the expression can have. */
  type?: Type | undefined;
  /** Of a date and time: how many minutes its own clock is ahead of UTC, where the model shows that. */
  offset?: number | undefined;
  /**
   * Set for the time from `start` to another moment, which rules can compare but cannot hold. The expression counts the
   * days or months, or for `hours` is the other moment.
   */
  duration?: { unit: 'days' | 'months' | 'hours'; start: Expression };
}

export const BOOLEAN: Type = { kind: 'boolean' };
export const NUMBER: Type = { kind: 'number' };
export const NULL: Shaped = { expression: NONE, type: { kind: 'open', optional: true } };

export const test = (expression: Expression): Shaped => ({ expression, type: BOOLEAN });

export const orNone = (type: Type | undefined): Type => ({ ...(type ?? { kind: 'open' }), optional: true });

export const listOf = (item: Type | undefined): Type => ({ kind: 'list', item: item ?? { kind: 'open' } });

export const itemOf = ({ type }: Shaped): Type | undefined => (type?.kind === 'list' ? type.item : undefined);

export const constant = (kind: 'text' | 'number', value: string): Shaped => ({
  expression: { kind, value },
  type: { kind, choices: [value] },
});

export const isNull = ({ expression }: Shaped): Expression => operation('=', expression, NONE);
export const isThere = ({ expression }: Shaped): Expression => operation('!=', expression, NONE);

/** For where a test has ruled the null out. */
export function notNull(value: Shaped): Shaped {
  if (!value.type) return value;
  const { optional: _, ...type } = value.type;
  return { ...value, type };
}

/** The type with `change` made to each part that is neither a list nor a record. */
export function withLeaves(type: Type, change: (leaf: Type) => Type): Type {
  if (type.kind === 'list') return { ...type, item: withLeaves(type.item, change) };
  return type.kind === 'record'
    ? { ...type, fields: type.fields.map((field) => ({ ...field, type: withLeaves(field.type, change) })) }
    : change(type);
}

export const withoutLimits = (type: Type): Type =>
  withLeaves(type, ({ kind, optional }) => ({ kind, ...(optional && { optional }) }) as Type);

export function anyOfTypes(types: readonly (Type | undefined)[]): Type | undefined {
  const known = types.filter((type) => type && type.kind !== 'open') as Type[];
  let [type] = known;
  if (type?.kind === 'record') {
    const fieldTypes = (name: string) =>
      known.map((each) =>
        each.kind === 'record' ? each.fields.find((field) => field.name === name)?.type : undefined,
      );
    type = {
      kind: 'record',
      fields: type.fields.map(({ name }) => ({ name, type: anyOfTypes(fieldTypes(name)) ?? { kind: 'open' } })),
    };
  } else if (type?.kind === 'list') {
    type = listOf(anyOfTypes(known.map((each) => (each.kind === 'list' ? each.item : undefined))));
  } else if (known.length > 1 && (type?.kind === 'text' || type?.kind === 'number')) {
    const choices = known.map((each) => ('choices' in each ? each.choices : undefined));
    type = { kind: type.kind, ...(choices.every(Boolean) && { choices: [...new Set(choices.flat() as string[])] }) };
  }
  if (type && types.includes(undefined)) type = withoutLimits(type);
  return types.some((each) => each?.optional) ? orNone(type) : type;
}

export function recordOf(entries: readonly [string, Shaped][]): Shaped {
  if (entries.length === 0) throw new NotCarried('rules have nothing like an empty context');
  return {
    expression: { kind: 'record', fields: entries.map(([name, { expression }]) => ({ name, value: expression })) },
    type: { kind: 'record', fields: entries.map(([name, { type }]) => ({ name, type: type ?? { kind: 'open' } })) },
  };
}

export const listWith = (items: readonly Shaped[]): Shaped => ({
  expression: { kind: 'list', items: items.map(({ expression }) => expression) },
  type: listOf(anyOfTypes(items.map(({ type }) => type))),
});

export function fieldOf({ expression, type }: Shaped, name: string): Shaped {
  const field = type?.kind === 'record' ? type.fields.find((each) => each.name === name)?.type : undefined;
  return { expression: { kind: 'field', of: expression, name }, type: type?.optional ? orNone(field) : field };
}

/** In FEEL a null is in no order, which gives null, where in the rules it would be a failure. */
export function compared(op: Operator, sides: readonly Shaped[]): Shaped {
  const plain = operation(op, ...sides.map(({ expression }) => expression));
  const doubtful = op === '=' || op === '!=' ? [] : sides.filter(({ type }) => type?.optional);
  if (doubtful.length === 0) return test(plain);
  return { expression: either(joined('and', doubtful.map(isThere)), plain, NONE), type: orNone(BOOLEAN) };
}

/** A shorter test that is true in just the same cases. */
export const whenTrue = (condition: Expression): Expression =>
  condition.kind === 'if' && condition.no === NONE ? joined('and', [condition.condition, condition.yes]) : condition;

export const chosen = (condition: Shaped, yes: Shaped, no: Shaped): Shaped => ({
  expression: either(whenTrue(condition.expression), yes.expression, no.expression),
  type: anyOfTypes([yes.type, no.type]),
});

/** FEEL's `not(null)` is null, where the rules' `not none` is true. */
export function negated({ expression, type }: Shaped): Shaped {
  const plain = operation('not', expression);
  return type?.optional
    ? { expression: either(operation('=', expression, NONE), NONE, plain), type: orNone(BOOLEAN) }
    : test(plain);
}

/** FEEL's `true and null` and `false or null` are null, where the rules give false. */
export function junction(
  op: 'and' | 'or',
  parts: readonly Shaped[],
  join: (parts: Expression[]) => Expression,
): Shaped {
  const plain = join(parts.map(({ expression }) => expression));
  if (!parts.some(({ type }) => type?.optional)) return test(plain);
  const isFalse = operation(
    op === 'and' ? 'or' : 'and',
    ...parts.map(({ expression }) => operation('=', expression, truth(false))),
  );
  return { expression: either(plain, truth(true), either(isFalse, truth(false), NONE)), type: orNone(BOOLEAN) };
}

/** `any` or `all` of a list. In FEEL a null among its items makes it null, unless another item settles it. */
export function quantified(name: 'any' | 'all', list: Shaped): Shaped {
  const { expression } = list;
  if (!itemOf(list)?.optional) return test(call(name, expression));
  const item: Expression = { kind: 'local', name: 'item' };
  const each =
    expression.kind === 'each' ? expression : { kind: 'each' as const, item: 'item', list: expression, value: item };
  const isFalse = call(name === 'any' ? 'all' : 'any', { ...each, value: operation('=', each.value, truth(false)) });
  return {
    expression: either(call(name, expression), truth(true), either(isFalse, truth(false), NONE)),
    type: orNone(BOOLEAN),
  };
}

/** FEEL takes a list of one item for that item, and any other list for null. */
export function onlyItem(list: Shaped): Shaped {
  const { expression } = list;
  const [only, second] = expression.kind === 'list' ? expression.items : [];
  if (only && !second) return { expression: only, type: itemOf(list) };
  const hasOne = operation('=', call('count', expression), numeral(1));
  return chosen(
    test(list.type?.optional ? operation('and', isThere(list), hasOne) : hasOne),
    { expression: call('first', expression), type: itemOf(list) },
    NULL,
  );
}

/** FEEL takes a single value for a list of one, but a null stays null. */
export const asList = (item: Shaped): Shaped =>
  item.type?.optional ? chosen(test(isNull(item)), NULL, listWith([notNull(item)])) : listWith([item]);
