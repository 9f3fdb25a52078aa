import type { Type } from '../../kb/model.ts';
import { isNum } from '../../kb/numbers.ts';
import { describeType, printAs } from '../../kb/print.ts';
import { fold } from '../../kb/text.ts';
import { numberFits } from '../../kb/types.ts';
import { type Failure, isGap, type RuntimeValue } from '../../kb/values.ts';
import { withFields } from './marked-record.ts';

/** Gives a choice in its declared spelling, or undefined for a text that is not one. */
export function choiceOf({ choices }: Type & { kind: 'text' }): (text: string) => string | undefined {
  if (!choices) return (text) => text;
  const spellings = new Map(choices.map((choice) => [fold(choice), choice]));
  const exact = new Map(choices.map((choice) => [choice, spellings.get(fold(choice))]));
  return (text) => exact.get(text) ?? spellings.get(fold(text));
}

/**
 * Checks a computed value against a declared type. One that does not fit becomes a failure, inside a list or record
 * too.
 */
export function fitTo(
  type: Type,
  name: string,
  fail: (message: string) => Failure,
): (value: RuntimeValue) => RuntimeValue {
  const mismatch = (value: RuntimeValue) =>
    fail(`\`${name}\` must be ${describeType(type)}, but came to ${printAs(value, type)}`);
  switch (type.kind) {
    case 'number': {
      const fits = numberFits(type);
      return (value) => (isNum(value) && !fits(value) ? mismatch(value) : value);
    }
    case 'text': {
      const choice = choiceOf(type);
      return (value) => (typeof value === 'string' ? (choice(value) ?? mismatch(value)) : value);
    }
    case 'list': {
      const fitItem = fitTo(type.item, name, fail);
      return (value) =>
        value === null || isGap(value) ? value : (Array.isArray(value) ? value : [value]).map(fitItem);
    }
    case 'record': {
      const fields = type.fields.map(
        (field) => [field.name, fitTo(field.type, `${name}.${field.name}`, fail)] as const,
      );
      return (value) =>
        value instanceof Map
          ? withFields(
              value,
              fields.map(([field, fit]) => [field, fit(value.get(field) ?? null)]),
            )
          : value;
    }
    case 'boolean':
    case 'date':
    case 'datetime':
    case 'open':
      return (value) => value;
  }
}
