import type { Type } from '../../kb/model.ts';
import { isNum } from '../../kb/numbers.ts';
import { describeType, printValue } from '../../kb/print.ts';
import { numberFits } from '../../kb/ranges.ts';
import { fold } from '../../kb/text.ts';
import { type Failure, isGap, type RuntimeValue } from '../../kb/values.ts';

/** Gives a choice in its declared spelling, or undefined for a text that is not one. */
export function choiceOf({ choices }: Type & { kind: 'text' }): (text: string) => string | undefined {
  if (!choices) return (text) => text;
  const spellings = new Map(choices.map((choice) => [fold(choice), choice]));
  const exact = new Map(choices.map((choice) => [choice, spellings.get(fold(choice))]));
  return (text) => exact.get(text) ?? spellings.get(fold(text));
}

/** Holds a worked-out value to a declared type. A misfit fails where it stands, inside a list or record too. */
export function fitTo(
  type: Type,
  name: string,
  fail: (message: string) => Failure,
): (value: RuntimeValue) => RuntimeValue {
  const misfit = (value: RuntimeValue) =>
    fail(`\`${name}\` must be ${describeType(type)}, but came to ${printValue(value)}`);
  switch (type.kind) {
    case 'number': {
      const fits = numberFits(type);
      return (value) => (isNum(value) && !fits(value) ? misfit(value) : value);
    }
    case 'text': {
      const choice = choiceOf(type);
      return (value) => (typeof value === 'string' ? (choice(value) ?? misfit(value)) : value);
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
        value instanceof Map ? new Map(fields.map(([field, fit]) => [field, fit(value.get(field) ?? null)])) : value;
    }
    default:
      return (value) => value;
  }
}
