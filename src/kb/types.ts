import type { Field, Type } from './model.ts';
import { compareNumbers, isWhole, type Num, parseNumber } from './numbers.ts';
import type { RuntimeValue } from './values.ts';

/**
 * What can be done with values of a kind: a `label` can only be equal to another or not, numbers and moments have an order,
 * and a `compound` holds other values. A new kind of type does not compile until it has a case here.
 */
function familyOf({ kind }: Type): 'label' | 'number' | 'moment' | 'compound' | 'open' {
  switch (kind) {
    case 'boolean':
    case 'text':
      return 'label';
    case 'number':
      return 'number';
    case 'date':
    case 'datetime':
      return 'moment';
    case 'list':
    case 'record':
      return 'compound';
    case 'open':
      return 'open';
  }
}

export const isMomentType = (type: Type): type is Type & { kind: 'date' | 'datetime' } => familyOf(type) === 'moment';
export const isCompound = (type: Type): boolean => familyOf(type) === 'compound';
export const isOrdered = (type: Type): boolean => familyOf(type) === 'number' || isMomentType(type);

/** Whether a value of the type is, or may turn out to be, of this kind. */
export const mayBe = (type: Type, kind: Type['kind']): boolean => type.kind === kind || type.kind === 'open';

/** Whether each value of the type is one constant with one way to write it. A datetime is not, as it carries its offset. */
export function isPlainScalar({ kind }: Type): boolean {
  switch (kind) {
    case 'boolean':
    case 'number':
    case 'text':
    case 'date':
      return true;
    case 'datetime':
    case 'list':
    case 'record':
    case 'open':
      return false;
  }
}

/** Every value of a type that has only a few. */
export function choicesOf(type: Type): RuntimeValue[] | undefined {
  switch (type.kind) {
    case 'boolean':
      return [true, false];
    case 'number':
      return type.choices?.flatMap((choice) => parseNumber(choice) ?? []);
    case 'text':
      return type.choices;
    case 'date':
    case 'datetime':
    case 'list':
    case 'record':
    case 'open':
      return undefined;
  }
}

/** Tests a number against its type's range, choices and wholeness. */
export function numberFits(type: Type & { kind: 'number' }): (value: Num) => boolean {
  const [min, max] = [type.min, type.max].map((bound) => parseNumber(bound ?? ''));
  const choices = type.choices?.flatMap((choice) => parseNumber(choice) ?? []);
  return (value) =>
    (!type.whole || isWhole(value)) &&
    (min === undefined || compareNumbers(value, min) >= 0) &&
    (max === undefined || compareNumbers(value, max) <= 0) &&
    (!choices || choices.some((choice) => compareNumbers(value, choice) === 0));
}

/** The fields of a record. Any other type has none. */
export const fieldsOf = (type: Type | undefined): Field[] => (type?.kind === 'record' ? type.fields : []);

export const fieldNamed = (type: Type | undefined, name: unknown): Field | undefined =>
  fieldsOf(type).find((field) => field.name === name);

/** The type of a list's items, or else the type itself. */
export const itemOrSelf = (type: Type): Type => (type.kind === 'list' ? type.item : type);
