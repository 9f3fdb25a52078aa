/** The types that built-in functions are declared with. Each pairs a type of the language with a check of a value. */
import { Day, Instant, isMoment } from './dates.ts';
import { NoValue } from './errors.ts';
import type { Type } from './model.ts';
import { compareNumbers, isNum, isWhole, type Num } from './numbers.ts';
import { parsePattern } from './patterns.ts';
import { printValue } from './print.ts';
import { zoneNamed } from './time-zones.ts';
import type { RuntimeValue } from './values.ts';

/** Accepts more than one type. Within a call, all `moment` values must be of one type, and so must all `ordered` ones. */
type TypeGroup = 'moment' | 'ordered' | 'text or list' | 'list' | 'single' | 'any';

export interface ValueType<T = unknown, Accepted = Type | TypeGroup> {
  type: Accepted;
  /** Gives the value back, or throws `NoValue`. The compiler checks types, but an export may have been edited by hand. */
  check(value: RuntimeValue): T;
  isOptional?: true;
  /** Only some values of the type will do, and the compiler refuses any other that is written out. */
  isNarrow?: true;
}

type IsList = (value: RuntimeValue) => value is RuntimeValue[];

const valueType = <T extends RuntimeValue>(
  kind: 'boolean' | 'number' | 'text' | 'date' | 'datetime',
  noun: string,
  is: (value: RuntimeValue) => value is T,
): ValueType<T, Type> => ({
  type: { kind },
  check(value) {
    if (is(value)) return value;
    throw new NoValue(`${printValue(value)} is not ${noun}`);
  },
});

export const BOOLEAN = valueType('boolean', 'true or false', (value) => typeof value === 'boolean');
export const NUMBER = valueType('number', 'a number', isNum);
/** The type checker takes any number, and a fraction makes the call fail. */
export const WHOLE = valueType('number', 'a whole number', (value): value is number => Number.isSafeInteger(value));
/** The same, of any size. */
export const ANY_WHOLE = valueType('number', 'a whole number', (value): value is Num => isNum(value) && isWhole(value));
export const TEXT = valueType('text', 'text', (value) => typeof value === 'string');
export const DATE = valueType('date', 'a date', (value) => value instanceof Day);
export const DATETIME = valueType('datetime', 'a date and time', (value) => value instanceof Instant);

/** A date, or a date and time. */
export const MOMENT = { ...valueType('date', 'a date', isMoment), type: 'moment' } as const;
export const ANY = { type: 'any', check: (value: RuntimeValue) => value } as const;
/** A number or a moment. */
export const ORDERED = { ...ANY, type: 'ordered' } as const;
export const TEXT_OR_LIST = {
  type: 'text or list',
  check: (value: RuntimeValue) => (Array.isArray(value) ? value : TEXT.check(value)),
} as const;
/** A list of anything. Its items may have gaps. */
export const LIST = { ...valueType('text', 'a list', Array.isArray as IsList), type: 'list' } as const;
/** Anything but a list or a record. */
export const SINGLE = { ...ANY, type: 'single' } as const;

/** A list whose items must all be known, and not none. */
export const listOf = <T>(item: ValueType<T, Type>): ValueType<T[], Type> => ({
  type: { kind: 'list', item: item.type },
  check(value) {
    if (LIST.check(value).includes(null)) throw new NoValue('an item is none');
    return LIST.check(value).map(item.check);
  },
});

const narrowed = <Wide, T>({ type, check }: ValueType<Wide, Type>, read: (value: Wide) => T): ValueType<T, Type> => ({
  type,
  check: (value) => read(check(value)),
  isNarrow: true,
});

const wholeFrom = (least: number, rule: string) =>
  narrowed(ANY_WHOLE, (value) => {
    if (compareNumbers(value, least) >= 0) return Number(value);
    throw new NoValue(`${rule}, so ${value} is too low`);
  });

export const POSITION = wholeFrom(1, 'positions count from 1');
export const COUNT = wholeFrom(0, 'a count cannot be negative');
export const PATTERN = narrowed(TEXT, parsePattern);
export const ZONE = narrowed(TEXT, zoneNamed);

/** A last parameter that a call may leave out. */
export const optional = <T>(type: ValueType<T>): ValueType<T | undefined> => ({ ...type, isOptional: true });
