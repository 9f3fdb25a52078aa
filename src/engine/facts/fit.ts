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
): (held: RuntimeValue) => RuntimeValue {
  const misfit = (held: RuntimeValue) =>
    fail(`\`${name}\` must be ${describeType(type)}, but came to ${printValue(held)}`);
  switch (type.kind) {
    case 'number': {
      const fits = numberFits(type);
      return (held) => (isNum(held) && !fits(held) ? misfit(held) : held);
    }
    case 'text': {
      const choice = choiceOf(type);
      return (held) => (typeof held === 'string' ? (choice(held) ?? misfit(held)) : held);
    }
    case 'list': {
      const fitItem = fitTo(type.item, name, fail);
      return (held) => (held === null || isGap(held) ? held : (Array.isArray(held) ? held : [held]).map(fitItem));
    }
    case 'record': {
      const fields = type.fields.map(
        (field) => [field.name, fitTo(field.type, `${name}.${field.name}`, fail)] as const,
      );
      return (held) =>
        held instanceof Map ? new Map(fields.map(([field, fit]) => [field, fit(held.get(field) ?? null)])) : held;
    }
    default:
      return (held) => held;
  }
}
