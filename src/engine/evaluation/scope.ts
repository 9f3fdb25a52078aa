/** What every closure of the engine works with, and the failures that it can give. */
import type { At, Expression, Place, Rule } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { Failure, type RuntimeValue, Unknown } from '../../kb/values.ts';

/** The values of one decision. Each input, variable, parameter and loop item has one slot, as no function recurses. */
export type Slots = RuntimeValue[];
export type Evaluate<Result = RuntimeValue> = (slots: Slots) => Result;

/** A slot that holds some of a decision's working state, rather than a value. */
export class SideSlot<Held> {
  readonly #at: number;

  constructor(at: number) {
    this.#at = at;
  }

  get(slots: Slots): Held | undefined {
    return slots[this.#at] as Held | undefined;
  }

  set(slots: Slots, held: Held | undefined): void {
    slots[this.#at] = held as RuntimeValue;
  }
}

/** The rule or function in which an expression stands. */
export interface Scope {
  owner: string;
  place: Place;
  /** The block whose items it can read. */
  block?: number | undefined;
  locals?: ReadonlyMap<string, number>;
  isFunction?: true;
}

export const scopeOf = ({ id, place, block }: Rule): Scope => ({ owner: id, place, block });

export function failureIn(scope: Scope, message: string, at?: At): Failure {
  const place = at ? { ...scope.place, line: at[0], column: at[1] } : scope.place;
  return new Failure({ message, rule: scope.owner, ...place });
}

export const failing = (expression: Expression, scope: Scope) => (reason: string) =>
  failureIn(
    scope,
    `\`${printExpression(expression)}\` has no value: ${reason}`,
    'at' in expression ? expression.at : undefined,
  );

export const isNone = (expression: Expression): string => `\`${printExpression(expression)}\` is none`;

/** Made here because a closure made at its use would keep all the variables around it in memory. */
export const always = (value: RuntimeValue) => () => value;

export const unknownIn = (value: RuntimeValue): Unknown | undefined => (value instanceof Unknown ? value : undefined);
