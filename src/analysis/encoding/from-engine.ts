/** Stand-ins for results that the solver cannot work out for all values. The engine supplies them for each example. */
import type { Decimal } from 'decimal.js';
import { Day, Instant } from '../../kb/dates.ts';
import { NoValue } from '../../kb/errors.ts';
import type { Type } from '../../kb/model.ts';
import { parseNumber } from '../../kb/numbers.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { unlessThrown } from '../../util/catching.ts';
import { type Constant, isConstant, opaque, type Sort, type Term, truth, ZERO } from '../solver/terms.ts';
import type { EncodedCall } from './encoded-call.ts';
import { resultOrNone } from './numbers.ts';
import type { Spellings, TextBody } from './spellings.ts';
import { type Body, symOf, termIn } from './symbolic.ts';

/** Takes the constants that stand for one value off the front of the list. Undefined if no fact can be that value. */
export function takeValue(
  { kind }: Body | Type,
  constants: Constant[],
  spellings: Spellings,
): RuntimeValue | undefined {
  const constant = constants.shift();
  if (kind === 'text') return spellings.textOf(String(constant), Number(constants.shift()));
  const amount = constant as Decimal;
  if (kind === 'number') return parseNumber(amount.toFixed());
  const moment = () =>
    kind === 'date' ? new Day(amount.toNumber()) : new Instant(BigInt(amount.times(1e9).toFixed(0)));
  return unlessThrown(NoValue, moment);
}

/**
 * Some part of the result of a call whose values are texts, numbers and dates. `partOf` gets null where the call fails.
 * The name must be different for each calculation, part and kind of value.
 */
function fromEngine(
  sort: Sort,
  name: string,
  { args, calculation, spellings, source }: EncodedCall,
  partOf: (result: RuntimeValue) => Term | undefined,
): Term {
  const terms = args.flatMap((arg) => (arg.body.kind === 'text' ? [arg.body.term, arg.body.spelling] : termIn(arg)));
  const exactly = ([...constants]: Constant[]) => {
    const values = args.map(({ body }) => takeValue(body, constants, spellings));
    return values.every((value) => value !== undefined) ? partOf(resultOrNone(calculation, values)) : undefined;
  };
  const known = terms.every(isConstant) ? exactly(terms.map(({ value }) => value as Constant)) : undefined;
  return known ?? opaque(sort, name, terms, { what: source(), exactly });
}

export const failsInEngine = (name: string, call: EncodedCall): Term =>
  fromEngine('Bool', `${name}_fails`, call, (result) => truth(result === null));

export const scalarFromEngine = (sort: Sort, name: string, call: EncodedCall): Term =>
  fromEngine(sort, name, call, (result) => (result === null ? undefined : termIn(symOf(result, call.spellings))));

export const spellingFromEngine = (name: string, call: EncodedCall): Term =>
  fromEngine('Real', `${name}_spelling`, call, (result) =>
    // Comparisons of exact text know only the decomposed texts that were met before them.
    typeof result === 'string' && result === result.normalize('NFC')
      ? call.spellings.bodyOf(result).spelling
      : undefined,
  );

export const textFromEngine = (name: string, call: EncodedCall): TextBody => ({
  kind: 'text',
  term: scalarFromEngine('Text', name, call),
  spelling: spellingFromEngine(name, call),
});

/** For a result that is the same however its texts are spelt. */
export const inAnyCase = (call: EncodedCall): EncodedCall => ({
  ...call,
  args: call.args.map((arg) =>
    arg.body.kind === 'text' ? { ...arg, body: { ...arg.body, spelling: ZERO } } : arg,
  ) as EncodedCall['args'],
});
