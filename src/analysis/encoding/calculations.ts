/** Formulas for the arithmetic operators, and what those share with the formulas for built-in functions. */
import type { ArithmeticOperator, Calculation } from '../../kb/calculations.ts';
import type { TimeUnit } from '../../kb/model.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { dividedBy, isWhole, minus, negated, plus, times } from '../solver/arithmetic.ts';
import { and, anyOf, eq, FALSE, foldedText, not, or, type Term, TRUE, ZERO } from '../solver/terms.ts';
import { shifted } from './calendar.ts';
import { resultOrNone } from './numbers.ts';
import { noteGrowth, power } from './powers.ts';
import { mayBeOutOfRange, numberOfTerm, withRoundingError } from './precision.ts';
import type { Spellings, TextBody } from './spellings.ts';
import {
  type Alternative,
  type Body,
  byValue,
  choose,
  NONE,
  type Scalar,
  type Sym,
  symOf,
  termIn,
} from './symbolic.ts';
import { joinTexts } from './texts.ts';

/** What a calculation gives for values that are all there, and when it has no result. */
export interface EncodedResult {
  body: Body;
  fails?: Term;
}

type Several<T> = [T, T, T, ...T[]];

/** The values of a call, four times over. Take each one from the list for its type, at its own position. */
interface EncodedCall {
  args: Several<Sym>;
  numbers: Several<Term>;
  texts: Several<TextBody>;
  moments: Several<Scalar>;
  /** The call as it is written, to name it if it can only be approximated. */
  source: () => string;
}

export type CallEncoder = (call: EncodedCall) => EncodedResult;

const MAX_COMBINATIONS = 2000;

export const asNumber = (term: Term, fails = FALSE): EncodedResult => ({ body: { kind: 'number', term }, fails });
const asMoment = (sym: Sym): Scalar => ({
  kind: sym.body.kind === 'datetime' ? 'datetime' : 'date',
  term: termIn(sym),
});
const asText = ({ body }: Sym): TextBody =>
  body.kind === 'text' ? body : { kind: 'text', term: foldedText(''), spelling: ZERO };

/** For a number that may grow long enough for the engine to round it, or to find it out of range. */
export const computed = (exact: Term, source: () => string, fails = FALSE, amounts?: Term[]): EncodedResult =>
  asNumber(withRoundingError(exact, source, amounts), or(fails, mayBeOutOfRange(exact, source)));

export function shift(op: '+' | '-', unit: TimeUnit, moment: Sym, amount: Sym): EncodedResult {
  const { result, exists } = shifted(asMoment(moment), op === '+' ? termIn(amount) : negated(termIn(amount)), unit);
  return { body: result, fails: not(and(isWhole(termIn(amount)), exists)) };
}

/** Every value that it can have, where those are few and known. */
function casesOf({ body }: Sym, spellings: Spellings): Alternative<RuntimeValue>[] | undefined {
  const value = body.kind === 'number' ? numberOfTerm(body.term) : undefined;
  if (value !== undefined) return [{ when: TRUE, value }];
  if (body.kind !== 'text' || !body.options) return undefined;
  return [...body.options].map((text) => {
    const { term, spelling } = spellings.bodyOf(text);
    return { when: and(eq(body.term, term), eq(body.spelling, spelling)), value: text };
  });
}

/** Has the engine work out every combination, which is exact whatever the calculation. */
function byCases(calculation: Calculation, args: readonly Sym[], spellings: Spellings): EncodedResult | undefined {
  let combinations: Alternative<RuntimeValue[]>[] = [{ when: TRUE, value: [] }];
  for (const arg of args) {
    const cases = casesOf(arg, spellings);
    if (!cases || cases.length * combinations.length > MAX_COMBINATIONS) return undefined;
    combinations = combinations.flatMap((soFar) =>
      cases.map(({ when, value }) => ({ when: and(soFar.when, when), value: [...soFar.value, value] })),
    );
  }
  const results = combinations.map(({ when, value }) => ({
    when,
    value: symOf(resultOrNone(calculation, value), spellings),
  }));
  return {
    body: choose(byValue(results.filter(({ value }) => value !== NONE))).body,
    fails: anyOf(results.flatMap(({ when, value }) => (value === NONE ? when : []))),
  };
}

export const ARITHMETIC_ENCODERS: Record<ArithmeticOperator, CallEncoder> = {
  '+': ({ args: [first], numbers: [a, b], texts: [start, end], source }) =>
    first.body.kind === 'text'
      ? { body: joinTexts(start, end, source()) }
      : computed(plus(a, b), source, FALSE, [a, b]),
  '-': ({ numbers: [a, b], source }) => computed(minus(a, b), source, FALSE, [a, b]),
  '*'({ numbers: [a, b], source }) {
    const product = times(a, b);
    noteGrowth(product, a, b, '*');
    noteGrowth(product, b, a, '*');
    return computed(product, source);
  },
  '/'({ numbers: [a, b], source }) {
    const quotient = dividedBy(a, b);
    noteGrowth(quotient, a, b, '/');
    return computed(quotient, source, eq(b, ZERO));
  },
  '^'({ numbers: [a, b], source }) {
    const { term, fails } = power(a, b, source());
    return asNumber(term, fails);
  },
  negate: ({ numbers: [a] }) => asNumber(negated(a)),
};

/** Lets the engine do the calculation where its values have few cases, and otherwise uses its formula. */
export function encodeCalculation(
  calculation: Calculation,
  encode: CallEncoder,
  args: readonly Sym[],
  spellings: Spellings,
  source: () => string,
): EncodedResult {
  if (args.some(({ body }) => body.kind === 'nothing')) return { body: { kind: 'nothing' } };
  const call = { args, numbers: args.map(termIn), texts: args.map(asText), moments: args.map(asMoment), source };
  return byCases(calculation, args, spellings) ?? encode(call as EncodedCall);
}
