/** Formulas for the arithmetic operators, and what those share with the formulas for built-in functions. */
import type { ArithmeticOperator, Calculation } from '../../kb/calculations.ts';
import type { TimeUnit, Type } from '../../kb/model.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { dividedBy, isWhole, minus, negated, plus, times } from '../solver/arithmetic.ts';
import { and, anyOf, eq, FALSE, foldedText, not, or, type Term, TRUE, ZERO } from '../solver/terms.ts';
import { shifted } from './calendar.ts';
import type { CallEncoder, EncodedCall, EncodedResult } from './encoded-call.ts';
import { resultOrNone } from './numbers.ts';
import { noteGrowth, power } from './powers.ts';
import { mayBeOutOfRange, numberOfTerm, withRoundingError } from './precision.ts';
import type { Spellings, TextBody } from './spellings.ts';
import { type Alternative, byValue, choose, NONE, type Scalar, type Sym, symOf, termIn, valued } from './symbolic.ts';
import { joinTexts } from './texts.ts';

const MAX_COMBINATIONS = 2000;
const MAX_OPTIONS = 100;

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

/** Encodes a call once for each text that one of its values can be, where those are few and known. */
export function forEachOption(
  text: TextBody,
  spellings: Spellings,
  encode: (text: TextBody) => EncodedResult,
): EncodedResult {
  const cases = (text.options?.size ?? 0) <= MAX_OPTIONS ? casesOf(valued(text), spellings) : undefined;
  if (!cases?.length) return encode(text);
  const results = cases.map(({ when, value }) => ({ when, ...encode(spellings.bodyOf(value as string)) }));
  return {
    body: choose(results.map(({ when, body }) => ({ when, value: valued(body) }))).body,
    fails: anyOf(results.map(({ when, fails = FALSE }) => and(when, fails))),
  };
}

export const ARITHMETIC_ENCODERS: Record<ArithmeticOperator, CallEncoder> = {
  '+': (call) =>
    call.args[0].body.kind === 'text'
      ? { body: joinTexts(call) }
      : computed(plus(...call.numbers), call.source, FALSE, call.numbers),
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
  exact?: Type,
): EncodedResult {
  if (args.some(({ body }) => body.kind === 'nothing')) return { body: { kind: 'nothing' } };
  const call = {
    args,
    numbers: args.map(termIn),
    texts: args.map(asText),
    moments: args.map(asMoment),
    source,
    calculation,
    spellings,
    exact,
  };
  return byCases(calculation, args, spellings) ?? encode(call as EncodedCall);
}
